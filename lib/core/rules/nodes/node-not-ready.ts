import { likely } from "../suspects/references";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject } from "../../snapshot/model";
import { isKind } from "../../snapshot/refs";
import { plural } from "../../text";
import { MINUTE } from "../../time";
import { nodeInfo, poolOf } from "../../view/node-pools";
import { conditionIf, type Condition } from "../../view/conditions";
import { isBeingRemoved, isDraining, isReadyNode, workloadsOn } from "../../view/nodes";
import type { SnapshotView } from "../../view/snapshot-view";
import { describe, list } from "../../finding/commands";
import { condition, contrast } from "../../finding/evidence";
import { defineRule, type Suspect } from "../../finding/rule";
import { softwareOf } from "./describe-node";

/** Time for a drained machine to be upgraded and restarted, or for its Node to be cleared away. */
const MAINTENANCE_MS = 30 * MINUTE;
const REMEDY = "Read the kubelet's log on the node (journalctl -u kubelet).";
const NETWORK_MESSAGE = /network ?plugin|\bcni\b/i;

function isInMaintenance(view: SnapshotView, node: KubeObject, ready: Condition): boolean {
  const isShuttingDown = /shutting down/.test(ready.message ?? "");
  const isOffOnPurpose = isShuttingDown || (isDraining(node) && ready.status === "Unknown");
  return isOffOnPurpose && view.ageOf(ready.since ?? view.now) < MAINTENANCE_MS;
}

/** A network plugin is a DaemonSet on the host's network, so it starts before the node is ready. */
function networkPlugins(view: SnapshotView, node: KubeObject): Suspect[] {
  return workloadsOn(view, node)
    .filter(({ ref, template }) => isKind(ref, KINDS.daemonSets) && template?.spec.hostNetwork)
    .filter(({ pods }) =>
      pods?.problems.some(({ node: name, type }) => name === node.name && type !== "not-ready"),
    )
    .map(({ ref }) => likely(node, "has no pod network, and runs a failing pod of", ref));
}

function imageOf(node: KubeObject): string {
  const fields = ["osImage", "kernelVersion", "kubeletVersion", "containerRuntimeVersion"] as const;
  return fields.map((field) => nodeInfo(node, field)).join();
}

function remedyFor(node: KubeObject, earlier?: SnapshotView): string {
  const images = earlier?.all(KINDS.nodes).map(imageOf) ?? [];
  return images.length > 0 && !images.includes(imageOf(node))
    ? `${REMEDY} No node ran this software before: if it is at fault, stop the rollout and go back to the pool's previous image.`
    : REMEDY;
}

export const nodeNotReady = defineRule({
  id: "node-not-ready",
  detects: "A node whose kubelet reports that it is not ready, or has stopped reporting.",
  limits:
    "A node that is being removed is left alone, and a drained one may be off for 30 minutes. A machine that never registered cannot be seen.",
  severity: "warning",
  fault: "down",
  judgesStatus: true,
  needs: ["nodes"],
  remedy: REMEDY,
  *check(view, earlier) {
    const ready = view.all(KINDS.nodes).filter(isReadyNode);
    for (const node of view.all(KINDS.nodes)) {
      const state = conditionIf(node, "Ready", "False", "Unknown");
      if (!state || isBeingRemoved(node) || isInMaintenance(view, node, state)) continue;
      const lacksNetwork = NETWORK_MESSAGE.test(state.message ?? "");
      const stopped = state.status === "Unknown" ? "has stopped reporting" : "is not ready";
      yield {
        subject: node,
        severity: ready.length === 0 ? "critical" : undefined,
        since: state.since ?? node.createdAt,
        title: `Node ${node.name} ${lacksNetwork ? "is not ready: it has no pod network" : stopped}`,
        evidence: [
          condition(node, state),
          softwareOf(node),
          contrast(`${plural(ready.length, "other node is", "other nodes are")} ready.`, ready),
        ],
        remedy: lacksNetwork
          ? "Check that the network plugin's DaemonSet has a running pod on this node, and that its version supports this Kubernetes."
          : remedyFor(node, earlier),
        commands: [
          describe(node),
          list(
            "See its pods",
            KINDS.pods,
            null,
            "-A",
            `--field-selector=spec.nodeName=${node.name}`,
          ),
        ],
        affects: [`pods on ${node.name}`],
        suspects: lacksNetwork ? networkPlugins(view, node) : [],
        sharedCause: {
          key: `not ready ${poolOf(node)}`,
          summary: `of pool ${poolOf(node)} are not ready`,
        },
      };
    }
  },
});
