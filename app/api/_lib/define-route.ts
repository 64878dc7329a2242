import type { z } from "zod";
import { parseInput } from "@/lib/contracts/parse";
import { recordRequest } from "@/lib/services/access/audit";
import { currentVisit } from "@/lib/services/access/visit";
import { statusOf } from "@/lib/services/errors";
import { explainFailure } from "@/lib/services/health";
import { runtime as currentRuntime } from "@/lib/services/access/guarded-runtime";
import type { Runtime } from "@/lib/services/runtime";
import { PROBLEM_HEADERS, problemOf } from "@/lib/services/problem";
import { readJson } from "./body";

export interface RouteDefinition<Params, Query, Body, Result> {
  summary: string;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  /** JSON. */
  body?: z.ZodType<Body>;
  /** The media type of a file that the route reads from the request itself. */
  upload?: string;
  /** Fields that this schema does not name are left out. Without it the response has no body. */
  response?: z.ZodType<Result>;
  /** The media types of the Response that the route makes itself. */
  download?: string[];
  status?: number;
  /** A whole Response, for a file or a cookie, is sent as it is. */
  handle(
    runtime: Runtime,
    input: { params: Params; query: Query; body: Body; request: Request; origin: string },
  ): Promise<NoInfer<Result> | Response>;
}

export interface Route {
  (request: Request, context: { params: Promise<unknown> }): Promise<Response>;
  /** The OpenAPI document is generated from this. */
  definition: RouteDefinition<unknown, unknown, unknown, unknown>;
}

/** Wraps every route: it validates input and output, writes the audit log and reports errors. */
export function defineRoute<Params = undefined, Query = undefined, Body = undefined, Result = void>(
  definition: RouteDefinition<Params, Query, Body, Result>,
): Route {
  async function respond(request: Request, path: unknown): Promise<Response> {
    const runtime = currentRuntime(currentVisit().line?.needs);
    const search = Object.fromEntries(new URL(request.url).searchParams);
    const json = definition.body && (await readJson(request));
    const params = parse(definition.params, path, (name) => `The ${name} in the path`);
    const query = parse(definition.query, search, (name) => `The parameter ${name}`);
    const body = parse(definition.body, json, (name) => (name ? `The field ${name}` : "The body"));
    // Where the caller reaches this server, for absolute links. The guard has checked a loopback host.
    const origin = runtime.settings.publicUrl ?? `http://${request.headers.get("host")}`;
    const result = await definition.handle(runtime, { params, query, body, request, origin });
    await recordRequest(runtime, { params, body, result });
    if (result instanceof Response) return result;

    const init = { status: definition.status, headers: { "cache-control": "no-store" } };
    if (!definition.response) return new Response(null, init);
    return Response.json(definition.response.parse(result), init);
  }

  const route = async (request: Request, context: Parameters<Route>[1]): Promise<Response> => {
    try {
      return await respond(request, await context.params);
    } catch (error) {
      return explain(request, error);
    }
  };
  return Object.assign(route, { definition });
}

/** A part without a schema has the type `undefined`, by the defaults of `defineRoute`. */
function parse<Value>(
  schema: z.ZodType<Value> | undefined,
  input: unknown,
  subjectOf: (name: string) => string,
): Value {
  return schema ? parseInput(schema, input, subjectOf) : (undefined as Value);
}

async function explain(request: Request, thrown: unknown): Promise<Response> {
  if (request.signal.aborted) return problemResponse(400, "The client aborted the request.");
  // The path of a share link is its secret.
  const path = currentVisit().line?.needs === "share" ? undefined : new URL(request.url).pathname;
  const error = await explainFailure(currentRuntime("anyone"), thrown, {
    method: request.method,
    path,
  });
  return problemResponse(statusOf(error), error.message);
}

function problemResponse(status: number, detail: string): Response {
  return Response.json(problemOf(status, detail), { status, headers: PROBLEM_HEADERS });
}
