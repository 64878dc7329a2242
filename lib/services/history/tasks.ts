import { keyBy } from "@/lib/core/collections";
import { areDifferentClusters } from "@/lib/core/diff/changes";
import type { Finding } from "@/lib/core/finding/model";
import { episodesOf, type Episode } from "@/lib/core/history/attribution/episode";
import { compareWithFleet, controlsOf, type Stepped } from "@/lib/core/history/attribution/fleet";
import {
  RoutineSearch,
  snapshotsToRead,
  type Change,
} from "@/lib/core/history/attribution/routines";
import { isLoggedIn, type Run } from "@/lib/core/history/attribution/old-snapshots";
import { advanceEpisodes, isOpen, type Phase } from "@/lib/core/history/episodes";
import { digestOf, regressionsOf, type Digest } from "@/lib/core/history/judgement";
import type { Mark, UpgradeRules } from "@/lib/core/history/model";
import { momentOf, type Marked } from "@/lib/core/history/moments";
import { observe, type Reference } from "@/lib/core/history/observe";
import { openFindings } from "@/lib/core/history/open";
import {
  catalogChanges,
  type CatalogChanges,
  type CatalogKeys,
} from "@/lib/core/inventory/catalog";
import { hazardKeyOf } from "@/lib/core/plan/outlook";
import { remoteApplicationsOf, type RemoteApplication } from "@/lib/core/report/hub";
import { distributionOf } from "@/lib/core/view/products";
import { viewOf } from "@/lib/core/view/snapshot-view";
import type { Controls, StoredOtherCluster } from "@/lib/store/attribution";
import { parsePhases } from "@/lib/store/episodes";
import { markOf, type Followed, type TrailedSnapshot } from "@/lib/store/history";
import type { ContentAddress, StoredSnapshot } from "@/lib/store/snapshots";
import type { TaskContext } from "../threads";
import { pack } from "./report-tasks";

async function load(stored: StoredSnapshot, { content }: TaskContext): Promise<Marked> {
  return { mark: markOf(stored), snapshot: await content.readSnapshot(stored.address) };
}

export async function followSnapshot(
  {
    previous,
    next,
    rules,
  }: { previous: TrailedSnapshot | null; next: StoredSnapshot; rules: UpgradeRules },
  context: TaskContext,
): Promise<Followed> {
  const earlier = previous?.trail && { ...(await load(previous, context)), trail: previous.trail };
  return momentOf(earlier ?? undefined, await load(next, context), rules);
}

/** By the episode's id, how many of the other clusters had its fault. */
export function compareEpisodes(order: {
  episodes: Episode[];
  step: readonly Stepped[];
  fleet: StoredOtherCluster[];
}): Controls["fleet"] {
  const fleet = order.fleet.map(({ newest, windows, phases }) => ({
    seenAt: newest.at,
    windows,
    episodes: episodesOf(parsePhases(phases), newest),
  }));
  const controls = controlsOf(fleet, order.step);
  return Object.fromEntries(
    order.episodes.map((each) => [each.id, compareWithFleet(each, controls)]),
  );
}

/** For each error, which of the snapshots have it in a sample of its workload's log. */
export async function searchLogs(
  {
    addresses,
    errors,
  }: { addresses: ContentAddress[]; errors: Pick<Finding, "subject" | "key">[] },
  { content }: TaskContext,
): Promise<boolean[][]> {
  const shown = errors.map((): boolean[] => []);
  for (const address of addresses) {
    const samples = await content.readLogSamples(address);
    errors.forEach((error, index) => shown[index]?.push(isLoggedIn(samples, error)));
  }
  return shown;
}

interface RoutineOrder {
  baseline: ContentAddress;
  /** Oldest first, up to the baseline. */
  past: { mark: Mark; address: ContentAddress }[];
  changes: Change[];
  /** When the changes were seen. */
  now: string;
  settleMs: number;
}

/** For each change, when the cluster has made and undone it before. */
export async function searchRoutines(
  { past, changes, now, settleMs, ...order }: RoutineOrder,
  { content }: TaskContext,
): Promise<Run[][]> {
  const baseline = await content.readSnapshot(order.baseline);
  const search = new RoutineSearch(baseline, changes, settleMs);
  for (const { mark, address } of snapshotsToRead(past, baseline.objects.length, now)) {
    search.read(mark, await content.readSnapshot(address));
  }
  return search.runs();
}

/** One comparison of a snapshot. */
export interface Pass {
  /** The id of the snapshot that it is compared with. */
  reference: string;
  /** `isLast` if no snapshot of the window waits behind this one. */
  window: { id: string; automatic: boolean; start: Mark; isLast: boolean } | null;
}

interface JudgeOrder {
  previous: StoredSnapshot | null;
  next: StoredSnapshot;
  /** The references of the passes, and the snapshots that open episodes need. */
  earlier: StoredSnapshot[];
  passes: Pass[];
  known: Phase[];
  accepted: ReadonlySet<string>;
  rules: UpgradeRules;
  settleMs: number;
  ownerKeys: string[];
  /** Null unless it is the cluster's newest snapshot, which the fleet's search shows. */
  catalogKeys: CatalogKeys | null;
}

interface Findings {
  /** The phases that began, ended or were reworded. */
  written: Phase[];
  /** By the window's id, where this was its last snapshot so far. */
  judged: Map<string, { digest: Digest; packed: Uint8Array }>;
  catalog: CatalogChanges | null;
  /** Those that deploy to other clusters, where this is the newest snapshot and could read them. */
  applications?: RemoteApplication[];
  distribution?: string;
  hazardKey: string;
}

export async function judgeSnapshot(order: JudgeOrder, context: TaskContext): Promise<Findings> {
  const { passes, accepted, rules, settleMs, ownerKeys } = order;
  const next = await load(order.next, context);
  const earlier = new Map<string, Reference>();
  for (const stored of order.earlier) {
    const { mark, snapshot } = await load(stored, context);
    const crossCluster =
      stored.clusterId !== order.next.clusterId || areDifferentClusters(snapshot, next.snapshot);
    earlier.set(mark.id, { mark, snapshot, crossCluster });
  }

  const phases = keyBy(order.known, ({ id }) => id);
  const written = new Map<string, Phase>();
  const judged: Findings["judged"] = new Map();
  let previous: Marked | null = earlier.get(order.previous?.summary.id ?? "") ?? null;
  for (const [pass, { window, ...ids }] of passes.entries()) {
    const reference = earlier.get(ids.reference) ?? { ...(previous ?? next), crossCluster: false };
    const scene = { next, previous, pass, reference, earlier, accepted, settleMs, ownerKeys };
    const known = [...phases.values()];
    const { observation, report } = observe(known, {
      ...scene,
      window: window && { ...window, rules },
    });
    for (const phase of advanceEpisodes(known, observation)) {
      phases.set(phase.id, phase);
      written.set(phase.id, phase);
    }
    previous = next;
    if (!window?.isLast) continue;
    const own = [...phases.values()].filter((phase) => phase.window === window.id);
    const regressions = regressionsOf(own, window.start, next.mark);
    judged.set(window.id, {
      digest: digestOf(report, next.mark),
      packed: pack({ report, regressions }),
    });
  }
  const catalog =
    order.catalogKeys &&
    catalogChanges(order.catalogKeys, {
      snapshot: next.snapshot,
      stateRoot: order.next.address.stateRoot,
      findings: openFindings([...phases.values()].filter(isOpen)),
    });
  return {
    written: [...written.values()],
    judged,
    catalog,
    applications: order.catalogKeys
      ? remoteApplicationsOf(viewOf(next.snapshot), ownerKeys)
      : undefined,
    distribution: distributionOf(viewOf(next.snapshot))?.id,
    hazardKey: hazardKeyOf(next.snapshot, [...phases.values()]),
  };
}
