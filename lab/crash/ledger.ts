import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import type { Snapshot } from "@/lib/core/snapshot/model";
import { ago, object } from "@/lib/core/testing/objects";
import { snapshotOf } from "@/lib/core/testing/snapshots";
import { packSnapshot, readUpload } from "@/lib/sources/files";
import { heldBytes } from "@/lib/sources/files/bytes";
import { MIB } from "@/lib/sources/streams";
import { blobsOf } from "@/lib/store/blobs";
import { ContentReader } from "@/lib/store/content/read";
import { toStoredSnapshot } from "@/lib/store/snapshots";
import type { Store } from "@/lib/store/store";

/** It does not compress, and looks like no secret. */
function filler(seed: string): string {
  return createHash("shake256", { outputLength: 600 }).update(seed).digest().join(" ");
}

/** What was sent and what was acknowledged, to hold a database against. */
export class Ledger {
  /** By the time of capture, which is known even if no id ever came back. */
  private readonly made = new Map<string, Snapshot>();
  readonly acknowledged = new Set<string>();

  /** Each has one object of its own, and shares the rest with earlier ones, pruned ones too. */
  async makeSnapshot(size = 20): Promise<{ snapshot: Snapshot; file: Buffer }> {
    const number = this.made.size;
    const objects = Array.from({ length: size }, (_, index) => {
      const value = filler(`${index} ${index === 0 || size > 20 ? number : number % 7}`);
      return object("v1", "ConfigMap", `team-${index % 5}/map-${index}`, { data: { value } });
    });
    const file = await packSnapshot(snapshotOf(objects, { capturedAt: ago(`${9999 - number}m`) }));
    const snapshot = await readUpload(heldBytes(file));
    this.made.set(snapshot.capturedAt, snapshot);
    return { snapshot, file };
  }

  /** Reads every listed snapshot, and says how many there are. Only `prunable` may lose any. */
  async verify(store: Store, prunable?: string): Promise<number> {
    const rows = await store.db.snapshot.findMany({ include: { cluster: true } });
    const listed = new Set(rows.map(({ id }) => id));
    const lost = [...this.acknowledged].filter((id) => !listed.has(id));
    assert.deepEqual(lost, [], "Acknowledged snapshots are gone.");

    const content = new ContentReader(blobsOf(store), 256 * MIB);
    for (const { cluster, ...row } of rows) {
      const { address, summary } = toStoredSnapshot(row, cluster.name);
      const snapshot = await content.readSnapshot(address);
      assert.equal(snapshot.objects.length, summary.objectCount);
      if (row.source === "upload") assert.deepEqual(snapshot, this.made.get(address.capturedAt));
      // To be listed is to be acknowledged.
      if (cluster.name !== prunable) this.acknowledged.add(row.id);
    }

    // A later snapshot would take such a blob for whole.
    const hollow = await store.db.$queryRaw`
      SELECT hash FROM blob, unnest(refs) AS child
      WHERE NOT EXISTS (SELECT FROM blob WHERE hash = child)`;
    assert.deepEqual(hollow, [], "Blobs have lost their children.");
    return rows.length;
  }
}
