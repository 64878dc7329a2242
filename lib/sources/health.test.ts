import { expect, test } from "vitest";
import { usedMetrics } from "./health";
import { MIB } from "./streams";

const START = "process_start_time_seconds 5";
const lineOf = (name) => `${name}{resource="${"x".repeat(MIB / 2)}"} 1\n`;

async function* metrics(text, times) {
  yield `${START}\n`;
  for (let count = 0; count < times; count++) yield text;
}

test("lines of /metrics that are not used do not count towards its limit", async () => {
  expect(await usedMetrics(metrics(lineOf("apiserver_request_total"), 70))).toBe(START);
});

test.each([
  ["has counters of more than 32 MiB", lineOf("apiserver_storage_objects")],
  ["has a line longer than 1 MiB", "x".repeat(MIB / 2)],
])("/metrics without end is refused once it %s", async (words, text) => {
  await expect(usedMetrics(metrics(text, Infinity))).rejects.toThrow(words);
});
