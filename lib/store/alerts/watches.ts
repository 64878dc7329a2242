import { labelsSchema } from "@/lib/contracts/clusters";
import type { UnreadWatch } from "@/lib/core/alerts/unread";
import { toldSchema, type Told } from "@/lib/core/alerts/incidents";
import { keyBy } from "@/lib/core/collections";
import type { AlertWatch } from "../generated/client";
import type { Store, Transaction } from "../store";

export interface ClusterLabels {
  name: string;
  labels: Record<string, string>;
}

export async function findClusterLabels({ db }: Store): Promise<ClusterLabels[]> {
  const select = { name: true, labels: true };
  const rows = await db.cluster.findMany({ select, orderBy: { name: "asc" } });
  return rows.map(({ name, labels }) => ({ name, labels: labelsSchema.parse(labels) }));
}

/** The parts of a cluster's alert state that are cheap to read for a whole fleet. */
export interface Watch {
  unread: UnreadWatch;
  toldUpgradeId: string | null;
}
type StoredWatch = Watch & { told: Told | null };

function toWatch(row?: Omit<AlertWatch, "told"> | null): Watch {
  const overdueSince = row?.overdueSince?.getTime() ?? null;
  return {
    unread: { overdueSince, alertId: row?.unreadAlertId ?? null },
    toldUpgradeId: row?.toldUpgradeId ?? null,
  };
}

export async function findWatch(db: Transaction, clusterId: string): Promise<StoredWatch> {
  const row = await db.alertWatch.findUnique({ where: { clusterId } });
  return { told: row?.told ? toldSchema.parse(JSON.parse(row.told)) : null, ...toWatch(row) };
}

/** Reads all watches, and gives the look-up by a cluster's id. */
export async function findWatches({ db }: Store): Promise<(clusterId: string) => Watch> {
  const rows = keyBy(
    await db.alertWatch.findMany({ omit: { told: true } }),
    (row) => row.clusterId,
  );
  return (clusterId) => toWatch(rows.get(clusterId));
}

export async function changeWatch(
  transaction: Transaction,
  clusterId: string,
  { told, unread, toldUpgradeId }: Partial<StoredWatch>,
): Promise<void> {
  const update = {
    toldUpgradeId,
    told: told && JSON.stringify(told),
    ...(unread && {
      overdueSince: unread.overdueSince === null ? null : new Date(unread.overdueSince),
      unreadAlertId: unread.alertId,
    }),
  };
  await transaction.alertWatch.upsert({
    where: { clusterId },
    create: { clusterId, ...update },
    update,
    select: { clusterId: true },
  });
}
