import { sortBy } from "@/lib/core/collections";
import { InputError } from "@/lib/core/errors";
import { listOf } from "@/lib/core/text";
import { defaultKubeconfigPaths, loadKubeconfig } from "./kubeconfig/load";
import type { Target } from "./kubeconfig/model";
import { minimalKubeconfig, selectPasted } from "./kubeconfig/pasted";
import { selectContext, serverUrl } from "./kubeconfig/select";
import { hasServiceAccount, serviceAccountTarget } from "./kubeconfig/service-account";

export { hasServiceAccount };

/** How to reach a cluster. Plain data: it is stored encrypted and passed to worker threads. */
export type Connection =
  | { type: "kubeconfig"; text: string; context?: string }
  | {
      type: "context";
      context?: string;
      /** Only the command line may set this: a request must never choose a file on the server. */
      kubeconfigPath?: string;
      /** Variables that hold Shakedown's secrets, which an exec plugin does not inherit. */
      withheld?: string[];
    }
  | { type: "in-cluster" };

export interface ServerContext {
  name: string;
  server: string | null;
  current: boolean;
}

/** The contexts of this process's own kubeconfig. Empty where it has none. */
export async function listServerContexts(): Promise<ServerContext[]> {
  const config = await loadKubeconfig();
  if (!config) return [];
  return sortBy(config.contexts, ([name]) => name).map(([name, { cluster }]) => ({
    name,
    server: serverUrl(config.clusters.get(cluster)?.server) ?? null,
    current: name === config.currentContext,
  }));
}

/** Refuses what would run a command or read a file here. Otherwise gives what is worth storing. */
export function checkPastedKubeconfig(
  text: string,
  context?: string,
): { text: string; context: string; server: string } {
  const target = selectPasted(text, context);
  return { text: minimalKubeconfig(target), context: target.context, server: target.server };
}

/** Reads the files anew each time, so that rotated credentials are picked up. */
export async function resolveConnection(connection: Connection): Promise<Target> {
  if (connection.type === "in-cluster") return serviceAccountTarget();
  if (connection.type === "kubeconfig") return selectPasted(connection.text, connection.context);
  const config = await loadKubeconfig(connection.kubeconfigPath);
  if (config)
    return { ...selectContext(config, connection.context), withheld: connection.withheld };
  // kubectl does the same in a pod.
  if (!connection.context && hasServiceAccount()) return serviceAccountTarget();
  throw new InputError(`There is no kubeconfig at ${listOf(defaultKubeconfigPaths())}.`);
}
