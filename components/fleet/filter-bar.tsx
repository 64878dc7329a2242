import { X } from "lucide-react";
import type { ReactNode } from "react";
import { VERDICT_LOOKS } from "@/components/report/looks";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { FilterSelect } from "@/components/ui/field";
import { SearchBox } from "@/components/ui/search-box";
import { fleetFilterSchema, type FleetFilter, type FleetOverview } from "@/lib/contracts/fleet";
import { verdictSchema } from "@/lib/core/report/model";
import type { ChangeQuery } from "./url-query";

interface FilterBarProps {
  choices: FleetOverview["choices"];
  query: FleetFilter;
  typed: string;
  change: ChangeQuery<FleetFilter>;
  children?: ReactNode;
}

/** The search and the filters that the lists of clusters and add-ons share, and then a list's own. */
export function FilterBar({ choices, query, typed, change, children }: FilterBarProps): ReactNode {
  return (
    <div className="flex flex-wrap gap-2">
      <SearchBox label="Search clusters" value={typed} onChange={(q) => change({ q })} />
      <FilterSelect
        label="Label"
        any="Any label"
        options={choices.labels}
        value={query.label}
        onChange={(label) => change({ label })}
      />
      <FilterSelect
        label="Version"
        any="Any version"
        options={choices.versions}
        value={query.version}
        onChange={(version) => change({ version })}
      />
      <FilterSelect
        label="Verdict of the last upgrade"
        any="Any verdict"
        options={verdictSchema.options}
        wording={(verdict) => VERDICT_LOOKS[verdict].label}
        value={query.verdict}
        onChange={(verdict) => change({ verdict })}
      />
      {children}
    </div>
  );
}

/** A filter that came with a link, and has no control of its own. */
export function ActiveFilter({
  children,
  onRemove,
}: {
  children: string;
  onRemove: () => void;
}): ReactNode {
  return (
    <button
      type="button"
      aria-label={`Remove the filter: ${children}`}
      onClick={onRemove}
      className="inline-flex h-8 max-w-full items-center gap-1.5 rounded-md border border-accent bg-surface px-2.5"
    >
      <span className="truncate">{children}</span>
      <X aria-hidden className="size-3.5 shrink-0" />
    </button>
  );
}

const NO_FILTERS = Object.fromEntries(
  Object.keys(fleetFilterSchema.shape).map((key) => [key, null]),
);

export function NoClusterMatches({ change }: Pick<FilterBarProps, "change">): ReactNode {
  const clear = <Button onClick={() => change(NO_FILTERS)}>Clear the filters</Button>;
  return <EmptyState kind="nothing-matches" title="No cluster matches" action={clear} />;
}
