import { useQuery, type UseMutationResult } from "@tanstack/react-query";
import { useMemo } from "react";
import { withQuery } from "@/components/paths";
import { findingHistorySchema, type FindingHistory } from "@/lib/contracts/history";
import {
  upgradeSchema,
  upgradeViewSchema,
  type Upgrade,
  type UpgradePatch,
  type UpgradeView,
} from "@/lib/contracts/upgrades";
import { clusterRoute, request, routeQuery } from "./client";
import { sliceQueryOf } from "./comparisons";
import { unconfirmed, useLive, type Live } from "./live";
import { useWrite } from "./write";

const REFRESH_MS = 5000;
export const REFRESH_HISTORY_MS = 15_000;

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
      ...routeQuery(upgradeViewSchema, route, ["compare"]),
      initialData,
      refetchInterval: ({ state }) =>
        state.data?.upgrade.state === "closed" ? REFRESH_HISTORY_MS : REFRESH_MS,
    }),
  );
  return useMemo(() => ({ data: error ? distrusted(data) : data, error }), [data, error]);
}

export function useUpgradePatch(upgrade: Upgrade): UseMutationResult<Upgrade, Error, UpgradePatch> {
  return useWrite((body) =>
    request(upgradeSchema, upgradeRoute(upgrade), { method: "PATCH", body }),
  );
}

export function useFindingHistory(name: string, id: string): Live<FindingHistory | undefined> {
  const route = clusterRoute(name, `/findings/${encodeURIComponent(id)}/history`);
  return useQuery({
    ...routeQuery(findingHistorySchema, route, ["clusters", name]),
    refetchInterval: REFRESH_HISTORY_MS,
  });
}
