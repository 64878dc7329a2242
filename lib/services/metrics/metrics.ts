import { AggregatorRegistry, Counter, Gauge, Registry } from "prom-client";
import { sum } from "@/lib/core/collections";
import { HOUR, SECOND } from "@/lib/core/time";
import { findBacklogs } from "@/lib/store/alerts/deliveries";
import { findDestinations } from "@/lib/store/alerts/destinations";
import type { ClusterWithState } from "@/lib/store/clusters";
import { findClusterRecords } from "@/lib/store/fleet";
import { findPollTotals, POLL_SECONDS, type PollTotal } from "@/lib/store/poll-totals";
import { isDue } from "@/lib/store/polls";
import { staleAfterMs } from "@/lib/core/history/staleness";
import { readAtOf } from "../clusters/staleness";
import { getTally } from "../history/review";
import type { Runtime } from "../runtime";
import type { AddGauge, Sample } from "./gauge";
import { addRollout } from "./rollout";

export const METRICS_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

/**
 * Everything comes from the database, so it is the same whichever process polled and whichever is
 * asked. No label holds text from a cluster: only fixed words, numbers of versions, and names that
 * an admin gave.
 */
export async function renderMetrics(runtime: Runtime): Promise<string> {
  const { store } = runtime;
  const totals = await findPollTotals(store);
  // prom-client's histogram takes only single observations, but an aggregate may bring its buckets.
  const registry = AggregatorRegistry.aggregate([[pollDurations(totals)]]);
  const registers = [registry];
  const gauge: AddGauge = (name, help, samples) => {
    const labelNames = Object.keys(samples[0]?.[0] ?? {});
    const metric = new Gauge({ name: `shakedown_${name}`, help, labelNames, registers });
    for (const [labels, value] of samples) if (value !== undefined) metric.set(labels, value);
  };

  const polls = new Counter({
    name: "shakedown_polls_total",
    help: "Polls that have ended: succeeded, or the cause of the failure.",
    labelNames: ["outcome"],
    registers,
  });
  polls.inc({ outcome: "succeeded" }, 0);
  for (const { outcome, count } of totals) polls.inc({ outcome }, count);

  const clusters = (await findClusterRecords(store)).map(({ row }) => row);
  await addFindings(gauge, runtime, clusters);
  addClusters(gauge, clusters, runtime.now());
  await addQueues(gauge, runtime, clusters);
  await addRollout(gauge, runtime);
  return registry.metrics();
}

function pollDurations(totals: PollTotal[]): object {
  const name = "shakedown_poll_duration_seconds";
  const succeeded = totals.filter(({ outcome }) => outcome === "succeeded");
  const within = (bound: number): number =>
    sum(succeeded.filter(({ seconds }) => seconds <= bound).map(({ count }) => count));
  const sample = (suffix: string, value: number, labels = {}): object => ({
    metricName: `${name}_${suffix}`,
    labels,
    value,
  });
  return {
    name,
    help: "How long the polls took that succeeded.",
    type: "histogram",
    aggregator: "sum",
    values: [
      ...POLL_SECONDS.map((le) => sample("bucket", within(le), { le })),
      sample("bucket", within(Infinity), { le: "+Inf" }),
      sample("sum", sum(succeeded.map(({ totalMs }) => totalMs)) / SECOND),
      sample("count", within(Infinity)),
    ],
  };
}

async function addFindings(
  gauge: AddGauge,
  runtime: Runtime,
  clusters: ClusterWithState[],
): Promise<void> {
  const samples: Sample[] = [];
  for (const cluster of clusters) {
    const counts = Object.entries((await getTally(runtime, cluster))?.findings ?? {});
    for (const [severity, count] of counts)
      samples.push([{ cluster: cluster.name, severity }, count]);
  }
  const help =
    "Open findings that are neither settling nor muted. Those that a gap hides still count.";
  gauge("findings", help, samples);
}

function addClusters(gauge: AddGauge, clusters: ClusterWithState[], now: Date): void {
  const each = (valueOf: (cluster: ClusterWithState) => number | undefined): Sample[] =>
    clusters.map((cluster) => [{ cluster: cluster.name }, valueOf(cluster)]);

  gauge(
    "snapshot_age_seconds",
    "The age of the newest snapshot.",
    each(({ latestSnapshot: latest }) =>
      latest ? secondsSince(readAtOf(latest), now) : undefined,
    ),
  );
  gauge(
    "snapshot_stale_after_seconds",
    "The age at which a cluster is stale. A paused cluster has none.",
    each(({ paused, intervalSeconds }) =>
      paused ? undefined : staleAfterMs(intervalSeconds * SECOND) / SECOND,
    ),
  );
  gauge(
    "poll_consecutive_failures",
    "Polls that failed since the last that succeeded.",
    each(({ paused, nextPollAt, failures }) => (nextPollAt && !paused ? failures : undefined)),
  );
  gauge(
    "last_poll_duration_seconds",
    "How long the last poll took.",
    each(({ lastPoll }) =>
      lastPoll?.finishedAt ? (+lastPoll.finishedAt - +lastPoll.startedAt) / SECOND : undefined,
    ),
  );
}

async function addQueues(
  gauge: AddGauge,
  { store, now }: Runtime,
  clusters: ClusterWithState[],
): Promise<void> {
  const due = clusters.filter((cluster) => !cluster.runningPollId && isDue(cluster, now()));
  const pending = await findBacklogs(store, "pending");
  gauge("queue_depth", "Clusters that wait for a poll, and messages that wait to be sent.", [
    [{ queue: "polls" }, due.filter(({ failures }) => failures === 0).length],
    [{ queue: "poll-retries" }, due.filter(({ failures }) => failures > 0).length],
    [{ queue: "deliveries" }, sum([...pending.values()].map(({ count }) => count))],
  ]);

  const destinations = await findDestinations(store);
  const failed = await findBacklogs(store, "failed", new Date(now().getTime() - HOUR));
  gauge(
    "delivery_wait_seconds",
    "How long a destination's oldest unsent message has waited.",
    destinations.map(({ id, name }) => [
      { destination: name },
      secondsSince(pending.get(id)?.oldest ?? now(), now()),
    ]),
  );
  gauge(
    "deliveries_given_up",
    "Messages to a destination that were given up in the last hour, tests included.",
    destinations.map(({ id, name }) => [{ destination: name }, failed.get(id)?.count ?? 0]),
  );
}

function secondsSince(time: Date | number, now: Date): number {
  return Math.max(Math.floor((now.getTime() - +time) / SECOND), 0);
}
