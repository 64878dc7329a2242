import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useState, type ReactNode } from "react";
import { useChanges, type ChangeSource } from "@/components/api/changes";
import { Count } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { FilterSelect } from "@/components/ui/field";
import { LoadMore } from "@/components/ui/load-more";
import { Notice } from "@/components/ui/notice";
import { SearchBox } from "@/components/ui/search-box";
import { Segmented } from "@/components/ui/segmented";
import { PanelSkeleton } from "@/components/ui/skeleton";
import { VirtualList } from "@/components/ui/virtual-list";
import { objectAnchor } from "@/lib/core/report/change-filter";
import { ObjectDiff } from "./object-diff";

const LAYOUTS = [
  ["unified", "Unified"],
  ["split", "Split"],
] as const;

const TYPES = ["changed", "added", "removed"] as const;

const PARAMS = {
  q: parseAsString.withDefault(""),
  change: parseAsStringLiteral(["", ...TYPES]).withDefault(""),
  diff: parseAsStringLiteral(["unified", "split"]).withDefault("unified"),
  object: parseAsString,
};

export function ChangeList({
  documents,
  total,
  sides,
}: {
  documents: ChangeSource;
  total: number;
  /** The names of the two sides, when they are namespaces and not points in time. */
  sides?: { before: string; after: string };
}): ReactNode {
  const [{ q, change, diff, object }, setParams] = useQueryStates(PARAMS);
  const changes = useChanges(documents, { q, change, object });
  const { items, loadMore, searching, missing, error } = changes;
  // The page scrolls once to the object that a link names. Clicking a line does not scroll.
  const [sought, setSought] = useState(object);

  return (
    <section aria-label="Changes" aria-busy={searching} className="space-y-3">
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="flex flex-1 max-sm:basis-full items-center gap-2 text-base font-semibold">
          {sides ? "Differences" : "Changes"} <Count value={total} />
        </h2>
        {total > 0 && (
          <>
            <SearchBox
              label="Search kinds and names"
              value={q}
              onChange={(q) => setParams({ q })}
            />
            <FilterSelect
              label="Type of change"
              any="Any change"
              options={TYPES}
              value={change}
              onChange={(change) => setParams({ change })}
            />
            <Segmented
              label="Layout"
              options={LAYOUTS}
              value={diff}
              onChange={(diff) => setParams({ diff })}
            />
          </>
        )}
      </div>
      {missing && (
        <Notice tone="neutral" title={`${object} did not change between these snapshots.`} />
      )}
      <VirtualList
        items={items}
        keyOf={(item) => objectAnchor(item.change.subject)}
        rowHeight={250}
        rowClassName="pb-3"
      >
        {(item) => (
          <ObjectDiff
            document={item}
            layout={diff}
            sides={sides}
            onArrival={objectAnchor(item.change.subject) === sought ? () => setSought(null) : null}
          />
        )}
      </VirtualList>
      {items.length === 0 && searching && <PanelSkeleton />}
      {items.length === 0 && !searching && !loadMore && !error && (
        <EmptyState
          framed
          kind="nothing-matches"
          title={total > 0 ? "No change matches" : "No object changed here"}
        />
      )}
      {!searching && (
        <LoadMore
          list={changes}
          label={q || change ? "Load more" : `Load more (${total - items.length} left)`}
        />
      )}
    </section>
  );
}
