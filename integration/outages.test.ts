import { execFileSync } from "node:child_process";
import { readdir } from "node:fs/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { waitFor } from "@/lab";
import { Ledger } from "@/lab/crash/ledger";
import { startDisk } from "@/lab/disk";
import { canRunPods as canMount } from "@/lab/pod";
import { execute, POSTGRES_USER, startPostgres } from "@/lab/postgres";
import { Parts } from "@/lab/processes";
import { Run, startShakedown } from "@/lab/shakedown";
import { MIB } from "@/lib/sources/streams";

const parts = new Parts();
const ledger = new Ledger();
afterAll(() => parts.stop());

/** A server with a cluster, and what it has acknowledged. */
async function startUploads(options) {
  const server = parts.add(await startShakedown(options));
  await server.api("POST", "/clusters", { name: "shop" });
  const acknowledged = new Map();
  async function upload(size = 20) {
    const { file, snapshot } = await ledger.makeSnapshot(size);
    acknowledged.set((await server.upload("shop", file)).id, snapshot);
    return true;
  }
  await upload();
  return {
    server,
    upload,
    async probe(path) {
      const response = await fetch(server.url + path);
      return `${response.status} ${await response.text()}`;
    },
    async recovers() {
      await waitFor("readiness", async () => (await fetch(`${server.url}/readyz`)).ok);
      await upload(400);
      const { items } = await server.api("GET", "/clusters/shop/snapshots");
      expect(items.map(({ id }) => id).sort()).toEqual([...acknowledged.keys()].sort());
      // It reads all of the snapshot, and fails if a part is missing.
      for (const [id, { objects }] of acknowledged) {
        expect((await server.api("GET", `/snapshots/${id}`)).objectCount).toBe(objects.length);
      }
    },
  };
}

describe.runIf(canMount)("the embedded database on a disk that fills up", () => {
  let disk, app;
  beforeAll(async () => {
    disk = parts.add(await startDisk(120));
    app = await startUploads({ wrapper: disk.wrapper, args: ["--data-dir", disk.mountPoint] });
  });

  test.each([
    ["the upload itself", 0],
    ["its rows", MIB],
  ])("refuses an upload when there is no room for %s, and stays ready", async (_what, spare) => {
    await disk.fill(spare);
    await expect(app.upload(1000)).rejects.toThrow(/507.*The disk of the data folder is full/);
    expect(await app.probe("/readyz")).toMatch(/^200/);
    expect(await readdir(`${disk.path}/uploads`)).toEqual([]);
    await app.server.run.logged("The disk of the data folder is full");
    await disk.free();
    await app.recovers();
  });

  test("is not ready while there is no room for its log, and then starts again", async () => {
    const child = execFileSync("ps", ["-o", "args=", "--ppid", String(app.server.run.pid)]);
    const socketFolder = `${child}`.trim().split(" ").pop();
    await disk.fill();
    // The next write needs a new file of the log, as one does after every 16 MiB.
    const url = `postgresql://postgres@/postgres?host=${socketFolder}`;
    await execute(url, "SELECT pg_switch_wal()");
    await expect(app.server.api("PATCH", "/clusters/shop", { logs: false })).rejects.toThrow(
      /503.*The database does not answer: its disk is full/,
    );
    expect(await app.probe("/readyz")).toMatch(/^503.*its disk is full/);
    expect(await app.probe("/healthz")).toMatch(/^200/);
    await waitFor("a start to fail", () =>
      /cannot be opened.*disk is full/.test(app.server.run.output),
    );
    await disk.free();
    await app.recovers();
  });
});

describe("a PostgreSQL server", () => {
  let postgres, disk, app, env;
  beforeAll(async () => {
    disk = canMount ? parts.add(await startDisk(40, POSTGRES_USER)) : undefined;
    postgres = parts.add(await startPostgres());
    env = {
      DATABASE_URL: await postgres.createDatabase(disk?.path),
      SHAKEDOWN_ENCRYPTION_KEY: "k".repeat(32),
    };
    app = await startUploads({ env });
  });

  test.runIf(canMount)("whose disk is full refuses uploads until there is room", async () => {
    await disk.fill();
    await expect(app.upload(400)).rejects.toThrow(/507.*The disk of the database is full/);
    expect(await app.probe("/api/v1/clusters/shop/snapshots")).toMatch(/^200/);
    await disk.free();
    await app.recovers();
  });

  test("that restarts is waited for by the server and by a worker", async () => {
    const worker = parts.add(new Run(["worker"], env));
    await worker.logged("Polling");
    await postgres.restart(async () => {
      await expect(app.upload()).rejects.toThrow(/503.*The database does not answer/);
      expect(await app.probe("/readyz")).toMatch(/^503.*The database does not answer/);
      expect(await app.probe("/healthz")).toMatch(/^200/);
      expect(await app.probe(`/s/${"x".repeat(43)}`)).toMatch(/^500 <!DOCTYPE html>/);
      for (const run of [app.server.run, worker]) await run.logged("Cannot schedule polls");
    });
    for (const run of [app.server.run, worker]) await run.logged("Scheduling polls again");
    await app.recovers();
  });
});
