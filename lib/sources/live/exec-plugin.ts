import { spawn } from "node:child_process";
import { basename } from "node:path";
import { exportCluster } from "@kubernetes/client-node/dist/config_types.js";
import { z } from "zod";
import { truncate } from "@/lib/core/text";
import { formatDuration, SECOND } from "@/lib/core/time";
import { ClusterError } from "../cluster-error";
import type { Exec, Target } from "../kubeconfig/model";
import { MIB } from "../streams";
import { codeOf, fileProblem } from "../system-errors";

const TIMEOUT_MS = 60 * SECOND;
const CLUSTER_EXTENSION = "client.authentication.k8s.io/exec";

/** The clouds' plugins sign in with these, even if the configuration file names one for Prometheus. */
const CLOUD_LOGIN =
  /^(AWS_(ACCESS_KEY_ID|SECRET_ACCESS_KEY|SESSION_TOKEN|REGION)|(AZURE|AAD_SERVICE_PRINCIPAL)_(CLIENT_ID|CLIENT_SECRET|TENANT_ID))$/;

const credentialSchema = z
  .object({
    token: z.string().optional(),
    clientCertificateData: z.string().optional(),
    clientKeyData: z.string().optional(),
  })
  .refine((status) => status.token || (status.clientCertificateData && status.clientKeyData));
type Credential = z.infer<typeof credentialSchema>;

/**
 * Runs a kubeconfig's credential plugin as client-go does, but never interactively. The library's own
 * runner has no time limit, sets no KUBERNETES_EXEC_INFO, and quotes output that it cannot parse.
 */
export async function runExecPlugin(
  exec: Exec,
  target: Target,
  signal: AbortSignal,
): Promise<Credential> {
  if (exec.interactiveMode === "Always") throw pluginError(exec, "needs a terminal to sign in");
  const output = await run(exec, environment(exec, target), signal);
  try {
    return z.object({ status: credentialSchema }).parse(JSON.parse(output)).status;
  } catch {
    // The output may hold a credential, so it is not quoted.
    throw pluginError(exec, "printed no ExecCredential with a token or a certificate");
  }
}

function pluginError({ command }: Exec, problem: string): ClusterError {
  const sentence = `The credential plugin ${basename(command)} ${problem.replace(/\.$/, "")}.`;
  return new ClusterError("credential-plugin", sentence);
}

function environment(exec: Exec, { cluster, withheld = [] }: Target): NodeJS.ProcessEnv {
  const config = cluster.extensions?.find(({ name }) => name === CLUSTER_EXTENSION)?.extension;
  const info = {
    kind: "ExecCredential",
    apiVersion: exec.apiVersion ?? "client.authentication.k8s.io/v1beta1",
    spec: {
      interactive: false,
      cluster: exec.provideClusterInfo ? { ...exportCluster(cluster).cluster, config } : undefined,
    },
  };
  const hidden = withheld.filter((name) => !CLOUD_LOGIN.test(name));
  return {
    ...process.env,
    ...Object.fromEntries(hidden.map((name) => [name, undefined])),
    ...Object.fromEntries((exec.env ?? []).map(({ name, value = "" }) => [name, value])),
    KUBERNETES_EXEC_INFO: JSON.stringify(info),
  };
}

function run(exec: Exec, env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<string> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const child = spawn(exec.command, exec.args ?? [], { env, stdio: ["ignore", "pipe", "pipe"] });
    let output = "";
    let complaint = "";
    const stopWatching = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", onAbort);
    };
    const fail = (problem: string): void => {
      stopWatching();
      child.kill("SIGKILL");
      // A process that the plugin started may hold the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
      const words = truncate(complaint.trim().replace(/\s+/g, " "), 300);
      reject(pluginError(exec, words ? `${problem}: ${words}` : problem));
    };
    const onAbort = (): void => fail("gave no answer in time");
    const timer = setTimeout(fail, TIMEOUT_MS, `gave no answer in ${formatDuration(TIMEOUT_MS)}`);
    signal.addEventListener("abort", onAbort);

    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      if (output.length > MIB) fail("printed more than 1 MiB");
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      complaint = (complaint + text).slice(0, 4096);
    });
    child.on("error", (error) => {
      const isMissing = codeOf(error) === "ENOENT";
      complaint = isMissing ? (exec.installHint ?? "") : fileProblem(error);
      fail(isMissing ? "is not installed, or not on PATH" : "cannot be run");
    });
    child.on("close", (status, killedBy) => {
      if (status !== 0) fail(`failed with ${killedBy ?? `exit status ${status}`}`);
    });
    // Not "close": a helper that the plugin left running may keep its stderr open for good.
    const finishIfDone = (): void => {
      if (child.exitCode !== 0 || !child.stdout.readableEnded) return;
      stopWatching();
      child.stderr.destroy();
      resolve(output);
    };
    child.on("exit", finishIfDone);
    child.stdout.on("end", finishIfDone);
  });
}
