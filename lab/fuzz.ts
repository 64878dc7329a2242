import fc from "fast-check";
import { test } from "vitest";
import type { Json } from "@/lib/core/json";
import { SECOND } from "@/lib/core/time";

// `npm run fuzz` sets these.
const seconds = Number(process.env.FUZZ_SECONDS ?? 0);
const seed = Number(process.env.FUZZ_SEED ?? 1);

/** A test of a property: `runs` times with a fixed seed, or for as long as `npm run fuzz` says. */
export function fuzz<Values>(name: string, runs: number, property: fc.IRawProperty<Values>): void {
  const length = seconds
    ? { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: seconds * SECOND }
    : { numRuns: runs };
  test(name, { timeout: (seconds + 60) * SECOND }, async () => {
    const result = await fc.check(property, { seed, ...length });
    if (result.failed) {
      throw new Error(await fc.asyncDefaultReportMessage(result), { cause: result.errorInstance });
    }
    if (seconds) process.stdout.write(`${result.numRuns} runs: ${name}\n`);
  });
}

/** Text that is made of a grammar's own pieces gets further into its parser than noise does. */
export function textFrom(...pieces: string[]): fc.Arbitrary<string> {
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 8 },
    { arbitrary: fc.string({ unit: "binary", maxLength: 3 }), weight: 1 },
  );
  return fc.array(piece, { maxLength: 30, size: "max" }).map((parts) => parts.join(""));
}

/** Values that code which trusts a field's type trips over. */
export const oddValues: fc.Arbitrary<Json> = fc.oneof(
  { arbitrary: fc.constantFrom<Json>(null, true, -1, 1e308, "", "\0", "__proto__"), weight: 2 },
  { arbitrary: fc.constantFrom<Json>("constructor", [], [null], [[]], {}, [{}]), weight: 2 },
  { arbitrary: fc.constantFrom<Json>({ toString: 1 }, [{ toString: 1 }]), weight: 2 },
  { arbitrary: fc.json({ maxDepth: 2 }).map((text): Json => JSON.parse(text)), weight: 1 },
);

/** Copies of a value in which a few fields, at any depth, hold something else. */
export function mistyped<Value extends Json>(value: Value, most = 4): fc.Arbitrary<Value> {
  const text = JSON.stringify(value);
  let fields = -1;
  JSON.parse(text, () => void fields++);
  const changes = fc.array(fc.tuple(fc.noBias(fc.nat(fields - 1)), oddValues), {
    minLength: 1,
    maxLength: most,
  });
  return changes.map((chosen) => {
    const replacements = new Map(chosen);
    let index = -1;
    return JSON.parse(text, (_, field) =>
      replacements.has(++index) ? structuredClone(replacements.get(index)) : field,
    );
  });
}
