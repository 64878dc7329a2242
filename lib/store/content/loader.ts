import { inflateRawSync } from "node:zlib";
import { z } from "zod";
import { jsonObjectSchema } from "@/lib/core/json";
import { crdVersionsSchema } from "@/lib/core/snapshot/known-crds";
import {
  kubeObjectSchema,
  observationsSchema,
  snapshotHeaderSchema,
} from "@/lib/core/snapshot/model";
import type { Blob, Blobs } from "../blobs";
import type { KeptSnapshots, LoadedNode } from "./kept";
import type { Content } from "./layout";
import { logReadingsSchema, logSourcesSchema } from "./log-samples";
import { usageReadingsSchema, usageSubjectsSchema } from "./measurements";
import { batches, HASHES_PER_QUERY, type TreeNode } from "./tree";

const objectSchema = z.compile(kubeObjectSchema);

/** What the leaves under each child of a root hold. */
const LEAVES = {
  header: snapshotHeaderSchema.omit({ capturedAt: true, metrics: true, signals: true }),
  objects: objectSchema,
  schemas: z.tuple([z.string(), jsonObjectSchema]),
  metrics: snapshotHeaderSchema.shape.metrics,
  ...observationsSchema.shape,
  pods: z.compile(observationsSchema.shape.pods),
  endpoints: z.compile(observationsSchema.shape.endpoints),
  logSources: logSourcesSchema,
  logReadings: logReadingsSchema,
  usageSubjects: usageSubjectsSchema,
  usageReadings: usageReadingsSchema,
  signals: z.compile(snapshotHeaderSchema.shape.signals.unwrap()),
  crds: objectSchema,
  crdVersions: crdVersionsSchema,
};
type Part = keyof typeof LEAVES;
type Leaf<Name extends Part> = z.infer<(typeof LEAVES)[Name]>;

const namesSchema = z.array(z.string());

interface Stored extends Pick<TreeNode, "value" | "length"> {
  refs: string[];
}

/** Returns the blobs that exist, and leaves out the others. */
export type Source = (hashes: string[]) => Promise<Iterable<[string, Stored]>>;

function leavesOf(node: LoadedNode): unknown[] {
  return node.value === undefined ? node.children.flatMap(leavesOf) : [node.value];
}

function lost(hash: string): never {
  // A part that is left out would show as deleted objects.
  throw new Error(`The stored snapshot lacks its blob ${hash}.`);
}

/** Some parts of one snapshot. */
export class Parts<Loaded extends Part> {
  constructor(readonly nodes: Map<Part, LoadedNode>) {}

  has(part: Loaded): boolean {
    return this.nodes.has(part);
  }

  leaves<Name extends Loaded>(part: Name): Leaf<Name>[] {
    // Each was checked against that schema when its blob was loaded.
    return leavesOf(this.nodes.get(part) ?? lost(part)) as Leaf<Name>[];
  }

  onlyLeaf<Name extends Loaded>(part: Name): Leaf<Name> {
    const [value] = this.leaves(part);
    return value === undefined ? lost(part) : value;
  }
}

/** The hash of each part under the roots, by its name. */
export async function readRoots(source: Source, roots: string[]): Promise<Map<string, string>> {
  const found = new Map(await source(roots));
  return new Map(
    roots.flatMap((hash) => {
      const { value, refs } = found.get(hash) ?? lost(hash);
      const names = namesSchema.parse(value);
      return names.map((name, index) => [name, refs[index] ?? lost(name)]);
    }),
  );
}

/** Loads all parts breadth first, and skips the subtrees that are already cached. */
export async function loadParts<Name extends Part>(
  source: Source,
  kept: KeptSnapshots,
  roots: Map<string, string>,
  names: readonly Name[],
): Promise<Parts<Name>> {
  const tops = names.map((name): [string, Part] => [roots.get(name) ?? lost(name), name]);
  const nodes = new Map<string, LoadedNode>();
  const manifests = new Map<LoadedNode, string[]>();
  for (let level = new Map(tops); level.size > 0;) {
    const wanted: string[] = [];
    for (const hash of level.keys()) {
      const known = nodes.get(hash) ?? kept.node(hash);
      if (known) nodes.set(hash, known);
      else wanted.push(hash);
    }
    const below = new Map<string, Part>();
    for (const batch of batches(wanted, HASHES_PER_QUERY)) {
      for (const [hash, { value: stored, length, refs }] of await source(batch)) {
        const part = level.get(hash) ?? lost(hash);
        const value = stored === undefined ? undefined : LEAVES[part].parse(stored);
        const bytes = length + hash.length * (refs.length + 1);
        const node: LoadedNode = { hash, value, children: [], bytes };
        nodes.set(hash, node);
        if (refs.length > 0) manifests.set(node, refs);
        for (const ref of refs) below.set(ref, part);
      }
    }
    level = below;
  }
  const nodeOf = (hash: string): LoadedNode => nodes.get(hash) ?? lost(hash);
  for (const [node, refs] of manifests) node.children = refs.map(nodeOf);
  return new Parts(new Map(tops.map(([hash, part]) => [part, nodeOf(hash)])));
}

export function inDatabase(blobs: Blobs): Source {
  function* inflated(found: Blob[]): Iterable<[string, Stored]> {
    for (const { hash, body, refs } of found) {
      const text = body ? inflateRawSync(Buffer.from(body, "base64")).toString() : "";
      yield [hash, { value: text ? JSON.parse(text) : undefined, length: text.length, refs }];
    }
  }
  return async (hashes) => inflated(await blobs.read(hashes));
}

export function inMemory({ state, observed }: Content): Source {
  const nodes = new Map<string, TreeNode>();
  const add = (node: TreeNode): void => {
    nodes.set(node.hash, node);
    node.children.forEach(add);
  };
  [state, observed].forEach(add);
  return async (hashes) =>
    hashes.map((hash) => {
      const { value, length, children } = nodes.get(hash) ?? lost(hash);
      return [hash, { value, length, refs: children.map((child) => child.hash) }];
    });
}
