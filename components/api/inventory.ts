import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { withQuery } from "@/components/paths";
import type { Page } from "@/lib/contracts/common";
import {
  inventoryPageSchema,
  searchResultSchema,
  type InventoryPage,
  type InventoryQuery,
  type SearchResult,
} from "@/lib/contracts/inventory";
import {
  snapshotDetailsSchema,
  snapshotPageSchema,
  type SnapshotDetails,
  type SnapshotSummary,
} from "@/lib/contracts/snapshots";
import { clusterRoute, request } from "./client";
import { useFetchedPages, type Fetched } from "./pages";

const CHOICES_REFRESH_MS = 5000;

export function useInventory(
  route: string,
  query: Omit<InventoryQuery, "before" | "after">,
): Fetched<InventoryPage> {
  return useFetchedPages(inventoryPageSchema, withQuery(route, query), Infinity);
}

export function useSnapshotChoices(cluster: string | null): Fetched<Page<SnapshotSummary>> {
  return useFetchedPages(
    snapshotPageSchema,
    cluster ? clusterRoute(cluster, "/snapshots") : null,
    CHOICES_REFRESH_MS,
  );
}

/** For a snapshot that a URL names, and that may lie beyond the pages of its cluster's list. */
export function useSnapshotDetails(id: string | null): UseQueryResult<SnapshotDetails> {
  return useQuery({
    queryKey: ["snapshot-details", id],
    queryFn: ({ signal }) =>
      request(snapshotDetailsSchema, `/snapshots/${encodeURIComponent(id ?? "")}`, { signal }),
    enabled: id !== null,
    staleTime: Infinity,
  });
}

export function useFleetSearch(q: string): UseQueryResult<SearchResult> {
  return useQuery({
    queryKey: ["search", q],
    queryFn: ({ signal }) =>
      request(searchResultSchema, `/search?${new URLSearchParams({ q })}`, { signal }),
    placeholderData: keepPreviousData,
    retry: false,
  });
}
