import { hash } from "node:crypto";
import { canonicalCopy, canonicalJson, type Json } from "@/lib/core/json";

/** A manifest with more entries is split, so that one changed entry does not store them all again. */
const WIDEST_MANIFEST = 24;
export const HASHES_PER_QUERY = 1000;

/** A blob in memory. A leaf has only a value, a manifest only children, and a root both. */
export interface TreeNode {
  hash: string;
  value: Json | undefined;
  /** The length of its text. */
  length: number;
  children: TreeNode[];
}

/** The canonical JSON of a node's value, whose keys are sorted already. */
export function textOf(value: Json): string {
  const text = JSON.stringify(value);
  // JavaScript keeps keys that are numbers in an order of its own.
  return /[{,]"\d+":/.test(text) ? canonicalJson(value) : text;
}

function node(value: Json | undefined, children: TreeNode[]): TreeNode {
  const refs = children.map((child) => child.hash).join();
  const text = value === undefined ? "" : textOf(value);
  const hex = hash("sha256", `${refs}\n${text}`);
  return {
    hash: hex.replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5"),
    value,
    length: text.length,
    children,
  };
}

export function leaf(value: unknown): TreeNode {
  return node(canonicalCopy(value), []);
}

export function manifest(entries: TreeNode[]): TreeNode {
  if (entries.length <= WIDEST_MANIFEST) return node(undefined, entries);
  // The entries' own hashes say where to cut, so an entry more or less moves no other cut.
  const parts: TreeNode[] = [];
  let part: TreeNode[] = [];
  for (const entry of entries) {
    part.push(entry);
    if (part.length > 1 && /[01]$/.test(entry.hash)) {
      parts.push(node(undefined, part));
      part = [];
    }
  }
  if (part.length > 0) parts.push(node(undefined, part));
  return manifest(parts);
}

/** A root's value is the list of its children's names. */
export function root(parts: Record<string, TreeNode>): TreeNode {
  return node(Object.keys(parts), Object.values(parts));
}

export function* batches<Item>(items: Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
