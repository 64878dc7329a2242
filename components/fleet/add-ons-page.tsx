"use client";

import type { ReactNode } from "react";
import { useLiveView } from "@/components/api/fleet";
import { paths, withQuery } from "@/components/paths";
import { CatalogueAge } from "@/components/readiness/catalogue-age";
import { FilterSelect } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { RefreshFailure } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { PagerFoot } from "@/components/ui/pager";
import { PANEL } from "@/components/ui/panel";
import {
  productsQuerySchema,
  productsViewSchema,
  type FleetFilter,
  type ProductsView,
} from "@/lib/contracts/fleet";
import { plural } from "@/lib/core/text";
import { ActiveFilter, FilterBar, NoClusterMatches } from "./filter-bar";
import { filtersOf, FleetViews } from "./fleet-views";
import { STATE_LOOKS } from "./health";
import { ProductTable, VersionPanel } from "./product-tables";
import { useUrlQuery } from "./url-query";
import { Welcome } from "./welcome";

const REFRESH_MS = 15_000;

function Caveats({ view, filter }: { view: ProductsView; filter: FleetFilter }): ReactNode {
  const { stale, unread, catalogueAsOf } = view;
  const oldData = withQuery(paths.fleet, {
    ...filter,
    addOn: null,
    addOnVersion: null,
    state: "old-data",
  });
  return (
    <p className="text-xs text-muted">
      {stale > 0 && (
        <>
          This includes <Link href={oldData}>{plural(stale, "cluster")} with old data</Link>.{" "}
        </>
      )}
      {unread > 0 &&
        `Not all workloads could be read in ${plural(unread, "cluster")}, so add-ons may be missing. `}
      <CatalogueAge asOf={catalogueAsOf} />
    </p>
  );
}

export function AddOnsPage({ rendered }: { rendered: ProductsView }): ReactNode {
  const { query, typed, change } = useUrlQuery(productsQuerySchema);
  const {
    data: view,
    error,
    busy,
  } = useLiveView(productsViewSchema, "/fleet/add-ons", query, {
    rendered,
    refreshMs: REFRESH_MS,
  });
  if (view.fleetSize === 0) return <Welcome />;

  const filter = filtersOf(query);
  const isOneProduct = query.addOn !== undefined && !busy && view.items.length > 0;
  return (
    <>
      <PageHeader
        title="Fleet"
        status={
          <span className="text-muted">
            {plural(view.total, "add-on")} in {plural(view.matching, "cluster")}
          </span>
        }
      />
      <RefreshFailure error={error} />
      <FleetViews query={query} />
      <FilterBar choices={view.choices} {...{ query, typed, change }}>
        <FilterSelect
          label="Add-on"
          any="Any add-on"
          options={view.names}
          value={query.addOn}
          onChange={(addOn) => change({ addOn, addOnVersion: null })}
        />
        {query.state && (
          <ActiveFilter onRemove={() => change({ state: null })}>
            {STATE_LOOKS[query.state].label}
          </ActiveFilter>
        )}
      </FilterBar>
      <Caveats view={view} filter={filter} />
      {isOneProduct ? (
        view.items.map((product) => (
          <VersionPanel key={product.name} product={product} filter={filter} />
        ))
      ) : (
        <div className={PANEL} aria-busy={busy}>
          {view.matching > 0 ? (
            <ProductTable view={view} filter={filter} />
          ) : (
            <NoClusterMatches change={change} />
          )}
          <PagerFoot list={view} onTurn={change} />
        </div>
      )}
    </>
  );
}
