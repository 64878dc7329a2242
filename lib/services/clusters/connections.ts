import {
  connectionSummarySchema,
  type ConnectionOptions,
  type ConnectionSummary,
  type ConnectionTest,
  type Credentials,
} from "@/lib/contracts/connections";
import { InputError } from "@/lib/core/errors";
import type { Connection } from "@/lib/sources/connection";
import { findIdentities, type ClusterIdentity } from "@/lib/store/clusters";
import { findSecretVariables } from "@/lib/store/declared";
import { prometheusOwner } from "@/lib/store/sealed";
import { storable } from "@/lib/store/store";
import { refuseInDemo } from "../demo-guard";
import { seal, unseal } from "../keys/encryption";
import type { Runtime } from "../runtime";

export async function listConnectionOptions(runtime: Runtime): Promise<ConnectionOptions> {
  if (runtime.demo) return { contexts: [], contextsProblem: null, serviceAccount: false };
  const options = await runtime.threads.run("listContexts", undefined);
  const clusters = await findIdentities(runtime.store);
  const users = clusters
    .map(({ name, connection }) => ({ name, ...connectionSummarySchema.parse(connection) }))
    .filter(({ type }) => type === "context");
  return {
    ...options,
    contexts: options.contexts.map((context) => ({
      ...context,
      usedBy: users.filter((user) => user.context === context.name).map(({ name }) => name),
    })),
  };
}

export async function testCredentials(
  runtime: Runtime,
  credentials: Credentials,
  signal?: AbortSignal,
): Promise<ConnectionTest> {
  refuseInDemo(runtime);
  const { threads, store } = runtime;
  const { summary, kubeconfig } = await threads.run("checkCredentials", credentials);
  const connection = toConnection(summary, kubeconfig);
  if (!connection) throw new InputError("Give a kubeconfig, a context or inCluster to test.");
  const result = await threads.run("tryConnection", await withoutSecrets(runtime, connection), {
    signal,
  });
  if ("failure" in result) return { ok: false, failure: result.failure };
  const { clusterUid, ...found } = result;
  const twins = clusterUid ? await findIdentities(store, [storable(clusterUid)]) : [];
  return { ok: true, ...found, sameClusterAs: twins.map(({ name }) => name) };
}

export interface SealedCredentials {
  connection: ConnectionSummary;
  sealedKubeconfig: string | null;
}

/** Checks credentials, and gives them in the form that is stored. */
export async function sealCredentials(
  runtime: Runtime,
  cluster: string,
  credentials: Credentials,
): Promise<SealedCredentials> {
  refuseInDemo(runtime);
  const { threads, key } = runtime;
  const { summary, kubeconfig } = await threads.run("checkCredentials", credentials, {
    isLight: true,
  });
  return {
    connection: { ...summary, context: summary.context && storable(summary.context) },
    sealedKubeconfig: kubeconfig && seal(key, cluster, kubeconfig),
  };
}

/** Null for a cluster that takes uploads only, or whose kubeconfig was sealed with another key. */
export function unsealConnection({ key }: Runtime, cluster: ClusterIdentity): Connection | null {
  const { name, connection, sealedKubeconfig } = cluster;
  const kubeconfig = sealedKubeconfig && unseal(key, name, sealedKubeconfig);
  return toConnection(connectionSummarySchema.parse(connection), kubeconfig);
}

/** Only the server's own kubeconfig can run a plugin. Another process may apply a new file at any time. */
export async function withoutSecrets(
  { store }: Runtime,
  connection: Connection,
): Promise<Connection> {
  if (connection.type !== "context") return connection;
  return { ...connection, withheld: await findSecretVariables(store) };
}

/** The names of the clusters whose credentials this process's key does not open. */
export async function listLockedClusters(runtime: Runtime): Promise<string[]> {
  const clusters = await findIdentities(runtime.store);
  const isLocked = (owner: string, text: string | null): boolean =>
    text !== null && unseal(runtime.key, owner, text) === null;
  return clusters
    .filter(
      ({ name, sealedKubeconfig, sealedPrometheus }) =>
        isLocked(name, sealedKubeconfig) || isLocked(prometheusOwner(name), sealedPrometheus),
    )
    .map(({ name }) => name);
}

function toConnection(
  { type, context }: ConnectionSummary,
  text: string | null,
): Connection | null {
  switch (type) {
    case "kubeconfig":
      return text ? { type, text } : null;
    case "context":
      return context ? { type, context } : null;
    case "in-cluster":
      return { type };
    case "uploads":
      return null;
  }
}
