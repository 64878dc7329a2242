import { gunzipSync, gzipSync } from "node:zlib";
import { groupBy } from "@/lib/core/collections";
import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import { KINDS } from "@/lib/core/snapshot/kinds";
import {
  apiVersionOf,
  collectionPath,
  customKind,
  KUBERNETES,
  listsOf,
  type GeneratedList,
} from "./lists";
import type { Shape } from "./shape";
import { CREATED, uidOf } from "./workloads";

const LOG_LINES = [
  'level=info msg="request served" status=200',
  '{"ts":1767225600.5,"level":"info","msg":"request served","status":200}',
  'I0101 00:00:00.000000       1 server.go:42] "Request served" status=200',
  '10.0.0.1 - - [01/Jan/2026:00:00:00 +0000] "GET /healthz HTTP/1.1" 200 2',
];

/** Managed fields mirror the object, and are a third of what a real server sends. */
function fieldSet(value: Json | undefined): JsonObject {
  if (Array.isArray(value)) {
    return Object.fromEntries(
      value.filter(isJsonObject).map((item, index) => [`k:{"name":"${index}"}`, fieldSet(item)]),
    );
  }
  if (!isJsonObject(value)) return {};
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [`f:${key}`, fieldSet(item)]),
  );
}

function asServed({ kind, item }: GeneratedList, index: number): JsonObject {
  const object = item(index);
  const fieldsV1 = kind === KINDS.crds ? {} : fieldSet(object);
  const metadata = {
    ...object.metadata,
    uid: uidOf(`${kind.kind} ${object.metadata.name}`),
    resourceVersion: String(index),
    generation: 1,
    creationTimestamp: CREATED,
    managedFields: [
      {
        manager: "bench",
        operation: "Update",
        apiVersion: apiVersionOf(kind),
        time: CREATED,
        fieldsV1,
      },
    ],
  };
  return { ...object, metadata };
}

/** What an API server with this cluster would answer. Each page is made once, and kept in gzip. */
export class ReplayPages {
  private readonly lists = new Map<string, GeneratedList>();
  private readonly fixed = new Map<string, unknown>();
  private readonly pages = new Map<string, Buffer>();

  constructor(shape: Shape) {
    const builtIn = Object.values(KINDS).filter((kind) => kind !== KINDS.securityPolicies);
    const kinds = [
      ...builtIn,
      ...Array.from({ length: shape.crds }, (_, index) => customKind(index)),
    ];
    for (const kind of kinds) this.fixed.set(collectionPath(kind), { items: [] });
    for (const list of listsOf(shape)) this.lists.set(collectionPath(list.kind), list);

    const groups = groupBy(kinds, apiVersionOf);
    for (const [groupVersion, members] of groups) {
      const resources = members.map(({ resource, kind, namespaced }) => ({
        name: resource,
        kind,
        namespaced,
        verbs: ["list"],
      }));
      this.fixed.set(groupVersion === "v1" ? "/api/v1" : `/apis/${groupVersion}`, {
        groupVersion,
        resources,
      });
    }
    const names = new Set(kinds.map(({ group }) => group).filter(Boolean));
    this.fixed.set("/apis", {
      groups: [...names].map((name) => ({ name, versions: [{ version: "v1" }] })),
    });
    this.fixed.set("/version", { major: "1", minor: "34", gitVersion: KUBERNETES.gitVersion });
    this.fixed.set("/readyz", "[+]ping ok\nreadyz check passed\n");
    this.fixed.set(
      "/metrics",
      "# TYPE process_start_time_seconds gauge\nprocess_start_time_seconds 1\n",
    );
  }

  /** In a copy the namespaces have other names, so that no cache serves one cluster another's. */
  gzipped(url: URL, copy?: string): Buffer | undefined {
    const original = this.original(url);
    if (!original || copy === undefined || !this.lists.has(url.pathname)) return original;
    const key = `${copy} ${url.pathname}${url.search}`;
    const page =
      this.pages.get(key) ??
      gzipSync(gunzipSync(original).toString().replaceAll("team-", `team-${copy}-`), { level: 1 });
    this.pages.set(key, page);
    return page;
  }

  private original(url: URL): Buffer | undefined {
    const key = url.pathname.endsWith("/log") ? "log" : url.pathname + url.search;
    const known = this.pages.get(key);
    if (known) return known;
    const answer = this.answer(url);
    if (answer === undefined) return undefined;
    const page = gzipSync(typeof answer === "string" ? answer : JSON.stringify(answer), {
      level: 1,
    });
    this.pages.set(key, page);
    return page;
  }

  private answer({ pathname, searchParams }: URL): unknown {
    if (pathname.endsWith("/log"))
      return LOG_LINES.map((line) => `${CREATED} ${line}\n`)
        .join("")
        .repeat(50);
    const list = this.lists.get(pathname);
    if (!list) return this.fixed.get(pathname);
    const start = Number(searchParams.get("continue") ?? 0);
    const end = Math.min(start + Number(searchParams.get("limit") ?? Infinity), list.length);
    const items = Array.from({ length: end - start }, (_, offset) => {
      const item = asServed(list, start + offset);
      return searchParams.has("metadataOnly") ? { metadata: item.metadata } : item;
    });
    return { metadata: { continue: end < list.length ? String(end) : undefined }, items };
  }
}
