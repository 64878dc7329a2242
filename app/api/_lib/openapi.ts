import { STATUS_CODES } from "node:http";
import { z } from "zod";
import { problemSchema } from "@/lib/contracts/common";
import { capitalise } from "@/lib/core/text";
import manifest from "@/package.json";
import type { Route } from "./define-route";

type Schema = z.core.JSONSchema.BaseSchema;
type Definition = Route["definition"];

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];
const PROBLEM = { $ref: "#/components/responses/Problem" };

/** Takes the loaders of route files, by their path from the project's root. */
export async function describeApi(
  files: Record<string, () => Promise<unknown>>,
): Promise<{ openapi: string; [field: string]: unknown }> {
  const paths: Record<string, Record<string, object>> = {};
  for (const [file, load] of Object.entries(files)) {
    const route = file.replace(/^\/app|\/route\.ts$/g, "");
    const path = route.replace(/\[(\w+)\]/g, "{$1}");
    const exported = Object(await load());
    for (const method of METHODS.filter((name) => name in exported)) {
      const { definition }: Route = exported[method];
      (paths[path] ??= {})[method.toLowerCase()] = {
        operationId: operationId(method, path),
        ...describeOperation(definition),
      };
    }
  }
  const problem = { "application/problem+json": { schema: toJsonSchema(problemSchema, "output") } };
  return {
    openapi: "3.1.0",
    info: { title: "Shakedown", version: manifest.version, description: manifest.description },
    security: [{ token: [] }],
    paths,
    components: {
      responses: { Problem: { description: "`detail` names the cause.", content: problem } },
      securitySchemes: {
        token: { type: "http", scheme: "bearer", description: "Needed only with sign-in." },
      },
    },
  };
}

function describeOperation(definition: Definition): object {
  const { summary, params, query, body, upload, response, download, status = 200 } = definition;
  const sent = body ? jsonContent(body, "input") : upload && { [upload]: {} };
  const files = download && Object.fromEntries(download.map((type) => [type, {}]));
  const content = response ? jsonContent(response, "output") : files;
  return {
    summary,
    parameters: [...parameters("path", params), ...parameters("query", query)],
    requestBody: sent && { required: true, content: sent },
    responses: { [status]: { description: STATUS_CODES[status], content }, default: PROBLEM },
  };
}

function parameters(place: string, object: z.ZodType | undefined): object[] {
  const { properties = {}, required = [] } = object ? toJsonSchema(object, "input") : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

/** `GET /api/v1/clusters/{name}/polls` is `getClustersByNamePolls`. */
function operationId(method: string, path: string): string {
  const words = path.replace("/api/v1", "").replaceAll("{", "by-").split(/\W+/);
  return method.toLowerCase() + words.map(capitalise).join("");
}

/** A recursive schema is an error, since OpenAPI would need its parts under `components`. */
function toJsonSchema(schema: z.ZodType, io: "input" | "output"): Schema {
  const { $schema, ...root } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    cycles: "throw",
  });
  return root;
}

function jsonContent(schema: z.ZodType, io: "input" | "output"): object {
  return { "application/json": { schema: toJsonSchema(schema, io) } };
}
