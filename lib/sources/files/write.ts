import { randomUUID } from "node:crypto";
import { constants, createWriteStream } from "node:fs";
import { access, realpath, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGzip, type Gzip } from "node:zlib";
import { InputError } from "@/lib/core/errors";
import type { Snapshot } from "@/lib/core/snapshot/model";
import { MIB } from "../streams";
import { codeOf, fileProblem } from "../system-errors";
import { snapshotLines } from "./snapshot-file";

export function writeSnapshotFile(snapshot: Snapshot, path: string): Promise<void> {
  return writeGzipFile(batched(snapshotLines(snapshot)), path);
}

/** The file appears whole or not at all, and an older one stays until then. */
export async function writeGzipFile(
  texts: Iterable<string> | AsyncIterable<string>,
  path: string,
): Promise<void> {
  await checkWritable(path);
  const target = await realpath(path).catch(() => path);
  const draft = join(dirname(target), `.${basename(target).slice(0, 100)}.${randomUUID()}`);
  try {
    await pipeline(
      texts,
      compressor(),
      createWriteStream(draft, { flags: "wx", mode: 0o600, flush: true }),
    );
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true });
    throw codeOf(error) ? cannotWrite(path, fileProblem(error)) : error;
  }
}

/** The bytes that `writeSnapshotFile` would write. */
export function packSnapshot(snapshot: Snapshot): Promise<Buffer> {
  return pipeline(batched(snapshotLines(snapshot)), compressor(), buffer);
}

/** Lets a command refuse a bad path before it spends minutes on a cluster. */
export async function checkWritable(path: string, inputPath?: string): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory() || path.endsWith("/")) throw cannotWrite(path, "it is a folder");
  if (existing && !existing.isFile()) throw cannotWrite(path, "it is not a regular file");
  const input = inputPath && (await stat(inputPath).catch(() => undefined));
  if (input && input.ino === existing?.ino && input.dev === existing.dev) {
    throw cannotWrite(path, "it is the input too");
  }
  try {
    await access(`${dirname(path)}/`, constants.W_OK);
  } catch (error) {
    const isMissing = codeOf(error) === "ENOENT";
    throw cannotWrite(path, isMissing ? "its folder does not exist" : fileProblem(error));
  }
}

function cannotWrite(path: string, problem: string): InputError {
  return new InputError(`Cannot write ${path}: ${problem}.`);
}

/** Its buffer lets the next lines be made while it works. Level 4 is twice as fast as the default. */
function compressor(): Gzip {
  const options = { level: 4, chunkSize: MIB / 4, writableHighWaterMark: 4 * MIB };
  return createGzip(options);
}

/** Each write to gzip is a round trip to another thread. */
function* batched(lines: Iterable<string>): Iterable<string> {
  let batch = "";
  for (const line of lines) {
    batch += line;
    if (batch.length < MIB / 4) continue;
    yield batch;
    batch = "";
  }
  yield batch;
}
