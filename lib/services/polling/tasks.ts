import type { Access } from "@/lib/contracts/connections";
import type { Failure, PollProgress } from "@/lib/contracts/polls";
import type { PrometheusConnection } from "@/lib/contracts/prometheus";
import { isInputError } from "@/lib/core/errors";
import type { Connection } from "@/lib/sources/connection";
import { ClusterError, readCluster, testConnection } from "@/lib/sources/live";
import type { ConnectionTest, Progress, ClusterRead } from "@/lib/sources/live";
import type { ContentAddress, PreparedSnapshot } from "@/lib/store/snapshots";
import type { TaskContext } from "../threads";
import { pollTime } from "../ingest/checks";
import { writeDraft } from "../ingest/draft";

const STEPS: Record<Progress["phase"], string> = {
  connecting: "Connecting",
  discovery: "Discovering APIs",
  objects: "Listing objects",
  logs: "Sampling logs",
};

interface PollOrder {
  connection: Connection;
  logs: boolean;
  prometheus?: PrometheusConnection;
  previous: ContentAddress | undefined;
  /** Whether CRDs that have not changed are taken from `previous`. */
  reuseCrds: boolean;
  deadlineMs: number;
}

export type PollResult = { draft: PreparedSnapshot; hasChanged: boolean } | { failure: Failure };

export async function draftPoll(
  { connection, logs, prometheus, previous, reuseCrds, deadlineMs }: PollOrder,
  { blobs, content, signal, report }: TaskContext,
): Promise<PollResult> {
  async function read(): Promise<ClusterRead> {
    // Without these a poll reads more, and some logs are unknown for a while: no reason to fail.
    const known = previous && (await content.readForNextPoll(previous).catch(() => undefined));
    const previousLogs = logs ? known?.logs : [];
    const knownCrds = reuseCrds ? known?.crds : undefined;
    let reported: Progress["phase"] | undefined;
    let unsent: PollProgress | undefined;
    return readCluster(connection, {
      logs,
      previousLogs,
      knownCrds,
      prometheus: prometheus && { connection: prometheus, catalogue: content.catalogue },
      deadlineMs,
      signal,
      // Progress is saved once a second, so within a step it waits for the next report of traffic.
      onProgress: ({ phase, done, total }) => {
        unsent = { step: STEPS[phase], done, total };
        if (phase !== reported) report({ progress: unsent });
        reported = phase;
      },
      onTraffic: (traffic) => {
        report({ traffic, ...(unsent && { progress: unsent }) });
        unsent = undefined;
      },
    });
  }

  function store({ snapshot, crdVersions }: ClusterRead): Promise<PreparedSnapshot> {
    report({ progress: { step: "Storing the snapshot", done: 0, total: 0 } });
    const capturedAt = pollTime(snapshot.capturedAt, new Date());
    return writeDraft(blobs, { ...snapshot, capturedAt }, { content, crdVersions });
  }

  try {
    const draft = await read().then(store);
    return { draft, hasChanged: draft.stateRoot !== previous?.stateRoot };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

type Tried = Pick<ConnectionTest, "server" | "serverVersion" | "clusterUid" | "namespaces">;

export async function tryConnection(
  connection: Connection,
  { signal }: TaskContext,
): Promise<(Tried & { access: Access[] }) | { failure: Failure }> {
  try {
    const { readable, gaps, tiers, ...tried } = await testConnection(connection, { signal });
    const logs = tiers.logs ? [{ group: "", resource: "pods/log" }] : [];
    return {
      ...tried,
      access: [
        ...gaps.map((gap) => ({ ...accessTo(gap), allowed: false, detail: gap.detail })),
        ...[...readable, ...logs].map((kind) => ({ ...accessTo(kind), allowed: true })),
      ],
    };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

function accessTo({
  group,
  resource,
}: Pick<Access, "group" | "resource">): Omit<Access, "allowed"> {
  if (resource === "pods/log") return { group, resource, tier: "logs" };
  return { group, resource, tier: group === "" && resource === "secrets" ? "helm" : "base" };
}

/** Throws on what is no fault of the cluster or its credentials. */
function failureOf(error: unknown): Failure {
  if (!isInputError(error)) throw error;
  return {
    cause: error instanceof ClusterError ? error.code : "kubeconfig",
    message: error.message,
  };
}
