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

interface PagesOptions<Answer> {
  /** The page that the server rendered, if it did. */
  first?: Answer;
  /** Starts the query's key, as in `routeQuery`. */
  scope?: readonly unknown[];
  /** Without it, the list is taken never to change. */
  refreshMs?: number;
}

interface Pages<Answer extends Page<unknown>> extends Paged<Answer["items"][number]> {
  /** Absent until it has arrived. */
  first?: Answer;
  /** True while the items of the previous route stand in for those of a new one. */
  outdated: boolean;
}

/** With a null route, nothing is fetched. */
export function usePages<Answer extends Page<unknown>>(
  schema: z.ZodType<Answer>,
  route: string | null,
  { first, scope = [], refreshMs }: PagesOptions<Answer> = {},
): Pages<Answer> {
  const query = useInfiniteQuery({
    queryKey: [...scope, "pages", route],
    queryFn: ({ pageParam, signal }) =>
      request(schema, withQuery(route ?? "", { cursor: pageParam }), { signal }),
    enabled: route !== null,
    initialPageParam: "",
    getNextPageParam: (page) => page.next,
    initialData: first && { pages: [first], pageParams: [""] },
    placeholderData: keepPreviousData,
    refetchInterval: refreshMs,
    staleTime: refreshMs ? 0 : Infinity,
  });
  const pages = query.data?.pages;
  return {
    first: pages?.[0],
    items: useMemo(() => pages?.flatMap((page) => page.items) ?? [], [pages]),
    loadMore: query.hasNextPage ? () => void query.fetchNextPage() : null,
    loading: query.isFetchingNextPage,
    outdated: query.isPlaceholderData,
    error: query.error,
  };
}
