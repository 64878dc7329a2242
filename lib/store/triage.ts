import type { Page, PageQuery } from "@/lib/contracts/common";
import type { Comment, Mark, MarkType, Mute } from "@/lib/contracts/triage";
import { muteScopeSchema } from "@/lib/core/report/triage";
import type {
  Comment as CommentRow,
  Mark as MarkRow,
  Mute as MuteRow,
  Prisma,
} from "./generated/client";
import { mapPage, newestFirst } from "./paging";
import { hasParent } from "./parents";
import { storable, type Store, type Transaction } from "./store";
import { withReview } from "./history";

type OfCluster<Item> = Item & { clusterId: string };

function toMark({ createdAt, ...row }: MarkRow): OfCluster<Mark> {
  return { ...row, createdAt: createdAt.toISOString() };
}

function toComment({ clusterId, createdAt, ...row }: CommentRow): Comment {
  return { ...row, createdAt: createdAt.toISOString() };
}

function toMute({ scope, createdAt, expiresAt, ...row }: MuteRow, now: Date): OfCluster<Mute> {
  return {
    ...row,
    scope: muteScopeSchema.parse(scope),
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
    expired: expiresAt !== null && expiresAt <= now,
  };
}

async function writeMark(
  store: Store,
  { clusterId, type }: Pick<MarkRow, "clusterId" | "type">,
  write: (transaction: Transaction) => Promise<unknown>,
): Promise<void> {
  await (type === "acknowledged" ? write(store.db) : withReview(store, clusterId, write));
}

/** A mark that is there already keeps its author and its time. */
export async function insertMark(store: Store, mark: MarkRow): Promise<void> {
  const data = { ...mark, title: mark.title && storable(mark.title) };
  await writeMark(store, mark, (db) => db.mark.createMany({ data, skipDuplicates: true }));
}

export async function removeMark(
  store: Store,
  where: Pick<MarkRow, "clusterId" | "finding" | "type">,
): Promise<void> {
  await writeMark(store, where, (db) => db.mark.deleteMany({ where }));
}

export async function findMarks(
  { db }: Store,
  clusterIds: string[],
  types?: MarkType[],
): Promise<OfCluster<Mark>[]> {
  const where = { clusterId: { in: clusterIds }, type: { in: types } };
  return (await db.mark.findMany({ where, orderBy: { createdAt: "desc" } })).map(toMark);
}

export async function insertComment({ db }: Store, data: Omit<CommentRow, "id">): Promise<Comment> {
  return toComment(await db.comment.create({ data }));
}

export async function removeComment(
  { db }: Store,
  where: Pick<CommentRow, "clusterId" | "finding" | "id">,
): Promise<boolean> {
  return (await db.comment.deleteMany({ where })).count > 0;
}

export async function findCommentPage(
  { db }: Store,
  of: Pick<CommentRow, "clusterId" | "finding">,
  query: PageQuery,
): Promise<Page<Comment>> {
  const rows = await newestFirst("createdAt", query, (page) =>
    db.comment.findMany({ ...page, where: { ...page.where, ...of } }),
  );
  return mapPage(rows, toComment);
}

/** Oldest first. */
export async function findComments(
  { db }: Store,
  clusterId: string,
  findings: readonly string[],
): Promise<Comment[]> {
  const wanted = new Set(findings);
  // A report may have more findings than a query may have parameters.
  const rows = await db.comment.findMany({
    where: { clusterId },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  return rows.filter(({ finding }) => wanted.has(finding)).map(toComment);
}

/** On these findings in any cluster, newest first. */
export async function findFleetComments(
  { db }: Store,
  findings: string[],
): Promise<(Comment & { cluster: string; finding: string })[]> {
  const rows = await db.comment.findMany({
    where: { finding: { in: findings } },
    include: { cluster: { select: { name: true } } },
  });
  return rows
    .filter(hasParent("cluster"))
    .sort((left, right) => right.createdAt.getTime() - left.createdAt.getTime())
    .map((row) => ({ ...toComment(row), cluster: row.cluster.name, finding: row.finding }));
}

export async function countComments(
  { db }: Store,
  clusterId: string,
): Promise<Record<string, number>> {
  const groups = await db.comment.groupBy({ by: "finding", where: { clusterId }, _count: true });
  return Object.fromEntries(groups.map(({ finding, _count }) => [finding, _count]));
}

export async function insertMute(
  store: Store,
  data: Prisma.MuteCreateManyInput,
  now: Date,
): Promise<Mute> {
  const row = await withReview(store, data.clusterId, ({ mute }) => mute.create({ data }));
  return toMute(row, now);
}

type MuteKey = Pick<MuteRow, "clusterId" | "id">;

export async function findMute({ db }: Store, where: MuteKey, now: Date): Promise<Mute | null> {
  const row = await db.mute.findFirst({ where });
  return row && toMute(row, now);
}

export async function removeMute(store: Store, where: MuteKey): Promise<void> {
  await withReview(store, where.clusterId, ({ mute }) => mute.deleteMany({ where }));
}

export async function findMutePage(
  { db }: Store,
  clusterId: string,
  query: PageQuery,
  now: Date,
): Promise<Page<Mute>> {
  const rows = await newestFirst("createdAt", query, (page) =>
    db.mute.findMany({ ...page, where: { ...page.where, clusterId } }),
  );
  return mapPage(rows, (row) => toMute(row, now));
}

export async function findMutesInForce(
  { db }: Store,
  clusterIds: string[],
  now: Date,
): Promise<OfCluster<Mute>[]> {
  const rows = await db.mute.findMany({
    where: { clusterId: { in: clusterIds }, OR: [{ expiresAt: null }, { expiresAt: { gt: now } }] },
    orderBy: { createdAt: "desc" },
  });
  return rows.map((row) => toMute(row, now));
}
