import type { Snapshot } from "../snapshot/model";
import { viewOf, type Need } from "../view/snapshot-view";
import * as crds from "./crds";
import * as lifecycle from "./lifecycle";
import * as logs from "./logs";
import * as nodes from "./nodes";
import * as operators from "./operators";
import * as signals from "./signals";
import * as storage from "./storage";
import * as traffic from "./traffic";
import * as webhooks from "./webhooks";
import * as workloads from "./workloads";
import { listedIn, type Rule } from "../finding/rule";

/** Every rule, by the area under which the catalogue lists it. */
export const RULES_BY_AREA = {
  Traffic: listedIn(traffic),
  "Webhooks and aggregated APIs": listedIn(webhooks),
  CRDs: listedIn(crds),
  Workloads: listedIn(workloads),
  Operators: listedIn(operators),
  "Logs and events": listedIn(logs),
  "Nodes and control plane": listedIn(nodes),
  "Storage and scaling": listedIn(storage),
  Lifecycle: listedIn(lifecycle),
  "Signals and usage": listedIn(signals),
};

export type RuleId = (typeof RULES_BY_AREA)[keyof typeof RULES_BY_AREA][number]["id"];

export const RULES: readonly Rule<RuleId>[] = Object.values(RULES_BY_AREA).flat();

/** Undefined for an id that only another release knows, as a stored finding may have. */
export function ruleById(id: string): Rule<RuleId> | undefined {
  return RULES.find((rule) => rule.id === id);
}

/** The rules that cannot judge all of a snapshot, and what each lacks. */
export function blindRules(snapshot: Snapshot): { rule: RuleId; missing: string[] }[] {
  const view = viewOf(snapshot);
  // A cluster need have no Prometheus and no Metrics API. One that cannot be read is a gap.
  const isOptional = (need: Need): boolean => need === "signals" || need === "usage";
  return RULES.filter(({ needs }) => !needs.some(isOptional))
    .map(({ id, needs, mayNeed = [] }) => ({
      rule: id,
      missing: [...needs, ...mayNeed].filter((need) => !view.sees(need, null)),
    }))
    .filter(({ missing }) => missing.length > 0);
}
