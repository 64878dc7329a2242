import { messageOf } from "@/lib/core/errors";
import { capitalise, truncate } from "@/lib/core/text";
import { ClusterError } from "../cluster-error";
import type { Failure } from "../gaps";
import { ContentError, TooLargeError } from "../streams";
import { codeOf } from "../system-errors";

/** An answer other than 200. */
export class StatusError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly body = "",
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

export class TimeoutError extends Error {}

export function hasStatus(error: unknown, ...statuses: number[]): error is StatusError {
  return error instanceof StatusError && statuses.includes(error.status);
}

/**
 * Why one read failed. Even a 401 is only that: an aggregated API or a kubelet that no longer
 * trusts the API server answers so, whatever our credentials are worth.
 */
export function failureOf(error: unknown): Failure {
  if (error instanceof ContentError) {
    const reason = error instanceof TooLargeError ? "too-large" : "failed";
    return { reason, detail: `the answer ${error.message}` };
  }
  return { reason: hasStatus(error, 403) ? "forbidden" : "failed", detail: wordsOf(error) };
}

/** Why the cluster at `server` cannot be read at all. */
export function toClusterError(error: unknown, server: string): ClusterError {
  const { host, hostname } = new URL(server);
  if (error instanceof ClusterError) return error;
  if (error instanceof StatusError) return statusError(error, host);
  if (error instanceof ContentError) {
    const cause = `${host} is not a Kubernetes API server, or a sign-in page is in front of it: its answer ${error.message}.`;
    return new ClusterError("not-kubernetes", cause);
  }
  const code = codeOf(error) ?? "";
  if (error instanceof TimeoutError || code === "ETIMEDOUT") {
    return new ClusterError("time-out", `${host} timed out: ${wordsOf(error)}.`);
  }
  // With a proxy, it is the proxy that cannot be found or reached.
  if (code === "ENOTFOUND" || code === "EAI_AGAIN") {
    const name = fieldOf(error, "hostname") ?? hostname;
    return new ClusterError("name-not-found", `The name ${name} was not found in DNS.`);
  }
  if (code === "ECONNREFUSED") {
    const [address, port] = [fieldOf(error, "address"), fieldOf(error, "port")];
    const isOwnPort = !port || port === (new URL(server).port || "443");
    const refuser = isOwnPort || !address ? host : `The proxy at ${address}:${port}`;
    return new ClusterError("refused", `${refuser} refused the connection.`);
  }
  const proxy = fieldOf(error, "proxy");
  const peer = proxy ? `the proxy at ${proxy}` : host;
  const subject = proxy ? capitalise(peer) : peer;
  const problem = certificateProblem(code);
  if (problem) return new ClusterError("certificate", `The certificate of ${peer} ${problem}.`);
  if (/ALERT.*(CERTIFICATE|UNKNOWN_CA)/.test(code)) {
    return new ClusterError("certificate", `${subject} did not accept the client certificate.`);
  }
  if (code === "EPROTO" || code === "ERR_SSL_WRONG_VERSION_NUMBER") {
    return new ClusterError("not-kubernetes", `${subject} did not complete a TLS handshake.`);
  }
  return new ClusterError("unreachable", `Cannot reach ${peer}: ${wordsOf(error)}.`);
}

function statusError(error: StatusError, host: string): ClusterError {
  const words = wordsOf(error);
  if (error.status === 401) {
    const cause = `${host} refused the credentials: they have expired, or belong to another cluster.`;
    return new ClusterError("expired-credentials", cause);
  }
  if (error.status === 403) {
    return new ClusterError("forbidden", `${host} forbids these credentials to read: ${words}.`);
  }
  if (error.status === 429 || error.status >= 500) {
    return new ClusterError("unavailable", `${host} cannot serve requests now: ${words}.`);
  }
  const cause = `${host} is not a Kubernetes API server, or the URL's path is wrong: ${words}.`;
  return new ClusterError("not-kubernetes", cause);
}

function certificateProblem(code: string): string | undefined {
  if (code === "CERT_HAS_EXPIRED") return "has expired";
  if (code === "CERT_NOT_YET_VALID") return "is not valid yet, so check the clocks";
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID") {
    return "is for another name, so correct the URL or set tls-server-name";
  }
  const isUntrusted = /^(CERT_|UNABLE_TO_(GET|VERIFY)_)|SELF_SIGNED/.test(code);
  return isUntrusted ? "is not signed by an authority that the kubeconfig trusts" : undefined;
}

function fieldOf(error: unknown, name: string): string | undefined {
  const value: unknown = error instanceof Error ? Reflect.get(error, name) : undefined;
  return value === undefined ? undefined : String(value);
}

function wordsOf(error: unknown): string {
  if (codeOf(error) === "ECONNRESET") return "the connection was cut off";
  const words = messageOf(error) || (codeOf(error) ?? "unknown error");
  return truncate(words.trim(), 1000).replace(/\.$/, "");
}
