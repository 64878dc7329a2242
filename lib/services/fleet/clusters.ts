import {
  DEFAULT_INTERVAL,
  type Cluster,
  type ClusterPatch,
  type NewCluster,
} from "@/lib/contracts/clusters";
import type { Page, PageQuery } from "@/lib/contracts/common";
import type { Credentials } from "@/lib/contracts/connections";
import { formatDuration, parseDuration, SECOND } from "@/lib/core/time";
import {
  changeCluster,
  findClusters,
  findTwins,
  insertCluster,
  removeCluster,
  type ClusterChanges,
  type ClusterRow,
} from "@/lib/store/clusters";
import { withHistory } from "@/lib/store/fleet";
import { sealCredentials, type SealedCredentials } from "../clusters/connections";
import { requireCluster } from "../clusters/find";
import { Refusal, refuseIfDeclared } from "../errors";
import type { Runtime } from "../runtime";
import { refuseStaleEdit } from "../stale-edit";
import { describeCluster } from "./describe";

export type ClusterOptions = Pick<
  Cluster,
  "name" | "labels" | "paused" | "logs" | "commandContext"
> &
  Pick<ClusterRow, "intervalSeconds">;

export async function listClusters(
  runtime: Runtime,
  { cursor, limit = 1000 }: PageQuery = {},
): Promise<Page<Cluster>> {
  const { items, next } = await findClusters(runtime.store, { cursor, limit });
  const records = await withHistory(runtime.store, items);
  const twins = await findTwins(runtime.store);
  return {
    items: await Promise.all(records.map((record) => describeCluster(runtime, record, twins))),
    next,
  };
}

export async function getCluster(runtime: Runtime, name: string): Promise<Cluster> {
  const row = await requireCluster(runtime, name);
  const [record = { row }] = await withHistory(runtime.store, [row]);
  return describeCluster(runtime, record, await findTwins(runtime.store));
}

/** The columns for a cluster's options, with the defaults of those that are left out. */
export function optionsOf(cluster: Omit<NewCluster, keyof Credentials>): ClusterOptions {
  const { name, interval, labels = {}, paused = false, logs = true, commandContext = "" } = cluster;
  const intervalSeconds = parseDuration(interval ?? DEFAULT_INTERVAL) / SECOND;
  return { name, intervalSeconds, labels, paused, logs, commandContext };
}

export async function createCluster(runtime: Runtime, cluster: NewCluster): Promise<Cluster> {
  const { name, kubeconfig, context, inCluster } = cluster;
  const sealed = await sealCredentials(runtime, name, { kubeconfig, context, inCluster });
  const createdAt = runtime.now();
  const row = { ...optionsOf(cluster), createdAt, ...startAfresh(sealed, createdAt) };
  const inserted = await insertCluster(runtime.store, row);
  if (!inserted) throw new Refusal(409, `There is a cluster named "${name}" already.`);
  return getCluster(runtime, name);
}

export async function updateCluster(
  runtime: Runtime,
  name: string,
  patch: ClusterPatch,
): Promise<Cluster> {
  const { credentials, interval, acceptIdentity, previous, ...options } = patch;
  const { id, declared } = await requireCluster(runtime, name);
  if (credentials || interval || Object.keys(options).length > 0) {
    refuseIfDeclared(`The cluster "${name}"`, declared);
  }
  const sealed = credentials && (await sealCredentials(runtime, name, credentials));
  const now = runtime.now();
  await changeCluster(runtime.store, id, (cluster) => {
    const current = { ...cluster, interval: formatDuration(cluster.intervalSeconds * SECOND) };
    refuseStaleEdit(current, patch);
    return {
      ...options,
      ...(interval !== undefined && withInterval(cluster, parseDuration(interval), now)),
      ...(sealed && startAfresh(sealed, now)),
      // A poll that is running with the old credentials will set the next time when it ends.
      ...(sealed && {
        pollRequested: sealed.connection.type !== "uploads" && !!cluster.runningPollId,
      }),
      ...(acceptIdentity && { previousUid: null, uidChangedAt: null }),
    };
  });
  return getCluster(runtime, name);
}

export async function deleteCluster(runtime: Runtime, name: string): Promise<void> {
  const cluster = await requireCluster(runtime, name);
  refuseIfDeclared(`The cluster "${name}"`, cluster.declared);
  await removeCluster(runtime.store, cluster, runtime.now());
}

/** New credentials are tried at once, whatever the old ones had been backed off to. */
export function startAfresh(
  sealed: SealedCredentials,
  now: Date,
): SealedCredentials & Pick<ClusterRow, "nextPollAt" | "failures"> {
  return { ...sealed, nextPollAt: sealed.connection.type === "uploads" ? null : now, failures: 0 };
}

/** A shorter interval does not wait for the longer one to run out. */
export function withInterval(
  { nextPollAt }: ClusterRow,
  intervalMs: number,
  now: Date,
): ClusterChanges {
  return {
    intervalSeconds: intervalMs / SECOND,
    nextPollAt: nextPollAt && new Date(Math.min(nextPollAt.getTime(), now.getTime() + intervalMs)),
  };
}
