import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { routeQuery } from "@/components/api/client";
import { withQuery } from "@/components/paths";
import { searchText, useDebounced } from "@/components/ui/debounced";
import { CONTROL } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/notice";
import { clusterChoicesSchema, type ClusterChoices } from "@/lib/contracts/fleet";

/**
 * The clusters that a picker offers. Render `finder` beside the picker: where the fleet is too large
 * for one list, it is the box that narrows it.
 */
export function useClusterChoices(): { clusters: ClusterChoices["items"]; finder: ReactNode } {
  const [typed, setTyped] = useState("");
  const route = withQuery("/fleet/names", { q: useDebounced(searchText(typed)) });
  const { data, error } = useQuery({
    ...routeQuery(clusterChoicesSchema, route),
    placeholderData: keepPreviousData,
  });
  const label = "Type to narrow the list of clusters";
  return {
    clusters: data?.items ?? [],
    finder: (
      <>
        {(data?.isLarge || typed) && (
          <input
            aria-label={label}
            placeholder={label}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            className={`${CONTROL} h-8 w-full`}
          />
        )}
        <ErrorNotice error={error} />
      </>
    ),
  };
}
