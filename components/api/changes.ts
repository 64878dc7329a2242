import { withQuery } from "@/components/paths";
import { searchText, useDebounced } from "@/components/ui/debounced";
import type { Page } from "@/lib/contracts/common";
import { changeDocumentPageSchema, type ChangeDocument } from "@/lib/contracts/compare";
import { changeMatcher } from "@/lib/core/report/change-filter";
import { usePages, type Paged } from "./pages";

export interface ChangeSource {
  /** The API route, which takes a cursor and the filters. */
  route: string;
  /** The page that the server rendered. */
  first: Page<ChangeDocument>;
  /** Names the snapshots behind a route whose answer changes. A new version resets the list. */
  version?: string;
}

interface Wanted {
  q: string;
  change: string;
  /** An object that a link names. */
  object: string | null;
}

interface Changes extends Paged<ChangeDocument> {
  /** The server has yet to say what else matches. */
  searching: boolean;
  /** The linked object is known not to have changed. */
  missing: boolean;
}

/** The server searches what is not loaded. A linked object from beyond that comes first. */
export function useChanges(
  { route, first, version }: ChangeSource,
  { q, change, object }: Wanted,
): Changes {
  const schema = changeDocumentPageSchema;
  const all = usePages(schema, route, { first, scope: ["documents", version] });
  const asks = (query: Record<string, string>): string | null =>
    all.loadMore && Object.values(query).some(Boolean) ? withQuery(route, query) : null;

  const words = useDebounced(searchText(q));
  const searchRoute = asks({ q: words, change });
  const found = usePages(schema, searchRoute);
  const list = searchRoute && found.first ? found : all;

  const isLinked = changeMatcher({ object: object ?? "" });
  const isLoaded = object === null || list.items.some((item) => isLinked(item.change));
  const linkRoute = isLoaded ? null : asks({ object });
  const linked = usePages(schema, linkRoute);
  const extra = linkRoute && !linked.outdated ? linked.first?.items : undefined;

  const matches = changeMatcher({ q, change });
  const error = (searchRoute && found.error) || (linkRoute && linked.error) || list.error;
  const isAnswered = words === searchText(q) && (!searchRoute || (found.first && !found.outdated));
  return {
    ...list,
    items: [...(extra ?? []), ...list.items].filter((item) => matches(item.change)),
    error,
    searching: all.loadMore !== null && !isAnswered && !error,
    missing: !isLoaded && (!linkRoute || extra?.length === 0),
  };
}
