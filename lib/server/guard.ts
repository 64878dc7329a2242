import { randomBytes } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { PROBLEM_HEADERS, problemOf } from "@/lib/services/problem";
import { isInputError } from "@/lib/core/errors";
import { admit } from "@/lib/services/access/admit";
import { methodsAt } from "@/lib/services/access/match";
import { RateLimits } from "@/lib/services/access/rate-limits";
import { TOKEN_PREFIX } from "@/lib/services/access/tokens";
import { duringVisit } from "@/lib/services/access/visit";
import { Refusal, statusOf } from "@/lib/services/errors";
import { explainFailure } from "@/lib/services/health";
import type { Runtime } from "@/lib/services/runtime";
import { pagePreparer } from "./prepare-pages";

const SAFE_HEADERS = {
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
  "referrer-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "permissions-policy": "camera=(), microphone=(), geolocation=()",
};

/**
 * Stands between the socket and Next.js, so that pages, their data requests, routes and files are
 * all judged alike. `proxy.ts` could not do that: it cuts uploads short, and never sees the socket.
 */
export function guard(runtime: Runtime, next: RequestListener): RequestListener {
  const limits = new RateLimits(runtime.settings.requestLimit);

  const preparePages = pagePreparer(runtime);

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "GET", url: target = "/", socket } = request;
    const isApi = target.startsWith("/api/");
    addHeaders(runtime, request, response, isApi);
    const headers = new Headers();
    for (const [name, value] of Object.entries(request.headers)) headers.set(name, String(value));

    const visit = await admit(runtime, limits, {
      method,
      target,
      headers,
      peer: socket.remoteAddress ?? "",
    });
    refuseMalformedPath(target);
    if (isApi && !visit.line) refuseWrongMethod(method, target);
    // No page or route is at these paths, so each gets its own kind of "not found".
    if (runtime.signIn && !visit.line) request.url = isApi ? "/api/unlisted" : "/unlisted";
    const isPage = !isApi && visit.line?.needs === "read" && target !== "/metrics";
    if (isPage) preparePages();
    duringVisit(visit, () => next(request, response));
  }

  return (request, response) => {
    // A body that a route gave up halfway would block the connection's next request.
    response.once("finish", () => {
      if (!request.complete) request.removeAllListeners("readable").resume();
    });
    serve(request, response).catch(async (thrown: unknown) => {
      const error = await explainFailure(runtime, thrown, { method: request.method });
      const status = statusOf(error);
      const page = isInputError(thrown) && pageFor(runtime, request, status);
      if (page)
        return response.writeHead(303, { location: page, "cache-control": "no-store" }).end();
      if (status === 401) response.setHeader("www-authenticate", "Bearer");
      response
        .writeHead(status, { ...PROBLEM_HEADERS, ...(error instanceof Refusal && error.headers) })
        .end(JSON.stringify(problemOf(status, error.message)));
    });
  };
}

/** Next.js would answer with a plain 500. */
function refuseMalformedPath(target: string): void {
  try {
    decodeURIComponent(target.split("?")[0] ?? "");
  } catch {
    throw new Refusal(400, "The path has a % that starts no valid escape: write a % as %25.");
  }
}

/** Next.js would answer without a body. It does answer OPTIONS well. */
function refuseWrongMethod(method: string, target: string): void {
  const allow = methodsAt(target).join(", ");
  if (!allow || method === "OPTIONS") return;
  throw new Refusal(405, `This route does not take ${method}, only ${allow}.`, { allow });
}

/** Where a browser goes in place of a page that it may not see. */
function pageFor({ signIn }: Runtime, request: IncomingMessage, status: number): string | null {
  const { accept, rsc, origin } = request.headers;
  const navigates = request.method === "GET" && !origin && (rsc ?? accept?.includes("text/html"));
  if (!signIn || !navigates || request.headers.authorization?.includes(TOKEN_PREFIX)) return null;
  if (status === 403) return `${signIn.publicUrl}/no-access`;
  if (status !== 401) return null;
  const next = (request.url ?? "/").replace(/[?&]_rsc=[^&]*$/, "");
  return `${signIn.publicUrl}/sign-in${next === "/" ? "" : `?next=${encodeURIComponent(next)}`}`;
}

function addHeaders(
  { signIn }: Runtime,
  request: IncomingMessage,
  response: ServerResponse,
  isApi: boolean,
): void {
  for (const [name, value] of Object.entries(SAFE_HEADERS)) response.setHeader(name, value);
  if (signIn?.publicUrl.startsWith("https:")) {
    response.setHeader("strict-transport-security", "max-age=31536000");
  }
  const policy = isApi ? API_POLICY : pagePolicy(randomBytes(16).toString("base64"));
  response.setHeader("content-security-policy", policy);
  // Next.js takes the nonce for its scripts from the request.
  request.headers["content-security-policy"] = policy;
}

/** An exported page may be opened where it is served, and has only its own styles and pictures. */
const API_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

function pagePolicy(nonce: string): string {
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'`,
    // Charts and dialogs set style attributes, which no nonce can cover.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}
