import { counted, fact } from "../../finding/evidence";
import { describeRef } from "../../snapshot/refs";
import { plural } from "../../text";
import { nodeHoldsOf } from "../../view/node-holds";
import { defineCheck } from "../check";

export const nodeReplacementHeld = defineCheck({
  id: "node-replacement-held",
  detects:
    "What keeps an autoscaler from replacing nodes: Karpenter's `do-not-disrupt`, a NodePool's budget of zero nodes, and the cluster autoscaler's `safe-to-evict: \"false\"`.",
  limits:
    "A Job's pod ends by itself, and a drain ignores `safe-to-evict`, so those only warn. A budget with a schedule is left alone. An annotation that is on a pod but not in its template is not seen.",
  severity: "critical",
  needs: ["nodes"],
  mayNeed: ["pods"],
  remedy: "Remove the annotation or relax the budget for the duration of the upgrade.",
  *check({ view }) {
    for (const { subject, key, nodes, how, effect, remedy, isFirm } of nodeHoldsOf(view)) {
      yield {
        subject,
        key,
        severity: isFirm ? "critical" : "warning",
        title: `${describeRef(subject)} ${how}, which ${isFirm ? "would" : "may"} keep old nodes from being replaced`,
        evidence: [
          fact(effect, subject),
          counted(`It holds ${plural(nodes.length, "node")}.`, nodes),
        ],
        remedy,
        affects: ["the replacement of nodes"],
      };
    }
  },
});
