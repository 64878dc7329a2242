"use client";

import { ArrowLeftRight, ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { useComparison } from "@/components/api/comparisons";
import { FaultStatus } from "@/components/findings/fault-status";
import { FindingView } from "@/components/findings/finding-view";
import { FindingHistoryPanels } from "@/components/findings/history";
import type { ReportViewProps } from "@/components/report/frame";
import { CompareWithSibling } from "@/components/siblings/links";
import { clusterCrumbs, paths, withQuery, type SnapshotPair } from "@/components/paths";
import { compareLinks } from "@/components/report/links";
import { NamespaceView } from "@/components/report/namespace-view";
import { ReportView } from "@/components/report/report-view";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader, type Crumb } from "@/components/ui/page-header";
import type { Page } from "@/lib/contracts/common";
import { comparisonTitle, type ChangeDocument, type Comparison } from "@/lib/contracts/compare";

interface Props {
  pair: SnapshotPair;
  /** As the server rendered it. */
  comparison: Comparison;
}

function useScope(
  { pair, comparison }: Props,
  belowOverview: boolean,
): ReportViewProps & Pick<Comparison, "snapshots"> {
  const report = useComparison(pair, comparison);
  const links = compareLinks(pair);
  const { snapshots } = report;
  const { cluster } = snapshots.after;
  const crumbs: Crumb[] = clusterCrumbs(cluster);
  if (belowOverview && pair.before !== pair.after)
    crumbs.push({ label: "Comparison", href: links.overview });
  return { report, snapshots, links, crumbs, triage: { cluster, source: pair } };
}

export function ComparePage(props: Props): ReactNode {
  const scope = useScope(props, false);
  const { pair } = props;
  const { before, after } = scope.snapshots;
  const picker = withQuery(paths.cluster(after.cluster, "snapshots"), {
    before: before.id,
    after: after.id,
  });
  return (
    <ReportView
      {...scope}
      title={comparisonTitle(scope)}
      actions={
        <>
          {before.capturedAt > after.capturedAt && (
            <ButtonLink
              icon={ArrowLeftRight}
              href={paths.compare({ ...pair, before: after.id, after: before.id })}
            >
              Swap the sides
            </ButtonLink>
          )}
          <ButtonLink icon={ListChecks} href={picker}>
            Choose snapshots
          </ButtonLink>
        </>
      }
    />
  );
}

export function CompareNamespacePage({
  namespace,
  documents,
  ...props
}: Props & { namespace: string; documents: Page<ChangeDocument> }): ReactNode {
  const scope = useScope(props, true);
  const route = withQuery("/compare/documents", { ...props.pair, namespace });
  return (
    <NamespaceView
      {...scope}
      namespace={namespace}
      actions={<CompareWithSibling snapshot={props.pair.after} namespace={namespace} />}
      documents={{ route, first: documents }}
    />
  );
}

export function CompareFindingPage({ id, ...props }: Props & { id: string }): ReactNode {
  const scope = useScope(props, true);
  const finding = scope.report.findings.find((each) => each.id === id);
  if (finding) {
    const { cluster, capturedAt } = scope.snapshots.after;
    const notice = finding.present && finding.severity !== "info" && (
      <FaultStatus cluster={cluster} id={id} shownAt={capturedAt} />
    );
    return (
      <FindingView {...scope} finding={finding} notice={notice}>
        <FindingHistoryPanels cluster={cluster} id={id} />
      </FindingView>
    );
  }
  return (
    <>
      <PageHeader crumbs={scope.crumbs} title="Finding not found" />
      <EmptyState
        kind="nothing-matches"
        title="Neither snapshot shows this finding"
        action={<ButtonLink href={paths.compare(props.pair)}>See the comparison</ButtonLink>}
      />
    </>
  );
}
