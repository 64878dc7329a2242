import { keepPreviousData, useQuery, type UseMutationResult } from "@tanstack/react-query";
import { useMemo } from "react";
import { withQuery } from "@/components/paths";
import {
  findingHistorySchema,
  timelineSchema,
  type FindingHistory,
  type Timeline,
} from "@/lib/contracts/history";
import {
  upgradeRulesInputSchema,
  upgradeSchema,
  upgradeViewSchema,
  type NewUpgrade,
  type Upgrade,
  type UpgradePatch,
  type UpgradeRulesPatch,
  type UpgradeView,
} from "@/lib/contracts/upgrades";
import type { UpgradeRules } from "@/lib/core/history/model";
import { clusterRoute, request } from "./client";
import { sliceQueryOf } from "./comparisons";
import { unconfirmed, useLive, type Live } from "./live";
import { useWrite } from "./write";

const REFRESH_MS = 5000;
const REFRESH_HISTORY_MS = 15_000;

export function upgradeRoute({ cluster, id }: Upgrade, below = ""): string {
  return clusterRoute(cluster, `/upgrades/${encodeURIComponent(id)}${below}`);
}

function distrusted(view: UpgradeView): UpgradeView {
  const { upgrade, report } = view;
  const { verdict, summary } = unconfirmed({ ...upgrade, verdict: report.verdict });
  return verdict === report.verdict ? view : { ...view, report: { ...report, verdict, summary } };
}

/** A closed window changes too, when a colleague mutes a finding or edits it. */
export function useUpgradeView(initialData: UpgradeView, step?: number): Live<UpgradeView> {
  const route = withQuery(upgradeRoute(initialData.upgrade, "/report"), {
    step,
    ...sliceQueryOf(initialData.report),
  });
  const { data, error } = useLive(
    useQuery({
      queryKey: ["compare", route],
      queryFn: ({ signal }) => request(upgradeViewSchema, route, { signal }),
      initialData,
      refetchInterval: ({ state }) =>
        state.data?.upgrade.state === "closed" ? REFRESH_HISTORY_MS : REFRESH_MS,
    }),
  );
  return useMemo(() => ({ data: error ? distrusted(data) : data, error }), [data, error]);
}

export function useOpenUpgrade(name: string): UseMutationResult<Upgrade, Error, NewUpgrade> {
  return useWrite((body) =>
    request(upgradeSchema, clusterRoute(name, "/upgrades"), { method: "POST", body }),
  );
}

export function useUpgradePatch(upgrade: Upgrade): UseMutationResult<Upgrade, Error, UpgradePatch> {
  return useWrite((body) =>
    request(upgradeSchema, upgradeRoute(upgrade), { method: "PATCH", body }),
  );
}

export function useRules(name: string, initialData: UpgradeRules): UpgradeRules {
  const route = clusterRoute(name, "/upgrade-rules");
  return useQuery({
    queryKey: ["clusters", name, "upgrade-rules"],
    queryFn: ({ signal }) => request(upgradeRulesInputSchema, route, { signal }),
    initialData,
    refetchInterval: REFRESH_HISTORY_MS,
  }).data;
}

export function useSaveRules(
  name: string,
): UseMutationResult<UpgradeRules, Error, UpgradeRulesPatch> {
  return useWrite((body) =>
    request(upgradeRulesInputSchema, clusterRoute(name, "/upgrade-rules"), {
      method: "PATCH",
      body,
    }),
  );
}

/** `latest` is the id of the newest snapshot, so that a new snapshot shows at once. */
export function useTimeline(
  name: string,
  range: string,
  latest: string,
): Live<Timeline | undefined> {
  const route = withQuery(clusterRoute(name, "/timeline"), { range });
  return useQuery({
    queryKey: ["clusters", name, "timeline", range, latest],
    queryFn: ({ signal }) => request(timelineSchema, route, { signal }),
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_HISTORY_MS,
  });
}

export function useFindingHistory(name: string, id: string): Live<FindingHistory | undefined> {
  const route = clusterRoute(name, `/findings/${encodeURIComponent(id)}/history`);
  return useQuery({
    queryKey: ["clusters", name, "findings", id],
    queryFn: ({ signal }) => request(findingHistorySchema, route, { signal }),
    refetchInterval: REFRESH_HISTORY_MS,
  });
}
