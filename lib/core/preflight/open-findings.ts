import { DEFAULT_SETTLE_MS } from "../report/compare";
import type { Finding } from "../finding/model";
import type { Rule } from "../finding/rule";
import { runRules } from "../rules/runner";
import type { SnapshotView } from "../view/snapshot-view";

/** What some rules find in one snapshot. A young finding is `settling`. */
export function openFindings(view: SnapshotView, rules: readonly Rule[]): Finding[] {
  const sides = { before: view, after: view };
  const { judged, ruleErrors } = runRules(rules, sides, { settleMs: DEFAULT_SETTLE_MS });
  const [failure] = ruleErrors;
  if (failure) throw new Error(`${failure.rule}: ${failure.message}`);
  return judged.map(({ finding }) => finding);
}
