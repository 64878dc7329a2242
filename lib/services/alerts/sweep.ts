import { isDeepStrictEqual } from "node:util";
import { arrivalOf } from "@/lib/core/alerts/incidents";
import { advanceUnread, type Readability } from "@/lib/core/alerts/unread";
import { verdictAlertOf } from "@/lib/core/alerts/verdict";
import { SECOND } from "@/lib/core/time";
import {
  endAlertsOfDeletedClusters,
  findClustersWithUpdates,
} from "@/lib/store/alerts/open-alerts";
import { changeWatch, findWatch, findWatches, type Watch } from "@/lib/store/alerts/watches";
import { withCluster, type ClusterWithState } from "@/lib/store/clusters";
import { findClusterRecords, type ClusterRecord } from "@/lib/store/fleet";
import { toPoll } from "@/lib/store/polls";
import { findSnapshot } from "@/lib/store/snapshots";
import { staleAfterMs } from "@/lib/core/history/staleness";
import { stateOf } from "@/lib/core/history/plan";
import { readAtOf } from "../clusters/staleness";
import { timestampOf, toUpgrade } from "../clusters/windows";
import type { Runtime } from "../runtime";
import { announce } from "./announce";

/** Queues the messages that depend on time passing, and not on a new snapshot. */
export async function sweepAlerts(runtime: Runtime, stop?: AbortSignal): Promise<void> {
  const { store, log } = runtime;
  await endAlertsOfDeletedClusters(store, runtime.now());
  const records = await findClusterRecords(store);
  const watchOf = await findWatches(store);
  const withUpdates = await findClustersWithUpdates(store, runtime.now());
  for (const record of records) {
    if (stop?.aborted) return;
    const { id, name } = record.row;
    try {
      await watchReadability(runtime, record, watchOf(id));
      await watchUpgrade(runtime, record, watchOf(id));
      if (!withUpdates.has(id)) continue;
      await withCluster(store, id, (current, transaction) =>
        announce(transaction, current, [], runtime.now()),
      );
    } catch (err) {
      log.error({ err, cluster: name }, "Could not decide on a cluster's alerts");
    }
  }
}

function readabilityOf({ settings }: Runtime, cluster: ClusterWithState): Readability {
  const { id, name, paused, nextPollAt, createdAt, latestSnapshot, lastPoll, failures } = cluster;
  const intervalMs = cluster.intervalSeconds * SECOND;
  const hasBegun =
    latestSnapshot !== null &&
    arrivalOf(
      latestSnapshot.capturedAt.toISOString(),
      latestSnapshot.storedAt.toISOString(),
      createdAt.toISOString(),
    ) !== "history";
  const readAt = hasBegun ? readAtOf(latestSnapshot) : createdAt.getTime();
  // No new snapshot is expected of a cluster that has only old dumps.
  const isExpected = !paused && (nextPollAt !== null || hasBegun);
  return {
    id,
    name,
    readAt: isExpected ? readAt : null,
    limitMs: Math.max(staleAfterMs(intervalMs), settings.alertUnreadAfterMs),
    intervalMs,
    failure: failures > 0 && lastPoll ? (toPoll(lastPoll).failure?.message ?? null) : null,
  };
}

async function watchReadability(
  runtime: Runtime,
  { row: cluster, upgrade }: ClusterRecord,
  watch: Watch,
): Promise<void> {
  const now = runtime.now();
  // An upgrade that takes the API server down shows only as a cluster that cannot be read.
  const isUpgrading = upgrade && stateOf(upgrade.window, timestampOf(now)) !== "closed";
  const upgradeId = isUpgrading ? upgrade.id : undefined;
  const readability = { ...readabilityOf(runtime, cluster), upgradeId };
  const { watch: unread, events } = advanceUnread(watch.unread, readability, now.getTime());
  if (isDeepStrictEqual(unread, watch.unread)) return;
  await withCluster(runtime.store, cluster.id, async (current, transaction) => {
    const isOvertaken =
      current.latestSnapshotId !== cluster.latestSnapshotId ||
      !isDeepStrictEqual((await findWatch(transaction, cluster.id)).unread, watch.unread);
    if (isOvertaken) return;
    await changeWatch(transaction, cluster.id, { unread });
    await announce(transaction, current, events, now);
  });
}

async function watchUpgrade(
  runtime: Runtime,
  { row: cluster, upgrade: stored }: ClusterRecord,
  watch: Watch,
): Promise<void> {
  if (!stored) return;
  const { store, settings } = runtime;
  const isTold = (told: string | null): boolean =>
    [stored.id, ...stored.formerIds].some((id) => id === told);
  const now = runtime.now();
  const isBehind =
    cluster.replanFrom !== null || (cluster.reviewAt !== null && cluster.reviewAt <= now);
  if (isBehind || isTold(watch.toldUpgradeId)) return;
  const upgrade = toUpgrade(stored, cluster, now);
  const newest = await findSnapshot(store, upgrade.after);
  if (!newest) return;
  const { capturedAt, storedAt } = newest.summary;
  const sight = { capturedAt, settleMs: settings.settleMs };
  const raised = verdictAlertOf(upgrade, sight, now.toISOString());
  // Old dumps may be followed by fresh ones of the same window, until that has closed.
  const isNews = arrivalOf(capturedAt, storedAt, cluster.createdAt.toISOString()) === "fresh";
  if (!raised || (!isNews && upgrade.state !== "closed")) return;
  await withCluster(store, cluster.id, async (current, transaction) => {
    if (isTold((await findWatch(transaction, cluster.id)).toldUpgradeId)) return;
    await changeWatch(transaction, cluster.id, { toldUpgradeId: stored.id });
    await announce(transaction, current, isNews ? [{ raised }] : [], now);
  });
}
