import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chown, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { freePort, LOOPBACK } from "./ports";
import { flags, Parts, scratchFolder, startDaemon, type Stoppable } from "./processes";
import { isRoot, postgresProgram } from "./tools";

const NOBODY = 65534;

/** PostgreSQL refuses to run as root. */
export const POSTGRES_USER = isRoot ? { uid: NOBODY, gid: NOBODY } : undefined;

export interface Postgres extends Stoppable {
  /** Makes an empty database, and gives its URL. An empty folder may be given for its tables. */
  createDatabase(folder?: string): Promise<string>;
  /** Ends it without a checkpoint, as a crash does, and starts it again after `meanwhile`. */
  restart(meanwhile: () => Promise<void>): Promise<void>;
}

/** Starts a real PostgreSQL server on loopback, with its data in a temporary folder. */
export async function startPostgres(): Promise<Postgres> {
  const initdb = await postgresProgram("initdb");
  const parts = new Parts();
  return parts.stopOnFailure(async () => {
    const folder = parts.add(await scratchFolder("postgres")).path;
    if (isRoot) await chown(folder, NOBODY, NOBODY);

    const password = randomBytes(16).toString("hex");
    const pwfile = join(folder, "password");
    const pgdata = join(folder, "data");
    await writeFile(pwfile, password);
    const settings = { username: "lab", auth: "password", encoding: "UTF8", locale: "C" };
    await promisify(execFile)(initdb, ["--no-sync", ...flags({ pgdata, pwfile, ...settings })], {
      ...POSTGRES_USER,
      cwd: folder,
    });

    const port = await freePort();
    const url = (database: string): string =>
      `postgresql://lab:${password}@${LOOPBACK}:${port}/${database}`;
    const server = { port, listen_addresses: LOOPBACK, unix_socket_directories: "", fsync: "off" };
    const program = await postgresProgram("postgres");
    const start = (): Promise<Stoppable> =>
      startDaemon({
        ...POSTGRES_USER,
        program,
        args: ["-D", pgdata, ...flags(server)],
        folder,
        isReady: () => execute(url("postgres"), "SELECT 1").then(() => true),
        // Unlike KILL, this lets the server give its shared memory back.
        stopSignal: "QUIT",
      });
    let daemon = parts.add(await start());

    let databases = 0;
    return {
      async createDatabase(place) {
        const name = `lab_${++databases}`;
        if (place) await execute(url("postgres"), `CREATE TABLESPACE ${name} LOCATION '${place}'`);
        await execute(
          url("postgres"),
          `CREATE DATABASE ${name}${place ? ` TABLESPACE ${name}` : ""}`,
        );
        return url(name);
      },
      async restart(meanwhile) {
        await daemon.stop();
        await meanwhile();
        daemon = parts.add(await start());
      },
      stop: () => parts.stop(),
    };
  });
}

export async function execute(connectionString: string, sql: string): Promise<unknown[]> {
  const client = new pg.Client({ connectionString });
  try {
    await client.connect();
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}
