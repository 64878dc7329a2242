import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { usePages } from "@/components/api/pages";
import { withQuery } from "@/components/paths";
import { useReport } from "@/components/report/context";
import { Button } from "@/components/ui/button";
import { searchText, useDebounced } from "@/components/ui/debounced";
import { EmptyState } from "@/components/ui/empty-state";
import { LoadMore } from "@/components/ui/load-more";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { SearchBox } from "@/components/ui/search-box";
import { Segmented } from "@/components/ui/segmented";
import { PanelSkeleton } from "@/components/ui/skeleton";
import { VirtualList } from "@/components/ui/virtual-list";
import { inventoryPageSchema, type InventoryPage } from "@/lib/contracts/inventory";
import { groupBy } from "@/lib/core/collections";
import { listOf } from "@/lib/core/text";
import type { Section } from "@/lib/core/inventory/model";
import { Row, type Places } from "./row";

export const SECTIONS: Record<Section, { title: string; noun: string }> = {
  crds: { title: "CRDs", noun: "CRDs" },
  services: { title: "Services", noun: "Services" },
  webhooks: { title: "Webhooks", noun: "webhooks" },
  namespaces: { title: "Namespaces", noun: "namespaces" },
  objects: { title: "Objects", noun: "objects" },
};

const PARAMS = {
  q: parseAsString.withDefault(""),
  only: parseAsStringLiteral(["all", "changed", "troubled"]).withDefault("all"),
  namespace: parseAsString,
};

const CHOICES = [
  ["all", "All"],
  ["changed", "Changed"],
  ["troubled", "With problems"],
] as const;

function NotCollected({ page, single }: { page: InventoryPage; single: boolean }): ReactNode {
  const sides = groupBy(page.notCollected, ({ side }) => (single ? "" : ` ${side}`));
  return Array.from(sides, ([side, gaps]) => (
    <Notice
      key={side}
      tone="unknown"
      title={`Not collected${side}: ${listOf([...new Set(gaps.map(({ kind }) => kind))], 5)}.`}
    >
      <p>This list may be incomplete, and missing objects may be broken.</p>
    </Notice>
  ));
}

export interface InventorySource {
  /** The API route, which takes a section and the filters. */
  route: string;
  /** Null in a share, which lists only what has a change or a finding. */
  places: Places | null;
}

/** One section of two snapshots, or of one. It needs their report's `ReportProvider` around it. */
export function InventoryList({
  section,
  route,
  places,
}: InventorySource & { section: Section }): ReactNode {
  const { single: isSingleReport } = useReport();
  const [filters, setFilters] = useQueryStates(PARAMS);
  const { title, noun } = SECTIONS[section];
  const single = places ? places.before.snapshot === places.after.snapshot : isSingleReport;
  const q = useDebounced(searchText(filters.q));
  const only = single && filters.only === "changed" ? "all" : filters.only;
  const namespace = section === "services" || section === "objects" ? filters.namespace : null;
  const query = { section, q, only: only === "all" ? null : only, namespace };
  const list = usePages(inventoryPageSchema, withQuery(route, query));
  const page = list.first;
  if (!page) return list.error ? <ErrorNotice error={list.error} /> : <PanelSkeleton />;

  const isFiltered = Boolean(q || namespace || only !== "all");
  const clear = <Button onClick={() => setFilters(null)}>Clear the filters</Button>;
  return (
    <>
      <NotCollected page={page} single={single} />
      <Panel
        flush
        title={namespace ? `${title} in ${namespace}` : title}
        count={page.total}
        hint={
          places
            ? !single && "Regressions and changes come first"
            : "A share lists only those with a change or a finding"
        }
        actions={
          <>
            {namespace && (
              <Button onClick={() => setFilters({ namespace: null }, { history: "push" })}>
                All namespaces
              </Button>
            )}
            <SearchBox
              label={`Search ${noun}`}
              value={filters.q}
              onChange={(q) => setFilters({ q })}
            />
            <Segmented
              label="Show"
              options={CHOICES.filter(([value]) => !single || value !== "changed")}
              value={only}
              onChange={(only) => setFilters({ only }, { history: "push" })}
            />
          </>
        }
      >
        <div aria-busy={list.outdated}>
          <VirtualList
            items={list.items}
            keyOf={({ id }) => id}
            rowHeight={80}
            rowClassName="not-nth-last-2:border-b"
          >
            {(row) => <Row row={row} section={section} places={places} />}
          </VirtualList>
        </div>
        {page.total === 0 &&
          (isFiltered ? (
            <EmptyState kind="nothing-matches" title={`No ${noun} match`} action={clear} />
          ) : page.notCollected.length > 0 ? (
            <EmptyState kind="not-collected" title={`${title} were not collected`} />
          ) : (
            <EmptyState
              kind="nothing-matches"
              title={
                places ? `The cluster has no ${noun}` : `No ${noun} have a change or a finding`
              }
            />
          ))}
        <LoadMore list={list} label={`Load more (${page.total - list.items.length} left)`} />
      </Panel>
    </>
  );
}
