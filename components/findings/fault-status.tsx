import type { ReactNode } from "react";
import { useFindingHistory } from "@/components/api/upgrades";
import { paths } from "@/components/paths";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { Tone } from "@/components/ui/tone";
import type { FindingHistory } from "@/lib/contracts/history";
import { listOf } from "@/lib/core/text";

interface Props {
  cluster: string;
  id: string;
  /** The time of the snapshot that the page shows. Without it, the page shows no snapshot. */
  shownAt?: string;
}

interface Status {
  tone: Tone;
  title: string;
  /** The time that completes the title. */
  at?: string;
  detail?: string;
}

function statusOf(
  { episodes, ongoing = [] }: FindingHistory,
  { id, shownAt }: Props,
): Status | null {
  const [newest] = episodes;
  const shown = shownAt ? episodes.find(({ first }) => first.at <= shownAt) : newest;
  if (!newest || !shown || (shownAt && shown.resolved && shown.resolved.at <= shownAt)) return null;

  const own = ongoing.find(({ findingId }) => findingId === id);
  if (own?.hidden) {
    return {
      tone: "unknown",
      title: "Unknown: this fault could not be checked since",
      at: newest.last.at,
    };
  }
  if (own && !shownAt) return { tone: "broken", title: "This fault is not over" };
  if (own) {
    const title = "This fault went away, and came back";
    return shown.resolved ? { tone: "broken", title, at: newest.first.at } : null;
  }
  if (ongoing.length > 0) {
    const titles = ongoing.map(({ title }) => title);
    const detail = `Still open: ${listOf(titles, 2)}.`;
    return { tone: "warning", title: "This finding is gone, but its incident is not over", detail };
  }
  return newest.resolved
    ? { tone: "healthy", title: "This fault is over. It was resolved", at: newest.resolved.at }
    : { tone: "healthy", title: "This fault is over. What is left of it does no harm" };
}

/** Says what has become of a finding since the snapshot that an alert or a colleague linked to. */
export function FaultStatus(props: Props): ReactNode {
  const { cluster, id, shownAt } = props;
  const { data } = useFindingHistory(cluster, id);
  const status = data && statusOf(data, props);
  if (!status) return null;
  const { tone, title, at, detail } = status;
  const heading = at ? (
    <>
      {title} <Time value={at} />.
    </>
  ) : (
    `${title}.`
  );
  return (
    <Notice tone={tone} role="status" title={heading}>
      {detail && <p>{detail}</p>}
      <p>
        {shownAt && "The rest of this page shows the fault as it was. "}
        <Link href={paths.cluster(cluster)}>See {cluster} as it is now</Link>
      </p>
    </Notice>
  );
}
