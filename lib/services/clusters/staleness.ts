import { failureSchema } from "@/lib/contracts/polls";
import { staleAfterMs } from "@/lib/core/history/staleness";
import { SECOND } from "@/lib/core/time";
import type { ClusterWithState } from "@/lib/store/clusters";

/** When a snapshot was read, in milliseconds. A clock that runs ahead must not keep it fresh. */
export function readAtOf({
  capturedAt,
  storedAt,
}: Record<"capturedAt" | "storedAt", Date>): number {
  return Math.min(capturedAt.getTime(), storedAt.getTime());
}

export function isStale({ latestSnapshot, intervalSeconds }: ClusterWithState, now: Date): boolean {
  const ageMs = latestSnapshot ? now.getTime() - readAtOf(latestSnapshot) : 0;
  return ageMs > staleAfterMs(intervalSeconds * SECOND);
}

/**
 * Since when and why a cluster that is polled, or that pushes, has not been read. It names the kind
 * of failure and not its message, which may hold the API server's address, because shares and
 * exports repeat it. After files that were uploaded by hand, no further snapshot is due.
 */
export function outageOf(cluster: ClusterWithState, now: Date): string | undefined {
  const { nextPollAt, staleAt, paused, failures, lastPoll, latestSnapshot } = cluster;
  const isFailing = nextPollAt !== null && failures > 0;
  if (!(nextPollAt ?? staleAt) || !latestSnapshot || !(isFailing || isStale(cluster, now)))
    return undefined;
  const cause = failureSchema.safeParse(lastPoll?.failure).data?.cause ?? "unknown";
  const unpolled = paused ? "polling is paused" : "no poll has finished";
  const otherwise = nextPollAt ? unpolled : "no push has arrived";
  const why = isFailing ? `its polls fail (${cause})` : otherwise;
  const since = latestSnapshot.capturedAt.toISOString().slice(0, 19).replace("T", " ");
  return `The cluster has not been read since ${since} UTC, because ${why}.`;
}
