import { posix } from "node:path";
import { pipeline } from "node:stream";
import { extract } from "tar-stream";
import { ContentError, type Chunks } from "../streams";
import { asArchiveError, checkArchiveSize, isHidden, linkEntry, type Tree } from "./tree";

const END_MARK = Buffer.alloc(1024);

export function isTar(head: Buffer): boolean {
  return head.toString("latin1", 257, 262) === "ustar";
}

/** Streams a tar archive. Nothing is unpacked to disk. */
export function tarTree(open: () => Chunks): Tree {
  return async function* () {
    const entries = extract();
    pipeline(withEndMark(open()), entries, () => undefined);
    let count = 0;
    let size = 0;
    try {
      for await (const entry of entries) {
        checkArchiveSize(++count, (size += entry.header.size ?? 0));
        const iterator = entry[Symbol.asyncIterator]();
        const path = posix.normalize(entry.header.name);
        const type = isHidden(path) ? undefined : entry.header.type;
        if (type === "file") yield { path, open: () => contentOf(iterator) };
        if (type === "symlink") yield linkEntry(path);
        while (!(await iterator.next()).done);
      }
    } catch (error) {
      throw asArchiveError(error);
    }
  };
}

/** tar-stream takes an archive that was cut between two entries for a whole one. */
async function* withEndMark(chunks: Chunks): Chunks {
  let tail = Buffer.alloc(0);
  for await (const chunk of chunks) {
    tail = Buffer.concat([tail, chunk.subarray(-END_MARK.length)]).subarray(-END_MARK.length);
    yield chunk;
  }
  if (!tail.equals(END_MARK)) throw new ContentError("is cut off or damaged");
}

/** With `for await`, a reader that stops early would destroy the whole archive. */
async function* contentOf(iterator: AsyncIterator<unknown>): Chunks {
  try {
    for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
      if (next.value instanceof Uint8Array) yield next.value;
    }
  } catch (error) {
    throw asArchiveError(error);
  }
}
