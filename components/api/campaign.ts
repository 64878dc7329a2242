import { useQuery } from "@tanstack/react-query";
import { withQuery } from "@/components/paths";
import { campaignSchema, type Campaign } from "@/lib/core/campaign/model";
import { clustersOf } from "@/lib/core/campaign/outline";
import { routeQuery } from "./client";
import { useLive, type Live } from "./live";

const REFRESH_MS = 15_000;
const REFRESH_WHILE_CHECKING_MS = 3000;

/** What can no longer be refreshed must not stay green. */
function distrusted(campaign: Campaign): Campaign {
  const waves = campaign.waves.map(({ name, clusters }) => ({
    name,
    clusters: clusters.map((cluster) => ({ ...cluster, stale: true })),
  }));
  return { ...campaign, waves };
}

export function useCampaign(rendered: Campaign): Live<Campaign> {
  const { target, component, wave, at } = rendered;
  const route = withQuery("/rollout", { target, component, wave, wait: "false" });
  const { data, error } = useLive(
    useQuery({
      // The time is in the key, so that a newly rendered page does not show what an earlier visit left.
      ...routeQuery(campaignSchema, route, [at]),
      initialData: rendered,
      staleTime: REFRESH_WHILE_CHECKING_MS,
      refetchInterval: ({ state }) =>
        state.data && clustersOf(state.data).some(({ checking }) => checking)
          ? REFRESH_WHILE_CHECKING_MS
          : REFRESH_MS,
    }),
  );
  return { data: error ? distrusted(data) : data, error };
}
