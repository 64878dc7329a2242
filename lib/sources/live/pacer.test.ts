import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Pacer } from "./pacer";

const { signal } = new AbortController();
const PACE = { requestsAtOnce: 4, requestBurst: 10, requestsPerSecond: 100 };

beforeEach(() => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }));
afterEach(() => vi.useRealTimers());

/** Runs requests that take 1 ms, and gives when each began and how many were open then. */
async function run(pacer, count) {
  const start = performance.now();
  let open = 0;
  const request = async () => {
    const began = { at: performance.now() - start, open: ++open };
    await new Promise((resolve) => setTimeout(resolve, 1));
    open--;
    return began;
  };
  const all = Promise.all(Array.from({ length: count }, () => pacer.run(request, signal)));
  await vi.runAllTimersAsync();
  return all;
}
const mostOpen = (requests) => Math.max(...requests.map(({ open }) => open));

test("lets a burst go at once, and the rest at the steady rate", async () => {
  const requests = await run(new Pacer(PACE), 110);
  expect(requests[9].at).toBe(2);
  expect(requests[109].at).toBe(1000);
  expect(mostOpen(requests)).toBe(4);
});

test("after a 429 waits, runs half as many at once, and recovers slowly", async () => {
  const pacer = new Pacer({ ...PACE, requestBurst: 1000 });
  pacer.slowDown(2000);
  pacer.slowDown(2000);
  const requests = await run(pacer, 200);
  expect(requests[0].at).toBe(2000);
  expect(mostOpen(requests.slice(0, 50))).toBe(2);
  expect(mostOpen(requests)).toBe(4);
});

test("stops waiting when its signal aborts", async () => {
  const pacer = new Pacer(PACE);
  const stop = new AbortController();
  pacer.slowDown(30_000);
  const waiting = pacer.run(async () => "sent", stop.signal);
  await vi.advanceTimersByTimeAsync(1);
  stop.abort(new Error("too late"));
  await expect(waiting).rejects.toThrow("too late");
});
