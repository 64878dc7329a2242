import { edit, list } from "../../finding/commands";
import { fact, field } from "../../finding/evidence";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject } from "../../snapshot/model";
import { describeRef } from "../../snapshot/refs";
import { meets, nodeSelectionsOf } from "../../view/node-selections";
import type { Terms } from "../../view/selector-terms";
import type { SnapshotView } from "../../view/snapshot-view";
import { defineCheck } from "../check";
import { CONTROL_PLANE_ROLE, MASTER, renamesMaster, whetherKubeadm } from "../distribution";
import { isInUse } from "../pod-parts";

function relabelled(node: KubeObject): KubeObject {
  const { [MASTER]: dropped, ...labels } = node.labels;
  return { ...node, labels: { [CONTROL_PLANE_ROLE]: "", ...labels } };
}

/** What a selector does to the control plane's nodes once they are relabelled. */
function effectOn(view: SnapshotView, terms: Terms): "loses" | "gains" | undefined {
  if (!view.sees("nodes", null)) {
    const needsIt = terms.every((term) =>
      term.some(({ key, operator }) => key === MASTER && ["In", "Exists"].includes(operator)),
    );
    return needsIt ? "loses" : undefined;
  }
  const selects = (node: KubeObject): boolean =>
    terms.some((term) => term.every((required) => meets(node, required)));
  const changed = view
    .all(KINDS.nodes)
    .filter((node) => MASTER in node.labels && selects(node) !== selects(relabelled(node)));
  if (changed.length === 0) return undefined;
  return changed.some(selects) ? "loses" : "gains";
}

export const masterLabelSelected = defineCheck({
  id: "master-label-selected",
  detects: `A selector on ${MASTER}, which kubeadm removes in 1.24, in a workload, a class, a volume or a custom resource.`,
  limits:
    "k3s, RKE2 and OpenShift are left alone. A selector that would start to match the control plane is a warning. Selectors in ConfigMaps and arguments are not read.",
  severity: "critical",
  mayNeed: ["nodes"],
  remedy: `Select ${CONTROL_PLANE_ROLE} instead, which kubeadm has set since 1.20.`,
  *check(plan) {
    const { view } = plan;
    if (!renamesMaster(plan)) return;
    for (const { subject, path, terms } of nodeSelectionsOf(view)) {
      const effect = terms.flat().some(({ key }) => key === MASTER) && effectOn(view, terms);
      if (!effect || !isInUse(view, subject)) continue;
      yield {
        subject,
        key: path,
        severity: effect === "loses" ? "critical" : "warning",
        title: `${describeRef(subject)} selects nodes by the label ${MASTER}, which 1.24 removes`,
        evidence: [
          field(
            subject,
            path,
            `${path} would ${effect === "loses" ? "stop matching" : "start to match"} the control plane's nodes.`,
          ),
          fact(`kubeadm 1.24 takes the label off existing nodes. ${whetherKubeadm(view)}`),
        ],
        commands: [
          list(
            "See which nodes have each label",
            KINDS.nodes,
            null,
            "-L",
            `${MASTER},${CONTROL_PLANE_ROLE}`,
          ),
          edit("Change the selector", subject),
        ],
      };
    }
  },
});
