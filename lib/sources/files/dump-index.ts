import type { z } from "zod";
import { anyOf } from "@/lib/core/patterns";
import { truncate } from "@/lib/core/text";
import type { Failure } from "../gaps";
import { ContentError, limited, TooLargeError } from "../streams";
import { LIMITS } from "./limits";
import { readText, withoutNotices } from "./text";
import type { Tree } from "./tree";

const SMALL_FILE = anyOf(
  [
    /(^|\/)(captured-at\.txt|version\.json|readyz\.txt|(version|readyz|metrics)\.error)$/,
    /(^|\/)(discovery\/[^/]+\.(json|error)|resources\/[^/]+\.error)$/,
  ],
  "i",
);
const MARKER = /^(.*\/)?(captured-at\.txt|discovery\/apis\.(json|error))$/i;

export const NOT_IN_DUMP: Failure = { reason: "not-in-dump" };

/** A dump's small files. They say how to read the large ones, which may come before them. */
export class DumpIndex {
  private constructor(
    private readonly root: string,
    private readonly files: Map<string, string>,
  ) {}

  /** Undefined for a tree that holds no dump. */
  static async of(tree: Tree): Promise<DumpIndex | undefined> {
    const files = new Map<string, string>();
    const roots = new Set<string>();
    let size = 0;
    for await (const { path, isLink, open } of tree()) {
      if (isLink || !SMALL_FILE.test(path)) continue;
      const text = await readText(limited(open(), LIMITS.indexBytes));
      if ((size += path.length + text.length) > LIMITS.indexBytes) {
        throw new TooLargeError("has discovery and error files of more than", LIMITS.indexBytes);
      }
      files.set(path.toLowerCase(), text);
      const marker = MARKER.exec(path);
      if (marker) roots.add(marker[1] ?? "");
    }
    // A pod named "discovery" with a container named "apis" is no dump.
    const [root, ...others] = [...roots].sort((left, right) => left.length - right.length);
    if (root === undefined) return undefined;
    const other = others.find((path) => !path.startsWith(`${root}logs/`));
    if (other) throw new ContentError(`holds several dumps (${root || "./"}, ${other}): give one`);
    return new DumpIndex(root.toLowerCase(), files);
  }

  /** A tree's path as it is in the dump's layout; empty for one outside the dump. */
  pathOf(treePath: string): string {
    const path = treePath.toLowerCase();
    return path.startsWith(this.root) ? path.slice(this.root.length) : "";
  }

  text(path: string): string | undefined {
    return this.files.get(this.root + path.toLowerCase());
  }

  /** `stem` is the path without its extension. */
  json<Value>(stem: string, schema: z.ZodType<Value>): { value: Value } | { failure: Failure } {
    const text = this.text(`${stem}.json`);
    if (text === undefined) return { failure: this.failure(stem) ?? NOT_IN_DUMP };
    try {
      return { value: schema.parse(JSON.parse(withoutNotices(text))) };
    } catch {
      const detail = `${stem}.json is cut off or damaged`;
      return { failure: this.failure(stem) ?? { reason: "failed", detail } };
    }
  }

  /** What kubectl said when it could not write this file. */
  failure(stem: string): Failure | undefined {
    const text = this.text(`${stem}.error`);
    return text?.trim() ? kubectlFailure(text) : undefined;
  }
}

export function kubectlFailure(text: string): Failure {
  const words = withoutNotices(text).trim() || text.trim();
  return {
    reason: words.includes("(Forbidden)") ? "forbidden" : "failed",
    detail: truncate(words.replace(/^Error from server( \(\w+\))?: /, ""), 1000),
  };
}

export function contentFailure(path: string, error: unknown): Failure {
  if (!(error instanceof ContentError)) throw error;
  const reason = error instanceof TooLargeError ? "too-large" : "failed";
  return { reason, detail: `${path} ${error.message}` };
}
