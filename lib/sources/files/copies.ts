import { hashOf } from "@/lib/core/hash";
import { textAt } from "@/lib/core/json";
import type { RawObject } from "@/lib/core/snapshot/raw";
import { refKey } from "@/lib/core/snapshot/refs";
import { ContentError } from "../streams";

interface Copy {
  path?: string;
  apiVersion: string;
  resourceVersion?: string;
  hash: string;
}

/** Files may overlap, as `kubectl get all` and `kubectl get pods` do, but must then agree. */
export class Copies {
  private readonly seen = new Map<string, Copy>();

  /** `path` is that of the file in a folder or an archive. */
  check(raw: RawObject, path?: string): void {
    const { managedFields, resourceVersion, ...metadata } = raw.metadata;
    const copy = {
      path,
      apiVersion: raw.apiVersion,
      resourceVersion: textAt({ resourceVersion }, "resourceVersion"),
      hash: hashOf({ ...raw.body, metadata: { ...metadata, namespace: raw.namespace } }),
    };
    const first = this.seen.get(refKey(raw));
    if (!first) this.seen.set(refKey(raw), copy);
    else if (!agree(first, copy)) {
      const name = `${raw.kind} ${raw.namespace ? `${raw.namespace}/` : ""}${raw.name}`;
      throw new ContentError(
        first.path === path
          ? `holds two different copies of ${name}: keep one`
          : `holds another copy of ${name} than ${first.path} does: keep one`,
      );
    }
  }
}

/** A cluster serves one state of an object in several APIs, each in a shape of its own. */
function agree(one: Copy, other: Copy): boolean {
  if (one.apiVersion === other.apiVersion) return one.hash === other.hash;
  return one.resourceVersion !== undefined && one.resourceVersion === other.resourceVersion;
}
