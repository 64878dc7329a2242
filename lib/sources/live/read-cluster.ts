import { SnapshotBuilder } from "@/lib/core/snapshot/builder";
import type { LogTurn } from "@/lib/core/snapshot/logs/targets";
import type { LogSample, Snapshot } from "@/lib/core/snapshot/model";
import { MINUTE, toTimestamp } from "@/lib/core/time";
import type { Connection } from "../connection";
import { discover } from "./discovery";
import { readHealth } from "./health";
import { sampleLogs } from "./logs";
import { readObjects } from "./objects";
import { withSession, type SessionOptions } from "./session";

export const DEFAULT_DEADLINE_MS = 5 * MINUTE;

export interface Progress {
  phase: "connecting" | "discovery" | "objects" | "logs";
  done: number;
  total: number;
}

export interface ReadOptions extends SessionOptions {
  logs: boolean;
  /** The cluster's last samples. They steer the rotation, and stand in where none is taken now. */
  previousLogs?: readonly LogSample[];
  /** Steers the rotation for a caller that has no samples. */
  logRotation?: readonly LogTurn[];
  onProgress?: (progress: Progress) => void;
}

export interface Reading {
  snapshot: Snapshot;
  requests: number;
  bytes: number;
}

/**
 * Takes a snapshot. What fails or misses the deadline is a gap. A cluster that cannot be reached
 * or refuses the credentials throws a ClusterError, and an aborted `signal` throws its reason.
 */
export function readCluster(connection: Connection, options: ReadOptions): Promise<Reading> {
  const { logs, previousLogs, deadlineMs = DEFAULT_DEADLINE_MS } = options;
  const { logRotation = previousLogs } = options;
  const progressOf = (phase: Progress["phase"]) => (done: number, total: number) =>
    options.onProgress?.({ phase, done, total });

  progressOf("connecting")(0, 1);
  return withSession(connection, { ...options, deadlineMs }, async (session) => {
    const version = await session.readVersion();
    progressOf("discovery")(0, 1);
    const catalog = await discover(session, version);

    const builder = new SnapshotBuilder();
    builder.setApis(catalog.apis);
    for (const gap of catalog.gaps) builder.addGap(gap);
    await Promise.all([
      readObjects(session, builder, catalog.wanted, progressOf("objects")),
      readHealth(session, builder),
    ]);
    if (logs) await sampleLogs(session, builder, logRotation, progressOf("logs"));

    // This fails the poll if the server died or the credentials expired meanwhile. After an upgrade
    // it gives the new version, so that the snapshot cannot pass for a baseline from before.
    builder.setServer(await session.readVersion());
    // Rules compare this with the cluster's own timestamps, so it comes from the same clock.
    const { requests, bytes, serverTime = Date.now() } = session.client;
    const capturedAt = toTimestamp(serverTime);
    const snapshot = builder.build({ origin: "live", capturedAt, previousLogs });
    return { snapshot, requests, bytes };
  });
}
