"use client";

import type { ReactNode } from "react";
import { IncidentsPanel } from "@/components/findings/incidents-panel";
import { ReportActions } from "@/components/triage/report-actions";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { Columns } from "@/components/ui/panel";
import { Tabs, type Tab } from "@/components/ui/tabs";
import { LISTS } from "@/lib/core/report/lists";
import { ReportProvider, useReport, type ReportViewProps } from "./context";
import { GapsFold } from "./gaps";
import { NamespaceGrid } from "./namespace-grid";
import { totalOf } from "./select";
import { Sides } from "./sides";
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
  /** More tabs, after Versions. */
  tabs?: readonly Tab[];
  /** More folds, after those of the findings. */
  folds?: ReactNode;
  /** Goes between the verdict and the tabs. */
  children?: ReactNode;
}

/** Answers "what did it break?". */
export function ReportView({
  title,
  status,
  isOld,
  crumbs,
  actions,
  tabs = [],
  folds,
  children,
  ...scope
}: Props): ReactNode {
  return (
    <ReportProvider {...scope}>
      <PageHeader
        crumbs={crumbs}
        title={title}
        status={status}
        actions={<ReportActions>{actions}</ReportActions>}
      >
        <Sides />
      </PageHeader>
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
            count: totalOf(scope.report, LISTS.versions, scope.report.components),
            content: <VersionsPanel />,
          },
          ...tabs,
        ]}
      />
    </ReportProvider>
  );
}
