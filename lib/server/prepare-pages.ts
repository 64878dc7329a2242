import { SECOND } from "@/lib/core/time";
import { readFleetRecord } from "@/lib/services/forecast/fleet-record";
import type { Runtime } from "@/lib/services/runtime";

const AT_MOST_EVERY_MS = 30 * SECOND;

/**
 * Gives a function to call when somebody opens a page. While they read it, the next one is prepared:
 * the pages' thread, which ends when it is idle, starts, and the fleet's changed rows are read.
 */
export function pagePreparer(runtime: Runtime): () => void {
  let preparedAt = -Infinity;
  return () => {
    if (performance.now() - preparedAt < AT_MOST_EVERY_MS) return;
    preparedAt = performance.now();
    Promise.all([runtime.threads.run("preparePages", undefined), readFleetRecord(runtime)]).catch(
      (err: unknown) => runtime.log.debug({ err }, "Could not prepare the pages"),
    );
  };
}
