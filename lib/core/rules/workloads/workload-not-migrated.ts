import { at } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import { describeRef, isKind, refTo } from "../../snapshot/refs";
import { isWorkloadKind } from "../../snapshot/templates";
import { plural } from "../../text";
import { counterpartOf } from "../../view/identity";
import { isGoingAway, workloadsOf } from "../../view/workloads";
import { list } from "../../finding/commands";
import { fact, missing } from "../../finding/evidence";
import { defineChangeRule } from "../../finding/rule";

export const workloadNotMigrated = defineChangeRule({
  id: "workload-not-migrated",
  detects: "In a blue/green upgrade, a workload of the old cluster that its successor lacks.",
  limits:
    "It leaves out one-off Jobs, bare pods, and workloads that were scaled to zero or suspended. One in another namespace, or whose name differs by more than a generated suffix, counts as missing.",
  severity: "warning",
  fault: "down",
  remedy:
    "Deploy it to the new cluster before traffic moves, or mark this as expected if it is being retired.",
  *check({ before, after, crossCluster }) {
    if (!crossCluster) return;
    for (const { ref, object, desired, isBatch } of workloadsOf(before)) {
      if (!object || !isWorkloadKind(object) || isKind(ref, KINDS.jobs)) continue;
      const isIdle = isBatch ? at(object.content, "spec", "suspend") === true : desired === 0;
      if (isIdle || isGoingAway(before, ref)) continue;
      if (!after.lacks(ref) || counterpartOf(before, ref, after)) continue;

      const namespace = refTo(KINDS.namespaces, null, ref.namespace ?? "");
      const lacksNamespace = after.lacks(namespace);
      const role = isBatch ? "It has a schedule" : `It runs ${plural(desired, "pod")}`;
      yield {
        subject: ref,
        title: `${describeRef(ref)} is missing from the new cluster`,
        evidence: [
          fact(`${role} in the old cluster.`, ref),
          missing(lacksNamespace ? namespace : ref),
        ],
        commands: [list("See what the new cluster has", ref, ref.namespace)],
        sharedCause: lacksNamespace
          ? {
              key: `not-migrated ${namespace.name}`,
              summary: "are missing from the new cluster, and so is their namespace",
            }
          : undefined,
      };
    }
  },
});
