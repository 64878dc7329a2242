// `npm run crash-test -- [--kills 50] [--seed N] [--database embedded|postgres]`
import { randomInt } from "node:crypto";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import { startLab } from "@/lab";
import { ACTIVITIES, planKill, type Database, type Kill } from "@/lab/crash/plan";
import { Trial } from "@/lab/crash/trial";
import { startPostgres } from "@/lab/postgres";
import { Parts, scratchFolder } from "@/lab/processes";
import { groupBy } from "@/lib/core/collections";

const text = { type: "string" } as const;
const { kills, seed, database } = z
  .object({
    kills: z.coerce.number().int().positive().default(50),
    seed: z.coerce.number().int().default(randomInt(1e9)),
    database: z.enum(["embedded", "postgres"]).optional(),
  })
  .parse(parseArgs({ options: { kills: text, seed: text, database: text } }).values);
console.log(`Seed ${seed}`);

const parts = new Parts();
const lab = parts.add(await startLab());
const folder = parts.add(await scratchFolder("crash")).path;

function counted(planned: Kill[], nameOf: (kill: Kill) => string): string {
  return [...groupBy(planned, nameOf)].map(([name, all]) => `${name} ${all.length}`).join(", ");
}

async function tryOn(name: Database): Promise<string> {
  const url = name === "postgres" ? await parts.add(await startPostgres()).createDatabase() : "";
  const planned = Array.from({ length: kills }, () => ACTIVITIES)
    .flat()
    .slice(0, kills)
    .map((activity, index) => planKill(name, activity, seed + index));
  const trial = await Trial.start(lab, join(folder, name), url);
  await trial.run(planned, (kill, whole) => {
    const number = planned.indexOf(kill) + 1;
    console.log(
      `${name} ${number}: ${kill.victim}, ${kill.activity}, ${kill.step}: ${whole} whole`,
    );
  });
  const by = [counted(planned, (one) => one.activity), counted(planned, (one) => one.victim)];
  return `${name}: nothing lost in ${kills} kills (${by.join("; ")})`;
}

const databases: Database[] = database ? [database] : ["embedded", "postgres"];
await Promise.all(
  databases.map((name) =>
    tryOn(name).then(console.log, (error: unknown) => {
      console.error(`${name} failed with seed ${seed}:`, error);
      process.exitCode = 1;
    }),
  ),
);
await parts.stop();
