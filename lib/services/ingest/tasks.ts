import { carryLogSamples, turnOf } from "@/lib/core/snapshot/logs/carry";
import type { LogTurn } from "@/lib/core/snapshot/logs/targets";
import { openSpool, readUpload, type Spool } from "@/lib/sources/files";
import { checkOpenEnds } from "@/lib/sources/files/open-ends";
import type { ContentAddress, PreparedSnapshot } from "@/lib/store/snapshots";
import type { TaskContext } from "../threads";
import { writeDraft } from "./draft";

export async function draftUpload(
  { spool, latest, carryLogs }: { spool: Spool; latest?: ContentAddress; carryLogs?: boolean },
  { blobs, content }: TaskContext,
): Promise<PreparedSnapshot> {
  const samples = latest && carryLogs && (await content.readLogSamples(latest));
  return readUpload(openSpool(spool)).then(async (read) => {
    if (read.openEnds && latest) {
      const names: [string, string] = ["The upload", "the cluster's newest snapshot"];
      checkOpenEnds(read, await content.readSnapshot(latest), names);
    }
    return writeDraft(blobs, samples ? carryLogSamples(read, samples) : read, { content });
  });
}

export async function readLogRotation(
  address: ContentAddress,
  { content }: TaskContext,
): Promise<LogTurn[]> {
  return (await content.readLogSamples(address)).map(turnOf);
}
