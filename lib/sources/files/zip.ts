import { posix } from "node:path";
import { Readable } from "node:stream";
import { crc32 } from "node:zlib";
import { LRUCache } from "lru-cache";
import yauzl from "yauzl";
import { collect, ContentError, MIB, type Chunks } from "../streams";
import type { Bytes } from "./bytes";
import { asArchiveError, checkArchiveSize, isHidden, linkEntry, type Tree } from "./tree";

const BLOCK = MIB / 4;
/** The file type, in the top four bits of an entry's attributes. */
const UNIX_LINK = 0o12;

/** The second form is a zip with nothing in it. */
export function isZip(head: Buffer): boolean {
  return ["PK\x03\x04", "PK\x05\x06"].includes(head.toString("latin1", 0, 4));
}

/** Reads a zip in place. Nothing is unpacked to disk. */
export function zipTree(bytes: Bytes): Tree {
  return async function* () {
    try {
      const zip = await yauzl.fromRandomAccessReaderPromise(new BlockReader(bytes), bytes.size, {
        // It would refuse names such as `../dump`, which do no harm where nothing is written.
        decodeStrings: false,
      });
      let size = 0;
      for await (const entry of zip.eachEntry()) {
        checkArchiveSize(zip.entryCount, (size += entry.uncompressedSize));
        const path = pathOf(entry);
        if (path.endsWith("/") || isHidden(path)) continue;
        checkReadable(entry);
        const isLink = entry.externalFileAttributes >>> 28 === UNIX_LINK;
        yield isLink ? linkEntry(path) : { path, open: () => contentOf(zip, entry) };
      }
    } catch (error) {
      throw asArchiveError(error);
    }
  };
}

/** This also turns the backslashes of Windows PowerShell's `Compress-Archive` into slashes. */
function pathOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: yauzl.Entry): string {
  return posix.normalize(
    yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false),
  );
}

function checkReadable(entry: yauzl.Entry): void {
  if (entry.isEncrypted()) throw new ContentError("is a zip with a password: unpack it first");
  if (entry.canDecodeFileData()) return;
  throw new ContentError("is a zip with another compression than Deflate: unpack it first");
}

async function* contentOf(zip: yauzl.ZipFile, entry: yauzl.Entry): Chunks {
  let checksum = 0;
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch (error) {
    throw asArchiveError(error);
  }
  // yauzl leaves this check to its caller.
  if (checksum !== entry.crc32) throw new ContentError("is cut off or damaged");
}

/** yauzl makes three small reads for each entry, and each would open the file anew. */
class BlockReader extends yauzl.RandomAccessReader {
  private readonly blocks: LRUCache<number, Buffer>;

  constructor(bytes: Bytes) {
    super();
    this.blocks = new LRUCache({
      max: 8,
      fetchMethod: (start) => collect(bytes.open(start, start + BLOCK), BLOCK),
      ignoreFetchAbort: true,
    });
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.range(start, end));
  }

  override read(
    ...[target, offset, length, position, done]: Parameters<yauzl.RandomAccessReader["read"]>
  ): void {
    collect(this.range(position, position + length), length).then((content) => {
      content.copy(target, offset);
      done(null);
    }, done);
  }

  private async *range(start: number, end: number): Chunks {
    for (let at = start; at < end;) {
      const base = at - (at % BLOCK);
      const part = (await this.blocks.forceFetch(base)).subarray(at - base, end - base);
      if (part.length === 0) throw new ContentError("is cut off or damaged");
      at += part.length;
      yield part;
    }
  }
}
