import { SnapshotBuilder } from "@/lib/core/snapshot/builder";
import type { CrdVersions, KnownCrds } from "@/lib/core/snapshot/known-crds";
import type { LogTurn } from "@/lib/core/snapshot/logs/targets";
import type { LogSample, Snapshot } from "@/lib/core/snapshot/model";
import { MINUTE, toTimestamp } from "@/lib/core/time";
import { compareVersions } from "@/lib/core/versions";
import type { Connection } from "../connection";
import { ExpectedApis } from "../expected-apis";
import type { SignalSource } from "../prometheus/read";
import { ClusterClock } from "./clock";
import { CrdReader } from "./crds";
import { discover } from "./discovery";
import { readHealth } from "./health";
import { readLeases } from "./leases";
import { sampleLogs } from "./logs";
import { confinedNamespaces, readClusterUid } from "./namespaces";
import { ObjectReader } from "./objects";
import { checkOneCluster } from "./one-cluster";
import { withSession, type Session, type SessionOptions } from "./session";
import { readUsage } from "./usage";

const DEFAULT_DEADLINE_MS = 5 * MINUTE;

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
  /** The CRDs of the last snapshot, which are not fetched again unless they have changed. */
  knownCrds?: KnownCrds;
  prometheus?: SignalSource;
  onProgress?: (progress: Progress) => void;
}

export interface ClusterRead {
  snapshot: Snapshot;
  crdVersions: CrdVersions;
  requests: number;
  bytes: number;
}

/**
 * Takes a snapshot. What fails or misses the deadline is a gap. A cluster that cannot be reached
 * or refuses the credentials throws a ClusterError, and an aborted `signal` throws its reason.
 */
export function readCluster(connection: Connection, options: ReadOptions): Promise<ClusterRead> {
  const { logs, previousLogs, deadlineMs = DEFAULT_DEADLINE_MS } = options;
  const { logRotation = previousLogs } = options;
  const progressOf = (phase: Progress["phase"]) => (done: number, total: number) =>
    options.onProgress?.({ phase, done, total });

  progressOf("connecting")(0, 1);
  return withSession(connection, { ...options, deadlineMs }, async (session) => {
    const builder = new SnapshotBuilder({ isLive: true });
    const clock = new ClusterClock();
    const crds = new CrdReader(session, builder, options.knownCrds);
    const uids = await readState(session, builder, clock, crds, progressOf);
    await readLeases(session, builder);
    if (logs) await sampleLogs(session, builder, logRotation, progressOf("logs"));

    const { requests, bytes, dateAheadMs } = session.client;
    const capturedAt = toTimestamp(clock.now(dateAheadMs));
    let snapshot = builder.build({ origin: "live", capturedAt, previousLogs });
    await checkOneCluster(session, [...uids, snapshot.clusterUid]);
    if (options.prometheus) {
      const { withSignals } = await import("../prometheus/read");
      snapshot = await withSignals(snapshot, options.prometheus, session);
    }
    return { snapshot, crdVersions: crds.noted, requests, bytes };
  });
}

/** Reads all but the logs. Gives the cluster's UID as it was before the lists, and after. */
async function readState(
  session: Session,
  builder: SnapshotBuilder,
  clock: ClusterClock,
  crds: CrdReader,
  progressOf: (phase: Progress["phase"]) => (done: number, total: number) => void,
): Promise<(string | null)[]> {
  const first = await session.readVersion();
  crds.serverVersion = first.gitVersion;
  progressOf("discovery")(0, 1);
  const [discovered, firstUid, confined] = await Promise.all([
    discover(session, first),
    readClusterUid(session),
    confinedNamespaces(session),
  ]);
  const expected = new ExpectedApis();
  const reader = new ObjectReader(session, builder, {
    namespaces: confined ?? (session.namespace === undefined ? [] : [session.namespace]),
    crds,
    onPage(resource, page) {
      expected.notePage(resource, page);
      clock.notePage(resource, page);
    },
    onWholeList: (resource) => expected.noteWholeList(resource),
    onProgress: progressOf("objects"),
  });
  await Promise.all([
    reader.read(discovered.wanted),
    readHealth(session, builder),
    readUsage(session, builder, discovered),
  ]);
  await reader.catchUp();

  // This fails the poll if the server died or the credentials expired meanwhile. Of two versions
  // the newer counts, so that the snapshot cannot pass for a baseline from before an upgrade.
  const last = await session.readVersion();
  const version = compareVersions(first.gitVersion, last.gitVersion) > 0 ? first : last;
  let catalog = discovered;
  const isInDoubt =
    first.gitVersion !== last.gitVersion ||
    reader.hasMissedList ||
    expected.missingFrom(catalog.apis, version).length > 0;
  if (isInDoubt) {
    catalog = await discover(session, version).catch(() => discovered);
    await reader.read(catalog.wanted);
  }
  reader.finish();
  builder.setServer(version);
  builder.setApis(catalog.apis);
  for (const gap of [...catalog.gaps, ...expected.missingFrom(catalog.apis, version)]) {
    builder.addGap(gap);
  }
  return [firstUid, firstUid && (await readClusterUid({ ...session, signal: session.lastSignal }))];
}
