// What the page, the Markdown and the CSV all say, in words that are not yet escaped.
import { compareText, groupBy, isDefined, sortBy } from "../collections";
import { listOf, plural } from "../text";
import { minorOf } from "../versions";
import type { Blocker, Campaign, CampaignCluster, ClusterSupport, RolloutState } from "./model";
import { deadlineOf } from "./support";

export const STATE_WORDS: Record<RolloutState, string> = {
  regressed: "Regressed",
  blocked: "Blocked",
  // Its Readiness is blocked too, so both pages start with the same word.
  "at-risk": "Blocked: broke elsewhere",
  "in-progress": "In progress",
  inconclusive: "Done, no verdict",
  "to-go": "Not upgraded",
  done: "Done and healthy",
};

export const BLOCKER_WORDS: Record<Blocker["type"], string> = {
  blocks: "Blocks",
  "at-risk": "Broke elsewhere",
  unproven: "Unproven",
};

export function titleOf({ component, target }: Campaign): string {
  return `Rollout of ${component ?? "Kubernetes"} ${target}`;
}

export function waveTitle({ wave }: Campaign, name: string | null): string {
  return name === null ? `Without the label ${wave}` : `${wave}=${name}`;
}

export function clustersOf({ waves }: Campaign): CampaignCluster[] {
  return waves.flatMap(({ clusters }) => clusters);
}

export function describeProgress(campaign: Campaign): string {
  const clusters = clustersOf(campaign);
  const { length } = clusters.filter(({ upgraded }) => upgraded);
  return `${length} of ${plural(clusters.length, "cluster")} on ${campaign.target} or later`;
}

/** How many clusters were upgraded before Shakedown saw any, and when each of the others was. */
export function progressOf(campaign: Campaign): { before: number; times: string[] } {
  const upgraded = clustersOf(campaign).filter((cluster) => cluster.upgraded);
  const times = upgraded.map(({ upgradedAt }) => upgradedAt).filter(isDefined);
  return { before: upgraded.length - times.length, times: times.sort(compareText) };
}

export interface Deadline {
  /** As in "Amazon EKS 1.33". */
  release: string;
  support: ClusterSupport;
  clusters: string[];
}

/** When support ends for the clusters that have a step of Kubernetes ahead of them, soonest first. */
export function deadlinesOf(campaign: Campaign): Deadline[] {
  if (campaign.component !== null) return [];
  const behind = clustersOf(campaign).filter(({ upgraded }) => !upgraded);
  const groups = groupBy(
    behind,
    (each) => `${each.support?.distribution} ${minorOf(each.version)}`,
  );
  const deadlines = [...groups].flatMap(([release, own]) => {
    const { support } = own[0];
    return support ? { release, support, clusters: own.map(({ name }) => name) } : [];
  });
  return sortBy(deadlines, ({ support }) => deadlineOf(support));
}

export function describeFix({ fix, lesson }: Blocker): string {
  if (!lesson) return fix;
  return lesson.fixedBy.length > 0
    ? `In ${lesson.cluster} it went away when this changed: ${listOf(lesson.fixedBy)}.`
    : fix;
}

export function describeBlocker({ title, lesson }: Blocker): string {
  return lesson ? `In ${lesson.cluster}: ${title}` : title;
}

/** What to say beside a cluster's state. */
export function remarkOn(cluster: CampaignCluster): string {
  const { state, causes, upgrade, version, remark } = cluster;
  const named = [
    ...causes.slice(0, 2),
    ...(causes.length > 2 ? [`${causes.length - 2} more`] : []),
  ];
  if (causes.length > 0 || remark) return `${remark ?? ""} ${named.join("; ")}`.trim();
  if (version === null) return "Its version is not known.";
  return state === "inconclusive" && !upgrade ? "Shakedown did not see it make this step." : "";
}
