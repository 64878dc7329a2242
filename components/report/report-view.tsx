"use client";

import type { ReactNode } from "react";
import { IncidentsPanel } from "@/components/findings/incidents-panel";
import { inventoryTabs } from "@/components/inventory/tabs";
import { EmptyState } from "@/components/ui/empty-state";
import { Columns } from "@/components/ui/panel";
import { Tabs, type Tab } from "@/components/ui/tabs";
import { LISTS } from "@/lib/core/report/lists";
import { useReport } from "./context";
import { ReportFrame, type ReportViewProps } from "./frame";
import { GapsFold } from "./gaps";
import { NamespaceGrid } from "./namespace-grid";
import { rollbackTabs } from "./rollback";
import { totalOf } from "./select";
import { ReportCaveats, VerdictBanner } from "./verdict";
import { UpgradedPanel, VersionsPanel } from "./versions";

function NoIncidents(): ReactNode {
  const { verdict, findings } = useReport().report;
  if (
    verdict === "healthy" &&
    findings.some(({ status, setAside }) => status === "regression" && setAside)
  ) {
    return (
      <EmptyState
        kind="nothing-matches"
        title="Every new incident is left out of the verdict. See the sections below"
      />
    );
  }
  if (verdict === "healthy") {
    return <EmptyState kind="nothing-wrong" title="Nothing new is broken" />;
  }
  return (
    <EmptyState kind="not-collected" title="No confirmed regression">
      Part of the cluster could not be read or is still settling, so it may still have regressed.
    </EmptyState>
  );
}

function Overview({ children }: { children: ReactNode }): ReactNode {
  const { report } = useReport();

  return (
    <Columns
      aside={
        <>
          <UpgradedPanel />
          <NamespaceGrid />
        </>
      }
    >
      <IncidentsPanel title="Incidents" hint="New, grouped by root cause" none={<NoIncidents />} />
      {children}
      <GapsFold gaps={report.gaps} />
    </Columns>
  );
}

interface Props extends ReportViewProps {
  title: ReactNode;
  /** Badges beside the title. */
  status?: ReactNode;
  /** Whether newer snapshots are overdue. */
  isOld?: boolean;
  /** What a share has in place of the tabs that read the snapshots. */
  shareTabs?: readonly Tab[];
  /** More folds, after those of the findings. */
  folds?: ReactNode;
  /** Goes between the verdict and the tabs. */
  children?: ReactNode;
}

/** Answers "what did it break?". */
export function ReportView({ isOld, shareTabs = [], folds, children, ...frame }: Props): ReactNode {
  const { report, snapshots } = frame;
  return (
    <ReportFrame {...frame}>
      <VerdictBanner isOld={isOld} />
      <ReportCaveats />
      {children}
      <Tabs
        label="Report"
        tabs={[
          { id: "overview", label: "Overview", content: <Overview>{folds}</Overview> },
          {
            id: "versions",
            label: "Versions",
            count: totalOf(report, LISTS.versions, report.components),
            content: <VersionsPanel />,
          },
          ...(snapshots ? [...inventoryTabs(snapshots), ...rollbackTabs(snapshots)] : shareTabs),
        ]}
      />
    </ReportFrame>
  );
}
