import { likely, suspect } from "../suspects/references";
import { objectsAt } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import { type KubeObject, type WarningEvent } from "../../snapshot/model";
import { describeRef } from "../../snapshot/refs";
import { scaleTargetOf } from "../../view/autoscalers";
import { conditionIf } from "../../view/conditions";
import { type SnapshotView } from "../../view/snapshot-view";
import { apiServicesByGroup } from "../../view/webhooks";
import { workloadAt } from "../../view/workloads";
import { describe, list } from "../../finding/commands";
import { condition, fact, event } from "../../finding/evidence";
import { keepsComing } from "../logs/warning-event-repeating";
import { defineRule } from "../../finding/rule";

/** The API behind each reason that the autoscaler's controller gives. */
const METRICS_APIS: Record<string, string> = {
  FailedGetResourceMetric: "metrics.k8s.io",
  FailedGetContainerResourceMetric: "metrics.k8s.io",
  FailedGetPodsMetric: "custom.metrics.k8s.io",
  FailedGetObjectMetric: "custom.metrics.k8s.io",
  FailedGetExternalMetric: "external.metrics.k8s.io",
};
const MISSING_REQUEST = /missing request for/;

/** With several metrics it scales up on those that answer, and tells of the others only in events. */
function partialFailureOf(view: SnapshotView, autoscaler: KubeObject): WarningEvent | undefined {
  const active = conditionIf(autoscaler, "ScalingActive", "True");
  if (!active || objectsAt(autoscaler.content, "spec", "metrics").length < 2) return undefined;
  return view
    .eventsOf(autoscaler)
    .filter(
      ({ reason, lastSeen = "" }) => reason in METRICS_APIS && lastSeen > (active.since ?? ""),
    )
    .find((warning) => keepsComing(view, warning));
}

export const autoscalerWithoutMetrics = defineRule({
  id: "autoscaler-without-metrics",
  detects:
    "A HorizontalPodAutoscaler that cannot compute a number of replicas, usually because metrics are missing, or that keeps failing to get one of several.",
  limits: "One whose target is scaled to zero is left alone, as is one that is at its limits.",
  severity: "warning",
  fault: "hazard",
  judgesStatus: true,
  needs: ["autoscalers"],
  remedy:
    "Fix the cause given in the HorizontalPodAutoscaler's ScalingActive condition. Until then, scale the workload by hand.",
  *check(view) {
    for (const autoscaler of view.all(KINDS.autoscalers)) {
      const inactive = conditionIf(autoscaler, "ScalingActive", "False");
      const partial = partialFailureOf(view, autoscaler);
      const failure = inactive ?? partial;
      if (!failure || failure.reason === "ScalingDisabled") continue;
      // Without its target the controller stops before it updates this condition.
      if (conditionIf(autoscaler, "AbleToScale", "False")?.reason === "FailedGetScale") continue;
      const target = scaleTargetOf(autoscaler);
      if (workloadAt(view, target)?.desired === 0) continue;

      const lacksRequest = MISSING_REQUEST.test(failure.message ?? "");
      const api = lacksRequest ? undefined : METRICS_APIS[failure.reason ?? ""];
      const apiServices = (api && apiServicesByGroup(view).get(api)) || [];
      const isUnserved = api && apiServices.length === 0 && view.sees("apiServices", null);
      const generalRemedy =
        api && `Check that the adapter behind ${api} is installed, is ready and has this metric.`;
      yield {
        subject: autoscaler,
        since: inactive?.since ?? partial?.firstSeen ?? autoscaler.createdAt,
        title: partial
          ? `${describeRef(autoscaler)} lacks one of its metrics, and cannot scale ${describeRef(target)} down`
          : `${describeRef(autoscaler)} ${api || lacksRequest ? "has no usable metrics and " : ""}cannot scale ${describeRef(target)}`,
        evidence: [
          inactive && condition(autoscaler, inactive),
          partial && event(partial),
          isUnserved && fact(`No APIService serves ${api}.`),
        ],
        remedy: lacksRequest
          ? `Give every container of ${describeRef(target)}, sidecars included, a request for the resource that it scales on.`
          : generalRemedy,
        commands: [
          describe(autoscaler),
          api && list(`See whether ${api} is available`, KINDS.apiServices, null),
        ],
        affects: [`scaling of ${describeRef(target)}`],
        relies: partial ? [{ on: "events", namespace: autoscaler.namespace }] : [],
        related: [target],
        suspects: [
          ...apiServices.map((server) => suspect(autoscaler, "reads its metrics from", server)),
          likely(autoscaler, "measures the pods of", target),
        ],
        sharedCause: api
          ? { key: `metrics ${api}`, summary: `get no metrics from ${api}` }
          : undefined,
      };
    }
  },
});
