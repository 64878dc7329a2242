import { sortBy } from "@/lib/core/collections";
import { at, objectAt, textAt, type JsonObject } from "@/lib/core/json";
import type { SnapshotBuilder } from "@/lib/core/snapshot/builder";
import type { CrdVersions, KnownCrds } from "@/lib/core/snapshot/known-crds";
import {
  MASK_VERSION,
  SNAPSHOT_FORMAT_VERSION,
  type ApiResource,
  type KubeObject,
} from "@/lib/core/snapshot/model";
import { conditionOf } from "@/lib/core/snapshot/raw";
import { version as ownVersion } from "@/package.json";
import { listPages, type ListOptions } from "./lists";
import type { Session } from "./session";

/** With more changed CRDs than this, one list of all is cheaper than a request for each. */
const MAX_SINGLE_REQUESTS = 20;

function nameOf(item: JsonObject): string {
  return textAt(item, "metadata", "name") ?? "";
}

function versionOf(item: JsonObject): string | undefined {
  const uid = textAt(item, "metadata", "uid");
  const resourceVersion = textAt(item, "metadata", "resourceVersion");
  return uid && resourceVersion && `${uid} ${resourceVersion}`;
}

/** A stored CRD lacks its accepted names. They are those of its spec, unless it says otherwise. */
function asServed({ metadata }: JsonObject, { content }: KubeObject): JsonObject | undefined {
  if (conditionOf(content, "NamesAccepted")?.status === "False") return undefined;
  const status = { ...objectAt(content, "status"), acceptedNames: at(content, "spec", "names") };
  return { metadata, spec: content.spec, status };
}

/** Lists CRDs, whose schemas can be most of a cluster's bytes, without those that are known. */
export class CrdReader {
  /** Set before listing: a new server may fill in other defaults under the same resource version. */
  serverVersion = "";
  private readAs = "";
  private readonly versions = new Map<string, string>();
  private readonly reused = new WeakMap<JsonObject, KubeObject>();

  constructor(
    private readonly session: Session,
    private readonly builder: SnapshotBuilder,
    private readonly known?: KnownCrds,
  ) {}

  /** For the next poll. */
  get noted(): CrdVersions {
    return { readAs: this.readAs, versions: sortBy(this.versions, ([name]) => name) };
  }

  /** A CRD that is unchanged comes without its schemas, so each item has to go through `add`. */
  async *listPages(resource: ApiResource, options: ListOptions): AsyncIterable<JsonObject[]> {
    const { session, known, serverVersion } = this;
    const reader = [ownVersion, SNAPSHOT_FORMAT_VERSION, MASK_VERSION];
    this.readAs = [serverVersion, resource.version, ...reader].join(" ");
    if (known?.readAs !== this.readAs) return yield* listPages(session, resource, options);

    const versions = new Map(known.versions);
    const objects = new Map(known.objects.map((object) => [object.name, object]));
    const changed = new Set<string>();
    for await (const page of listPages(session, resource, { ...options, metadataOnly: true })) {
      yield page.flatMap((item) => {
        const [name, version] = [nameOf(item), versionOf(item)];
        const object = version && version === versions.get(name) ? objects.get(name) : undefined;
        const served = object && asServed(item, object);
        if (served) this.reused.set(served, object);
        else changed.add(name);
        return served ? [served] : [];
      });
    }
    if (changed.size > MAX_SINGLE_REQUESTS) return yield* listPages(session, resource);
    // The role grants `list` and not `get`.
    for (const name of changed) {
      yield* listPages(session, resource, { fieldSelector: `metadata.name=${name}` });
    }
  }

  add(item: JsonObject, resource: ApiResource): void {
    const object = this.reused.get(item);
    if (object) this.builder.addUnchanged(item, resource, object, this.known?.schemas ?? {});
    else this.builder.add(item, resource);
    const version = versionOf(item);
    if (version) this.versions.set(nameOf(item), version);
  }
}
