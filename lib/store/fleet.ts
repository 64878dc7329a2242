import { LRUCache } from "lru-cache";
import type { Page, PageQuery } from "@/lib/contracts/common";
import { oncePer } from "@/lib/core/collections";
import { findClustersById, type ClusterWithState } from "./clusters";
import { newestFirst } from "./paging";
import type { Store } from "./store";
import { findLastUpgrades, type JudgedUpgrade } from "./upgrades";

export interface FleetMember {
  row: ClusterWithState;
  lastUpgrade: JudgedUpgrade | undefined;
}

type Stamped = FleetMember & { stamp: string };

const CACHED_CLUSTERS = 10_000;
const cacheOf = oncePer<Store, LRUCache<string, Stamped>>(
  () => new LRUCache({ max: CACHED_CLUSTERS }),
);

/** `xmin` is the transaction that last wrote a row, in whichever process. */
function findStamps({ db }: Store, ids: string[]): Promise<{ id: string; stamp: string }[]> {
  return db.$queryRaw`
    SELECT cluster.id, concat_ws(' ', cluster.xmin, poll.xmin, newest.stamp) AS stamp
    FROM cluster
    LEFT JOIN poll ON poll.id = running_poll_id
    LEFT JOIN LATERAL (
      SELECT concat_ws(' ', id, xmin) AS stamp FROM upgrade
      WHERE cluster_id = cluster.id AND outcome IS NOT NULL
      ORDER BY opened_at DESC, id DESC LIMIT 1) AS newest ON true
    WHERE cluster.id = ANY(${ids}::text[])`;
}

/**
 * A page of clusters. Every open fleet page asks for them every few seconds, so only those that
 * were written since are read again. The rest is shared, and must not be changed.
 */
export async function findFleet(
  store: Store,
  query: PageQuery & { limit: number },
): Promise<Page<FleetMember>> {
  const cache = cacheOf(store);
  const { items, next } = await newestFirst("createdAt", query, (page) =>
    store.db.cluster.findMany({ ...page, select: { id: true, createdAt: true } }),
  );
  const members = new Map<string, FleetMember>();
  const outdated = new Map<string, string>();
  const ids = items.map(({ id }) => id);
  for (const { id, stamp } of await findStamps(store, ids)) {
    const known = cache.get(id);
    if (known?.stamp === stamp) members.set(id, known);
    else outdated.set(id, stamp);
  }
  if (outdated.size > 0) {
    const rows = await findClustersById(store, [...outdated.keys()]);
    const upgrades = await findLastUpgrades(store, rows);
    for (const row of rows) {
      const member = { row, lastUpgrade: upgrades.get(row.id), stamp: outdated.get(row.id) ?? "" };
      cache.set(row.id, member);
      members.set(row.id, member);
    }
  }
  return { items: ids.flatMap((id) => members.get(id) ?? []), next };
}
