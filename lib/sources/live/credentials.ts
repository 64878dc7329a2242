import { readFile } from "node:fs/promises";
import { validateHeaderValue, type Agent, type OutgoingHttpHeaders } from "node:http";
import type { RequestOptions } from "node:https";
import { isIP } from "node:net";
import { checkServerIdentity, createSecureContext, type ConnectionOptions } from "node:tls";
import { KubeConfig } from "@kubernetes/client-node/dist/config.js";
import { InputError } from "@/lib/core/errors";
import { ClusterError } from "../cluster-error";
import type { Target, User } from "../kubeconfig/model";
import { fileProblem } from "../system-errors";
import { createAgent } from "./agent";
import { runExecPlugin } from "./exec-plugin";
import { withoutBrackets } from "../proxy";

/** The options of every request to one cluster. */
export interface Access extends TlsOptions {
  agent: Agent;
  headers: OutgoingHttpHeaders;
}

type TlsOptions = Pick<
  ConnectionOptions,
  "secureContext" | "servername" | "rejectUnauthorized" | "checkServerIdentity"
>;

type Secrets = Pick<User, "token" | "certData" | "keyData" | "username" | "password">;

/** Authenticates once, for all the requests of a poll. */
export async function authenticate(target: Target, signal: AbortSignal): Promise<Access> {
  const { server, user, context } = target;
  const { caData, caFile } = target.cluster;
  // A plugin is told the authority itself, not its file.
  const cluster = { ...target.cluster, caData: await embedded(caData, caFile), caFile: undefined };
  // Like kubectl, send no credentials in the clear. `kubectl proxy` needs none.
  const secrets = server.startsWith("https:")
    ? await secretsOf({ ...target, cluster }, signal)
    : {};

  // A new one each time, since it would keep an old client certificate.
  const config = new KubeConfig();
  config.loadFromClusterAndUser(
    // It also makes an agent, which is not used, and would refuse a plain HTTP server for it.
    { ...cluster, server: "", proxyUrl: undefined },
    { ...secrets, name: "user", impersonateUser: user.impersonateUser },
  );
  const options: Omit<RequestOptions, "headers"> & { headers: OutgoingHttpHeaders } = {
    headers: {},
  };
  await config.applyToHTTPSOptions(options);

  const basic = options.auth && `Basic ${Buffer.from(options.auth).toString("base64")}`;
  const headers = {
    ...(basic && { Authorization: basic }),
    ...options.headers,
    ...impersonationHeaders(user),
  };
  checkHeaders(headers, context);
  const { servername, checkServerIdentity, ...trust } = tlsOptions(target, options);
  const agent = await createAgent(target, trust);
  return { ...trust, servername, checkServerIdentity, headers, agent };
}

/** Whether authenticating again may give other credentials. */
export function canRenew({ user }: Target): boolean {
  return Boolean(user.exec ?? user.tokenFile ?? user.certFile);
}

/** kubectl would get past this refusal, so the user has to learn why we do not. */
export function explainRefusal(error: ClusterError, { user }: Target): ClusterError {
  if (error.code !== "expired-credentials" || !user.authProvider) return error;
  const why =
    "Shakedown does not refresh the id-token of an oidc auth-provider, since that could spend " +
    "the refresh token that kubectl needs: run kubectl once, or use an exec plugin such as kubelogin.";
  return new ClusterError(error.code, `${error.cause} ${why}`);
}

/** Token files, plugins and providers become plain values here: the library treats each unlike kubectl. */
async function secretsOf(target: Target, signal: AbortSignal): Promise<Secrets> {
  const { user } = target;
  const secrets = {
    token: (await tokenOf(user))?.trim(),
    certData: await embedded(user.certData, user.certFile),
    keyData: await embedded(user.keyData, user.keyFile),
    username: user.username,
    password: user.password ?? "",
  };
  if (user.authProvider) return { ...secrets, token: providerToken(user.authProvider) };
  if (!user.exec || secrets.token || secrets.certData || secrets.username) return secrets;
  const { token, clientCertificateData, clientKeyData } = await runExecPlugin(
    user.exec,
    target,
    signal,
  );
  const encode = (pem = ""): string => Buffer.from(pem).toString("base64");
  return { token, certData: encode(clientCertificateData), keyData: encode(clientKeyData) };
}

/** As in kubectl, the file wins, and `token` stands in while it cannot be read. */
async function tokenOf({ token, tokenFile }: User): Promise<string | undefined> {
  if (!tokenFile) return token;
  const reading = readNamedFile(tokenFile).then(String);
  return token ? reading.catch(() => token) : reading;
}

/** A refresh would spend a single-use token that we cannot write back, so kubectl must do that. */
function providerToken({ name, config }: NonNullable<User["authProvider"]>): string {
  if (name === "oidc" && config?.["id-token"]) return config["id-token"];
  throw new InputError(
    name === "oidc"
      ? "The kubeconfig's oidc provider has no id-token: run kubectl once to get one."
      : `The kubeconfig uses the retired auth-provider "${name}": replace it with an exec plugin.`,
  );
}

/** The library sends only the name of the user to impersonate. */
function impersonationHeaders({ impersonation = {} }: User): OutgoingHttpHeaders {
  const extra = Object.entries(impersonation["as-user-extra"] ?? {});
  const headers = Object.entries({
    "Impersonate-Uid": impersonation["as-uid"],
    "Impersonate-Group": impersonation["as-groups"],
    ...Object.fromEntries(
      extra.map(([key, values]) => [`Impersonate-Extra-${encodeURIComponent(key)}`, values]),
    ),
  });
  return Object.fromEntries(headers.filter(([, value]) => value !== undefined));
}

function tlsOptions(
  { context, server }: Target,
  { ca, cert, key, servername, rejectUnauthorized }: RequestOptions,
): TlsOptions {
  if (ca && !String(ca).includes("-----BEGIN"))
    refuse(context, "a certificate authority that is not PEM");
  if (!cert !== !key) refuse(context, "a client certificate without its key, or a key without one");
  const name = servername ?? withoutBrackets(new URL(server).hostname);
  try {
    return {
      // Go trusts an intermediate authority that is named without its root.
      secureContext: createSecureContext({ ca, cert, key, allowPartialTrustChain: true }),
      servername: isIP(name) ? "" : name,
      // Through a tunnel, Node would check a certificate for an address against the proxy's name.
      checkServerIdentity: (_, certificate) => checkServerIdentity(name, certificate),
      ...(rejectUnauthorized === false && { rejectUnauthorized }),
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

/** In base64. What is embedded wins over a file, where the library would prefer the file. */
async function embedded(data?: string, path?: string): Promise<string | undefined> {
  return data ?? (path && (await readNamedFile(path)).toString("base64"));
}
