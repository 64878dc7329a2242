import type { ReactNode } from "react";
import { ReportActions } from "@/components/triage/report-actions";
import { TriageScope, type TriageTarget } from "@/components/triage/triage-scope";
import { PageHeader, type Crumb } from "@/components/ui/page-header";
import type { Comparison } from "@/lib/contracts/compare";
import type { Finding } from "@/lib/core/finding/model";
import { ReportProvider, type ReportScope } from "./context";
import { Sides } from "./sides";

/** What the overview, a namespace and a finding all take. */
export interface ReportViewProps extends ReportScope {
  /** For the parts that read the snapshots themselves. A share has none. */
  snapshots?: Comparison["snapshots"];
  /** A permanent link and a share have none, since nothing on them can be changed. */
  triage?: TriageTarget;
  /** The pages above this one. */
  crumbs?: readonly Crumb[];
  /** Buttons beside the title. */
  actions?: ReactNode;
}

interface Props extends ReportViewProps {
  title: ReactNode;
  status?: ReactNode;
  /** The finding that the whole page is about. */
  finding?: Finding;
  children: ReactNode;
}

/** The header of a report's page, and the report and its triage for everything on it. */
export function ReportFrame(props: Props): ReactNode {
  const { report, links, triage, crumbs, title, status, actions, finding, children } = props;
  const page = (
    <ReportProvider report={report} links={links}>
      <PageHeader
        crumbs={crumbs}
        title={title}
        status={status}
        actions={<ReportActions>{actions}</ReportActions>}
      >
        <Sides />
      </PageHeader>
      {children}
    </ReportProvider>
  );
  if (!triage) return page;
  return (
    <TriageScope {...triage} report={report} finding={finding}>
      {page}
    </TriageScope>
  );
}
