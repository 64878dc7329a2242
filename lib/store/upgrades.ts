import { keyBy } from "@/lib/core/collections";
import { z } from "zod";
import type { Page, PageQuery } from "@/lib/contracts/common";
import { snapshotSummarySchema } from "@/lib/contracts/snapshots";
import { outcomeSchema, type Outcome } from "@/lib/contracts/upgrades";
import { teachingSchema, type Teaching } from "@/lib/core/forecast/teaching";
import { digestSchema, type Digest } from "@/lib/core/history/judgement";
import { markSchema, windowSchema, type Mark, type UpgradeWindow } from "@/lib/core/history/model";
import type { Prisma, Upgrade as UpgradeRow } from "./generated/client";
import { mapPaced } from "./paced";
import { mapPage, newestFirst } from "./paging";
import { addressSchema, type StoredSnapshot } from "./snapshots";
import { hasParent } from "./parents";
import type { Store, Transaction } from "./store";

export interface StoredUpgrade {
  id: string;
  clusterId: string;
  formerIds: string[];
  name: string | null;
  note: string | null;
  /** Stored in full, so that it outlives a cluster that was replaced and then deleted. */
  chosenBaseline: StoredSnapshot | null;
  closing: Mark | null;
  window: UpgradeWindow;
  /** Null until its first snapshot is judged. */
  outcome: Outcome | null;
}

export type JudgedUpgrade = StoredUpgrade & { outcome: Outcome };
export type UpgradeChanges = Partial<Omit<StoredUpgrade, "id" | "clusterId">> & {
  digest?: Digest;
  teaching?: Teaching;
};

const baselineSchema = z.object({
  clusterId: z.string(),
  summary: snapshotSummarySchema,
  address: addressSchema,
});

export const storedTeachingSchema = z.compile(teachingSchema);
const storedDigestSchema = z.compile(digestSchema);

const omit = { digest: true, teaching: true } as const;
type LightRow = Omit<UpgradeRow, keyof typeof omit>;
const judged = { outcome: { not: null } };

function parsed<Value>(schema: z.ZodType<Value>, text: string | null): Value | null {
  return text === null ? null : schema.parse(JSON.parse(text));
}

function toStored({ openedAt, endsAt, ...row }: LightRow): StoredUpgrade {
  return {
    ...row,
    chosenBaseline: parsed(baselineSchema, row.chosenBaseline),
    closing: parsed(markSchema, row.closing),
    window: windowSchema.parse(JSON.parse(row.window)),
    outcome: parsed(outcomeSchema, row.outcome),
  };
}

export function toJudged(row: LightRow): JudgedUpgrade {
  const stored = toStored(row);
  if (!stored.outcome) throw new Error(`The window ${row.id} has not been judged.`);
  return { ...stored, outcome: stored.outcome };
}

function text(value: object | null | undefined): string | null | undefined {
  return value && JSON.stringify(value);
}

function windowColumns(window: UpgradeWindow): Record<"window" | "openedAt" | "endsAt", string> {
  return { window: JSON.stringify(window), openedAt: window.openedAt, endsAt: window.end.at };
}

export async function insertUpgrade(
  transaction: Transaction,
  clusterId: string,
  window: UpgradeWindow,
): Promise<string> {
  const data = { id: window.opening?.id, clusterId, ...windowColumns(window) };
  return (await transaction.upgrade.create({ data, select: { id: true } })).id;
}

export async function changeUpgrade(
  transaction: Transaction,
  id: string,
  { chosenBaseline, closing, window, outcome, digest, teaching, ...plain }: UpgradeChanges,
): Promise<void> {
  // A new digest means that the window was judged again, so its cached reports are outdated.
  if (digest) await transaction.keptReport.deleteMany({ where: { upgradeId: id } });
  await transaction.upgrade.updateMany({
    where: { id },
    data: {
      ...plain,
      ...(window && windowColumns(window)),
      chosenBaseline: text(chosenBaseline),
      closing: text(closing),
      outcome: text(outcome),
      digest: text(digest),
      teaching: text(teaching),
    },
  });
}

export async function removeUpgrade(transaction: Transaction, id: string): Promise<void> {
  await transaction.upgrade.delete({ where: { id } });
}

async function findAll({ db }: Store, where: Prisma.UpgradeWhereInput): Promise<LightRow[]> {
  return db.upgrade.findMany({ where, omit, orderBy: [{ openedAt: "asc" }, { id: "asc" }] });
}

export async function findUpgradesById(store: Store, ids: string[]): Promise<StoredUpgrade[]> {
  return mapPaced(await findAll(store, { id: { in: ids } }), toStored);
}

/** Oldest first, judged or not. */
export async function findUpgradesSince(
  store: Store,
  clusterId: string,
  time: Date,
): Promise<StoredUpgrade[]> {
  return (await findAll(store, { clusterId, endsAt: { gte: time } })).map(toStored);
}

/** The windows of any cluster whose plan or chosen baseline names a snapshot. */
export async function findUpgradesNaming(
  db: Transaction,
  snapshotId: string,
): Promise<StoredUpgrade[]> {
  const contains = snapshotId;
  const where = { OR: [{ window: { contains } }, { chosenBaseline: { contains } }] };
  return (await db.upgrade.findMany({ where, omit })).map(toStored);
}

/** Also finds a window by the id of one that was merged into it. */
export async function findUpgrade(
  store: Store,
  clusterId: string,
  id: string,
): Promise<JudgedUpgrade | undefined> {
  const where = { clusterId, ...judged, OR: [{ id }, { formerIds: { has: id } }] };
  return (await findAll(store, where)).map(toJudged)[0];
}

export async function findUpgrades(
  { db }: Store,
  clusterId: string,
  query: PageQuery,
  openedBy?: Date,
): Promise<Page<JudgedUpgrade>> {
  const own = { clusterId, ...judged, AND: { openedAt: { lte: openedBy } } };
  const rows = await newestFirst("openedAt", query, (page) =>
    db.upgrade.findMany({ ...page, where: { ...page.where, ...own }, omit }),
  );
  return mapPage(rows, toJudged);
}

/** The newest window of each of these clusters, by the cluster's id. */
export async function findLastUpgrades(
  store: Store,
  clusters: { id: string }[],
): Promise<Map<string, JudgedUpgrade>> {
  const clusterIds = clusters.map(({ id }) => id);
  const rows = await store.db.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT ON (cluster_id) id FROM upgrade
    WHERE cluster_id = ANY(${clusterIds}::text[]) AND outcome IS NOT NULL
    ORDER BY cluster_id, opened_at DESC, id DESC`;
  const last = await findAll(store, { id: { in: rows.map(({ id }) => id) }, ...judged });
  return keyBy(last.map(toJudged), ({ clusterId }) => clusterId);
}

export async function findTeaching({ db }: Store, id: string): Promise<Teaching | null> {
  const row = await db.upgrade.findUnique({ where: { id }, select: { teaching: true } });
  return parsed(storedTeachingSchema, row?.teaching ?? null);
}

/** The ids of the clusters with a window that was judged before windows stored their lessons. */
export async function findUntaught({ db }: Store): Promise<string[]> {
  const where = { teaching: null, digest: { not: null } };
  const rows = await db.upgrade.findMany({
    where,
    select: { clusterId: true },
    distinct: "clusterId",
  });
  return rows.map(({ clusterId }) => clusterId);
}

/** Null until its first snapshot is judged. */
export async function findDigest({ db }: Store, id: string): Promise<Digest | null> {
  const row = await db.upgrade.findUnique({ where: { id }, select: { digest: true } });
  return parsed(storedDigestSchema, row?.digest ?? null);
}

/** The baselines that users chose for a cluster's windows. They outlive their own cluster. */
export async function findChosenBaselines(
  store: Store,
  clusterId: string,
): Promise<StoredSnapshot[]> {
  const rows = await findAll(store, { clusterId, chosenBaseline: { not: null } });
  return rows.flatMap((row) => toStored(row).chosenBaseline ?? []);
}

/** Returns the cluster's name. */
export async function findClusterOfUpgrade({ db }: Store, id: string): Promise<string | undefined> {
  const where = { OR: [{ id }, { formerIds: { has: id } }] };
  const select = { cluster: { select: { name: true } } };
  const row = await db.upgrade.findFirst({ where, select });
  return row && hasParent("cluster")(row) ? row.cluster.name : undefined;
}
