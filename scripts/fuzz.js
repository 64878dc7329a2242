// `npm run fuzz -- [SECONDS [SEED]]`: each property of the parsers for a while, with a fresh seed.
import { randomInt } from "node:crypto";
import { run, say } from "./steps/run.js";

const [seconds = "20", seed = String(randomInt(2 ** 31))] = process.argv.slice(2);
if (!/^[1-9]\d*$/.test(seconds) || !/^\d+$/.test(seed)) {
  say("Give the seconds for each property, and then a seed, as whole numbers.");
  process.exit(2);
}
run(
  `Fuzzing each property for ${seconds} s with the seed ${seed}`,
  ["npx", "vitest", "run", "--project=unit", "--maxWorkers=1", ".fuzz.test"],
  { FUZZ_SECONDS: seconds, FUZZ_SEED: seed },
);
