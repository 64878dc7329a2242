import { execFileSync } from "node:child_process";
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { waitFor } from "@/lab";
import { freePort } from "@/lab/ports";
import { Parts, scratchFolder } from "@/lab/processes";
import { Run, startShakedown } from "@/lab/shakedown";
import { lockFolder } from "@/lib/store/database/folder-lock";

const parts = new Parts();
let folder;
beforeAll(async () => void (folder = parts.add(await scratchFolder("start")).path));
afterAll(() => parts.stop());

async function refusal(args, env = {}) {
  const defaults = { SHAKEDOWN_PORT: "0", SHAKEDOWN_DATA_DIR: join(folder, "data") };
  const run = parts.add(new Run(args, { ...defaults, ...env }));
  expect(await run.ended).toBe(2);
  expect(run.output).toMatch(/^shakedown: [^\n]+\n$/);
  return run.output;
}

test.each([
  [["serve", "--port", "web"], {}, "The flag --port must be a whole number."],
  [["serve", "--host", "0.0.0.0"], {}, "An address other than loopback needs sign-in: set"],
  [["serve"], { SHAKEDOWN_PUBLIC_URL: "https://example.com" }, "set SHAKEDOWN_ADMIN_PASSWORD for"],
  [
    ["serve"],
    { SHAKEDOWN_ENCRYPTION_KEY_FILE: "no.key" },
    "Cannot use the key file no.key: there is no",
  ],
  [["serve"], { SHAKEDOWN_POLL_TIMEOUT: "2d" }, "SHAKEDOWN_POLL_TIMEOUT must be between"],
  [["worker"], {}, "A worker needs DATABASE_URL"],
])("%j with %j ends in one sentence", async (args, env, sentence) => {
  expect(await refusal(args, env)).toContain(sentence);
});

test("a database that is not there is named without its password", async () => {
  const address = `127.0.0.1:${await freePort()}/main`;
  expect(await refusal(["serve"], { DATABASE_URL: `postgresql://me:hunter2@${address}` })).toBe(
    `shakedown: Cannot use the database at ${address}: nothing is listening there.\n`,
  );
});

test("a data folder that is a file is refused", async () => {
  const file = join(folder, "file");
  await writeFile(file, "");
  expect(await refusal(["serve", "--data-dir", file])).toContain("it is a file");
});

test("the files of a newer embedded database are left untouched", async () => {
  const files = join(folder, "newer", "postgres");
  await mkdir(files, { recursive: true });
  await writeFile(join(files, "PG_VERSION"), "99\n");
  expect(await refusal(["serve", "--data-dir", join(files, "..")])).toContain("PostgreSQL 99");
  expect(await readdir(files)).toEqual(["PG_VERSION"]);
});

test("of many that want a folder at once, one gets it", async () => {
  const contend = () => lockFolder(join(folder, "locks"), () => true);
  const held = (await Promise.all(Array.from({ length: 5 }, contend))).filter(Boolean);
  expect(held).toHaveLength(1);
  held[0].release();
});

test("the database comes back after kill -9, and ends when its server is killed", async () => {
  const server = parts.add(await startShakedown());
  await server.api("POST", "/clusters", { name: "kept" });
  const database = execFileSync("ps", ["-o", "pid=", "--ppid", String(server.run.pid)]);
  process.kill(Number(database), "SIGKILL");
  await waitFor("the log", () => server.run.output.includes("ended with SIGKILL. Starting it"));
  await waitFor("readiness", async () => (await fetch(`${server.url}/readyz`)).ok);
  expect(await server.api("GET", "/clusters/kept")).toMatchObject({ name: "kept" });

  server.run.signal("SIGKILL");
  await waitFor("the orphan to go", async () => {
    return (await readdir(join(server.dataDir, "locks"))).length === 0;
  });
});
