import pLimit from "p-limit";
import type { SnapshotBuilder } from "@/lib/core/snapshot/builder";
import { KINDS } from "@/lib/core/snapshot/kinds";
import type { ApiResource } from "@/lib/core/snapshot/model";
import { isKind } from "@/lib/core/snapshot/refs";
import { ClusterError } from "../cluster-error";
import { kindGap, type Failure } from "../gaps";
import { failureOf } from "./failures";
import { listPages } from "./lists";
import { confinedNamespaces } from "./namespaces";
import { MAX_CONCURRENT_REQUESTS, type Session } from "./session";

/** A poll lasts at least as long as its longest list, so these start first. */
const LONGEST_KINDS = [KINDS.pods, KINDS.crds, KINDS.replicaSets, KINDS.deployments];

/** Lists each kind into the builder. A list that fails is a gap, unless they all do. */
export async function readObjects(
  session: Session,
  builder: SnapshotBuilder,
  resources: ApiResource[],
  onProgress: (done: number, total: number) => void,
): Promise<void> {
  const ownNamespace = session.namespace === undefined ? [] : [session.namespace];
  const fallback = (await confinedNamespaces(session)) ?? ownNamespace;
  const failures: Failure[] = [];
  let done = 0;

  async function list(resource: ApiResource, namespace?: string): Promise<Failure | undefined> {
    const fieldSelector = isKind(resource, KINDS.events) ? "type=Warning" : undefined;
    try {
      for await (const page of listPages(session, resource, { namespace, fieldSelector })) {
        for (const item of page) builder.add(item, resource);
      }
      return undefined;
    } catch (error) {
      return failureOf(error);
    }
  }

  async function readKind(resource: ApiResource): Promise<void> {
    const failure = await list(resource);
    if (!failure) return builder.markRead(resource);
    builder.addGap(kindGap(resource, failure));
    const namespaces: string[] = [];
    for (const namespace of failure.reason === "forbidden" && resource.namespaced ? fallback : []) {
      if (!(await list(resource, namespace))) namespaces.push(namespace);
    }
    if (namespaces.length > 0) builder.markRead(resource, namespaces);
    else failures.push(failure);
  }

  onProgress(done, resources.length);
  await pLimit(MAX_CONCURRENT_REQUESTS).map(longestFirst(resources), async (resource) => {
    await readKind(resource);
    onProgress(++done, resources.length);
  });
  if (failures.length < resources.length) return;
  // If the server is gone or the credentials have expired, this gives the better cause.
  await session.readVersion();
  throw nothingReadable(session, failures);
}

function longestFirst(resources: ApiResource[]): ApiResource[] {
  const longest = LONGEST_KINDS.flatMap((kind) => resources.filter((item) => isKind(item, kind)));
  return [...new Set([...longest, ...resources])];
}

function nothingReadable({ server, signal }: Session, failures: Failure[]): ClusterError {
  const { host } = new URL(server);
  const other = failures.find(({ reason }) => reason !== "forbidden");
  if (other) {
    const cause = `No list could be read from ${host}: ${other.detail}.`;
    return new ClusterError(signal.aborted ? "time-out" : "unavailable", cause);
  }
  const cause = `${host} forbids these credentials to list anything, so bind the role that \`shakedown rbac\` prints.`;
  return new ClusterError("forbidden", cause);
}
