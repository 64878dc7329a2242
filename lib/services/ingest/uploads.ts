import { randomUUID } from "node:crypto";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { LogRotation, UploadQuery, UploadResult } from "@/lib/contracts/snapshots";
import { staleAfterMs } from "@/lib/core/history/staleness";
import { HOUR, SECOND } from "@/lib/core/time";
import { writeSpool } from "@/lib/sources/files/spool";
import { codeOf } from "@/lib/sources/system-errors";
import type { ClusterWithState } from "@/lib/store/clusters";
import {
  findDuplicate,
  toStoredSnapshot,
  type ContentAddress,
  type PreparedSnapshot,
} from "@/lib/store/snapshots";
import { currentAuthor, currentVisit } from "../access/visit";
import { requireCluster } from "../clusters/find";
import { refuseInDemo } from "../demo-guard";
import { Refusal } from "../errors";
import { refuseFromFuture, refuseOtherCluster } from "./checks";
import { ingest } from "./ingest";
import type { Runtime } from "../runtime";

/** The body waits in an encrypted file while it is read, so that its size does not matter to memory. */
export async function uploadSnapshot(
  runtime: Runtime,
  name: string,
  body: AsyncIterable<Uint8Array>,
  { deduplicate = false, checkIdentity, carryLogs }: UploadQuery,
  isFromBrowser: boolean,
): Promise<UploadResult> {
  refuseInDemo(runtime);
  const uploadedBy = currentAuthor();
  const cluster = await requireCluster(runtime, name);
  const file = join(await uploadFolder(runtime), randomUUID());
  try {
    const spool = await writeSpool(file, body);
    return await runtime.threads.asOneJob(async () => {
      const draft = await runtime.threads
        .run("draftUpload", { spool, latest: latestOf(cluster), carryLogs })
        .catch(refuseIfOutOfMemory);
      refuseFromFuture(draft, runtime.now());
      const duplicate = deduplicate && !!(await findDuplicate(runtime.store.db, cluster.id, draft));
      if (checkIdentity && !duplicate) refuseOtherCluster(draft, cluster);
      const sent = { ...draft, uploadedBy };
      const isPush = expectsAnother(cluster, draft, isFromBrowser, runtime.now());
      const published = await ingest(runtime, cluster.id, sent, undefined, { deduplicate, isPush });
      if (!published)
        throw new Refusal(404, `The cluster "${name}" was deleted during the upload.`);
      return {
        ...published.summary,
        uploadedBy: published.uploadedBy,
        duplicate: duplicate || undefined,
      };
    });
  } finally {
    await rm(file, { force: true });
  }
}

/**
 * A job has an upload token, or at least sends what is current without a browser. A file that a
 * person adds between two pushes does not end the wait for the next.
 */
function expectsAnother(
  { intervalSeconds, staleAt }: ClusterWithState,
  { capturedAt }: PreparedSnapshot,
  isFromBrowser: boolean,
  now: Date,
): boolean {
  const { caller } = currentVisit();
  if (caller.kind === "token" && caller.scope === "upload") return true;
  const isCurrent =
    now.getTime() - Date.parse(capturedAt) <= staleAfterMs(intervalSeconds * SECOND);
  return (isCurrent && !isFromBrowser) || (staleAt !== null && staleAt > now);
}

/** Only the thread has ended. A 5xx would make the client send the same upload again. */
function refuseIfOutOfMemory(error: unknown): never {
  if (codeOf(error) !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
  throw new Refusal(413, "The upload holds more than fits in the server's memory.");
}

export async function getLogRotation(runtime: Runtime, name: string): Promise<LogRotation> {
  const latest = latestOf(await requireCluster(runtime, name));
  return { workloads: latest ? await runtime.threads.run("readLogRotation", latest) : [] };
}

function latestOf({ latestSnapshot, name }: ClusterWithState): ContentAddress | undefined {
  return latestSnapshot ? toStoredSnapshot(latestSnapshot, name).address : undefined;
}

/** Removes what a crash left. With a PostgreSQL server, another process may share the folder. */
export async function removeAbandonedUploads(runtime: Runtime): Promise<void> {
  const folder = await uploadFolder(runtime);
  for (const name of await readdir(folder)) {
    const file = join(folder, name);
    const written = await stat(file).catch(() => undefined);
    const isOld = written && runtime.now().getTime() - written.mtimeMs > HOUR;
    if (runtime.store.embedded || isOld) await rm(file, { force: true });
  }
}

async function uploadFolder({ settings }: Runtime): Promise<string> {
  const folder = join(settings.dataDir, "uploads");
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}
