import type { Page, PageQuery } from "@/lib/contracts/common";
import type { Cluster, Poll, Prisma, Snapshot } from "./generated/client";
import { newestFirst } from "./paging";
import type { Store, Transaction } from "./store";

export type ClusterRow = Cluster;
export type ClusterChanges = Prisma.ClusterUncheckedUpdateInput;

export interface ClusterWithState extends ClusterRow {
  latestSnapshot: Snapshot | null;
  runningPoll: Poll | null;
  lastPoll: Poll | null;
}

const include = { latestSnapshot: true, runningPoll: true, lastPoll: true } as const;

/** False if the name is taken. */
export async function insertCluster(
  { db }: Store,
  data: Prisma.ClusterCreateManyInput,
): Promise<boolean> {
  const { count } = await db.cluster.createMany({ data, skipDuplicates: true });
  return count > 0;
}

export function findCluster({ db }: Store, name: string): Promise<ClusterWithState | null> {
  return db.cluster.findUnique({ where: { name }, include });
}

export function findClusters({ db }: Store, query: PageQuery): Promise<Page<ClusterWithState>> {
  return newestFirst("createdAt", query, (page) => db.cluster.findMany({ ...page, include }));
}

export function findClustersByName({ db }: Store, names: string[]): Promise<ClusterWithState[]> {
  return db.cluster.findMany({ where: { name: { in: names } }, include });
}

export type Twin = Pick<ClusterRow, "name" | "uid">;

/** The clusters that have the same UID as another. */
export function findTwins({ db }: Store): Promise<Twin[]> {
  return db.$queryRaw`
    SELECT name, uid FROM cluster
    WHERE uid IN (SELECT uid FROM cluster GROUP BY uid HAVING count(*) > 1) ORDER BY name`;
}

export type ClusterIdentity = Pick<
  ClusterRow,
  "name" | "uid" | "connection" | "sealedKubeconfig" | "sealedPrometheus"
>;

export function findIdentities({ db }: Store, uids?: string[]): Promise<ClusterIdentity[]> {
  return db.cluster.findMany({
    where: uids && { uid: { in: uids } },
    select: {
      name: true,
      uid: true,
      connection: true,
      sealedKubeconfig: true,
      sealedPrometheus: true,
    },
    orderBy: { name: "asc" },
  });
}

/** Runs `work` in a transaction that has the cluster to itself. Null if the cluster is gone. */
export function withCluster<Result>(
  { db }: Store,
  id: string,
  work: (cluster: ClusterRow, transaction: Transaction) => Promise<Result>,
): Promise<Result | null> {
  return db.$transaction(async (transaction) => {
    await transaction.$queryRaw`SELECT 1 FROM cluster WHERE id = ${id} FOR UPDATE`;
    const cluster = await transaction.cluster.findUnique({ where: { id } });
    return cluster && work(cluster, transaction);
  });
}

export async function changeCluster(
  store: Store,
  id: string,
  changesTo: (cluster: ClusterRow) => ClusterChanges,
): Promise<void> {
  await withCluster(store, id, (cluster, transaction) =>
    transaction.cluster.update({ where: { id }, data: changesTo(cluster) }),
  );
}

/** Tokens name their cluster, so they are revoked, or they would work for a new one of that name. */
export async function removeCluster(
  { db }: Store,
  { id, name }: ClusterRow,
  now: Date,
): Promise<void> {
  await db.$transaction([
    db.cluster.deleteMany({ where: { id } }),
    // Its episodes may have explained faults in windows that are still running.
    db.fleetNews.create({ data: { clusterId: id, at: now, traits: [] } }),
    db.apiToken.updateMany({ where: { cluster: name, revokedAt: null }, data: { revokedAt: now } }),
  ]);
}
