import type { Upgrade, UpgradeStep } from "@/lib/contracts/upgrades";
import { isDefined } from "@/lib/core/collections";
import { describeNodes } from "@/lib/core/history/nodes";
import { toTimestamp } from "@/lib/core/time";
import { NO_RULES, upgradeRulesSchema, type UpgradeRules } from "@/lib/core/history/model";
import { stateOf } from "@/lib/core/history/plan";
import { titleOf } from "@/lib/core/history/title";
import type { ClusterRow, ClusterWithState } from "@/lib/store/clusters";
import type { JudgedUpgrade, StoredUpgrade } from "@/lib/store/upgrades";
import { outageOf } from "./staleness";

export function rulesOf({ upgradeRules }: ClusterRow): UpgradeRules {
  return upgradeRules === null ? NO_RULES : upgradeRulesSchema.parse(upgradeRules);
}

export function timestampOf(time: Date): string {
  return toTimestamp(time.getTime()) ?? time.toISOString();
}

/** The id of the snapshot that a window compares with. */
export function baselineOf({ chosenBaseline, window }: StoredUpgrade): string {
  return chosenBaseline?.summary.id ?? window.baseline.id;
}

/** A verdict as it holds now: it is not healthy during an outage, and it names the nodes that are left. */
export function qualified<Judged extends Pick<Upgrade, "verdict" | "summary">>(
  judged: Judged,
  { outage, nodes }: Pick<Upgrade, "outage" | "nodes">,
): Judged {
  const isUnconfirmed = outage !== undefined && judged.verdict === "healthy";
  const sentences = [
    ...(isUnconfirmed ? [outage, "Until then:", judged.summary] : [judged.summary, outage]),
    nodes && `Upgraded so far: ${describeNodes(nodes)}.`,
  ];
  return {
    ...judged,
    verdict: isUnconfirmed ? "inconclusive" : judged.verdict,
    summary: sentences.filter(isDefined).join(" "),
  };
}

export function toUpgrade(stored: JudgedUpgrade, cluster: ClusterWithState, now: Date): Upgrade {
  const { id, name, note, window, outcome, chosenBaseline } = stored;
  const state = stateOf(window, timestampOf(now));
  const outage = state === "closed" ? undefined : outageOf(cluster, now);
  const current = qualified(outcome, { ...outcome, outage });
  return {
    ...current,
    worstVerdict: outcome.worstVerdict === "regressed" ? "regressed" : current.verdict,
    id,
    cluster: cluster.name,
    outage,
    title: name ?? titleOf(outcome.components, window.steps),
    name,
    note,
    state,
    automatic: window.opening === null,
    openedAt: window.openedAt,
    changedAt: window.changedAt,
    closesAt: window.end.at,
    stepCount: window.steps.length,
    rolledBack: window.steps.some(({ releases }) => releases.some(({ rollback }) => rollback)),
    baselineCluster: chosenBaseline?.summary.cluster ?? null,
  };
}

export function stepsOf({ window, outcome }: JudgedUpgrade): UpgradeStep[] {
  return window.steps.map(({ before, first, releases }, index) => ({
    number: index + 1,
    at: first.at,
    before: before.id,
    after: window.steps[index + 1]?.previous.id ?? outcome.after,
    components: releases,
  }));
}
