import { describeRef } from "../../snapshot/refs";
import { plural } from "../../text";
import { conditionIf } from "../../view/conditions";
import { condition, fact } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { diagnose } from "./diagnosis";
import { isRollingOut, podReliances, servingWorkloads } from "./judged";
import { describeLive } from "./pod-commands";
import { routeImpactOf } from "../traffic/served-routes";
import { healthySiblings } from "./siblings";
import { shortSince } from "./timing";

export const workloadUnavailable = defineRule({
  id: "workload-unavailable",
  detects:
    "A workload with no ready pod (critical) or too few (warning), and why: a crash loop, a memory or probe kill, an image that cannot be pulled, missing configuration, no node that fits, or pods refused by admission or a quota.",
  limits:
    "A workload scaled to zero is no finding. Without the logs tier a crash is reported without its last log line.",
  severity: "critical",
  fault: "down",
  judgesStatus: true,
  remedy: "See the workload's events and pods for why they are not ready.",
  *check(view, earlier) {
    for (const workload of servingWorkloads(view)) {
      const { ref, object, desired, ready = 0, pods } = workload;
      if (ready >= desired) continue;
      const diagnosis = diagnose(view, workload, earlier);
      if (ready > 0 && diagnosis && isRollingOut(workload)) continue;
      const state = ready === 0 ? "is down" : `has ${ready} of ${desired} pods ready`;
      const available = diagnosis ? undefined : conditionIf(object, "Available", "False");
      const routes = ready === 0 ? routeImpactOf(view, ref) : undefined;
      yield {
        commands: [describeLive(view, ref)],
        ...diagnosis,
        subject: ref,
        severity: ready === 0 && !pods?.bare ? "critical" : "warning",
        since: shortSince(view, workload),
        title: `${describeRef(ref)} ${state}${diagnosis ? `: ${diagnosis.reason}` : ""}`,
        evidence: [
          ...(diagnosis?.evidence ?? []),
          available
            ? condition(ref, available)
            : fact(`${ready} of ${plural(desired, "pod")} ready.`, ref),
          ...(routes?.evidence ?? []),
          healthySiblings(view, workload),
        ],
        affects: routes?.affects,
        relies: podReliances(workload),
      };
    }
  },
});
