import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import { MIB, type Chunks } from "../streams";

/** Content that can be read more than once, and from any place, as a zip must be. */
export interface Bytes {
  size: number;
  /** From `start` up to, but not including, `end`. */
  open(start?: number, end?: number): Chunks;
}

export function openFile(path: string, start?: number, end = Infinity): Chunks {
  return createReadStream(path, { start, end: end - 1, highWaterMark: MIB / 4 });
}

export function fileBytes(path: string, size: number): Bytes {
  return { size, open: (start, end) => openFile(path, start, end) };
}

export function heldBytes(content: Uint8Array): Bytes {
  function* slices(start: number, end: number): Iterable<Uint8Array> {
    for (let at = start; at < end; at += MIB / 4) {
      yield content.subarray(at, Math.min(at + MIB / 4, end));
    }
  }
  const size = content.length;
  return { size, open: (start = 0, end = size) => Readable.from(slices(start, end)) };
}
