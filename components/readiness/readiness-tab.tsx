"use client";

import type { ReactNode } from "react";
import { rolloutLook } from "@/components/campaign/looks";
import { NoSnapshot } from "@/components/cluster/no-snapshot";
import { paths } from "@/components/paths";
import { GapsFold } from "@/components/report/gaps";
import { VERDICT_LOOKS } from "@/components/report/looks";
import { Banner } from "@/components/report/verdict";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Columns, Panel } from "@/components/ui/panel";
import type { Forecast, Readiness, RolloutFacts, StepPage } from "@/lib/contracts/forecast";
import type { CampaignCluster } from "@/lib/core/campaign/model";
import { remarkOn } from "@/lib/core/campaign/outline";
import { NotCheckedPanel, TrialsPanel, UntriedPanel } from "./experience";
import { PlanPanel } from "./plan";
import { RiskList } from "./risk-list";
import { StepPicker } from "./step-picker";

function FleetPanel({ forecast: { findings, trials } }: { forecast: Forecast }): ReactNode {
  const risks = findings.filter(({ sightings }) => sightings);
  const causes = risks.filter(({ causedBy }) => causedBy === null);
  return (
    <Panel flush title="What this step broke elsewhere" count={causes.length}>
      {risks.length > 0 ? (
        <RiskList id="forecast" risks={risks} />
      ) : trials.length > 0 ? (
        <EmptyState kind="nothing-matches" title="Nothing that this cluster is seen to have">
          That only speaks for what the other clusters run too.
        </EmptyState>
      ) : (
        <EmptyState kind="not-collected" title="No evidence yet">
          No other cluster was seen to make this step, so nothing says that it is safe.
        </EmptyState>
      )}
    </Panel>
  );
}

function HazardsPanel({ forecast: { findings, component } }: { forecast: Forecast }): ReactNode {
  const risks = findings.filter(({ sightings }) => !sightings);
  if (component !== null && risks.length === 0) return null;
  return (
    <Panel flush title="Known hazards" count={risks.length} hint="From this cluster's own snapshot">
      {risks.length > 0 ? (
        <RiskList id="hazards" risks={risks} />
      ) : (
        <EmptyState kind="nothing-matches" title="None found in what could be checked" />
      )}
    </Panel>
  );
}

type AnswerProps = RolloutFacts & { forecast: Readiness };

/** "Ready" would be no answer for a step that is behind the cluster, so this gives the rollout's. */
function StepMade({ made, forecast }: { made: CampaignCluster; forecast: Readiness }): ReactNode {
  const { name, state, version, upgrade } = made;
  // What blocks the step also blocks the nodes that have yet to follow.
  const blocks = state === "in-progress" && forecast.verdict === "blocked";
  return (
    <Banner
      {...rolloutLook(made)}
      summary={`This cluster already runs ${version}. ${remarkOn(made)}`}
      doubts={blocks ? [forecast.summary] : []}
    >
      {upgrade && <Link href={paths.upgrade({ cluster: name, id: upgrade })}>See its upgrade</Link>}
    </Banner>
  );
}

function Answer({ forecast, made, inProgress }: AnswerProps): ReactNode {
  const { verdict, summary, doubts, plan, gaps } = forecast;
  return (
    <>
      {made ? (
        <StepMade made={made} forecast={forecast} />
      ) : (
        <Banner {...VERDICT_LOOKS[verdict]} summary={summary} doubts={doubts} />
      )}
      <Columns
        aside={
          <>
            <TrialsPanel forecast={forecast} inProgress={inProgress} />
            <UntriedPanel forecast={forecast} />
            <NotCheckedPanel forecast={forecast} />
          </>
        }
      >
        <FleetPanel forecast={forecast} />
        {plan && <PlanPanel plan={plan} />}
        <HazardsPanel forecast={forecast} />
        <GapsFold gaps={gaps.map(({ side, ...gap }) => gap)} />
      </Columns>
    </>
  );
}

/** `page` is null for a cluster without a snapshot. */
export function ReadinessTab({ page }: { page: StepPage<AnswerProps> | null }): ReactNode {
  if (!page) return <NoSnapshot framed />;
  return <StepPicker page={page}>{page.answer && <Answer {...page.answer} />}</StepPicker>;
}
