import { randomInt } from "node:crypto";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startLab } from "@/lab";
import { planKill } from "@/lab/crash/plan";
import { Trial } from "@/lab/crash/trial";
import { startPostgres } from "@/lab/postgres";
import { Parts, scratchFolder } from "@/lab/processes";

// `npm run crash-test` does this 50 times on each database.
const seed = randomInt(1e9);

const parts = new Parts();
let lab, folder;
beforeAll(async () => {
  lab = parts.add(await startLab());
  folder = parts.add(await scratchFolder("crash")).path;
});
afterAll(() => parts.stop());

test.concurrent.each([
  ["embedded", { upload: "server and database" }],
  ["postgres", { upload: "server", poll: "worker", migration: "server", pruning: "worker" }],
])(`nothing in the %s database is lost to kill -9, with seed ${seed}`, async (name, victims) => {
  const url = name === "postgres" ? await parts.add(await startPostgres()).createDatabase() : "";
  const kills = Object.entries(victims).map(([activity, victim], index) => ({
    ...planKill(name, activity, seed + index),
    victim,
  }));
  const whole = [];
  const trial = await Trial.start(lab, join(folder, name), url);
  await trial.run(kills, (_kill, count) => whole.push(count));
  expect(whole.filter((count) => count > 0)).toHaveLength(kills.length);
});
