import { stat } from "node:fs/promises";
import { Readable } from "node:stream";
import { InputError } from "@/lib/core/errors";
import type { Snapshot } from "@/lib/core/snapshot/model";
import { inCanonicalOrder } from "@/lib/core/snapshot/order";
import { redactSnapshot, withCurrentMasks } from "@/lib/core/snapshot/redact/snapshot";
import { collect, ContentError, gunzip, limited, type Chunks } from "../streams";
import { codeOf, fileProblem } from "../system-errors";
import { readDump } from "./dump";
import { DumpIndex } from "./dump-index";
import { LIMITS } from "./limits";
import { readPlainFile, readPlainTree } from "./plain";
import { isSnapshotFile, readSnapshotFile, type KnownRecords } from "./snapshot-file";
import { archiveTree, folderTree, openFile, type Tree } from "./tree";

type Opener = () => Chunks;

/** Reads a snapshot file, a dump or plain objects. The content decides which, never the name. */
export function readSnapshotInput(path: string, known?: KnownRecords): Promise<Snapshot> {
  return explained(path, async () => {
    const stats = await stat(path);
    if (stats.isDirectory()) return readTree(folderTree(path), path);
    const { form, open } = await sniff(stats.isFile() ? () => openFile(path) : await held(path));
    if (form === "snapshot") return withCurrentMasks(await readSnapshotFile(open(), known));
    return form === "archive" ? readTree(archiveTree(open), path) : readPlainFile(open());
  });
}

/** Both sides of a comparison. What two snapshot files have in common is parsed and held once. */
export async function readBothSides(before: string, after: string): Promise<[Snapshot, Snapshot]> {
  const known: KnownRecords = new Map();
  const earlier = await readSnapshotInput(before, known);
  return [earlier, after === before ? earlier : await readSnapshotInput(after, known)];
}

/** Reads an upload, which can be opened more than once. No complaint names a path. */
export function readUpload(openUpload: Opener): Promise<Snapshot> {
  return explained("The upload", async () => {
    const { form, open } = await sniff(openUpload);
    if (form === "snapshot")
      return inCanonicalOrder(redactSnapshot(await readSnapshotFile(open())));
    const tree = archiveTree(open);
    const index = form === "archive" && (await DumpIndex.of(tree));
    if (!index) throw new ContentError("is neither a snapshot file nor a .tar.gz of a dump");
    return readDump(tree, index);
  });
}

async function readTree(tree: Tree, name: string): Promise<Snapshot> {
  const index = await DumpIndex.of(tree);
  return index ? readDump(tree, index) : readPlainTree(tree, name);
}

/** For a pipe, such as `<(kubectl get …)`. */
async function held(path: string): Promise<Opener> {
  const content = await collect(openFile(path), LIMITS.pipeBytes);
  return () => Readable.from([content]);
}

async function sniff(
  openRaw: Opener,
): Promise<{ form: "snapshot" | "archive" | "text"; open: Opener }> {
  const raw = await headOf(openRaw());
  if (raw.length === 0) throw new ContentError("is empty");
  if (raw.toString("latin1", 0, 4) === "PK\x03\x04") {
    throw new ContentError("is a zip archive: unpack it, or pack it as .tar.gz");
  }
  const isGzip = raw[0] === 0x1f && raw[1] === 0x8b;
  const open = isGzip ? () => limited(gunzip(openRaw()), LIMITS.unpackedBytes) : openRaw;
  const head = isGzip ? await headOf(open()) : raw;
  if (head.toString("latin1", 257, 262) === "ustar") return { form: "archive", open };
  return { form: isSnapshotFile(head) ? "snapshot" : "text", open };
}

/** At least a tar header's worth, if there is that much. */
async function headOf(chunks: Chunks): Promise<Buffer> {
  let head = Buffer.alloc(0);
  for await (const chunk of chunks) {
    head = Buffer.concat([head, chunk.subarray(0, 512)]);
    if (head.length >= 512) break;
  }
  return head;
}

async function explained(name: string, read: () => Promise<Snapshot>): Promise<Snapshot> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof ContentError) throw new InputError(`${name} ${error.message}.`);
    if (codeOf(error)?.startsWith("Z_")) throw new InputError(`${name} is cut off or damaged.`);
    if (!(error instanceof Error && "syscall" in error)) throw error;
    const file = "path" in error && String(error.path).startsWith(name) ? error.path : name;
    throw new InputError(`Cannot read ${file}: ${fileProblem(error)}.`);
  }
}
