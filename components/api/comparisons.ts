import { useQuery } from "@tanstack/react-query";
import { withQuery, type SnapshotPair } from "@/components/paths";
import { comparisonSchema, type Comparison } from "@/lib/contracts/compare";
import type { SliceQuery } from "@/lib/core/report/slice";
import { routeQuery } from "./client";

/** The query that fetches the same part of a report again. Pages take their diffs from the documents. */
export function sliceQueryOf({ slice }: Comparison): SliceQuery & { limit: 1 } {
  return { focus: slice?.focus, pages: slice?.pages, owner: slice?.owner, limit: 1 };
}

export function comparisonRoute(query: SnapshotPair & SliceQuery): string {
  return withQuery("/compare", { ...query, limit: 1 });
}

/** Snapshots never change, so it is fetched again only when `["compare"]` is invalidated. */
export function useComparison(pair: SnapshotPair, initialData: Comparison): Comparison {
  const route = comparisonRoute({ ...pair, ...sliceQueryOf(initialData) });
  return useQuery({
    ...routeQuery(comparisonSchema, route, ["compare"]),
    initialData,
    staleTime: Infinity,
  }).data;
}
