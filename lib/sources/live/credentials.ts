import { readFile } from "node:fs/promises";
import { validateHeaderValue, type Agent, type OutgoingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { checkServerIdentity, createSecureContext, type ConnectionOptions } from "node:tls";
import { InputError } from "@/lib/core/errors";
import { ClusterError } from "../cluster-error";
import type { Cluster, Target, User } from "../kubeconfig/model";
import { fileProblem } from "../system-errors";
import { createAgent } from "./agent";
import { runExecPlugin } from "./exec-plugin";
import { withoutBrackets } from "./proxy";

/** The options of every request to one cluster. */
export interface Access extends TlsOptions {
  agent: Agent;
  headers: OutgoingHttpHeaders;
}

type TlsOptions = Pick<
  ConnectionOptions,
  "secureContext" | "servername" | "rejectUnauthorized" | "checkServerIdentity"
>;

interface Secrets {
  token?: string | undefined;
  cert?: string | undefined;
  key?: string | undefined;
  username?: string | undefined;
  password?: string | undefined;
}

/** Authenticates once, for all the requests of a poll. */
export async function authenticate(target: Target, signal: AbortSignal): Promise<Access> {
  const { server, user, context } = target;
  const { "certificate-authority": caFile, ...cluster } = target.cluster;
  const ca = await pemOf(cluster["certificate-authority-data"], caFile);
  cluster["certificate-authority-data"] = ca && Buffer.from(ca).toString("base64");
  // Like kubectl, send no credentials in the clear. `kubectl proxy` needs none.
  const secrets = server.startsWith("https:") ? await secretsOf(user, cluster, signal) : {};
  const headers = { ...authorizationHeader(secrets), ...impersonationHeaders(user) };
  checkHeaders(headers, context);
  const { servername, checkServerIdentity, ...trust } = tlsOptions(target, ca, secrets);
  const agent = await createAgent(target, trust);
  return { ...trust, servername, checkServerIdentity, headers, agent };
}

/** Whether authenticating again may give other credentials. */
export function canRenew({ user }: Target): boolean {
  return Boolean(user.exec ?? user.tokenFile ?? user["client-certificate"]);
}

/** kubectl would get past this refusal, so the user has to learn why we do not. */
export function explainRefusal(error: ClusterError, { user }: Target): ClusterError {
  if (error.code !== "expired-credentials" || !user["auth-provider"]) return error;
  const why =
    "Shakedown does not refresh the id-token of an oidc auth-provider, since that could spend " +
    "the refresh token that kubectl needs: run kubectl once, or use an exec plugin such as kubelogin.";
  return new ClusterError(error.code, `${error.cause} ${why}`);
}

async function secretsOf(user: User, cluster: Cluster, signal: AbortSignal): Promise<Secrets> {
  const secrets = {
    token: (await tokenOf(user))?.trim(),
    cert: await pemOf(user["client-certificate-data"], user["client-certificate"]),
    key: await pemOf(user["client-key-data"], user["client-key"]),
    username: user.username,
    password: user.password,
  };
  if (user["auth-provider"]) return { ...secrets, token: providerToken(user["auth-provider"]) };
  if (!user.exec || secrets.token || secrets.cert || secrets.username) return secrets;
  const { token, clientCertificateData, clientKeyData } = await runExecPlugin(
    user.exec,
    cluster,
    signal,
  );
  return { token, cert: clientCertificateData, key: clientKeyData };
}

/** As in kubectl, the file wins, and `token` stands in while it cannot be read. */
async function tokenOf({ token, tokenFile }: User): Promise<string | undefined> {
  if (!tokenFile) return token;
  const reading = readNamedFile(tokenFile).then(String);
  return token ? reading.catch(() => token) : reading;
}

/** A refresh would spend a single-use token that we cannot write back, so kubectl must do that. */
function providerToken({ name, config }: NonNullable<User["auth-provider"]>): string {
  if (name === "oidc" && config?.["id-token"]) return config["id-token"];
  throw new InputError(
    name === "oidc"
      ? "The kubeconfig's oidc provider has no id-token: run kubectl once to get one."
      : `The kubeconfig uses the retired auth-provider "${name}": replace it with an exec plugin.`,
  );
}

function authorizationHeader({ token, username, password = "" }: Secrets): OutgoingHttpHeaders {
  if (token) return { Authorization: `Bearer ${token}` };
  if (!username) return {};
  return { Authorization: `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}` };
}

function impersonationHeaders(user: User): OutgoingHttpHeaders {
  const extra = Object.entries(user["as-user-extra"] ?? {});
  const headers = Object.entries({
    "Impersonate-User": user.as,
    "Impersonate-Uid": user["as-uid"],
    "Impersonate-Group": user["as-groups"],
    ...Object.fromEntries(
      extra.map(([key, values]) => [`Impersonate-Extra-${encodeURIComponent(key)}`, values]),
    ),
  });
  return Object.fromEntries(headers.filter(([, value]) => value !== undefined));
}

function tlsOptions(
  { context, server, cluster }: Target,
  ca: string | undefined,
  { cert, key }: Secrets,
): TlsOptions {
  if (ca && !ca.includes("-----BEGIN")) refuse(context, "a certificate authority that is not PEM");
  if (!cert !== !key) refuse(context, "a client certificate without its key, or a key without one");
  const name = cluster["tls-server-name"] ?? withoutBrackets(new URL(server).hostname);
  try {
    return {
      // Go trusts an intermediate authority that is named without its root.
      secureContext: createSecureContext({ ca, cert, key, allowPartialTrustChain: true }),
      servername: isIP(name) ? "" : name,
      // Through a tunnel, Node would check a certificate for an address against the proxy's name.
      checkServerIdentity: (_, certificate) => checkServerIdentity(name, certificate),
      ...(cluster["insecure-skip-tls-verify"] && { rejectUnauthorized: false }),
    };
  } catch {
    refuse(context, "a client certificate and key that are not PEM, or do not belong together");
  }
}

function checkHeaders(headers: OutgoingHttpHeaders, context: string): void {
  try {
    for (const [name, value] of Object.entries(headers)) validateHeaderValue(name, String(value));
  } catch {
    refuse(
      context,
      "a token or user name with a character that HTTP cannot send, such as a line break",
    );
  }
}

function refuse(context: string, problem: string): never {
  throw new InputError(`The context "${context}" has ${problem}.`);
}

async function readNamedFile(path: string): Promise<Buffer> {
  try {
    return await readFile(path);
  } catch (error) {
    throw new InputError(`Cannot read ${path}, which the kubeconfig names: ${fileProblem(error)}.`);
  }
}

/** As in kubectl, what is embedded wins over a file. */
async function pemOf(
  base64: string | undefined,
  path: string | undefined,
): Promise<string | undefined> {
  if (base64) return String(Buffer.from(base64, "base64"));
  return path && String(await readNamedFile(path));
}
