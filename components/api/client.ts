import type { z } from "zod";
import { paths } from "@/components/paths";
import { CHANGED_MEANWHILE, problemSchema } from "@/lib/contracts/common";
import { messageOf } from "@/lib/core/errors";
import { MINUTE } from "@/lib/core/time";
import { withFieldLabel } from "./field-labels";

interface Call {
  method?: "POST" | "PUT" | "PATCH" | "DELETE";
  /** A file is sent as it is, and anything else as JSON. */
  body?: object;
  signal?: AbortSignal;
}

/** Long enough to compare, replay or upload the largest clusters. */
const TIMEOUTS_MS = { read: MINUTE, write: 2 * MINUTE, upload: 15 * MINUTE };

export const SESSION_ENDED = "Your session has ended.";

class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/** Whether the server refused to overwrite a change that somebody else has made meanwhile. */
export function isStaleEdit(error: unknown): boolean {
  return hasStatus(error, 409) && messageOf(error).includes(CHANGED_MEANWHILE);
}

function encode(body: Call["body"]): RequestInit {
  if (body === undefined || body instanceof Blob) return { body };
  return { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
}

/** Gives the JSON of the answer, or null if it has none. */
async function exchange(path: string, { method, body, signal }: Call): Promise<unknown> {
  const kind = body instanceof Blob ? "upload" : "write";
  const timeout = AbortSignal.timeout(TIMEOUTS_MS[method ? kind : "read"]);
  const init = { method, signal: AbortSignal.any([timeout, signal ?? timeout]), ...encode(body) };
  const unanswered = (cause: unknown): never => {
    const doubt = method && timeout.aborted ? " The change may have been saved all the same." : "";
    throw new Error(`The Shakedown server does not answer.${doubt}`, { cause });
  };
  const response = await fetch(`/api/v1${path}`, init).catch(unanswered);
  const answer: unknown = await response
    .json()
    .catch((cause: unknown) => (timeout.aborted ? unanswered(cause) : null));
  if (response.ok) return answer;

  const { status } = response;
  if (status === 401 && path !== "/sessions") {
    // To leave the page would lose what was typed into it.
    if (!method && !document.querySelector("form[data-edited]")) {
      location.assign(paths.signIn(location.href));
    }
    throw new ApiError(status, SESSION_ENDED);
  }
  const detail = problemSchema.safeParse(answer).data?.detail;
  throw new ApiError(
    status,
    withFieldLabel(detail ?? `The server answered with status ${status}.`),
  );
}

const writesInFlight = new Map<string, Promise<unknown>>();

/**
 * Calls a route under /api/v1. Every failure is an Error with a message for the user. A write that
 * repeats one still in flight, as after a double click or a held key, shares its answer.
 */
export function send(path: string, call: Call = {}): Promise<unknown> {
  if (!call.method || call.body instanceof Blob) return exchange(path, call);
  const key = JSON.stringify([call.method, path, call.body]);
  const write =
    writesInFlight.get(key) ?? exchange(path, call).finally(() => writesInFlight.delete(key));
  writesInFlight.set(key, write);
  return write;
}

export async function request<Result>(
  schema: z.ZodType<Result>,
  path: string,
  call?: Call,
): Promise<Result> {
  const parsed = schema.safeParse(await send(path, call));
  if (parsed.success) return parsed.data;
  throw new Error("This page cannot read the server's answer, so reload it.", {
    cause: parsed.error,
  });
}

/**
 * The options with which `useQuery` reads a route. `scope` starts the query's key, for a write that
 * invalidates it, or to tell apart answers of one route that must not replace each other.
 */
export function routeQuery<Result>(
  schema: z.ZodType<Result>,
  route: string,
  scope: readonly unknown[] = [],
): { queryKey: unknown[]; queryFn: (call: { signal: AbortSignal }) => Promise<Result> } {
  return {
    queryKey: [...scope, route],
    queryFn: ({ signal }) => request(schema, route, { signal }),
  };
}

export function clusterRoute(name: string, below = ""): string {
  return `/clusters/${encodeURIComponent(name)}${below}`;
}
