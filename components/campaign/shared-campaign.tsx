"use client";

import type { ReactNode } from "react";
import { CatalogueAge } from "@/components/readiness/catalogue-age";
import { PageHeader } from "@/components/ui/page-header";
import { Time } from "@/components/ui/time";
import type { Campaign } from "@/lib/core/campaign/model";
import { clustersOf, titleOf } from "@/lib/core/campaign/outline";
import { CampaignView } from "./campaign-view";
import { StateCounts } from "./waves";

interface SharedCampaignProps {
  campaign: Campaign;
  expiresAt: string | null;
}

export function SharedCampaign({ campaign, expiresAt }: SharedCampaignProps): ReactNode {
  return (
    <>
      <PageHeader title={titleOf(campaign)}>
        <StateCounts clusters={clustersOf(campaign)} />
        <span>
          As it stood <Time value={campaign.at} />
        </span>
        {expiresAt && (
          <span>
            This link expires <Time value={expiresAt} />
          </span>
        )}
        <span>
          <CatalogueAge asOf={campaign.catalogueAsOf} />
        </span>
      </PageHeader>
      <CampaignView campaign={campaign} />
    </>
  );
}
