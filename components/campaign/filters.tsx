import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { FilterSelect } from "@/components/ui/field";
import { SearchBox } from "@/components/ui/search-box";
import type { CampaignFilter } from "@/lib/core/campaign/filter";
import { rolloutStateSchema, type Campaign } from "@/lib/core/campaign/model";
import { clustersOf, STATE_WORDS } from "@/lib/core/campaign/outline";
import { uniqueSorted } from "@/lib/core/collections";
import { formatLabels } from "@/lib/core/labels";
import { ownersOf } from "@/lib/core/report/owner-filter";

const STATES = rolloutStateSchema.options;
const PARAMS = {
  q: parseAsString,
  state: parseAsStringLiteral(STATES),
  selector: parseAsString,
  blocker: parseAsString,
  owner: parseAsString,
};

export function useCampaignFilter(): CampaignFilter {
  const [{ q, state, selector, blocker, owner }] = useQueryStates(PARAMS);
  return {
    q: q?.trim() || undefined,
    state: state ?? undefined,
    selector: selector || undefined,
    blocker: blocker || undefined,
    owner: owner || undefined,
  };
}

/** `campaign` is the whole one, which has every value to choose from. */
export function CampaignFilters({ campaign }: { campaign: Campaign }): ReactNode {
  const [filter, setFilter] = useQueryStates(PARAMS, { history: "push" });
  const labels = clustersOf(campaign).flatMap((cluster) =>
    Object.entries(cluster.labels).map(([key, value]) => formatLabels({ [key]: value })),
  );
  const owners = ownersOf(campaign.blockers.flatMap(({ cases }) => cases));
  return (
    <div role="search" aria-label="Filters" className="flex flex-wrap items-center gap-2">
      <SearchBox
        label="Filter clusters"
        value={filter.q ?? ""}
        onChange={(q) => void setFilter({ q: q || null }, { history: "replace" })}
      />
      <FilterSelect
        label="State"
        any="Any state"
        options={STATES}
        wording={(state) => STATE_WORDS[state]}
        value={filter.state}
        onChange={(state) => void setFilter({ state })}
      />
      <FilterSelect
        label="Cluster label"
        any="Any label"
        options={uniqueSorted(labels)}
        value={filter.selector}
        onChange={(selector) => void setFilter({ selector })}
      />
      {(owners.length > 0 || filter.owner) && (
        <FilterSelect
          label="Owner of a blocker"
          any="Any owner"
          options={owners}
          value={filter.owner}
          onChange={(owner) => void setFilter({ owner })}
        />
      )}
      {filter.blocker && <span className="text-muted">Only one blocker and its clusters</span>}
      {Object.values(filter).some(Boolean) && (
        <Button onClick={() => void setFilter(null)}>Clear the filters</Button>
      )}
    </div>
  );
}
