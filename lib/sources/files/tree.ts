import { readdir, realpath, stat } from "node:fs/promises";
import { join, posix, relative, sep } from "node:path";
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
  /** `above` has the real paths of the folders that lead here, so that a loop of links ends. */
  async function* walk(folder: string, above: string[]): AsyncIterable<Entry> {
    const real = await realpath(join(root, folder));
    if (above.includes(real)) return;
    const children = await readdir(real, { withFileTypes: true });
    for (const child of sortBy(children, ({ name }) => name)) {
      if (isHidden(child.name)) continue;
      const path = posix.join(folder, child.name);
      const file = join(root, path);
      const isLink = child.isSymbolicLink();
      const target = isLink ? await stat(file).catch(() => undefined) : child;
      if (!target) yield linkEntry(path, "is a link to a file that is not there");
      else if (target.isFile()) yield { path, open: () => openFile(file) };
      else if (target.isDirectory() && !(isLink && (await isWalkedAnyway(root, file)))) {
        yield* walk(path, [...above, real]);
      }
    }
  }
  return () => walk("", []);
}

/** As `latest` beside the folder that it names. */
async function isWalkedAnyway(root: string, link: string): Promise<boolean> {
  const names = relative(await realpath(root), await realpath(link)).split(sep);
  return names[0] !== ".." && !isHidden(names.join("/"));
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
