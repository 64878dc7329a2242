import { isDeepStrictEqual } from "node:util";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { InputError } from "@/lib/core/errors";
import { capitalise } from "@/lib/core/text";
import { PrismaClient } from "../../generated/client";
import { findSealed, type SealedValue } from "../../sealed";
import {
  cannotUse,
  connect,
  inTransaction,
  nameOf,
  withClient,
  type StoreOptions,
} from "../connect";
import { checkKnown, lockMigrations, migrate, readMigrations, type Migration } from "../migrate";
import { TRANSACTION_SETTINGS, type Row, type RowCounts } from "./format";
import { damaged, type Backup } from "./read";
import { findTables, withoutHistory, type Table } from "./tables";

const CHARACTERS_PER_INSERT = 2_000_000;

/** PostgreSQL's classes of error for a value that is malformed, and one that breaks a constraint. */
const BAD_DATA = /^2[23]/;

export interface Loaded {
  counts: RowCounts;
  sealed: Pick<SealedValue, "owner" | "text">[];
}

/** Fills an empty database, and migrates it, in one transaction. */
export async function loadDatabase(options: StoreOptions, backup: Backup): Promise<Loaded> {
  const { pool, migrationsFolder, close } = await connect(options);
  try {
    const known = await readMigrations(migrationsFolder);
    checkKnown(backup.subject, backup.header.migrations, known);
    const counts = await withClient(pool, (client) =>
      inTransaction(client, async () => {
        await client.query(TRANSACTION_SETTINGS);
        await lockMigrations(client);
        if ((await findTables(client)).length > 0) throw notEmpty(options);
        return load(client, backup, known);
      }),
    );
    const db = new PrismaClient({ adapter: new PrismaPg(pool) });
    return { counts, sealed: await findSealed({ db }) };
  } catch (error) {
    throw cannotUse(options, error);
  } finally {
    await close();
  }
}

function notEmpty(options: StoreOptions): InputError {
  const fresh = options.url ? "database" : "data folder";
  return new InputError(
    `${capitalise(nameOf(options))} is not empty, so it was left untouched: restore into a new ${fresh}, before Shakedown first starts on it.`,
  );
}

async function load(client: pg.ClientBase, backup: Backup, known: Migration[]): Promise<RowCounts> {
  const theirs = new Set(backup.header.migrations.map(({ name }) => name));
  await migrate(
    client,
    known.filter(({ name }) => theirs.has(name)),
  );
  const counts = await withoutForeignKeys(client, () => loadRecords(client, backup)).catch(
    (error: unknown) => {
      const isBadData = error instanceof pg.DatabaseError && BAD_DATA.test(error.code ?? "");
      throw isBadData ? damaged(backup.subject) : error;
    },
  );
  await migrate(client, known);
  await client.query("ANALYZE");
  return counts;
}

/** Tables refer to each other in circles. Adding the keys again checks every row. */
async function withoutForeignKeys<Result>(
  client: pg.ClientBase,
  work: () => Promise<Result>,
): Promise<Result> {
  const { rows: keys } = await client.query<{ drop: string; add: string }>(`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(key.oid)) AS add
    FROM pg_constraint AS key JOIN pg_namespace AS schema ON schema.oid = connamespace
    WHERE nspname = current_schema() AND contype = 'f' AND conparentid = 0`);
  for (const { drop } of keys) await client.query(drop);
  const result = await work();
  for (const { add } of keys) await client.query(add);
  return result;
}

async function loadRecords(client: pg.ClientBase, backup: Backup): Promise<RowCounts> {
  const waiting = new Map(withoutHistory(await findTables(client)).map((one) => [one.name, one]));
  const counts: RowCounts = {};
  let writer: TableWriter | undefined;
  for await (const record of backup.records) {
    if (Array.isArray(record)) {
      if (writer?.table.columns.length !== record.length) throw damaged(backup.subject);
      counts[writer.table.name] = (counts[writer.table.name] ?? 0) + 1;
      await writer.add(record);
    } else if ("table" in record) {
      await writer?.end();
      const table = inOrder(waiting.get(record.table), record.columns);
      if (!table) throw damaged(backup.subject);
      waiting.delete(table.name);
      writer = await TableWriter.start(client, table);
    } else {
      await client.query("SELECT setval(quote_ident($1), $2)", [record.sequence, record.value]);
    }
  }
  await writer?.end();
  if (waiting.size > 0) throw damaged(backup.subject);
  return counts;
}

/** The table with its columns in the backup's order, or undefined if they are not the same ones. */
function inOrder(table: Table | undefined, names: string[]): Table | undefined {
  const own = table?.columns.map(({ name }) => name);
  if (!table || !isDeepStrictEqual(own?.toSorted(), names.toSorted())) return undefined;
  const columns = table.columns.toSorted((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
  return { ...table, columns };
}

/** Replaces a table's rows, which a migration may have seeded, without firing its triggers. */
class TableWriter {
  private batch: string[] = [];
  private characters = 0;
  private readonly name: string;

  private constructor(
    private readonly client: pg.ClientBase,
    readonly table: Table,
  ) {
    this.name = pg.escapeIdentifier(table.name);
  }

  static async start(client: pg.ClientBase, table: Table): Promise<TableWriter> {
    const writer = new TableWriter(client, table);
    await client.query(`ALTER TABLE ${writer.name} DISABLE TRIGGER USER; TRUNCATE ${writer.name}`);
    return writer;
  }

  async add(row: Row): Promise<void> {
    const text = JSON.stringify(row);
    this.batch.push(text);
    this.characters += text.length;
    if (this.characters >= CHARACTERS_PER_INSERT) await this.flush();
  }

  async end(): Promise<void> {
    await this.flush();
    await this.client.query(`ALTER TABLE ${this.name} ENABLE TRIGGER USER`);
  }

  private async flush(): Promise<void> {
    if (this.batch.length === 0) return;
    const { columns } = this.table;
    const names = columns.map(({ name }) => pg.escapeIdentifier(name));
    const values = columns.map(({ type }, index) => `(fields ->> ${index})::${type}`);
    await this.client.query(
      `INSERT INTO ${this.name} (${names.join()}) OVERRIDING SYSTEM VALUE
       SELECT ${values.join()} FROM jsonb_array_elements($1::jsonb) AS fields`,
      [`[${this.batch.join()}]`],
    );
    this.batch = [];
    this.characters = 0;
  }
}
