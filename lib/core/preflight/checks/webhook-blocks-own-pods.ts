import { objectAt, objectsAt } from "../../json";
import { edit } from "../../finding/commands";
import { fact } from "../../finding/evidence";
import { failOpen, impactOf } from "../../rules/webhooks/impact";
import { selfBlockedWorkloads } from "../../rules/webhooks/webhook-unreachable";
import { KINDS } from "../../snapshot/kinds";
import { describeRef, isKind } from "../../snapshot/refs";
import { plural } from "../../text";
import type { SnapshotView } from "../../view/snapshot-view";
import { admissionHooksOf, describeHook, serversOf, type Hook } from "../../view/webhooks";
import { isSelected, type Workload } from "../../view/workloads";
import { defineCheck } from "../check";

/** Whether orderly drains always leave one of its pods running. */
function survivesDrains(view: SnapshotView, workload: Workload): boolean {
  const { ref, pods, ready = 0 } = workload;
  const hasBudget = view
    .allIn(KINDS.budgets, ref.namespace)
    .map(({ content }) => objectAt(content, "spec", "selector"))
    .some((selector) => selector && isSelected(workload, selector));
  const isSpread = ready > 1 && (pods?.nodes.length ?? 0) > 1;
  return isSpread && (hasBudget || isKind(ref, KINDS.daemonSets));
}

/** Whether something that could not be read might keep the webhook's pods running or out of its reach. */
function isPartlyUnread(
  view: SnapshotView,
  { definition }: Hook,
  { ref, ready = 0 }: Workload,
): boolean {
  const hasSelector = Object.keys(objectAt(definition, "namespaceSelector") ?? {}).length > 0;
  const seesSpread = view.sees("pods", ref.namespace) && view.sees("budgets", ref.namespace);
  return (hasSelector && !view.sees("namespaces", null)) || (ready > 1 && !seesSpread);
}

export const webhookBlocksOwnPods = defineCheck({
  id: "webhook-blocks-own-pods",
  detects:
    "A fail-closed webhook that has to admit its own pods, so that it cannot come back once they are all gone.",
  limits:
    "It is a warning where a PodDisruptionBudget keeps one of several replicas running through a drain, and where matchConditions, which are not evaluated, may leave its pods out.",
  severity: "critical",
  mayNeed: ["services"],
  remedy: "Exclude the webhook's own namespace with a namespaceSelector.",
  *check({ view }) {
    for (const hook of admissionHooksOf(view)) {
      const { owner, name } = hook;
      const blocked = selfBlockedWorkloads(view, hook);
      const [first] = blocked;
      if (!first || owner.deletedAt) continue;
      const isGuarded =
        blocked.some((workload) => survivesDrains(view, workload)) ||
        serversOf(view, hook).some((other) => other.ready && !blocked.includes(other));
      const hasConditions = objectsAt(hook.definition, "matchConditions").length > 0;
      const isUnsure = isPartlyUnread(view, hook, first);
      const { ref, pods, ready = 0 } = first;
      yield {
        subject: owner,
        key: name,
        severity: isGuarded || hasConditions || isUnsure ? "warning" : "critical",
        title: `${describeHook(hook)} would block its own pods, and deadlock when their nodes are replaced`,
        evidence: [
          fact(
            `It has failurePolicy Fail, and applies to the pods of its own ${describeRef(ref)}.`,
            ref,
          ),
          fact(
            `That has ${plural(ready, "ready pod")} on ${plural(pods?.nodes.length ?? 0, "node")}. ${isGuarded ? "Orderly drains leave one running, but a forced replacement does not." : "Once none runs, none can be created."}`,
          ),
          isUnsure &&
            fact(
              "Its namespace, pods or PodDisruptionBudgets could not be read, and may prevent this.",
            ),
          hasConditions &&
            fact("Its matchConditions were not evaluated, and may leave those pods out."),
        ],
        remedy: `Exclude the namespace ${ref.namespace} with a namespaceSelector, or let the webhook fail open while nodes are replaced.`,
        commands: [edit("Add the namespaceSelector", owner), failOpen(hook)],
        affects: impactOf(view, hook).affects,
      };
    }
  },
});
