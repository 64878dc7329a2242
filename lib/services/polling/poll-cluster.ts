import type { Failure } from "@/lib/contracts/polls";
import { MINUTE, SECOND } from "@/lib/core/time";
import type { ClusterRow } from "@/lib/store/clusters";
import { isDiskFull } from "@/lib/store/disk";
import { failPoll, findLeases, takeLease, type Lease, type PollEnd } from "@/lib/store/polls";
import { findSnapshot } from "@/lib/store/snapshots";
import { unsealConnection, withoutSecrets } from "../clusters/connections";
import { unsealPrometheus } from "../clusters/prometheus";
import { ingest } from "../ingest/ingest";
import type { SnapshotCheck } from "../overview/next-upgrades";
import type { Runtime } from "../runtime";
import type { PollResult } from "./tasks";
import type { RunOptions } from "../threads";
import { startHeartbeat } from "./heartbeat";
import { PollMeter } from "./meter";
import { LEASE_MS, pollDelay } from "./timing";

/** No step of a poll that stores this many objects holds its thread for more than a moment. */
const FEW_OBJECTS = 3000;

const FAILURES = {
  stopped: { cause: "interrupted", message: "Shakedown was stopped during the poll." },
  abandoned: { cause: "interrupted", message: "The process that ran the poll stopped answering." },
  stuck: { cause: "time-out", message: "The poll went on long past its deadline." },
  internal: { cause: "internal", message: "The poll failed inside Shakedown; its log says why." },
  diskFull: { cause: "disk-full", message: "The disk of Shakedown's database is full." },
  wrongKey: {
    cause: "encryption-key",
    message:
      "The stored kubeconfig was encrypted with another key: start Shakedown with that key, or give the credentials again.",
  },
} satisfies Record<string, Failure>;

/** Polls a cluster if it is due and nobody else does. The next poll is scheduled however this one ends. */
export async function pollCluster(
  runtime: Runtime,
  clusterId: string,
  shutdown: AbortSignal,
  { meter = new PollMeter(), onChange }: { meter?: PollMeter; onChange?: SnapshotCheck } = {},
): Promise<void> {
  const { store, log, threads, changing } = runtime;
  const start = runtime.now();
  const lease = await takeLease(store, clusterId, start, new Date(start.getTime() + LEASE_MS));
  if (!lease) return;

  await threads.asOneJob(async () => {
    const result = await readUnderLease(runtime, lease, shutdown, meter);
    const { traffic } = meter;
    const { name } = lease.cluster;
    if ("failure" in result) {
      log.warn({ cluster: name, ...result.failure }, "A poll failed");
      return failPoll(store, clusterId, { ...pollEnd(runtime, lease, result.failure), ...traffic });
    }
    const check = result.hasChanged ? onChange : undefined;
    if (check) changing.add(name);
    try {
      const end = { ...pollEnd(runtime, lease), ...traffic };
      const stored = await ingest(runtime, clusterId, result.draft, end);
      if (stored && !shutdown.aborted) await check?.(stored.summary);
    } finally {
      changing.delete(name);
    }
  });
}

/** Frees the clusters of workers that died. `all` ends every lease, and is for the only process on a database. */
export async function endAbandonedPolls(runtime: Runtime, { all = false } = {}): Promise<void> {
  for (const lease of await findLeases(runtime.store, all ? undefined : runtime.now())) {
    await failPoll(runtime.store, lease.clusterId, pollEnd(runtime, lease, FAILURES.abandoned));
  }
}

async function readUnderLease(
  runtime: Runtime,
  lease: Lease & { cluster: ClusterRow },
  shutdown: AbortSignal,
  meter: PollMeter,
): Promise<PollResult> {
  const controller = new AbortController();
  let failure: Failure | undefined;
  const abortFor = (reason: Failure) => (): void => {
    failure ??= reason;
    controller.abort();
  };
  const stop = abortFor(FAILURES.stopped);
  shutdown.addEventListener("abort", stop);
  if (shutdown.aborted) stop();
  const heartbeat = startHeartbeat(runtime, lease, abortFor(FAILURES.abandoned));
  // Reading keeps its own deadline. This one is for a thread that no longer runs its timers.
  const backstop = setTimeout(
    abortFor(FAILURES.stuck),
    runtime.settings.pollTimeoutMs + 10 * MINUTE,
  );
  try {
    return await read(runtime, lease.cluster, {
      signal: controller.signal,
      onNews(news) {
        if (meter.note(news)) heartbeat.report(news);
      },
    });
  } catch (err) {
    if (!failure) runtime.log.error({ err, cluster: lease.cluster.name }, "A poll crashed");
    return { failure: failure ?? (isDiskFull(err) ? FAILURES.diskFull : FAILURES.internal) };
  } finally {
    clearTimeout(backstop);
    heartbeat.stop();
    shutdown.removeEventListener("abort", stop);
  }
}

async function read(
  runtime: Runtime,
  cluster: ClusterRow,
  options: RunOptions,
): Promise<PollResult> {
  const unsealed = unsealConnection(runtime, cluster);
  if (!unsealed) return { failure: FAILURES.wrongKey };
  const connection = await withoutSecrets(runtime, unsealed);
  const { latestSnapshotId, logs } = cluster;
  const latest = latestSnapshotId ? await findSnapshot(runtime.store, latestSnapshotId) : null;
  const { pollTimeoutMs: deadlineMs } = runtime.settings;
  // A poll that somebody asked for reads every CRD again.
  const reuseCrds = !cluster.pollRequested;
  const prometheus = unsealPrometheus(runtime, cluster);
  const order = { connection, logs, prometheus, previous: latest?.address, reuseCrds, deadlineMs };
  const isLight = (latest?.summary.objectCount ?? 0) <= FEW_OBJECTS;
  return runtime.threads.run("draftPoll", order, { ...options, isLight });
}

function pollEnd(runtime: Runtime, { pollId }: Lease, failure?: Failure): PollEnd {
  const at = runtime.now();
  return {
    pollId,
    at,
    failure,
    reschedule({ nextPollAt, intervalSeconds, failures: before }) {
      if (!nextPollAt) return { nextPollAt, failures: 0 };
      // An orderly stop is no fault of the cluster. A crash may be, so that one is backed off.
      if (failure === FAILURES.stopped) return { nextPollAt: at, failures: before };
      const failures = failure ? before + 1 : 0;
      const delay = pollDelay(intervalSeconds * SECOND, failures, Math.random());
      return { nextPollAt: new Date(at.getTime() + delay), failures };
    },
  };
}
