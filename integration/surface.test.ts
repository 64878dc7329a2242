import { readFile, writeFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { z } from "zod";
import { collectSurface } from "./support/surface/collect";
import { findBreaks, formatSurface, parseSurface } from "./support/surface/file";
import { fieldsOf } from "./support/surface/schema";
import { startTimelines } from "./support/timeline";

const FILE = new URL("surface.txt", import.meta.url);

test("nothing that was promised is gone or changed", async () => {
  const timelines = await startTimelines();
  const now = await collectSurface(timelines.runtime).finally(() => timelines.stop());
  const promised = parseSurface(await readFile(FILE, "utf8"));
  expect(promised.size).toBeGreaterThan(100);
  expect(
    findBreaks(promised, now),
    "This breaks what users rely on. Keep the old form beside the new one: see CONTRIBUTING.md",
  ).toEqual([]);
  // `npm run surface` gets here only if nothing breaks.
  if (process.env.RECORD_SURFACE) await writeFile(FILE, formatSurface(now));
});

const text = z.string();
const level = z.enum(["low", "high"]);

test.each([
  ["$", { a: text }, { b: text }, ["$.a is gone"]],
  ["$", { a: text }, { a: z.number() }, ["$.a can now be number"]],
  ["$", { a: text }, { a: text.nullish() }, ["$.a can now be null", "$.a can now be absent"]],
  ["$", { a: level }, { a: z.enum(["low"]) }, ['$.a can no longer be "high"']],
  ["$", { a: z.array(z.object({ b: text })) }, { a: z.array(z.object({})) }, ["$.a[].b is gone"]],
  ["$", { a: text.optional(), b: level }, { a: text, b: level.or(z.literal("mid")), c: text }, []],
  ["> $", { a: text.optional() }, { a: text }, ["> $.a can no longer be absent"]],
  ["> $", {}, { a: text }, ["> $.a is new, and required"]],
  ["> $", { a: text }, { a: text.nullish(), b: z.object({ c: text }).optional() }, []],
  ["> $", {}, { a: z.array(z.object({ b: text })).optional() }, []],
])("change %# to %s is judged rightly", (root, before, after, breaks) => {
  const surfaceOf = (shape) => new Map([["it", fieldsOf(z.object(shape), root)]]);
  const promised = parseSurface(formatSurface(surfaceOf(before)));
  expect(findBreaks(promised, surfaceOf(after))).toEqual(breaks.map((what) => `it: ${what}`));
  expect(findBreaks(promised, new Map())).toEqual(["it: it is gone"]);
});
