import { isDefined } from "../collections";
import { at, objectsAt, textAt, textsAt } from "../json";
import { KINDS } from "../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../snapshot/model";
import { isKind } from "../snapshot/refs";
import { podMetadataOf } from "../snapshot/templates";
import { indexed, type SnapshotView } from "./snapshot-view";
import { workloadsOf } from "./workloads";

// https://github.com/aws/karpenter-provider-aws/blob/1d927085dd81/website/content/en/docs/concepts/disruption.md
export const NODE_POOL = { group: "karpenter.sh", kind: "NodePool" };
const DO_NOT_DISRUPT = "karpenter.sh/do-not-disrupt";
const SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict";

/** Something that keeps an autoscaler from replacing nodes. */
export interface NodeHold {
  subject: ObjectRef;
  key: string;
  nodes: KubeObject[];
  /** Completes a sentence about the subject. */
  how: string;
  effect: string;
  remedy: string;
  /** True if the nodes are not replaced until somebody acts. */
  isFirm: boolean;
}

function karpenterPoolOf({ labels }: KubeObject): string | undefined {
  return labels["karpenter.sh/nodepool"];
}

/** A pool with a termination grace period replaces drifted nodes whatever their pods say. */
export function waitsForPods(view: SnapshotView, node: KubeObject): boolean {
  const pool = view.named(NODE_POOL, karpenterPoolOf(node));
  return (
    pool !== undefined && !at(pool.content, "spec", "template", "spec", "terminationGracePeriod")
  );
}

export function nodesNamed(view: SnapshotView, names: readonly string[] = []): KubeObject[] {
  return names.map((name) => view.named(KINDS.nodes, name)).filter(isDefined);
}

function* poolHolds(view: SnapshotView): Iterable<NodeHold> {
  for (const pool of view.all(NODE_POOL)) {
    const isFrozen = objectsAt(pool.content, "spec", "disruption", "budgets").some((budget) => {
      const reasons = textsAt(budget, "reasons");
      const coversDrift = reasons.length === 0 || reasons.includes("Drifted");
      // A budget with a schedule is a maintenance window, and ends by itself.
      return /^0%?$/.test(textAt(budget, "nodes") ?? "") && coversDrift && !budget.schedule;
    });
    if (!isFrozen) continue;
    yield {
      subject: pool,
      key: "budget",
      nodes: view.all(KINDS.nodes).filter((node) => karpenterPoolOf(node) === pool.name),
      how: "has a disruption budget of zero nodes",
      effect: "Karpenter replaces none of the pool's drifted nodes.",
      remedy: "Raise the budget for the upgrade, or limit its reasons to Empty and Underutilized.",
      isFirm: true,
    };
  }
}

function doNotDisrupt(subject: ObjectRef, nodes: KubeObject[], isFirm: boolean): NodeHold {
  return {
    subject,
    key: "do-not-disrupt",
    nodes,
    how: `is annotated ${DO_NOT_DISRUPT}`,
    effect:
      "Karpenter does not replace a drifted node while the node or one of its pods has this annotation.",
    remedy: isKind(subject, KINDS.nodes)
      ? "Remove the annotation for the upgrade."
      : "Remove the annotation for the upgrade, move the pods yourself, or give the NodePool a terminationGracePeriod.",
    isFirm,
  };
}

function* podHolds(view: SnapshotView): Iterable<NodeHold> {
  for (const { ref, object, pods, isBatch } of workloadsOf(view)) {
    const annotations = object ? podMetadataOf(object, "annotations") : {};
    if (annotations[DO_NOT_DISRUPT] === "true") {
      const nodes = nodesNamed(view, pods?.nodes).filter((node) => waitsForPods(view, node));
      yield doNotDisrupt(ref, nodes, !isBatch);
    }
    if (annotations[SAFE_TO_EVICT] === "false" && !isKind(ref, KINDS.daemonSets)) {
      yield {
        subject: ref,
        key: "safe-to-evict",
        nodes: nodesNamed(view, pods?.nodes).filter((node) => !karpenterPoolOf(node)),
        how: `is annotated ${SAFE_TO_EVICT}: "false"`,
        effect:
          "The cluster autoscaler does not remove a node with such a pod. A drain still evicts it.",
        remedy: "Drain the old nodes yourself, or remove the annotation for the upgrade.",
        isFirm: false,
      };
    }
  }
}

export const nodeHoldsOf = indexed((view): NodeHold[] => {
  const ofNodes = view
    .all(KINDS.nodes)
    .filter((node) => karpenterPoolOf(node) && node.annotations[DO_NOT_DISRUPT] === "true")
    .map((node) => doNotDisrupt(node, [node], true));
  return [...poolHolds(view), ...ofNodes, ...podHolds(view)].filter(
    ({ nodes }) => nodes.length > 0,
  );
});
