import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { clusterRoute, request } from "@/components/api/client";
import { withQuery } from "@/components/paths";
import { ErrorNotice } from "@/components/ui/notice";
import { comparisonSchema } from "@/lib/contracts/compare";
import type { ReportSource } from "@/lib/contracts/links";
import { upgradeViewSchema } from "@/lib/contracts/upgrades";
import type { Finding } from "@/lib/core/finding/model";
import { silencedBy, type MuteScope } from "@/lib/core/report/triage";
import { plural } from "@/lib/core/text";

const MAX_LISTED = 50;

/** A page holds only a part of its report, but a mute applies to all of it. */
async function fetchFindings(
  cluster: string,
  { upgrade, ...query }: ReportSource,
  signal: AbortSignal,
): Promise<Finding[]> {
  const route = upgrade
    ? clusterRoute(cluster, `/upgrades/${encodeURIComponent(upgrade)}/report`)
    : "/compare";
  const url = withQuery(route, { ...query, limit: 1 });
  if (!upgrade) return (await request(comparisonSchema, url, { signal })).findings;
  const { report, past } = await request(upgradeViewSchema, url, { signal });
  return [...report.findings, ...past.findings];
}

interface Props {
  cluster: string;
  source: ReportSource;
  finding: Finding;
  scope: MuteScope;
}

/** The other findings of this report that a mute would silence. */
export function MuteReach({ cluster, source, finding, scope }: Props): ReactNode {
  const { data, error } = useQuery({
    queryKey: ["mute-reach", cluster, source],
    queryFn: ({ signal }) => fetchFindings(cluster, source, signal),
  });
  if (error) return <ErrorNotice error={error} />;
  const others =
    data && silencedBy({ rule: finding.rule, scope }, data).filter(({ id }) => id !== finding.id);
  const reach = others?.length
    ? `It also silences ${plural(others.length, "finding")} in this report:`
    : "It silences nothing else in this report.";
  return (
    // A fixed height, so that the answer does not move the button from under the pointer.
    <section
      aria-label="What else it silences"
      tabIndex={0}
      className="h-28 overflow-y-auto rounded-md border px-3 py-2"
    >
      <p role="status" className="font-medium">
        {others ? reach : "Checking what else it silences…"}
      </p>
      <ul className="list-disc pl-4 text-xs leading-5 wrap-anywhere">
        {others?.slice(0, MAX_LISTED).map(({ id, title }) => (
          <li key={id}>{title}</li>
        ))}
        {others && others.length > MAX_LISTED && <li>And {others.length - MAX_LISTED} more</li>}
      </ul>
    </section>
  );
}
