import { setImmediate } from "node:timers/promises";

/** A page makes a dozen queries in a row, and each answer may wait this long. */
const TURN_MS = 5;

/** As `Array.from`, for work on the main thread that grows with the fleet. Requests get their turn in between. */
export async function mapPaced<Item, Result>(
  items: Iterable<Item>,
  map: (item: Item) => Result,
  signal?: AbortSignal,
): Promise<Result[]> {
  const results: Result[] = [];
  let turnEnds = performance.now() + TURN_MS;
  for (const item of items) {
    results.push(map(item));
    if (performance.now() < turnEnds) continue;
    await setImmediate(undefined, { signal });
    turnEnds = performance.now() + TURN_MS;
  }
  return results;
}
