import type { ReactNode } from "react";
import { useReport } from "@/components/report/context";
import { incidentsByStanding, totalOf } from "@/components/report/select";
import { EmptyState } from "@/components/ui/empty-state";
import { Panel } from "@/components/ui/panel";
import { LISTS } from "@/lib/core/report/lists";
import { IncidentFolds } from "./incident-folds";
import { IncidentList } from "./incident-list";
import { OwnerFilter } from "./owner-filter";

/** The report's open incidents, or `none` in their place, and then the others in folds. */
export function IncidentsPanel({
  none,
  ...panel
}: {
  title: string;
  hint: string;
  none: ReactNode;
}): ReactNode {
  const { report } = useReport();
  const incidents = incidentsByStanding(report);
  const open = incidents.get("open") ?? [];
  const list = LISTS.incidents("open");
  // An empty list under the filter says nothing about the other teams, so it is never an all-clear.
  const owner = report.slice?.owner;
  const empty = owner ? (
    <EmptyState kind="nothing-matches" title={`No incident affects ${owner}`} />
  ) : (
    none
  );
  return (
    <>
      <Panel {...panel} count={totalOf(report, list, open)} actions={<OwnerFilter />} flush>
        {open.length > 0 ? <IncidentList id={list} incidents={open} /> : empty}
      </Panel>
      <IncidentFolds incidents={incidents} />
    </>
  );
}
