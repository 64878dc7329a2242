import { stat } from "node:fs/promises";
import { InputError } from "@/lib/core/errors";
import type { Snapshot } from "@/lib/core/snapshot/model";
import { inCanonicalOrder } from "@/lib/core/snapshot/order";
import { redactSnapshot, withCurrentMasks } from "@/lib/core/snapshot/redact/snapshot";
import { collect, ContentError, gunzip, limited, type Chunks } from "../streams";
import { codeOf, fileProblem } from "../system-errors";
import { fileBytes, heldBytes, openFile, type Bytes } from "./bytes";
import { clusterInfoTree, isClusterInfoText } from "./dumps/cluster-info";
import { DumpIndex } from "./dumps/dump-index";
import { readDump } from "./dumps/read";
import { LIMITS } from "./limits";
import { checkOpenEnds, SavedOrder } from "./open-ends";
import { readPlainFile, readPlainTree, type PlainOptions } from "./plain";
import { isSnapshotFile, readSnapshotFile, type KnownRecords } from "./snapshot-file";
import { isTar, tarTree } from "./tar";
import { decodeWhole } from "./text";
import { folderTree, type Tree } from "./tree";
import { isZip, zipTree } from "./zip";

type Form = { form: "archive"; tree: Tree } | { form: "snapshot" | "text"; open: () => Chunks };

/** Reads a snapshot file, a dump or plain objects. The content decides which, never the name. */
export function readSnapshotInput(
  path: string,
  options: PlainOptions & { known?: KnownRecords } = {},
): Promise<Snapshot> {
  return explained(path, async () => {
    const stats = await stat(path);
    if (stats.isDirectory()) return readTree(folderTree(path), path, options);
    const input = await sniff(stats.isFile() ? fileBytes(path, stats.size) : await held(path));
    if (input.form === "archive") return readTree(input.tree, path, options);
    if (input.form === "snapshot")
      return withCurrentMasks(await readSnapshotFile(input.open(), options.known));
    const index = await dumpInText(input.open);
    return index ? readDump(index) : readPlainFile(input.open(), options);
  });
}

/** Both sides of a comparison. What two snapshot files have in common is parsed and held once. */
export async function readBothSides(before: string, after: string): Promise<[Snapshot, Snapshot]> {
  const known: KnownRecords = new Map();
  const [first, second] = [new SavedOrder(before), new SavedOrder(after)];
  const earlier = await readSnapshotInput(before, { known, order: first });
  if (after === before) return [earlier, earlier];
  const later = await readSnapshotInput(after, { known, order: second });
  second.checkAgainst(first);
  first.checkAgainst(second);
  if (!second.isLike(first)) checkOpenEnds(later, earlier, [after, before]);
  if (!first.isLike(second)) checkOpenEnds(earlier, later, [before, after]);
  return [earlier, later];
}

/** Reads an upload. No complaint names a path. */
export function readUpload(bytes: Bytes): Promise<Snapshot> {
  return explained("The upload", async () => {
    const input = await sniff(bytes);
    if (input.form === "snapshot")
      return inCanonicalOrder(redactSnapshot(await readSnapshotFile(input.open())));
    const index = await (input.form === "archive" ? dumpIn(input.tree) : dumpInText(input.open));
    if (index) return readDump(index);
    throw new ContentError("is neither a snapshot file nor a dump or support bundle");
  });
}

async function readTree(tree: Tree, name: string, options: PlainOptions): Promise<Snapshot> {
  const index = await dumpIn(tree);
  return index ? readDump(index) : readPlainTree(tree, name, options);
}

/** The tree is a dump, or its only file is. */
async function dumpIn(tree: Tree): Promise<DumpIndex | undefined> {
  const index = await DumpIndex.of(tree);
  if (index) return index;
  let count = 0;
  for await (const { isLink } of tree()) if (isLink || ++count > 1) return undefined;
  return dumpInText(async function* () {
    for await (const entry of tree()) yield* entry.open();
  });
}

async function dumpInText(open: () => Chunks): Promise<DumpIndex | undefined> {
  const isDump = isClusterInfoText(decodeWhole(await headOf(open())));
  return isDump ? DumpIndex.of(clusterInfoTree(open)) : undefined;
}

/** For a pipe, such as `<(kubectl get …)`. */
async function held(path: string): Promise<Bytes> {
  return heldBytes(await collect(openFile(path), LIMITS.pipeBytes));
}

async function sniff(bytes: Bytes): Promise<Form> {
  const raw = await headOf(bytes.open());
  if (raw.length === 0) throw new ContentError("is empty");
  if (isZip(raw)) return { form: "archive", tree: zipTree(bytes) };
  const isGzip = raw[0] === 0x1f && raw[1] === 0x8b;
  const open = (): Chunks =>
    isGzip ? limited(gunzip(bytes.open()), LIMITS.unpackedBytes) : bytes.open();
  const head = isGzip ? await headOf(open()) : raw;
  if (isTar(head)) return { form: "archive", tree: tarTree(open) };
  if (!isSnapshotFile(decodeWhole(head))) return { form: "text", open };
  return { form: "snapshot", open: () => limited(open(), LIMITS.snapshotBytes) };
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

export async function explained(name: string, read: () => Promise<Snapshot>): Promise<Snapshot> {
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
