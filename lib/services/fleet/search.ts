import type { Cluster } from "@/lib/contracts/clusters";
import type { AddOnMatrix, SearchQuery, SearchResult } from "@/lib/contracts/inventory";
import { sortBy } from "@/lib/core/collections";
import { versionMatrix } from "@/lib/core/inventory/matrix";
import { closeness, FleetSearch, hasWords, wordsOf } from "@/lib/core/inventory/search";
import { findNames, findSoftware } from "@/lib/store/catalogs";
import { mapPaced } from "@/lib/store/paced";
import type { Runtime } from "../runtime";
import { listFleet } from "./describe";
import { findMatches, usedTerms } from "./usage";

export async function getAddOnMatrix(runtime: Runtime): Promise<AddOnMatrix> {
  const software = await findSoftware(runtime.store);
  const fleet = (await listFleet(runtime)).map(({ name, latest }) => ({
    cluster: name,
    serverVersion: latest?.serverVersion ?? null,
    addOns: software.get(name)?.addOns ?? [],
  }));
  return {
    columns: versionMatrix(fleet, runtime.catalogue),
    complete: [...software].flatMap(([name, { complete }]) => (complete ? name : [])),
  };
}

/** Searches the catalogs of the newest snapshots, and loads no snapshot. */
export async function searchFleet(
  runtime: Runtime,
  { q, limit = 8 }: SearchQuery,
  signal?: AbortSignal,
): Promise<SearchResult> {
  const words = wordsOf(q);
  const fleet = await listFleet(runtime);
  const catalogs = words.length > 0 ? await findNames(runtime.store) : undefined;
  const search = new FleetSearch(words, limit);
  const add = ({ name: cluster, latest }: Cluster): void => {
    const names = catalogs?.get(cluster);
    if (latest && names) search.add({ cluster, snapshot: latest.id, names });
  };
  // The next keystroke ends this search.
  await mapPaced(fleet, add, signal);
  const matches = await findMatches(runtime, { q }, signal);
  const clusters = fleet.filter(({ name, labels }) =>
    hasWords(words, name, ...Object.entries(labels).map((pair) => pair.join("="))),
  );
  return {
    ...search.hits,
    terms: usedTerms(matches.values()).slice(0, limit),
    unindexed: fleet.filter(({ name, latest }) => latest && !matches.has(name)).length,
    clusters: sortBy(clusters, ({ name }) => `${closeness(words, name)} ${name}`)
      .slice(0, limit)
      .map(({ name, latest }) => ({ name, serverVersion: latest?.serverVersion ?? null })),
  };
}
