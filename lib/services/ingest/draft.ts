import { z } from "zod";
import type { SnapshotFacts } from "@/lib/contracts/snapshots";
import { groupBy, isDefined } from "@/lib/core/collections";
import { textAt } from "@/lib/core/json";
import { tierOfGap } from "@/lib/core/snapshot/role";
import { KINDS } from "@/lib/core/snapshot/kinds";
import type { CrdVersions } from "@/lib/core/snapshot/known-crds";
import { snapshotSchema, type Snapshot } from "@/lib/core/snapshot/model";
import { isKind } from "@/lib/core/snapshot/refs";
import type { Blobs } from "@/lib/store/blobs";
import { layOut } from "@/lib/store/content/layout";
import { ContentReader } from "@/lib/store/content/read";
import { writeContent } from "@/lib/store/content/write";
import type { PreparedSnapshot } from "@/lib/store/snapshots";
import { collectGarbage } from "@/lib/services/heap";

/** With more, it is worth a pause to free what was read, now that its stored form is made. */
const MANY_OBJECTS = 20_000;

const storableSchema = z.compile(snapshotSchema);

export interface DraftOptions {
  /** Keeps the snapshot for the tasks that follow. */
  content?: ContentReader;
  crdVersions?: CrdVersions;
}

/**
 * Does all of storing a snapshot that takes time, so that only `ingest` is left to do. It lets go of
 * `read` before it first waits. If the caller does too, the cluster is never in memory twice.
 */
export function writeDraft(
  blobs: Blobs,
  read: Snapshot,
  { content = new ContentReader(blobs, 0), crdVersions }: DraftOptions = {},
): Promise<PreparedSnapshot> {
  // Loading checks the same schema, and what would fail there must not be acknowledged here.
  const laidOut = layOut(storableSchema.parse(read), crdVersions);
  const { capturedAt, formatVersion } = read;
  const isLarge = read.objects.length > MANY_OBJECTS;
  // An async function would hold on to its arguments.
  return writeContent(blobs, laidOut).then(async (roots) => {
    if (isLarge) collectGarbage();
    const address = { ...roots, capturedAt, formatVersion };
    // In its stored form, so that no later task can come to another result.
    const snapshot = await content.readSnapshot(address, laidOut);
    return { ...address, clusterUid: snapshot.clusterUid, facts: factsOf(snapshot) };
  });
}

function factsOf(snapshot: Snapshot): SnapshotFacts {
  const { origin, server, objects, gaps } = snapshot;
  const nodes = groupBy(
    objects.filter((object) => isKind(object, KINDS.nodes)),
    (node) => textAt(node.content, "status", "nodeInfo", "kubeletVersion") ?? "unknown",
  );
  const namespaces = objects.map((object) =>
    isKind(object, KINDS.namespaces) ? object.name : object.namespace,
  );
  return {
    origin,
    serverVersion: server?.gitVersion ?? null,
    nodesByVersion: Object.fromEntries(
      [...nodes].map(([version, { length }]) => [version, length]),
    ),
    objectCount: objects.length,
    namespaceCount: new Set(namespaces.filter(isDefined)).size,
    gapCount: gaps.length,
    tierGapCount: gaps.filter((gap) => gap.namespace === null && tierOfGap(gap)).length,
    // These two are filled in when it is judged.
    settlingCount: 0,
    openIncidents: { critical: 0, warning: 0 },
  };
}
