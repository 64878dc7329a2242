import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useReport } from "@/components/report/context";
import { FilterSelect } from "@/components/ui/field";

const PARAMS = { owner: parseAsString, pages: parseAsString };

/** The server filters, since a page holds only a part of a long list. */
export function OwnerFilter(): ReactNode {
  const { owners = [] } = useReport().report.slice ?? {};
  const [{ owner }, setParams] = useQueryStates(PARAMS, { history: "push", shallow: false });
  if (owners.length === 0 && !owner) return null;
  return (
    <FilterSelect
      label="Owner"
      any="Any owner"
      options={owners}
      value={owner}
      onChange={(owner) => void setParams({ owner, pages: null })}
    />
  );
}
