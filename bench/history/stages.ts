import { createReadStream } from "node:fs";
import { createGunzip, gzipSync } from "node:zlib";
import { KINDS } from "@/lib/core/snapshot/kinds";
import type { Snapshot } from "@/lib/core/snapshot/model";
import { isKind } from "@/lib/core/snapshot/refs";
import { toTimestamp } from "@/lib/core/time";
import { readSnapshotFile, snapshotLines } from "@/lib/sources/files/snapshot-file";
import { KUBERNETES } from "../cluster/lists";
import type { Shape } from "../cluster/shape";
import type { Bench } from "../figure";
import { replayed } from "../snapshots";

const CHARTED = [KINDS.deployments, KINDS.services, KINDS.configMaps, KINDS.ingresses];

/** What a new `chart` changes of each application. One in five has an Ingress. */
export const CHANGES_PER_DEPLOYMENT = 3.2;

/** A cluster at one time of its past. */
export interface Stage {
  snapshot: Snapshot;
  agoMs: number;
  /** Of the control plane and the nodes. */
  version: string;
  /** A label on all that a chart would install. */
  chart?: string;
}

export async function snapshotOfShape(bench: Bench, shape: Shape): Promise<Snapshot> {
  const { file } = await replayed(bench, "stage", shape);
  return readSnapshotFile(createReadStream(file).pipe(createGunzip()));
}

/** Gives the stage as a file to upload. A copy has the namespaces of that copy of the replay. */
export function filesOf({ snapshot, agoMs, version, chart }: Stage): (copy?: number) => Buffer {
  const objects = snapshot.objects.map((object) =>
    chart && CHARTED.some((kind) => isKind(object, kind))
      ? { ...object, labels: { ...object.labels, chart } }
      : object,
  );
  const capturedAt = toTimestamp(Date.now() - agoMs) ?? snapshot.capturedAt;
  const server = { gitVersion: version, major: "1", minor: version.split(".")[1] ?? "" };
  const text = [...snapshotLines({ ...snapshot, objects, capturedAt, server })]
    .join("")
    .replaceAll(KUBERNETES.gitVersion, version);
  return (copy) =>
    gzipSync(copy === undefined ? text : text.replaceAll("team-", `team-${copy}-`), { level: 1 });
}
