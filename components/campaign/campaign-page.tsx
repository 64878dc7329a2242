"use client";

import type { ReactNode } from "react";
import { useCampaign } from "@/components/api/campaign";
import { ShareList, useLinkPages } from "@/components/links/links-tab";
import { paths, withQuery } from "@/components/paths";
import { CatalogueAge } from "@/components/readiness/catalogue-age";
import { StepPicker } from "@/components/readiness/step-picker";
import { PageFailure } from "@/components/shell/page-failure";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice, RefreshFailure } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Time } from "@/components/ui/time";
import type { Page } from "@/lib/contracts/common";
import type { StepPage } from "@/lib/contracts/forecast";
import type { Link as SavedLink } from "@/lib/contracts/links";
import { filterCampaign, type CampaignFilter } from "@/lib/core/campaign/filter";
import type { Campaign } from "@/lib/core/campaign/model";
import { clustersOf, titleOf } from "@/lib/core/campaign/outline";
import { messageOf } from "@/lib/core/errors";
import { CampaignActions } from "./actions";
import type { CampaignLinks } from "./blockers";
import { CampaignView } from "./campaign-view";
import { CampaignFilters, useCampaignFilter } from "./filters";
import { StateCounts } from "./waves";

interface StepProps {
  page: StepPage<Campaign>;
  /** The keys of the fleet's labels. */
  labels: string[];
}

/** A selector that was typed into the URL may be unreadable, and then matches nothing. */
function filtered(whole: Campaign, filter: CampaignFilter): { shown: Campaign; problem?: string } {
  try {
    return { shown: filterCampaign(whole, filter) };
  } catch (error) {
    return { shown: { ...whole, waves: [], blockers: [] }, problem: messageOf(error) };
  }
}

function LiveCampaign({ page, labels, rendered }: StepProps & { rendered: Campaign }): ReactNode {
  const { data: whole, error } = useCampaign(rendered);
  const filter = useCampaignFilter();
  const { shown, problem } = filtered(whole, filter);
  const { target, component, wave } = whole;
  const query = { target, component: component ?? undefined, wave, ...filter };
  const clusters = clustersOf(shown);
  const links: CampaignLinks = {
    readiness: (name) => withQuery(paths.cluster(name, "readiness"), { component, target }),
    blocker: (blocker) => withQuery(paths.rollout, { ...query, blocker }),
  };
  const emptiness =
    whole.waves.length === 0 ? `No cluster is seen to run ${component}` : "No cluster matches";
  return (
    <>
      <PageHeader
        title={titleOf(whole)}
        actions={clusters.length > 0 && <CampaignActions query={query} count={clusters.length} />}
      >
        <StateCounts clusters={clusters} />
        <span>
          Updated <Time value={whole.at} />
        </span>
        <span>
          <CatalogueAge asOf={whole.catalogueAsOf} />
        </span>
      </PageHeader>
      <RefreshFailure error={error} />
      <StepPicker page={page} waveLabels={labels}>
        <CampaignFilters campaign={whole} />
        {problem && <Notice tone="broken" role="alert" title={problem} />}
        {clusters.length > 0 ? (
          <CampaignView campaign={shown} links={links} />
        ) : (
          <EmptyState framed kind="nothing-matches" title={emptiness} />
        )}
      </StepPicker>
    </>
  );
}

function Shares({ first }: { first: Page<SavedLink> }): ReactNode {
  const list = useLinkPages("/rollout/shares", first);
  return list.items.length > 0 && <ShareList list={list} />;
}

interface CampaignPageProps extends StepProps {
  hasData: boolean;
  shares: Page<SavedLink>;
}

export function CampaignPage({ page, labels, hasData, shares }: CampaignPageProps): ReactNode {
  if (!hasData) {
    return (
      <PageFailure heading="Rollout" kind="not-collected" title="No cluster has a snapshot yet" />
    );
  }
  return (
    <>
      {page.answer ? (
        <LiveCampaign page={page} labels={labels} rendered={page.answer} />
      ) : (
        <>
          <PageHeader title="Rollout" />
          <StepPicker page={page} waveLabels={labels} />
        </>
      )}
      <Shares first={shares} />
    </>
  );
}
