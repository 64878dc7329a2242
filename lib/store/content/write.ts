import { deflateRawSync } from "node:zlib";
import type { Blob, Blobs } from "../blobs";
import { ORPHAN_GRACE_MS } from "../retention/blobs";
import type { Roots } from "../snapshots";
import type { Content } from "./layout";
import { batches, HASHES_PER_QUERY, textOf, type TreeNode } from "./tree";

/** Small enough that pages get their turn on the embedded database's one connection. */
const BYTES_PER_WRITE = 256 * 1024;
/** Asking for this many blobs that turn out to exist is cheaper than another query. */
const LOOK_AHEAD = 100;

/** Writes whatever of a snapshot the database lacks. Nothing shows until its roots are published. */
export async function writeContent(blobs: Blobs, { state, observed }: Content): Promise<Roots> {
  const start = performance.now();
  const missing = await findMissing(blobs, [state, observed]);
  await writeAll(blobs, childrenFirst([state, observed], missing));
  // Blobs that existed at the start are protected from garbage collection only for the grace period.
  if (performance.now() - start > ORPHAN_GRACE_MS / 2)
    throw new Error("Storing the snapshot took too long.");
  return { stateRoot: state.hash, observationsRoot: observed.hash };
}

/** Descends only below missing nodes, so an unchanged snapshot takes one query. */
async function findMissing(blobs: Blobs, roots: TreeNode[]): Promise<Set<string>> {
  const missing = new Set<string>();
  for (let level = roots; level.length > 0;) {
    const hashes = new Set<string>();
    for (let below = level; below.length > 0; below = below.flatMap((node) => node.children)) {
      if (hashes.size > 0 && hashes.size + below.length > LOOK_AHEAD) break;
      for (const { hash } of (level = below)) hashes.add(hash);
    }
    for (const batch of batches([...hashes], HASHES_PER_QUERY)) {
      for (const hash of await blobs.missing(batch)) missing.add(hash);
    }
    level = level.filter((node) => missing.has(node.hash)).flatMap((node) => node.children);
  }
  return missing;
}

function* childrenFirst(nodes: TreeNode[], missing: Set<string>): Generator<TreeNode> {
  for (const node of nodes) {
    if (!missing.delete(node.hash)) continue;
    yield* childrenFirst(node.children, missing);
    yield node;
  }
}

async function writeAll(blobs: Blobs, nodes: Iterable<TreeNode>): Promise<void> {
  let batch: Blob[] = [];
  let bytes = 0;
  for (const { hash, value, children } of nodes) {
    const body = value === undefined ? null : deflateRawSync(textOf(value)).toString("base64");
    batch.push({ hash, body, refs: children.map((child) => child.hash) });
    bytes += (body?.length ?? 0) + hash.length * (children.length + 1);
    if (bytes < BYTES_PER_WRITE) continue;
    await blobs.write(batch);
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) await blobs.write(batch);
}
