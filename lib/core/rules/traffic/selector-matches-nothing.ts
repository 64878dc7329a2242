import { laterWorkload } from "../../view/successors";
import { suspect } from "../suspects/references";
import type { Evidence } from "../../finding/model";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject } from "../../snapshot/model";
import { describeRef } from "../../snapshot/refs";
import { formatLabels, matchesLabels, type Labels } from "../../snapshot/selectors";
import { counterpartOf } from "../../view/identity";
import { selectedPods, selectedWorkloads, selectorOf } from "../../view/services";
import type { SnapshotView } from "../../view/snapshot-view";
import { labelSetsOf, type Workload } from "../../view/workloads";
import { edit, list } from "../../finding/commands";
import { fact, field, missing } from "../../finding/evidence";
import { defineRule, WORKLOADS } from "../../finding/rule";
import { shortSince } from "../workloads/timing";
import { backingReliances, emptinessOf } from "./backend-fault";

interface Former {
  then: Workload;
  now?: Workload;
}

/** The workloads whose ready pods the Service selected before, and what became of them. */
function formerlySelected(
  view: SnapshotView,
  service: KubeObject,
  earlier?: SnapshotView,
): Former[] {
  const before = earlier && counterpartOf(view, service, earlier);
  if (!before || !selectedPods(earlier, before).some(({ ready }) => ready > 0)) return [];
  return selectedWorkloads(earlier, before)
    .filter(({ isBatch }) => !isBatch)
    .map((then) => ({ then, now: laterWorkload({ before: earlier, after: view }, then) }));
}

function whatBecameOf({ then, now }: Former): Evidence {
  if (!now)
    return { ...missing(then.ref), text: `It selected ${describeRef(then.ref)}, which is gone.` };
  return fact(
    `It selected ${describeRef(now.ref)}, whose pods are now labelled ${formatLabels(labelSetsOf(now)[0] ?? {})}.`,
    now.ref,
  );
}

/** Labels such as `role=primary` are put on running pods, and are absent during a failover. */
function wasLabelledAtRunTime({ then }: Former, selector: Labels): boolean {
  const matchesPods = then.pods?.variants.some(({ labels }) => matchesLabels(selector, labels));
  return matchesPods === true && !matchesLabels(selector, then.template?.labels ?? {});
}

export const selectorMatchesNothing = defineRule({
  id: "selector-matches-nothing",
  detects:
    "A Service whose selector matches no pod and no workload. It is a warning where it matched before, and info otherwise.",
  limits:
    "A selector that was switched to other ready pods, and a workload that was scaled down, are no findings.",
  severity: "warning",
  fault: "down",
  needs: ["pods"],
  mayNeed: [...WORKLOADS, "replicaSets"],
  remedy:
    "Bring the selector into line with the pods' labels, or delete the Service if nothing uses it.",
  *check(view, earlier) {
    for (const service of view.all(KINDS.services)) {
      const selector = selectorOf(service);
      const emptiness = emptinessOf(view, service);
      if (!selector || emptiness?.type !== "selects-nothing") continue;
      const former = formerlySelected(view, service, earlier);
      const dynamic = former.filter((item) => wasLabelledAtRunTime(item, selector));
      const isScaledDown = ({ then, now }: Former): boolean =>
        now !== undefined && now.desired < then.desired;
      const hasStopped = former.length > 0 && !(dynamic.length > 0 && dynamic.every(isScaledDown));
      const failing = dynamic.flatMap(({ now }) =>
        now && (now.ready ?? 0) < now.desired ? now : [],
      );
      yield {
        subject: service,
        severity: hasStopped ? "warning" : "info",
        since: failing[0] ? shortSince(view, failing[0]) : emptiness.since,
        title: `${describeRef(service)} ${hasStopped ? "no longer selects any pod" : "selects no pod"}`,
        evidence: [
          field(
            service,
            "spec.selector",
            `No pod or workload in the namespace has ${formatLabels(selector)}.`,
          ),
          ...former.map(whatBecameOf),
        ],
        commands: [
          list("Compare with the pods' labels", KINDS.pods, service.namespace, "--show-labels"),
          edit("Fix the selector", service),
        ],
        affects: hasStopped ? [`clients of ${service.name}.${service.namespace}.svc`] : [],
        relies: backingReliances(service.namespace),
        related: former.map(({ then, now }) => (now ?? then).ref),
        suspects: failing.map(({ ref }) => suspect(service, "selected the pods of", ref)),
      };
    }
  },
});
