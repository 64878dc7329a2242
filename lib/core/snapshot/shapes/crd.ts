import { hashOf } from "../../hash";
import {
  at,
  isJsonObject,
  objectAt,
  objectsAt,
  textAt,
  type Json,
  type JsonObject,
} from "../../json";
import { redactSchema, SUBSCHEMAS } from "../redact/schema";
import { withBundleSummary } from "./webhooks";

/** Collects schemas by hash while an object is normalised. */
export type SchemaTable = Map<string, JsonObject>;

const PROSE = new Set(["description", "title", "example", "externalDocs"]);

/** Descriptions are most of a schema's size, and no part of its meaning. */
function withoutProse(schema: Json | undefined): Json | undefined {
  if (Array.isArray(schema)) return schema.map((item) => withoutProse(item) ?? null);
  if (!isJsonObject(schema)) return schema;
  const entries = Object.entries(schema)
    .filter(([keyword]) => !PROSE.has(keyword))
    .map(([keyword, value]): [string, Json | undefined] => {
      if (keyword === "properties" && isJsonObject(value)) {
        const properties = Object.entries(value).map(([name, item]) => [name, withoutProse(item)]);
        return [keyword, Object.fromEntries(properties)];
      }
      return [keyword, SUBSCHEMAS.has(keyword) ? withoutProse(value) : value];
    });
  return Object.fromEntries(entries);
}

function shapeVersion(version: JsonObject, spec: JsonObject, schemas: SchemaTable): JsonObject {
  const schema = withoutProse(
    at(version, "schema", "openAPIV3Schema") ?? at(spec, "validation", "openAPIV3Schema"),
  );
  let schemaHash: string | undefined;
  if (isJsonObject(schema)) {
    const redacted = redactSchema(schema);
    schemaHash = hashOf(redacted);
    schemas.set(schemaHash, redacted);
  }
  return {
    name: version.name,
    served: version.served ?? true,
    storage: version.storage ?? true,
    deprecated: version.deprecated,
    subresources: version.subresources ?? spec.subresources,
    schemaHash,
  };
}

function shapeConversion(conversion: JsonObject | undefined): JsonObject {
  if (conversion?.strategy !== "Webhook") return { strategy: "None" };
  const clientConfig =
    objectAt(conversion, "webhook", "clientConfig") ?? objectAt(conversion, "webhookClientConfig");
  return {
    strategy: "Webhook",
    webhook: {
      clientConfig: withBundleSummary(clientConfig ?? {}),
      conversionReviewVersions:
        at(conversion, "webhook", "conversionReviewVersions") ??
        conversion.conversionReviewVersions,
    },
  };
}

/** Either version of a CRD in the shape of `apiextensions.k8s.io/v1`, its schemas set apart. */
export function shapeCrd(content: JsonObject, version: string, schemas: SchemaTable): JsonObject {
  const spec = objectAt(content, "spec") ?? {};
  const listed = objectsAt(spec, "versions");
  const versions = listed.length > 0 ? listed : [{ name: textAt(spec, "version") }];
  const preserves = spec.preserveUnknownFields ?? version === "v1beta1";
  const status = objectAt(content, "status");
  return {
    spec: {
      group: spec.group,
      names: spec.names,
      scope: spec.scope ?? "Namespaced",
      preserveUnknownFields: preserves === true ? true : undefined,
      conversion: shapeConversion(objectAt(spec, "conversion")),
      versions: versions.map((item) => shapeVersion(item, spec, schemas)),
    },
    status: status && { conditions: status.conditions, storedVersions: status.storedVersions },
  };
}
