import type { ReactNode } from "react";
import { paths } from "@/components/paths";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { useShortList } from "@/components/ui/short-list";
import { rolloutStateSchema, type CampaignCluster } from "@/lib/core/campaign/model";
import { remarkOn } from "@/lib/core/campaign/outline";
import type { CampaignLinks } from "./blockers";
import { ROLLOUT_LOOKS, rolloutLook } from "./looks";

const STATES = rolloutStateSchema.options;

export function StateCounts({ clusters }: { clusters: CampaignCluster[] }): ReactNode {
  return STATES.map((state) => {
    const { length } = clusters.filter((cluster) => cluster.state === state);
    const label = `${length} ${ROLLOUT_LOOKS[state].label.toLowerCase()}`;
    return length > 0 && <Badge key={state} plain {...ROLLOUT_LOOKS[state]} label={label} />;
  });
}

function linkOf({ name, upgraded, upgrade }: CampaignCluster, links: CampaignLinks): string {
  if (upgrade) return paths.upgrade({ cluster: name, id: upgrade });
  return upgraded ? paths.cluster(name) : links.readiness(name);
}

function ClusterRow({
  cluster,
  links,
}: {
  cluster: CampaignCluster;
  links?: CampaignLinks;
}): ReactNode {
  const { name, state, version, blocked, checking, stale } = cluster;
  const saysBlocked = state === "blocked" || state === "at-risk";
  return (
    <li className="row flex flex-wrap gap-x-4 gap-y-1 px-4 py-2">
      <span className="flex sm:w-46">
        <Badge {...rolloutLook(cluster)} />
      </span>
      <span className="font-semibold wrap-anywhere sm:w-56">
        <Link row href={links ? linkOf(cluster, links) : null}>
          {name}
        </Link>
      </span>
      <span className="font-mono text-xs leading-5 wrap-anywhere sm:w-44">{version}</span>
      <span className="min-w-0 flex-[1_1_18rem] wrap-anywhere text-muted empty:hidden">
        {remarkOn(cluster)}
      </span>
      {blocked && !saysBlocked && <Badge plain {...ROLLOUT_LOOKS.blocked} />}
      {checking && <Badge plain tone="progress" label="Being checked" />}
      {stale && <Badge plain tone="unknown" label="Old data" />}
    </li>
  );
}

interface WavePanelProps {
  title: string;
  clusters: CampaignCluster[];
  links?: CampaignLinks;
}

export function WavePanel({ title, clusters, links }: WavePanelProps): ReactNode {
  const worstFirst = clusters.toSorted(
    (left, right) => STATES.indexOf(left.state) - STATES.indexOf(right.state),
  );
  const { shown, more } = useShortList(title, worstFirst, 15);
  return (
    <Panel
      flush
      title={title}
      count={clusters.length}
      actions={<StateCounts clusters={clusters} />}
    >
      <ul className="divide-y">
        {shown.map((cluster) => (
          <ClusterRow key={cluster.name} cluster={cluster} links={links} />
        ))}
      </ul>
      {more && <div className="border-t px-4 py-1.5">{more}</div>}
    </Panel>
  );
}
