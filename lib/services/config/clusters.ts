import { isDeepStrictEqual } from "node:util";
import type { PrometheusEntry, Reference } from "@/lib/contracts/config";
import { parseInput } from "@/lib/contracts/parse";
import { prometheusSchema, type PrometheusConnection } from "@/lib/contracts/prometheus";
import { SECOND } from "@/lib/core/time";
import { changeCluster, insertCluster, type ClusterRow } from "@/lib/store/clusters";
import { findDeclaredClusters } from "@/lib/store/declared";
import { requireCluster } from "../clusters/find";
import { optionsOf, startAfresh, withInterval, type ClusterOptions } from "../fleet/clusters";
import { sealCredentials, type SealedCredentials } from "../clusters/connections";
import { refuseUnlessPolled, sealPrometheus, type SealedPrometheus } from "../clusters/prometheus";
import { unseal } from "../keys/encryption";
import type { Runtime } from "../runtime";
import type { ConfigFile } from "./file";

type Declaration = ClusterOptions & SealedPrometheus & { sealed: SealedCredentials };

/** Checks the file's clusters, and gives the step that stores them. */
export async function planClusters(
  runtime: Runtime,
  file: ConfigFile,
): Promise<() => Promise<void>> {
  const declarations: Declaration[] = [];
  for (const [index, entry] of file.config.clusters.entries()) {
    const { name, context, inCluster, prometheus } = entry;
    const sealed = await file.check(`clusters.${index}`, async () => {
      const kubeconfig = entry.kubeconfig && (await file.reveal(entry.kubeconfig));
      return sealCredentials(runtime, name, { kubeconfig, context, inCluster });
    });
    const signals = await file.check(`clusters.${index}.prometheus`, async () => {
      if (prometheus) refuseUnlessPolled(sealed.connection);
      return sealPrometheus(
        runtime,
        name,
        prometheus && (await revealPrometheus(file, prometheus)),
      );
    });
    declarations.push({ ...optionsOf(entry), ...signals, sealed });
  }
  return async () => {
    for (const declaration of declarations) await declare(runtime, declaration);
    const names = new Set(declarations.map(({ name }) => name));
    for (const cluster of await findDeclaredClusters(runtime.store)) {
      if (!names.has(cluster.name)) await release(runtime, cluster);
    }
  };
}

async function revealPrometheus(
  file: ConfigFile,
  entry: PrometheusEntry,
): Promise<PrometheusConnection> {
  const reveal = async (value?: string | Reference): Promise<string | undefined> =>
    typeof value === "object" ? file.reveal(value) : value;
  const { token, username, password, headers = {} } = entry.credentials ?? {};
  const pairs = Object.entries(headers).map(async ([name, value]) => [name, await reveal(value)]);
  const credentials = entry.credentials && {
    headers: Object.fromEntries(await Promise.all(pairs)),
    token: await reveal(token),
    username,
    password: await reveal(password),
  };
  const revealed = { ...entry, ca: await reveal(entry.ca), credentials };
  return parseInput(prometheusSchema, revealed, (field) =>
    field ? `prometheus.${field}` : "prometheus",
  );
}

/** A cluster of that name that was added by hand is taken over, with its history. */
async function declare(runtime: Runtime, declaration: Declaration): Promise<void> {
  const { name, sealed, ...options } = declaration;
  const { store, log } = runtime;
  const now = runtime.now();
  const fresh = startAfresh(sealed, now);
  const fields = { ...options, declared: true };
  if (await insertCluster(store, { name, createdAt: now, ...fields, ...fresh })) return;

  const { id, declared } = await requireCluster(runtime, name);
  if (!declared) log.info({ cluster: name }, "The configuration file takes a cluster over");
  await changeCluster(store, id, (cluster) => ({
    ...fields,
    ...(cluster.intervalSeconds !== fields.intervalSeconds &&
      withInterval(cluster, fields.intervalSeconds * SECOND, now)),
    ...(!hasCredentials(runtime, cluster, sealed) && fresh),
  }));
}

/** Unchanged credentials keep their schedule, so that a restart does not poll the whole fleet at once. */
function hasCredentials({ key }: Runtime, stored: ClusterRow, wanted: SealedCredentials): boolean {
  const open = (text: string | null): string | null => text && unseal(key, stored.name, text);
  return (
    isDeepStrictEqual(stored.connection, wanted.connection) &&
    open(stored.sealedKubeconfig) === open(wanted.sealedKubeconfig)
  );
}

/** Stops polling a cluster that has left the file, but keeps its history in case that was a typo. */
async function release(
  runtime: Runtime,
  { id, name }: Pick<ClusterRow, "id" | "name">,
): Promise<void> {
  const none = startAfresh(await sealCredentials(runtime, name, {}), runtime.now());
  await changeCluster(runtime.store, id, () => ({
    ...none,
    ...sealPrometheus(runtime, name),
    declared: false,
    pollRequested: false,
  }));
  runtime.log.warn(
    { cluster: name },
    "A cluster has left the configuration file: it is no longer polled, and its history is kept",
  );
}
