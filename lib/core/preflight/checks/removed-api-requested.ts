import { confirm } from "../../finding/commands";
import { fact } from "../../finding/evidence";
import { CONTROL_PLANE } from "../../snapshot/kinds";
import { joinApiVersion } from "../../snapshot/refs";
import { SECOND, toTimestamp } from "../../time";
import { parseVersion } from "../../versions";
import { kindOfResource } from "../api-lifecycle";
import { defineCheck } from "../check";
import { dated, removedApi } from "../removed-apis";

export const removedApiRequested = defineCheck({
  id: "removed-api-requested",
  detects: "An API that the target removes, and that the API server has been asked for.",
  limits:
    "The metric names no client, comes from one API server and is set by the control plane's own reads too, so this never blocks. An API that the snapshot itself had to read is left out.",
  severity: "warning",
  needs: ["metrics"],
  remedy:
    "Find the client in the audit log, where its requests have the annotation k8s.io/deprecated=true, and upgrade it.",
  *check(plan) {
    const { view, target } = plan;
    const { metrics, kinds } = view.snapshot;
    const ownReads = new Set(kinds.map((kind) => `${joinApiVersion(kind)} ${kind.resource}`));
    const start = metrics?.processStart && toTimestamp(metrics.processStart * SECOND);
    for (const request of metrics?.deprecatedRequests ?? []) {
      const { resource, removedIn = "" } = request;
      const apiVersion = joinApiVersion(request);
      const key = `${apiVersion} ${resource}`;
      const known = removedApi(plan, apiVersion, kindOfResource(apiVersion, resource) ?? "");
      const isAnnounced = (parseVersion(removedIn)?.minor ?? Infinity) <= target;
      if (!(known || isAnnounced) || ownReads.has(key)) continue;
      yield {
        subject: CONTROL_PLANE,
        key,
        title: `Something requests ${resource} in ${known?.phrase ?? `${apiVersion}, which ${removedIn} removes`}`,
        evidence: [
          dated(
            view,
            "The metric apiserver_requested_deprecated_apis shows a request since the API server started",
            start || undefined,
          ),
          fact("It names no client, and Kubernetes' own controllers set it too."),
        ],
        commands: [confirm("See the metrics", "kubectl get --raw /metrics")],
      };
    }
  },
});
