import type { Store } from "../store";

export async function databaseBytes({ db }: Store): Promise<number> {
  const [row] = await db.$queryRaw<{ bytes: number }[]>`
    SELECT pg_database_size(current_database())::float8 AS bytes`;
  return row?.bytes ?? 0;
}

/** Notes the size once a day. */
export async function recordSize(store: Store, now: Date): Promise<void> {
  if (await store.db.databaseSize.findUnique({ where: { day: now } })) return;
  const data = { day: now, at: now, bytes: await databaseBytes(store) };
  await store.db.databaseSize.createMany({ data, skipDuplicates: true });
}

export async function findFirstSizeSince(
  { db }: Store,
  time: Date,
): Promise<{ at: Date; bytes: number } | null> {
  const row = await db.databaseSize.findFirst({
    where: { at: { gte: time } },
    orderBy: { day: "asc" },
  });
  return row && { at: row.at, bytes: Number(row.bytes) };
}

export function countSnapshots({ db }: Store): Promise<number> {
  return db.snapshot.count();
}
