import type { AuditQuery } from "@/lib/contracts/audit";
import type { Page } from "@/lib/contracts/common";
import type { AuditEntry, Prisma } from "./generated/client";
import { newestFirst } from "./paging";
import type { Store } from "./store";

export async function insertAuditEntry(
  { db }: Store,
  data: Prisma.AuditEntryCreateManyInput,
): Promise<void> {
  await db.auditEntry.createMany({ data });
}

/** Inserts the entry, or counts one more request in the entry that has its id. */
export async function countInAuditEntry(
  { db }: Store,
  create: Prisma.AuditEntryCreateManyInput & { id: string },
): Promise<void> {
  const update = { count: { increment: 1 }, lastAt: create.at, details: create.details };
  await db.auditEntry.upsert({ where: { id: create.id }, create, update });
}

export function findAuditEntries(
  { db }: Store,
  { action, ...query }: AuditQuery,
): Promise<Page<AuditEntry>> {
  return newestFirst("at", query, (page) =>
    db.auditEntry.findMany({ ...page, where: { ...page.where, action: { startsWith: action } } }),
  );
}

export async function removeAuditEntriesBefore({ db }: Store, time: Date): Promise<void> {
  await db.auditEntry.deleteMany({ where: { at: { lt: time } } });
}
