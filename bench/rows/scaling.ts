import { readFile } from "node:fs/promises";
import { z } from "zod";
import { startPostgres, type Postgres } from "@/lab/postgres";
import { Parts } from "@/lab/processes";
import { remembered } from "@/lib/core/collections";
import { scaled, STANDARD, type Shape } from "../cluster/shape";
import { amount, type Bench, type Row } from "../figure";
import { alternate, type Cost } from "../measure";
import { startServer } from "../server";
import { compareCost, replayed, type Source } from "../snapshots";

/** Each takes some minutes. */
const ROUNDS = z.coerce.number().int().positive().default(3).parse(process.env.BENCH_ROUNDS);

/** To run one variant alone. */
const ONLY = process.env.BENCH_VARIANT;

/** How the later side differs from the plain cluster, and what both sides have in common. */
const VARIANTS: Record<string, { both?: Partial<Shape>; after: Partial<Shape> }> = {
  plain: { after: { releasedEvery: 10 } },
  "all broken": { after: { releasedEvery: 10, broken: true } },
  "one namespace": { both: { deploymentsPerNamespace: 1e9 }, after: { releasedEvery: 10 } },
};

/** An upload into an empty database, which takes the same way as a poll's snapshot. */
async function storeCost(bench: Bench, postgres: Postgres, { file }: Source): Promise<Cost> {
  const parts = new Parts();
  try {
    const { app } = await startServer({ ...bench, parts }, postgres);
    await app.api("POST", "/clusters", { name: "bench" });
    const content = await readFile(file);
    const start = performance.now();
    await app.upload("bench", content);
    return { seconds: (performance.now() - start) / 1000, peakMib: NaN };
  } finally {
    await parts.stop();
  }
}

/** Replayed clusters of the standard size and of ten times that. */
export const scaling: Row = async function* (bench) {
  const postgres = bench.parts.add(await startPostgres());
  const sources = new Map<string, Promise<Source>>();
  const sourceOf = (shape: Shape): Promise<Source> =>
    remembered(sources, JSON.stringify(shape), () => replayed(bench, `${sources.size}`, shape));
  for (const [variant, { both, after }] of Object.entries(VARIANTS)) {
    if (ONLY && variant !== ONLY) continue;
    const sides = async (factor: number): Promise<[Source, Source]> => {
      const shape = { ...scaled(STANDARD, factor), ...both };
      return [await sourceOf(shape), await sourceOf({ ...shape, ...after })];
    };
    const [small, large] = [await sides(1), await sides(10)];
    const works: Record<string, (pair: [Source, Source]) => Promise<Cost>> = {
      snapshot: ([, later]) => later.take(),
      store: ([, later]) => storeCost(bench, postgres, later),
      compare: (pair) => compareCost(...pair),
    };
    for (const [work, run] of Object.entries(works)) {
      const cost = await alternate(ROUNDS, { small: () => run(small), large: () => run(large) });
      yield {
        what: `ten times the objects, ${work}, ${variant}`,
        value: cost("large").seconds / cost("small").seconds,
        unit: "times",
        baseline: `${amount(cost("small").seconds, "s")} against ${amount(cost("large").seconds, "s")}`,
        target: 12,
      };
    }
  }
};
