import type { ReactNode } from "react";
import { useFindingHistory } from "@/components/api/upgrades";
import { paths } from "@/components/paths";
import { SEVERITY_LOOKS, STATUS_LOOKS } from "@/components/report/looks";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { ErrorNotice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { useShortList } from "@/components/ui/short-list";
import { PanelSkeleton } from "@/components/ui/skeleton";
import { Time } from "@/components/ui/time";
import type { Look } from "@/components/ui/tone";
import type { Episode, FindingHistory } from "@/lib/contracts/history";

interface Props {
  cluster: string;
  id: string;
}

function episodeLook({ state, severity }: Episode): Look {
  return state === "open" ? SEVERITY_LOOKS[severity] : STATUS_LOOKS[state];
}

/** The finding's page in the last snapshot that showed it. */
function episodePath({ last, findingId }: Episode): string {
  return paths.compare({ before: last.id, after: last.id }, `/findings/${findingId}`);
}

function Times({ episode, cameBack }: { episode: Episode; cameBack: boolean }): ReactNode {
  const { first, last, resolved, state } = episode;
  const times = [
    [cameBack ? "Came back" : "First seen", first],
    ["Last seen", last],
    ["Resolved", resolved],
  ] as const;
  return (
    <li className="px-4 py-2">
      <dl className="grid grid-cols-[auto_1fr] gap-x-3">
        {times.map(
          ([label, mark]) =>
            mark && (
              <div key={label} className="contents">
                <dt className="w-18 text-xs leading-5 text-muted">{label}</dt>
                <dd>
                  <Time value={mark.at} />
                </dd>
              </div>
            ),
        )}
      </dl>
      {state === "unknown" && (
        <Badge plain tone="unknown" label="Could not be checked since then" />
      )}
    </li>
  );
}

function History({ episodes, upgradeBefore }: FindingHistory): ReactNode {
  const { shown, more } = useShortList("history", episodes, 3);
  if (episodes.length === 0) return null;
  return (
    <Panel title="History" flush>
      <ul className="divide-y">
        {shown.map((episode) => (
          <Times key={episode.first.id} episode={episode} cameBack={episode !== episodes.at(-1)} />
        ))}
        {more && <li className="px-4 py-2">{more}</li>}
        {upgradeBefore && (
          <li className="px-4 py-2 wrap-anywhere text-muted">
            The upgrade before it:{" "}
            <Link href={paths.upgrade(upgradeBefore)}>{upgradeBefore.title}</Link>
          </li>
        )}
      </ul>
    </Panel>
  );
}

function Elsewhere({ elsewhere }: FindingHistory): ReactNode {
  const { shown, more } = useShortList("elsewhere", elsewhere, 5);
  if (elsewhere.length === 0) return null;
  return (
    <Panel title="Other clusters that have it too" count={elsewhere.length} flush>
      <ul className="divide-y *:px-4 *:py-2">
        {shown.map((episode) => (
          <li key={episode.cluster} className="row">
            <Link row href={episodePath(episode)} className="mr-3 font-mono font-semibold">
              {episode.cluster}
            </Link>
            <Badge plain {...episodeLook(episode)} />
            <p className="text-xs text-muted">
              first seen <Time value={episode.first.at} />
            </p>
          </li>
        ))}
        {more && <li>{more}</li>}
      </ul>
    </Panel>
  );
}

export function FindingHistoryPanels({ cluster, id }: Props): ReactNode {
  const { data, error } = useFindingHistory(cluster, id);
  if (!data) return <ErrorNotice error={error} />;
  return (
    <>
      <History {...data} />
      <Elsewhere {...data} />
    </>
  );
}

/** For a link to a finding that its report no longer holds. */
export function FormerFinding({ cluster, id }: Props): ReactNode {
  const { data, error } = useFindingHistory(cluster, id);
  if (!data) return error ? <ErrorNotice error={error} /> : <PanelSkeleton />;
  const [episode] = data.episodes;
  return (
    <>
      <EmptyState
        framed
        kind="nothing-matches"
        title={episode?.title ?? `${cluster} has no record of this finding`}
      >
        {episode && <Link href={episodePath(episode)}>See it as it was last seen</Link>}
      </EmptyState>
      <History {...data} />
    </>
  );
}
