import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/core/errors";
import { MINUTE, SECOND } from "@/lib/core/time";
import { enqueueDuePolls, forgetEnqueued, POLL_QUEUES, takePollJobs } from "@/lib/store/poll-jobs";
import { repairSchedule } from "@/lib/store/schedule";
import { redateFutureSnapshots } from "../ingest/redate";
import { indexOldCatalogs } from "../fleet/usage";
import { checkOfNewSnapshots, keepNextUpgradesChecked } from "../overview/next-upgrades";
import { prune } from "../retention/prune";
import type { Runtime } from "../runtime";
import { catchUpFleet } from "../history/catch-up";
import { freeSlots, PollMeter } from "./meter";
import { endAbandonedPolls, pollCluster } from "./poll-cluster";

const TICK_MS = SECOND;
const REPAIR_EVERY_MS = 15 * SECOND;
const CATCH_UP_MS = MINUTE;

export interface Scheduler {
  /** Interrupts the running polls, and leaves their clusters due for whoever comes next. */
  stop(): Promise<void>;
}

/** Every process runs the same loop, and none leads: the queue and the leases keep them apart. */
export async function startScheduler(runtime: Runtime): Promise<Scheduler> {
  const { store, settings, log } = runtime;
  if (store.embedded) {
    await endAbandonedPolls(runtime, { all: true });
    await forgetEnqueued(store);
  }

  await redateFutureSnapshots(runtime);

  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);
  const lanes = POLL_QUEUES.map((queue) => ({ queue, polls: new Map<Promise<void>, PollMeter>() }));
  const onChange = checkOfNewSnapshots(runtime);
  let wake = (): void => undefined;
  let repairedAt = -Infinity;

  async function tick(): Promise<void> {
    const now = runtime.now();
    if (Math.abs(now.getTime() - repairedAt) >= REPAIR_EVERY_MS) {
      await repairSchedule(store, now);
      repairedAt = now.getTime();
    }
    await endAbandonedPolls(runtime);
    await enqueueDuePolls(store, runtime.now());
    for (const { queue, polls } of lanes) {
      const free = freeSlots([...polls.values()], settings.pollConcurrency);
      if (free <= 0 || shutdown.signal.aborted) continue;
      for (const clusterId of await takePollJobs(store, queue, free)) {
        const meter = new PollMeter();
        const poll = pollCluster(runtime, clusterId, shutdown.signal, { meter, onChange })
          .catch((err: unknown) => log.error({ err, clusterId }, "Could not record a poll"))
          .finally(() => {
            polls.delete(poll);
            wake();
          });
        polls.set(poll, meter);
      }
    }
  }

  async function loop(): Promise<void> {
    for (let failing = false; !shutdown.signal.aborted;) {
      const next = new Promise<void>((resolve) => {
        wake = resolve;
        setTimeout(resolve, TICK_MS);
      });
      try {
        await tick();
        if (failing) log.info("Scheduling polls again");
        failing = false;
      } catch (error) {
        if (!failing) log.error({ reason: messageOf(error) }, "Cannot schedule polls");
        failing = true;
      }
      await next;
    }
  }

  async function keepHistory(): Promise<void> {
    const { signal } = shutdown;
    while (!signal.aborted) {
      for (const work of [catchUpFleet, indexOldCatalogs]) {
        await work(runtime, signal).catch((err: unknown) =>
          log.warn({ err }, "Could not bring the fleet's history up to date"),
        );
      }
      if (!runtime.demo) {
        await prune(runtime, { signal }).catch((err: unknown) =>
          log.error({ err }, "Could not prune old snapshots"),
        );
      }
      await sleep(CATCH_UP_MS, undefined, { signal }).catch(() => undefined);
    }
  }

  const looping = Promise.all([
    loop(),
    keepHistory(),
    keepNextUpgradesChecked(runtime, shutdown.signal),
  ]);
  return {
    async stop() {
      shutdown.abort();
      wake();
      await looping;
      await Promise.all(lanes.flatMap(({ polls }) => [...polls.keys()]));
    },
  };
}
