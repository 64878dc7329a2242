// Pages are bundled with everything in this folder but `database/`. So these files import only
// Prisma's types, and take the one client as an argument.
import type PgBoss from "pg-boss";
import type { Prisma, PrismaClient } from "./generated/client";

export interface Store {
  /** Never use it inside one of its transactions: the embedded database would wait for ever. */
  db: PrismaClient;
  queue: PgBoss;
  /** If so, no other process uses the database. */
  embedded: boolean;
  close(): Promise<void>;
}

export type Transaction = Prisma.TransactionClient;

export function isAnswering({ db }: Store): Promise<boolean> {
  return db.$queryRaw`SELECT 1`.then(
    () => true,
    () => false,
  );
}

/** Text from a cluster in a form that PostgreSQL takes: no NUL, and no half of a surrogate pair. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Cs}]/gu, "\ufffd");
}
