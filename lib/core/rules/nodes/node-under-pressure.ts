import { KINDS } from "../../snapshot/kinds";
import { poolOf } from "../../view/node-pools";
import { conditionIf } from "../../view/conditions";
import { isDraining, isReadyNode } from "../../view/nodes";
import { condition } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { softwareOf } from "./describe-node";

/** The kubelet's conditions, and then the node problem detector's. */
const PRESSURES = [
  [
    "MemoryPressure",
    "is short of memory",
    "Set memory requests that match use, or reserve more for the system.",
  ],
  [
    "DiskPressure",
    "is short of disk space",
    "Free space on the node, or give the pool larger disks.",
  ],
  [
    "PIDPressure",
    "is short of process ids",
    "Find the pod that leaks processes, and set podPidsLimit.",
  ],
  [
    "NetworkUnavailable",
    "has no route for its pods",
    "Check the network plugin, and the cloud's route table and its quota.",
  ],
  ["KernelDeadlock", "has a deadlock in its kernel", "Drain and replace the node."],
  ["ReadonlyFilesystem", "has a file system that turned read-only", "Drain and replace the node."],
] as const;

export const nodeUnderPressure = defineRule({
  id: "node-under-pressure",
  detects: "A ready node that is short of memory, disk or process ids, or reports a similar fault.",
  limits: "A node that is being drained is left alone. It does not read usage.",
  severity: "warning",
  fault: "degraded",
  judgesStatus: true,
  needs: ["nodes"],
  remedy: "Free resources on the node, or replace it.",
  *check(view) {
    for (const node of view.all(KINDS.nodes)) {
      if (!isReadyNode(node) || isDraining(node)) continue;
      for (const [type, symptom, remedy] of PRESSURES) {
        const pressure = conditionIf(node, type, "True");
        if (!pressure) continue;
        yield {
          subject: node,
          key: type,
          since: pressure.since ?? node.createdAt,
          title: `Node ${node.name} ${symptom}`,
          evidence: [condition(node, pressure), softwareOf(node)],
          remedy,
          affects: [`pods on ${node.name}`],
          sharedCause: {
            key: `${type} ${poolOf(node)}`,
            summary: `of pool ${poolOf(node)} report ${type}`,
          },
        };
      }
    }
  },
});
