import { z } from "zod";
import { hindranceSchema, type Hindrance } from "@/lib/core/campaign/blockers";
import { batches } from "./content/tree";
import { addressOf, type ContentAddress } from "./snapshots";
import type { Store } from "./store";

const bodySchema = z.array(hindranceSchema);

/** A cluster's newest snapshot, and the outlook that is stored for one step. */
export interface Prospect {
  clusterId: string;
  address: ContentAddress;
  /** It stays the same for as long as the checks would find the same in the cluster. */
  contentKey: string;
  /** `key` is a hash of the outlook's inputs. */
  outlook?: { key: string; hindrances: Hindrance[]; madeAt: Date };
}

/** Other requests get their turn between queries. One answer for a large fleet would hold them up. */
const CLUSTERS_PER_QUERY = 250;

/** By the cluster's name, for those of the clusters that have a snapshot. */
export async function findProspects(
  { db }: Store,
  step: string,
  names: string[],
): Promise<Map<string, Prospect>> {
  const prospects = new Map<string, Prospect>();
  for (const batch of batches(names, CLUSTERS_PER_QUERY)) {
    const rows = await db.cluster.findMany({
      where: { name: { in: batch } },
      select: {
        id: true,
        name: true,
        latestSnapshot: { omit: { facts: true, trail: true } },
        outlooks: { where: { step }, select: { key: true, body: true, madeAt: true } },
      },
    });
    for (const { id, name, latestSnapshot: latest, outlooks } of rows) {
      if (!latest) continue;
      // Another build may have written another shape, and it is made again in any case.
      const [row] = outlooks;
      const hindrances = row && bodySchema.safeParse(JSON.parse(row.body)).data;
      prospects.set(name, {
        clusterId: id,
        address: addressOf(latest),
        contentKey: `${latest.stateRoot} ${latest.hazardKey ?? latest.id}`,
        outlook: hindrances && { key: row.key, hindrances, madeAt: row.madeAt },
      });
    }
  }
  return prospects;
}

/** Does nothing if the cluster has been deleted meanwhile. */
export async function writeOutlook(
  { db }: Store,
  { clusterId, step, key }: { clusterId: string; step: string; key: string },
  hindrances: Hindrance[],
  madeAt: Date,
): Promise<void> {
  await db.$executeRaw`
    INSERT INTO outlook (cluster_id, step, key, body, made_at)
    SELECT id, ${step}, ${key}, ${JSON.stringify(hindrances)}, ${madeAt}::timestamptz
    FROM cluster WHERE id = ${clusterId}
    ON CONFLICT (cluster_id, step)
    DO UPDATE SET key = excluded.key, body = excluded.body, made_at = excluded.made_at`;
}

export async function removeOutlooks({ db }: Store, before: Date, keptStep: string): Promise<void> {
  await db.outlook.deleteMany({ where: { madeAt: { lt: before }, step: { not: keptStep } } });
}
