import { z } from "zod";
import type { Page, PageQuery } from "@/lib/contracts/common";
import {
  snapshotFactsSchema,
  type SnapshotFacts,
  type SnapshotSummary,
} from "@/lib/contracts/snapshots";
import { MASK_VERSION } from "@/lib/core/snapshot/model";
import { staleAfterMs } from "@/lib/core/history/staleness";
import { SECOND } from "@/lib/core/time";
import { withCluster, type ClusterChanges, type ClusterRow } from "./clusters";
import type { Snapshot as SnapshotRow } from "./generated/client";
import { mapPage, newestFirst } from "./paging";
import { endPoll, type PollEnd } from "./polls";
import { storable, type Store, type Transaction } from "./store";

/** Everything that is needed to load a snapshot. */
export const addressSchema = z.object({
  stateRoot: z.string(),
  observationsRoot: z.string(),
  capturedAt: z.string(),
  formatVersion: z.number(),
});
export type ContentAddress = z.infer<typeof addressSchema>;
export type Roots = Pick<ContentAddress, "stateRoot" | "observationsRoot">;

/** The columns that `addressOf` reads. */
export const ADDRESS_COLUMNS = {
  stateRoot: true,
  observationsRoot: true,
  capturedAt: true,
  formatVersion: true,
} as const;

/** A snapshot whose content is written, and that nothing refers to yet. */
export interface PreparedSnapshot extends ContentAddress {
  clusterUid: string | null;
  facts: SnapshotFacts;
  uploadedBy?: string | null;
}

export interface StoredSnapshot {
  clusterId: string;
  summary: SnapshotSummary;
  address: ContentAddress;
  uploadedBy?: string;
}

export function addressOf(row: Pick<SnapshotRow, keyof ContentAddress>): ContentAddress {
  const { stateRoot, observationsRoot, formatVersion } = row;
  // The model writes whole seconds without a fraction.
  const capturedAt = row.capturedAt.toISOString().replace(".000Z", "Z");
  return { stateRoot, observationsRoot, capturedAt, formatVersion };
}

export function toStoredSnapshot(row: SnapshotRow, cluster: string): StoredSnapshot {
  const { id, clusterId, source, clusterUid } = row;
  const address = addressOf(row);
  const { capturedAt } = address;
  const storedAt = row.storedAt.toISOString();
  const facts = snapshotFactsSchema.parse(row.facts);
  return {
    clusterId,
    summary: { id, cluster, capturedAt, storedAt, source, clusterUid, ...facts },
    address,
    uploadedBy: row.uploadedBy ?? undefined,
  };
}

export async function findSnapshot(store: Store, id: string): Promise<StoredSnapshot | null> {
  return (await findSnapshotsById(store, [id]))[0] ?? null;
}

export async function findSnapshotsById({ db }: Store, ids: string[]): Promise<StoredSnapshot[]> {
  if (ids.length === 0) return [];
  const include = { cluster: { select: { name: true } } };
  const rows = await db.snapshot.findMany({ where: { id: { in: ids } }, include });
  // The cluster is read by a second query, and may have been deleted in between.
  return rows.flatMap((row) => (row.cluster ? toStoredSnapshot(row, row.cluster.name) : []));
}

export async function findSnapshots(
  { db }: Store,
  cluster: ClusterRow,
  query: PageQuery,
): Promise<Page<StoredSnapshot>> {
  const rows = await newestFirst("capturedAt", query, (page) =>
    db.snapshot.findMany({ ...page, where: { ...page.where, clusterId: cluster.id } }),
  );
  return mapPage(rows, (row) => toStoredSnapshot(row, cluster.name));
}

/** The stored snapshot that has the same time and the same objects. */
export function findDuplicate(
  db: Transaction,
  clusterId: string,
  { capturedAt, stateRoot }: ContentAddress,
): Promise<SnapshotRow | null> {
  return db.snapshot.findFirst({ where: { clusterId, capturedAt, stateRoot } });
}

export interface PublishOptions {
  poll?: PollEnd;
  deduplicate?: boolean;
  /** A job sends this cluster's snapshots, so the next one is due as a poll's would be. */
  isPush?: boolean;
}

/**
 * Makes a draft visible, and ends the poll that read it, in one transaction. Null if the cluster
 * is gone, or the poll's lease is.
 */
export function publishSnapshot(
  store: Store,
  clusterId: string,
  draft: PreparedSnapshot,
  { now, poll, deduplicate, isPush }: PublishOptions & { now: Date },
): Promise<StoredSnapshot | null> {
  return withCluster(store, clusterId, async (cluster, transaction) => {
    const { runningPollId, leaseUntil, latestSnapshotId } = cluster;
    if (poll && (runningPollId !== poll.pollId || !leaseUntil || leaseUntil < now)) return null;

    const stored = deduplicate && (await findDuplicate(transaction, clusterId, draft));
    if (stored) return toStoredSnapshot(stored, cluster.name);

    const row = await transaction.snapshot.create({
      data: {
        ...draft,
        clusterId,
        storedAt: now,
        maskVersion: MASK_VERSION,
        source: poll ? "poll" : "upload",
        clusterUid: draft.clusterUid && storable(draft.clusterUid),
        facts: storableFacts(draft.facts),
      },
    });
    // An uploaded dump may be old. A poll is always the latest, whatever the timestamps say.
    const where = { id: latestSnapshotId ?? "" };
    const latest = await transaction.snapshot.findUnique({ where, select: { capturedAt: true } });
    if (poll || !latest || latest.capturedAt <= row.capturedAt) {
      const freshMs = staleAfterMs(cluster.intervalSeconds * SECOND);
      const staleAt =
        cluster.nextPollAt || isPush ? new Date(row.capturedAt.getTime() + freshMs) : null;
      const data = { latestSnapshotId: row.id, staleAt, ...identityAfter(cluster, row) };
      if (poll) await endPoll(transaction, cluster, poll, row.id, data);
      else await transaction.cluster.updateMany({ where: { id: clusterId }, data });
      if (latest && cluster.nextPollAt && cluster.staleAt && cluster.staleAt < row.capturedAt) {
        await transaction.silence.create({
          data: { clusterId, fromAt: latest.capturedAt, toAt: row.capturedAt },
        });
      }
    }
    return toStoredSnapshot(row, cluster.name);
  });
}

function identityAfter({ uid }: ClusterRow, snapshot: SnapshotRow): ClusterChanges {
  if (!snapshot.clusterUid || snapshot.clusterUid === uid) return {};
  return {
    uid: snapshot.clusterUid,
    previousUid: uid,
    uidChangedAt: uid ? snapshot.capturedAt : null,
  };
}

function storableFacts(facts: SnapshotFacts): SnapshotFacts {
  const nodes = Object.entries(facts.nodesByVersion);
  return {
    ...facts,
    serverVersion: facts.serverVersion && storable(facts.serverVersion),
    nodesByVersion: Object.fromEntries(nodes.map(([version, count]) => [storable(version), count])),
  };
}
