import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { SnapshotSummary } from "@/lib/contracts/snapshots";
import { groupBy } from "@/lib/core/collections";
import { parseStep } from "@/lib/core/forecast/step";
import { MINUTE, SECOND } from "@/lib/core/time";
import { minorOf } from "@/lib/core/versions";
import { prepareNextRollout } from "../campaign/campaign";
import { findOutlooks, renewerOf } from "../campaign/outlooks";
import { nextKubernetesTarget } from "../forecast/choices";
import { findAttempts } from "../forecast/experience";
import { readFleetRecord } from "../forecast/fleet-record";
import type { Runtime } from "../runtime";

/** While somebody watches the fleet, the pause between checks is this many times as long as a check. */
const REST_FACTOR = 20;
const VERSIONS_KEPT = 20;

/** Brings the stored outlooks up to date: for each cluster's next minor version, and for the next rollout. */
export async function checkNextUpgrades(runtime: Runtime, stop?: AbortSignal): Promise<void> {
  const record = await readFleetRecord(runtime);
  // Loading a snapshot that a poll still holds would double the memory of a very large cluster.
  const freshness = { outdated: "wait", except: runtime.changing, stop } as const;
  const byTarget = groupBy(record.fleet, ({ latest }) => minorOf(latest?.serverVersion, 1));
  // The rollout's clusters include those whose next minor version it is.
  byTarget.delete(nextKubernetesTarget(runtime, record));
  for (const [target, clusters] of byTarget) {
    if (target === undefined || stop?.aborted) continue;
    // A version that cannot be a target must not keep the other clusters from being checked.
    try {
      const step = parseStep(target);
      await findOutlooks(runtime, step, findAttempts(runtime, record, step), clusters, freshness);
    } catch (error) {
      runtime.log.debug({ err: error, target }, "Could not check the clusters for a step");
    }
  }
  await prepareNextRollout(runtime, record, freshness);
}

export type SnapshotCheck = (latest: SnapshotSummary) => Promise<void>;

/**
 * Checks a polled cluster for its next minor version while the poll's thread still has the snapshot,
 * since loading it again takes longer than the checks. The fleet is read at most once a minute for
 * each version, and `checkNextUpgrades` makes up for whatever that misses.
 */
export function checkOfNewSnapshots(runtime: Runtime): SnapshotCheck {
  const renewers = new LRUCache<string, ReturnType<typeof renewerOf>>({
    max: VERSIONS_KEPT,
    ttl: MINUTE,
    async fetchMethod(target) {
      const [step, readAt] = [parseStep(target), runtime.now()];
      const attempts = findAttempts(runtime, await readFleetRecord(runtime), step);
      return renewerOf(runtime, step, attempts, readAt);
    },
  });
  return async (latest) => {
    const target = minorOf(latest.serverVersion, 1);
    if (!target) return;
    await renewers
      .forceFetch(target)
      .then((renew) => renew({ name: latest.cluster, latest }))
      .catch((err: unknown) => runtime.log.debug({ err, target }, "Could not check a cluster"));
  };
}

/** Checks every minute, and sooner while somebody watches a fleet that is quick to check. */
export async function keepNextUpgradesChecked(
  runtime: Runtime,
  signal: AbortSignal,
): Promise<void> {
  const { fleetPage, log } = runtime;
  while (!signal.aborted) {
    const start = performance.now();
    fleetPage.isWatched = false;
    await checkNextUpgrades(runtime, signal).catch((err: unknown) =>
      log.debug({ err }, "Could not check the next upgrades"),
    );
    const shortestRest = REST_FACTOR * (performance.now() - start);
    for (let rested = 0; rested < MINUTE && !signal.aborted; rested += SECOND) {
      if (fleetPage.isWatched && rested >= shortestRest) break;
      await sleep(SECOND, undefined, { signal }).catch(() => undefined);
    }
  }
}
