import { createHash, randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type pg from "pg";
import { InputError } from "@/lib/core/errors";

/** The lock and the table of `prisma migrate`, so that its commands agree with what is done here. */
const PRISMA_LOCK = 72707369;
const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

export interface AppliedMigration {
  name: string;
  checksum: string;
}

export interface Migration extends AppliedMigration {
  sql: string;
}

/** Applies those that are missing. Call it in a transaction, so that it is all or none. */
export async function migrate(client: pg.ClientBase, known: Migration[]): Promise<void> {
  await lockMigrations(client);
  await client.query(CREATE_HISTORY);
  const applied = await findApplied(client);
  checkKnown("The database", applied, known);

  const missing = known.filter(({ name }) => !applied.some((done) => done.name === name));
  for (const { name, checksum, sql } of missing) {
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), checksum, name],
    );
  }
}

/** Keeps other processes from migrating until the transaction ends. */
export async function lockMigrations(client: pg.ClientBase): Promise<void> {
  await client.query("SELECT pg_advisory_xact_lock($1)", [PRISMA_LOCK]);
}

export async function findApplied(client: pg.ClientBase): Promise<AppliedMigration[]> {
  const { rows } = await client.query<AppliedMigration>(
    `SELECT migration_name AS name, checksum FROM _prisma_migrations
     WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL ORDER BY migration_name`,
  );
  return rows;
}

/** `subject` starts a sentence, and names what the migrations were applied to. */
export function checkKnown(subject: string, applied: AppliedMigration[], known: Migration[]): void {
  for (const { name, checksum } of applied) {
    const ours = known.find((migration) => migration.name === name);
    if (!ours) {
      throw new InputError(
        `${subject} was written by a newer Shakedown or by another program (it has the migration ${name}), so it was left untouched.`,
      );
    }
    if (ours.checksum !== checksum) {
      throw new InputError(
        `${subject} had another migration named ${name} than this Shakedown has, so it was left untouched.`,
      );
    }
  }
}

export async function readMigrations(folder: string): Promise<Migration[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.sort().map(async (name) => {
      const sql = await readFile(join(folder, name, "migration.sql"), "utf8");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    }),
  );
}
