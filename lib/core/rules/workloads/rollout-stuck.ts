import { describeRef } from "../../snapshot/refs";
import { plural } from "../../text";
import { conditionIf } from "../../view/conditions";
import { confirm, kubectl } from "../../finding/commands";
import { condition, fact } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { diagnose } from "./diagnosis";
import { describeLive, hasRollouts } from "./pod-commands";
import { isRollingOut, podReliances, servingWorkloads } from "./judged";
import { shortSince } from "./timing";

export const rolloutStuck = defineRule({
  id: "rollout-stuck",
  detects:
    "New pods that fail or are refused while old ones still serve, so that the workload looks healthy until the old ones are replaced.",
  limits: "A rollout that is paused or partitioned, with no failing pod, is no finding.",
  severity: "warning",
  fault: "degraded",
  judgesStatus: true,
  remedy:
    "Find out why the new pods do not become ready, before a drain or a restart takes the old ones.",
  *check(view, earlier) {
    for (const workload of servingWorkloads(view)) {
      const { ref, object, desired, ready = 0 } = workload;
      // With too few pods and no rollout, it is simply unavailable.
      if (ready === 0 || (ready < desired && !isRollingOut(workload))) continue;
      const diagnosis = diagnose(view, workload, earlier);
      const deadline = isRollingOut(workload)
        ? conditionIf(object, "Progressing", "False")
        : undefined;
      if (!diagnosis && !(deadline && ready >= desired)) continue;
      yield {
        ...diagnosis,
        subject: ref,
        since: diagnosis ? shortSince(view, workload) : deadline?.since,
        title: `The rollout of ${describeRef(ref)} is stuck${diagnosis ? `: ${diagnosis.reason}` : ""}`,
        evidence: [
          ...(diagnosis?.evidence ?? []),
          deadline && condition(ref, deadline),
          fact(
            `${plural(ready, "pod")} of ${desired} still ready, but they cannot be replaced if they stop.`,
            ref,
          ),
        ],
        commands: [
          hasRollouts(ref)
            ? confirm(
                "See where the rollout stands",
                ...kubectl("rollout status", ref, "--watch=false"),
              )
            : describeLive(view, ref),
          ...(diagnosis?.commands ?? []),
        ],
        relies: [...podReliances(workload), { on: "events", namespace: ref.namespace }],
        problem: undefined,
      };
    }
  },
});
