"use client";

import { ClockAlert } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { upgradeRoute, useUpgradeView } from "@/components/api/upgrades";
import { FindingView } from "@/components/findings/finding-view";
import { FindingHistoryPanels, FormerFinding } from "@/components/findings/history";
import { IncidentFolds } from "@/components/findings/incident-folds";
import { unpack, type Packed } from "@/components/packed";
import { clusterCrumbs, paths, withQuery } from "@/components/paths";
import type { ReportViewProps } from "@/components/report/frame";
import { linksBelow } from "@/components/report/links";
import { NamespaceView } from "@/components/report/namespace-view";
import { ReportView } from "@/components/report/report-view";
import { CompareWithSibling } from "@/components/siblings/links";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Notice, RefreshFailure } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import type { Page } from "@/lib/contracts/common";
import type { ChangeDocument } from "@/lib/contracts/compare";
import type { UpgradeView } from "@/lib/contracts/upgrades";
import { byStanding } from "@/lib/core/report/lists";
import { nodesLook, ROLLBACK_LOOK, WINDOW_LOOKS } from "./badges";
import { CloseUpgrade, EditUpgrade } from "./edit";
import { RegressionNotice } from "./past";
import { Progress, Steps, stepTitle } from "./progress";

interface Props {
  /** As the server rendered it. */
  view: Packed<UpgradeView>;
  /** Set when the page shows only one step. */
  step?: number;
}

function useUpgrade(
  props: Props,
  belowOverview: boolean,
): {
  rendered: UpgradeView;
  view: UpgradeView;
  error: Error | null;
  scope: ReportViewProps;
} {
  const rendered = useMemo(() => unpack(props.view), [props.view]);
  const { data: view, error } = useUpgradeView(rendered, props.step);
  const { upgrade } = view;
  // Findings that are gone keep their pages. They are in none of the report's incidents.
  const report = useMemo(
    () => ({ ...view.report, findings: [...view.report.findings, ...view.past.findings] }),
    [view],
  );
  const links = linksBelow((below) => paths.upgrade(upgrade, below, props.step), upgrade.before);
  const crumbs = [
    ...clusterCrumbs(upgrade.cluster),
    { label: "Upgrades", href: paths.cluster(upgrade.cluster, "upgrades") },
  ];
  if (belowOverview || props.step)
    crumbs.push({ label: upgrade.title, href: paths.upgrade(upgrade) });
  if (belowOverview && props.step) {
    crumbs.push({ label: `Step ${props.step}`, href: paths.upgrade(upgrade, "", props.step) });
  }
  const triage = { cluster: upgrade.cluster, source: { upgrade: upgrade.id, step: props.step } };
  const scope = { report, snapshots: report.snapshots, links, crumbs, triage };
  return { rendered, view, error, scope };
}

export function UpgradePage(props: Props): ReactNode {
  const { view, error, scope } = useUpgrade(props, false);
  const { upgrade, steps, past } = view;
  const step = steps.find(({ number }) => number === props.step);
  const { cluster, baselineCluster, note } = upgrade;
  const isBlueGreen = baselineCluster !== null && baselineCluster !== cluster;
  return (
    <ReportView
      {...scope}
      isOld={view.stale}
      title={step ? `Step ${step.number}: ${stepTitle(step)}` : `${cluster}: ${upgrade.title}`}
      status={
        <>
          <Badge {...WINDOW_LOOKS[upgrade.state]} />
          {(view.stale || upgrade.outage) && (
            <Badge tone="warning" icon={ClockAlert} label="Old data" />
          )}
          {!step && upgrade.worstVerdict !== upgrade.verdict && (
            <Badge tone="warning" label="Regressed earlier" />
          )}
          {!step && upgrade.nodes && <Badge {...nodesLook(upgrade.nodes)} />}
          {!step && upgrade.rolledBack && <Badge {...ROLLBACK_LOOK} />}
          {isBlueGreen && <Badge tone="neutral" label={`Replaces ${baselineCluster}`} />}
        </>
      }
      actions={
        <>
          <EditUpgrade upgrade={upgrade} />
          <CloseUpgrade upgrade={upgrade} />
        </>
      }
      folds={<IncidentFolds incidents={byStanding(past.incidents, false)} />}
    >
      <RefreshFailure error={error} />
      {view.stale && !upgrade.outage && (
        <Notice tone="warning" role="alert" title="This verdict is based on old data.">
          <p>No snapshot has arrived for several intervals, so newer damage would not show.</p>
        </Notice>
      )}
      {note && (
        <Notice tone="neutral" title="Note">
          <p className="whitespace-pre-wrap">{note}</p>
        </Notice>
      )}
      {upgrade.state !== "closed" && !step && <Progress {...view} />}
      <Steps view={view} chosen={props.step} />
    </ReportView>
  );
}

export function UpgradeNamespacePage({
  namespace,
  documents,
  ...props
}: Props & { namespace: string; documents: Page<ChangeDocument> }): ReactNode {
  // The diffs stay as the server rendered them, so that no poll changes the lines being read.
  const { rendered, view, scope } = useUpgrade(props, true);
  const { before, after } = rendered.report.snapshots;
  const route = withQuery(upgradeRoute(rendered.upgrade, "/documents"), {
    step: props.step,
    namespace,
  });
  return (
    <NamespaceView
      actions={
        <CompareWithSibling snapshot={view.report.snapshots.after.id} namespace={namespace} />
      }
      {...scope}
      namespace={namespace}
      documents={{ route, first: documents, version: before.id + after.id }}
    />
  );
}

export function UpgradeFindingPage({ id, ...props }: Props & { id: string }): ReactNode {
  const { view, error, scope } = useUpgrade(props, true);
  const { upgrade, regressions } = view;
  const finding = scope.report.findings.find((each) => each.id === id);
  const regression = regressions.find((each) => each.finding.id === id);
  if (!finding) {
    return (
      <>
        <PageHeader
          crumbs={scope.crumbs}
          title="This finding is not in the report now"
          actions={<ButtonLink href={paths.upgrade(upgrade)}>See the upgrade</ButtonLink>}
        />
        <FormerFinding cluster={upgrade.cluster} id={id} />
      </>
    );
  }
  return (
    <FindingView
      {...scope}
      finding={finding}
      notice={
        <>
          <RefreshFailure error={error} />
          {regression && <RegressionNotice upgrade={upgrade} regression={regression} />}
        </>
      }
    >
      <FindingHistoryPanels cluster={upgrade.cluster} id={id} />
    </FindingView>
  );
}
