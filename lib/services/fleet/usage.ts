import type { Cluster } from "@/lib/contracts/clusters";
import { healthOf } from "@/lib/contracts/cluster-states";
import {
  doubtSchema,
  type Doubt,
  type Usage,
  type UsageQuery,
  type UsedTerm,
} from "@/lib/contracts/inventory";
import { compareText, groupBy, remembered, sortBy, sum } from "@/lib/core/collections";
import { wordsOf } from "@/lib/core/inventory/search";
import type { Term } from "@/lib/core/inventory/model";
import { readUsers, termFinder, termKey } from "@/lib/core/inventory/usage";
import { addUsageIndex, findTerms, findUnindexed, findUsers } from "@/lib/store/catalogs";
import { mapPaced } from "@/lib/store/paced";
import { Refusal } from "../errors";
import { numberedPage } from "../pagination";
import type { Runtime } from "../runtime";
import { listFleet } from "./describe";

const USES_PER_PAGE = 100;
const MOST_TERMS = 200;

type Match = Term & { count: number };

/** The matching terms of every cluster that has a usage index, by the cluster's name. */
export async function findMatches(
  { store }: Runtime,
  { q = "", type, value, cluster }: UsageQuery,
  signal?: AbortSignal,
): Promise<Map<string, Match[]>> {
  const find = termFinder(wordsOf(value ?? q));
  const isWanted = (term: Term): boolean =>
    (!type || term.type === type) && (!value || term.value === value);
  const indexes = [...(await findTerms(store))].filter(([name]) => !cluster || name === cluster);
  return new Map(
    await mapPaced(
      indexes,
      ([name, terms]) => [name, find(terms).filter(isWanted)] as const,
      signal,
    ),
  );
}

/** Adds up the matches of several clusters. The most widely used come first. */
export function usedTerms(matches: Iterable<Match[]>): UsedTerm[] {
  const terms = new Map<string, UsedTerm>();
  for (const own of matches) {
    for (const { type, value, count } of own) {
      const term = remembered(terms, termKey({ type, value }), () => ({
        type,
        value,
        clusters: 0,
        objects: 0,
      }));
      term.clusters++;
      term.objects += count;
    }
  }
  return [...terms.values()].sort(
    (left, right) => right.clusters - left.clusters || compareText(left.value, right.value),
  );
}

function doubtOf(cluster: Cluster, isIndexed: boolean): Doubt | undefined {
  if (!cluster.latest) return "no-snapshot";
  if (!isIndexed || cluster.unjudged) return "not-indexed";
  if (healthOf(cluster).includes("partly-read")) return "partly-read";
  return cluster.stale ? "old-data" : undefined;
}

/** The counts tell which clusters one page of uses touches, so only their objects are read. */
async function usesOnPage(
  { store }: Runtime,
  matches: [string, Match[]][],
  start: number,
): Promise<Usage["items"]> {
  const wanted: { cluster: string; term: Term; from: number; to: number }[] = [];
  let position = 0;
  for (const [cluster, own] of matches) {
    for (const { count, ...term } of own) {
      const [from, to] = [Math.max(start - position, 0), start + USES_PER_PAGE - position];
      if (from < count && to > 0) wanted.push({ cluster, term, from, to });
      position += count;
    }
  }
  const byCluster = groupBy(wanted, ({ cluster }) => cluster);
  const users = await findUsers(store, [...byCluster.keys()]);
  return [...byCluster].flatMap(([cluster, own]) => {
    const text = users.get(cluster);
    if (text === undefined) return [];
    const usersOf = readUsers(text);
    return own.flatMap(({ term, from, to }) =>
      usersOf(term)
        .slice(from, to)
        .map((subject) => ({ ...term, cluster, subject })),
    );
  });
}

/** Every use of a version, image, CRD or annotation key in the fleet's newest snapshots. */
export async function findUsage(
  runtime: Runtime,
  query: UsageQuery,
  signal?: AbortSignal,
): Promise<Usage> {
  const fleet = (await listFleet(runtime)).filter(
    ({ name }) => !query.cluster || name === query.cluster,
  );
  if (query.cluster && fleet.length === 0) {
    throw new Refusal(404, `There is no cluster named ${JSON.stringify(query.cluster)}.`);
  }
  const searched = await findMatches(runtime, query, signal);
  const matches = sortBy(
    [...searched].filter(([, own]) => own.length > 0),
    ([name]) => name,
  );
  const clusters = matches.map(([name, own]) => ({
    name,
    count: sum(own.map(({ count }) => count)),
  }));
  const terms = usedTerms(searched.values());
  const { start, ...page } = numberedPage(
    sum(clusters.map(({ count }) => count)),
    query.page,
    USES_PER_PAGE,
  );
  const doubted = groupBy(fleet, (cluster) => doubtOf(cluster, searched.has(cluster.name)));
  return {
    terms: terms.slice(0, MOST_TERMS),
    termCount: terms.length,
    clusters,
    items: await usesOnPage(runtime, matches, start),
    ...page,
    searched: searched.size,
    doubts: doubtSchema.options.flatMap((reason) => {
      const names = doubted.get(reason)?.map(({ name }) => name);
      return names ? { reason, clusters: names.sort() } : [];
    }),
  };
}

/** Builds the usage indexes that an earlier version did not, also for clusters that are never polled. */
export async function indexOldCatalogs(
  { store, threads, log }: Runtime,
  stop?: AbortSignal,
): Promise<void> {
  for (const { clusterId, address } of await findUnindexed(store)) {
    if (stop?.aborted) return;
    try {
      await addUsageIndex(
        store,
        clusterId,
        await threads.asOneJob(() => threads.run("indexUsage", address)),
      );
    } catch (error) {
      log.error({ err: error, clusterId }, "Could not index a cluster for the search");
    }
  }
}
