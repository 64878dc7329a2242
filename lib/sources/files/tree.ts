import { readdir, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import { sortBy } from "@/lib/core/collections";
import { ContentError, TooLargeError, type Chunks } from "../streams";
import { codeOf } from "../system-errors";
import { openFile } from "./bytes";
import { LIMITS } from "./limits";

export interface Entry {
  /** With forward slashes. An archive's is only ever compared, never opened or written. */
  path: string;
  /** A link that is not followed, so `open` refuses. */
  isLink?: boolean;
  /** Valid until the next entry is asked for. */
  open(): Chunks;
}

/** The files of a folder or an archive. Each call walks them anew. */
export type Tree = () => AsyncIterable<Entry>;

/** `.git`, and the `._` twins and `__MACOSX` folder that macOS adds. */
export function isHidden(path: string): boolean {
  return path.split("/").some((name) => /^\.[^.]|^\.\..|^__MACOSX$/.test(name));
}

/** To pass over a link in silence would make its objects look deleted. */
export function linkEntry(path: string, problem = "is a link, which is not followed"): Entry {
  return {
    path,
    isLink: true,
    open() {
      throw new ContentError(problem);
    },
  };
}

export function folderTree(root: string): Tree {
  async function* walk(folder: string): AsyncIterable<Entry> {
    const children = await readdir(join(root, folder), { withFileTypes: true });
    for (const child of sortBy(children, ({ name }) => name)) {
      if (isHidden(child.name)) continue;
      const path = posix.join(folder, child.name);
      const file = join(root, path);
      // Links to folders are not followed, since they may form a loop.
      const target = child.isSymbolicLink() ? await stat(file).catch(() => undefined) : child;
      if (child.isDirectory()) yield* walk(path);
      else if (!target) yield linkEntry(path, "is a link to a file that is not there");
      else if (target.isFile()) yield { path, open: () => openFile(file) };
    }
  }
  return () => walk("");
}

/** Judges an archive by what its headers declare, before any of that is unpacked. */
export function checkArchiveSize(entries: number, bytes: number): void {
  if (entries > LIMITS.entries) throw new ContentError(`has more than ${LIMITS.entries} entries`);
  if (bytes > LIMITS.unpackedBytes) {
    throw new TooLargeError("unpacks to more than", LIMITS.unpackedBytes);
  }
}

export function asArchiveError(error: unknown): unknown {
  const isExplained = error instanceof ContentError || /^E(?!RR_)/.test(codeOf(error) ?? "");
  return isExplained ? error : new ContentError("is cut off or damaged");
}
