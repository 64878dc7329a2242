import { useQuery } from "@tanstack/react-query";
import { withQuery, type SnapshotPair } from "@/components/paths";
import { comparisonSchema, type Comparison } from "@/lib/contracts/compare";
import type { SliceQuery } from "@/lib/core/report/slice";
import { request } from "./client";

/** The query that fetches the same part of a report again. Pages take their diffs from the documents. */
export function sliceQueryOf({ slice }: Comparison): SliceQuery & { limit: 1 } {
  return { focus: slice?.focus, pages: slice?.pages, owner: slice?.owner, limit: 1 };
}

export function fetchComparison(
  query: SnapshotPair & SliceQuery,
  signal?: AbortSignal,
): Promise<Comparison> {
  return request(comparisonSchema, withQuery("/compare", { ...query, limit: 1 }), { signal });
}

/** Snapshots never change, so it is fetched again only when `["compare"]` is invalidated. */
export function useComparison(pair: SnapshotPair, initialData: Comparison): Comparison {
  const query = { ...pair, ...sliceQueryOf(initialData) };
  return useQuery({
    queryKey: ["compare", query],
    queryFn: ({ signal }) => fetchComparison(query, signal),
    initialData,
    staleTime: Infinity,
  }).data;
}
