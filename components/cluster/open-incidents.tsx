import type { ReactNode } from "react";
import type { SnapshotState } from "@/components/api/clusters";
import { IncidentsPanel } from "@/components/findings/incidents-panel";
import { isTrusted } from "@/components/fleet/health";
import { RbacHint } from "@/components/register/rbac-hint";
import { ReportProvider } from "@/components/report/context";
import { GapsFold } from "@/components/report/gaps";
import { compareLinks } from "@/components/report/links";
import { incidentsByStanding } from "@/components/report/select";
import { ReportCaveats } from "@/components/report/verdict";
import { TriageScope } from "@/components/triage/triage-scope";
import { EmptyState } from "@/components/ui/empty-state";
import { Fold } from "@/components/ui/fold";
import { Table } from "@/components/ui/table";
import type { SnapshotDetails } from "@/lib/contracts/snapshots";
import { useCluster } from "./context";

function NotChecked({ gaps, blindRules }: Pick<SnapshotDetails, "gaps" | "blindRules">): ReactNode {
  return (
    <>
      <GapsFold gaps={gaps}>
        {gaps.some(({ reason }) => reason === "forbidden") && <RbacHint />}
      </GapsFold>
      {blindRules.length > 0 && (
        <Fold
          id="blind"
          tone="unknown"
          label="Skipped rules"
          count={blindRules.length}
          hint="They need data that this snapshot does not have"
        >
          <Table label="Skipped rules" columns={["Rule", "Missing data"]}>
            {blindRules.map(({ rule, missing }) => (
              <tr key={rule} className="font-mono text-xs">
                <td className="whitespace-nowrap">{rule}</td>
                <td>{missing.join(", ")}</td>
              </tr>
            ))}
          </Table>
        </Fold>
      )}
    </>
  );
}

function NoIncident({ whole, settling }: { whole: boolean; settling: boolean }): ReactNode {
  const cluster = useCluster();
  if (!isTrusted(cluster)) {
    return (
      <EmptyState kind="not-collected" title="None in the last snapshot">
        That snapshot is old, so the cluster may have incidents now.
      </EmptyState>
    );
  }
  if (settling) {
    return (
      <EmptyState kind="not-collected" title="None so far">
        A settling finding below becomes an incident if it persists.
      </EmptyState>
    );
  }
  if (cluster.latest?.openIncidents.setAside) {
    return (
      <EmptyState
        kind="nothing-matches"
        title="All open incidents are muted, expected or duplicates"
      />
    );
  }
  if (whole) return <EmptyState kind="nothing-wrong" title="No open incident" />;
  return (
    <EmptyState kind="not-collected" title="None in what could be read">
      The gaps below may hide some.
    </EmptyState>
  );
}

/** The open incidents of one snapshot, and what could not be checked in it. */
export function OpenIncidents({ state: { details, report } }: { state: SnapshotState }): ReactNode {
  const settling = incidentsByStanding(report).has("settling");
  const pair = { before: details.id, after: details.id };
  return (
    <TriageScope cluster={details.cluster} source={pair} report={report}>
      <ReportProvider report={report} links={compareLinks(pair)}>
        <ReportCaveats />
        <IncidentsPanel
          title="Open incidents"
          hint="Whether or not an upgrade caused them"
          none={<NoIncident whole={details.gaps.length === 0} settling={settling} />}
        />
        <NotChecked {...details} />
      </ReportProvider>
    </TriageScope>
  );
}
