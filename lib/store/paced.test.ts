import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { mapPaced } from "./paced";

beforeEach(() => void vi.useFakeTimers({ toFake: ["performance"] }));
afterEach(() => void vi.useRealTimers());

function slowly(item) {
  vi.advanceTimersByTime(100);
  return item;
}

test("other work gets its turn during a long loop", async () => {
  const order = [];
  setImmediate(() => order.push("request"));
  await mapPaced([1, 2], (item) => order.push(slowly(item)));
  expect(order).toEqual([1, "request", 2]);
});

test("a loop that is no longer wanted stops", async () => {
  await expect(mapPaced([1, 2], slowly, AbortSignal.abort())).rejects.toThrow("aborted");
});
