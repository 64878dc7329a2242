import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { useShortList } from "@/components/ui/short-list";
import { CardLabel, Table } from "@/components/ui/table";
import type { Blocker, Campaign } from "@/lib/core/campaign/model";
import { clustersOf, describeBlocker, describeFix } from "@/lib/core/campaign/outline";
import { ownersOf } from "@/lib/core/report/owner-filter";
import { listOf, plural } from "@/lib/core/text";
import { BLOCKER_LOOKS } from "./looks";

/** The links from a campaign to its clusters and blockers. A share has none. */
export interface CampaignLinks {
  readiness(cluster: string): string;
  blocker(id: string): string;
}

function BlockerRow({ blocker, links }: { blocker: Blocker; links?: CampaignLinks }): ReactNode {
  const { id, type, title, cases, clusters } = blocker;
  const names = useShortList(`clusters-${id}`, clusters, 6);
  const owners = ownersOf(cases);
  const isOneCase = cases.every((each) => each.title === title);
  const others = useShortList(`cases-${id}`, isOneCase ? [] : cases, 2);
  return (
    <tr className="align-top">
      <td className="sm:w-0">
        <Badge {...BLOCKER_LOOKS[type]} />
      </td>
      <td className="wrap-anywhere sm:w-2/5 sm:min-w-56">
        <p className="font-medium">{describeBlocker(blocker)}</p>
        {owners.length > 0 && (
          <p className="text-xs leading-5">
            {owners.length === 1 ? "Owner" : "Owners"}: {listOf(owners, 5)}
          </p>
        )}
        <ul className="text-xs leading-5 text-muted empty:hidden">
          {others.shown.map((each, index) => (
            <li key={index}>
              {each.title} ({listOf(each.clusters, 2)}
              {each.owner && owners.length > 1 && `; owner ${each.owner}`})
            </li>
          ))}
        </ul>
        {others.more}
      </td>
      <td className="wrap-anywhere sm:w-1/3 sm:min-w-48">
        <CardLabel>Fix</CardLabel>
        {describeFix(blocker)}
      </td>
      <td className="sm:min-w-40 lg:min-w-60">
        <p className="font-medium tabular-nums">
          <Link href={links?.blocker(id) ?? null}>{plural(clusters.length, "cluster")}</Link>
        </p>
        <ul className="flex flex-wrap gap-x-3 text-xs leading-6">
          {names.shown.map((name) => (
            <li key={name} className="wrap-anywhere">
              <Link href={links?.readiness(name) ?? null} className="inline-block">
                {name}
              </Link>
            </li>
          ))}
        </ul>
        {names.more}
      </td>
    </tr>
  );
}

function NoBlockers({ campaign }: { campaign: Campaign }): ReactNode {
  const behind = clustersOf(campaign).filter(({ upgraded }) => !upgraded);
  if (behind.length === 0) {
    return <EmptyState kind="nothing-matches" title="No cluster has this step ahead of it" />;
  }
  return behind.some(({ checking }) => checking) ? (
    <EmptyState kind="not-collected" title="None so far, but not every cluster is checked" />
  ) : (
    <EmptyState kind="nothing-matches" title="None found in what could be checked">
      Each cluster&apos;s Readiness tab lists what could not be checked.
    </EmptyState>
  );
}

interface BlockersPanelProps {
  campaign: Campaign;
  links?: CampaignLinks;
}

export function BlockersPanel({ campaign, links }: BlockersPanelProps): ReactNode {
  const { blockers } = campaign;
  const { shown, more } = useShortList("blockers", blockers, 10);
  return (
    <Panel flush title="Blockers" count={blockers.length} hint="One row for each fix">
      {blockers.length === 0 ? (
        <NoBlockers campaign={campaign} />
      ) : (
        <Table
          cards
          label="Blockers and their fixes"
          columns={["Type", "Blocker", "Fix", "Clusters"]}
        >
          {shown.map((blocker) => (
            <BlockerRow key={blocker.id} blocker={blocker} links={links} />
          ))}
        </Table>
      )}
      {more && <div className="border-t px-4 py-1.5">{more}</div>}
    </Panel>
  );
}
