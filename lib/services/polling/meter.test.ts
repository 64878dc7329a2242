import { expect, test } from "vitest";
import { freeSlots, PollMeter } from "./meter";

function meterAfter(...bytes) {
  const meter = new PollMeter();
  for (const each of bytes) meter.note({ traffic: { requests: 1, bytes: each } });
  return meter;
}

test("a poll holds its slot only while its cluster answers", () => {
  expect(freeSlots([meterAfter(), meterAfter(0), meterAfter(1, 2, 3)], 4)).toBe(1);
  expect(freeSlots([meterAfter(0, 0), meterAfter(9, 9, 9)], 4)).toBe(4);
  expect(freeSlots([meterAfter(9, 9, 9, 10)], 4)).toBe(3);
});

test("a poll that goes on to store its snapshot takes a slot again", () => {
  const meter = meterAfter(9, 9, 9);
  meter.note({ progress: { step: "Storing the snapshot", done: 0, total: 0 } });
  expect([freeSlots([meter], 1), meter.traffic.bytes]).toEqual([0, 9]);
});

test("stalled polls cannot pile up without end", () => {
  const stalled = (length) => Array.from({ length }, () => meterAfter(0, 0));
  expect([freeSlots(stalled(15), 2), freeSlots(stalled(16), 2)]).toEqual([1, 0]);
});
