import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { startShakedown, type Shakedown } from "@/lab/shakedown";
import { pollPageSchema } from "@/lib/contracts/polls";
import { SECOND } from "@/lib/core/time";
import { amount, type Row } from "../figure";
import { FLEET, startFleet } from "../fleet";
import { cpuSeconds, median, memoryMib } from "../measure";
import { startServer } from "../server";

const SAMPLES_PER_INTERVAL = 60;

/** For a smaller run: `BENCH_FLEET='{"count":40,"intervalSeconds":30}'`. */
const planSchema = z.strictObject({
  count: z.number().default(FLEET.count),
  pods: z.number().default(FLEET.pods),
  hangingShare: z.number().default(FLEET.hangingShare),
  intervalSeconds: z.number().default(FLEET.intervalSeconds),
  intervals: z.number().min(3).default(4),
  embedded: z.boolean().default(false),
});

/** When each of the cluster's snapshots was stored, oldest first. */
async function successesOf(app: Shakedown, name: string): Promise<number[]> {
  const { items } = pollPageSchema.parse(await app.api("GET", `/clusters/${name}/polls`));
  return items
    .filter(({ state }) => state === "succeeded")
    .map(({ finishedAt }) => Date.parse(finishedAt ?? ""))
    .reverse();
}

/**
 * The first snapshot is due at the start, and each later one an interval after the one before.
 * One that has not come by the end is late by then.
 */
function worstDelayMs(times: number[], start: number, end: number, intervalMs: number): number {
  const due = [start, ...times.map((time) => time + intervalMs)];
  return Math.max(...due.map((time, index) => (times[index] ?? end) - time));
}

export const fleet: Row = async function* (bench) {
  const { intervals, embedded, ...plan } = planSchema.parse(
    JSON.parse(process.env.BENCH_FLEET ?? "{}"),
  );
  const intervalMs = plan.intervalSeconds * SECOND;
  const { clusters, register, startHanging } = await startFleet(bench, plan);
  const app = embedded ? bench.parts.add(await startShakedown()) : (await startServer(bench)).app;
  const idleCpu = await cpuSeconds(app.run.pid);
  startHanging();
  const start = Date.now();
  await register(app);

  const memory: number[][] = Array.from({ length: intervals }, () => []);
  const end = start + intervals * intervalMs;
  for (let now = Date.now(); now < end; now = Date.now()) {
    memory[Math.floor((now - start) / intervalMs)]?.push(await memoryMib(app.run.pid, "VmRSS"));
    await sleep(intervalMs / SAMPLES_PER_INTERVAL);
  }
  const cpu = (await cpuSeconds(app.run.pid)) - idleCpu;

  let [polls, worst] = [0, 0];
  for (const { name } of clusters.filter(({ hanging }) => !hanging)) {
    const times = (await successesOf(app, name)).filter((time) => time <= end);
    polls += times.length;
    worst = Math.max(worst, worstDelayMs(times, start, end, intervalMs));
  }
  yield {
    what: `${plan.count} clusters, the latest healthy poll`,
    value: worst / SECOND,
    unit: "s",
    baseline: `${polls} polls, each ${amount(cpu / polls, "s")} of the server's CPU`,
    target: plan.intervalSeconds,
  };

  // The first interval is left out, since threads start and code is compiled in it.
  const medians = memory.map(median);
  const peak = amount(await memoryMib(app.run.pid, "VmHWM"), "MiB");
  yield {
    what: "memory, the last interval against the second",
    value: (medians.at(-1) ?? NaN) / (medians[1] ?? NaN),
    unit: "times",
    baseline: `medians of ${medians.map(Math.round).join(", ")} MiB; peak ${peak}`,
    target: 1.1,
  };
};
