import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { z } from "zod";
import { withQuery } from "@/components/paths";
import type { Page } from "@/lib/contracts/common";
import { request } from "./client";

/** A list that arrives a page at a time. */
export interface Paged<Item> {
  items: readonly Item[];
  /** Null once every page is loaded. */
  loadMore: (() => void) | null;
  loading: boolean;
  error: Error | null;
}

interface PagesOptions<Item> {
  key: readonly unknown[];
  route: string;
  schema: z.ZodType<Page<Item>>;
  /** The page that the server rendered. */
  first: Page<Item>;
  /** Without it, the list is taken never to change. */
  refreshMs?: number;
}

export function usePages<Item>({
  key,
  route,
  schema,
  first,
  refreshMs,
}: PagesOptions<Item>): Paged<Item> {
  const { data, hasNextPage, fetchNextPage, isFetchingNextPage, error } = useInfiniteQuery({
    queryKey: key,
    queryFn: ({ pageParam, signal }) =>
      request(schema, withQuery(route, { cursor: pageParam }), { signal }),
    initialPageParam: "",
    getNextPageParam: (page) => page.next,
    initialData: { pages: [first], pageParams: [""] },
    refetchInterval: refreshMs,
    staleTime: refreshMs ? 0 : Infinity,
  });
  const items = useMemo(() => data.pages.flatMap((page) => page.items), [data]);
  return {
    items,
    loadMore: hasNextPage ? () => void fetchNextPage() : null,
    loading: isFetchingNextPage,
    error,
  };
}

/** A list that the server did not render. The previous items stay while a new filter loads. */
export type Fetched<First extends Page<unknown>> = Paged<First["items"][number]> & {
  /** Absent until it has arrived. */
  first?: First;
  outdated: boolean;
};

export function useFetchedPages<First extends Page<unknown>>(
  schema: z.ZodType<First>,
  route: string | null,
  /** Infinity for a list that never changes. */
  refreshMs: number,
): Fetched<First> {
  const query = useInfiniteQuery({
    queryKey: ["pages", route],
    queryFn: ({ pageParam, signal }) =>
      request(schema, withQuery(route ?? "", { cursor: pageParam }), { signal }),
    enabled: route !== null,
    initialPageParam: "",
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
    staleTime: refreshMs,
    refetchInterval: Number.isFinite(refreshMs) && refreshMs,
  });
  return {
    first: query.data?.pages[0],
    items: query.data?.pages.flatMap((page) => page.items) ?? [],
    loadMore: query.hasNextPage ? () => void query.fetchNextPage() : null,
    loading: query.isFetchingNextPage,
    outdated: query.isPlaceholderData,
    error: query.error,
  };
}
