import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { Chunks } from "../streams";
import { openFile, type Bytes } from "./bytes";

const CIPHER = "aes-256-ctr";
const BLOCK = 16;

/** An upload that waits on disk. Its key is only in memory, since a dump holds Secrets. */
export interface Spool {
  path: string;
  key: Uint8Array;
  size: number;
}

/** Each key encrypts one file, so the counter may always start at zero. */
function counterAt(position: number): Buffer {
  const counter = Buffer.alloc(BLOCK);
  counter.writeBigUInt64BE(BigInt(Math.floor(position / BLOCK)), BLOCK / 2);
  return counter;
}

export async function writeSpool(path: string, body: AsyncIterable<Uint8Array>): Promise<Spool> {
  const key = randomBytes(32);
  const file = createWriteStream(path, { mode: 0o600 });
  await pipeline(body, createCipheriv(CIPHER, key, counterAt(0)), file);
  return { path, key, size: file.bytesWritten };
}

export function openSpool({ path, key, size }: Spool): Bytes {
  async function* open(start = 0, end?: number): Chunks {
    const decipher = createDecipheriv(CIPHER, key, counterAt(start));
    decipher.update(Buffer.alloc(start % BLOCK));
    for await (const chunk of openFile(path, start, end)) yield decipher.update(chunk);
  }
  return { size, open };
}
