import { counted, fact } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject } from "../../snapshot/model";
import { describeRef } from "../../snapshot/refs";
import { plural } from "../../text";
import { blockingBudgetsOf } from "../../view/budgets";
import {
  NODE_POOL,
  nodeHoldsOf,
  nodesNamed,
  waitsForPods,
  type NodeHold,
} from "../../view/node-holds";
import { kubeletMinorOf } from "../../view/node-pools";
import { isDraining } from "../../view/nodes";
import type { SnapshotView } from "../../view/snapshot-view";
import { serverVersionOf } from "../../view/version-skew";
import { BUDGET_REMEDIES, explainBudget } from "./drain-blocked";

/** Karpenter does not even cordon a node that it could not drain, so `drain-blocked` is silent. */
function budgetHolds(view: SnapshotView): NodeHold[] {
  return blockingBudgetsOf(view).map((budget) => ({
    subject: budget.object,
    key: "budget",
    nodes: budget.workloads
      .flatMap(({ pods }) => nodesNamed(view, pods?.nodes))
      .filter((node) => waitsForPods(view, node) && !isDraining(node)),
    how: "allows no eviction",
    effect: explainBudget(budget),
    remedy: BUDGET_REMEDIES[budget.reason],
    isFirm: true,
  }));
}

export const nodeRolloutHeld = defineRule({
  id: "node-rollout-held",
  detects:
    "What keeps nodes on an older minor version than the control plane: an autoscaler's annotation, a NodePool's budget of zero nodes, or a PodDisruptionBudget that Karpenter will not drain against.",
  limits:
    "It is a note, since this breaks nothing and may be intended. A node that is cordoned and held by a PodDisruptionBudget is left to `drain-blocked`.",
  severity: "info",
  fault: "hazard",
  needs: ["nodes", "version"],
  mayNeed: ["pods", "budgets", "deployments", "statefulSets"],
  remedy: "Remove the annotation or relax the budget, and the node rollout continues by itself.",
  *check(view) {
    const minor = serverVersionOf(view)?.minor ?? 0;
    const isOld = (node: KubeObject): boolean => (kubeletMinorOf(node) ?? minor) < minor;
    if (!view.all(KINDS.nodes).some(isOld)) return;
    for (const { subject, key, nodes, how, effect, remedy } of [
      ...nodeHoldsOf(view),
      ...budgetHolds(view),
    ]) {
      const held = [...new Set(nodes.filter(isOld))];
      if (held.length === 0) continue;
      yield {
        subject,
        key,
        title: `${describeRef(subject)} ${how}, which holds back the rollout of nodes to 1.${minor}`,
        evidence: [
          fact(effect, subject),
          counted(`It holds ${plural(held.length, "old node")}.`, held),
        ],
        remedy,
        affects: ["the replacement of nodes"],
        relies: [
          { on: "pods", namespace: subject.namespace },
          { on: NODE_POOL, namespace: null },
        ],
      };
    }
  },
});
