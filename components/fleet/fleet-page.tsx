"use client";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { IfAllowed } from "@/components/access/caller";
import { useLiveView } from "@/components/api/fleet";
import { paths } from "@/components/paths";
import { ButtonLink } from "@/components/ui/button";
import { RefreshFailure } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { PagerFoot } from "@/components/ui/pager";
import { PANEL } from "@/components/ui/panel";
import { fleetQuerySchema, fleetViewSchema, type FleetView } from "@/lib/contracts/fleet";
import { plural } from "@/lib/core/text";
import { ActiveFilter, FilterBar, NoClusterMatches } from "./filter-bar";
import { FleetTable } from "./fleet-table";
import { FleetViews } from "./fleet-views";
import { Tally } from "./tally";
import { useUrlQuery } from "./url-query";
import { Welcome } from "./welcome";

const REFRESH_MS = 5000;

/** A page that can no longer be refreshed must not call anything healthy. */
function distrusted(view: FleetView): FleetView {
  return {
    ...view,
    tally: view.tally.filter(({ state }) => state !== "healthy"),
    items: view.items.map((row) => ({
      ...row,
      states: [
        ...row.states.filter((state) => state !== "healthy" && state !== "old-data"),
        "old-data",
      ],
    })),
  };
}

export function FleetPage({ rendered }: { rendered: FleetView }): ReactNode {
  const { query, typed, change } = useUrlQuery(fleetQuerySchema);
  const { data, error, busy } = useLiveView(fleetViewSchema, "/fleet", query, {
    rendered,
    refreshMs: REFRESH_MS,
  });
  const view = error ? distrusted(data) : data;
  const { fleetSize, matching } = view;
  if (fleetSize === 0) {
    return (
      <>
        <RefreshFailure error={error} />
        <Welcome />
      </>
    );
  }
  return (
    <>
      <PageHeader
        title="Fleet"
        status={
          <span className="text-muted">
            {matching < fleetSize && `${matching} of `}
            {plural(fleetSize, "cluster")}
          </span>
        }
        actions={
          <IfAllowed to="admin">
            <ButtonLink icon={Plus} href={paths.addCluster}>
              Add cluster
            </ButtonLink>
          </IfAllowed>
        }
      />
      <RefreshFailure error={error} />
      <FleetViews query={query} />
      <Tally tally={view.tally} chosen={query.state} onChoose={(state) => change({ state })} />
      <FilterBar choices={view.choices} {...{ query, typed, change }}>
        {query.addOn && (
          <ActiveFilter onRemove={() => change({ addOn: null, addOnVersion: null })}>
            {`Runs ${query.addOn} ${query.addOnVersion ?? ""}`.trim()}
          </ActiveFilter>
        )}
      </FilterBar>
      <div className={PANEL} aria-busy={busy}>
        {matching > 0 ? (
          <FleetTable clusters={view.items} query={query} change={change} />
        ) : (
          <NoClusterMatches change={change} />
        )}
        <PagerFoot list={view} onTurn={change} />
      </div>
    </>
  );
}
