import { showYaml } from "../../finding/commands";
import { HELM_RELEASE } from "../../snapshot/kinds";
import { describeRef, refKey } from "../../snapshot/refs";
import { manifestOf } from "../../view/releases";
import { isGoingAway } from "../../view/workloads";
import { defineCheck } from "../check";
import { dated, removedApi } from "../removed-apis";

/** These are upgraded with the cluster. `before-first-apply` is the server's name for nobody. */
const CONTROL_PLANE_MANAGER =
  /^(kube-(apiserver|controller-manager|scheduler|proxy)|cloud-controller-manager|kubelet|kubeadm|hyperkube|k3s|rke2|before-first-apply|api-priority-and-fairness-.*)$/;
const HELM_MANAGER = /helm|^Go-http-client$/;
const APPLY_MANAGER = /^kubectl(-client-side-apply)?$/;

export const removedApiWritten = defineCheck({
  id: "removed-api-written",
  detects: "A client whose newest write to an object went through an API that the target removes.",
  limits:
    "Managed fields outlive their client, and a write that changes nothing leaves them as they are, so this never blocks. The control plane's own writes are left out.",
  severity: "warning",
  remedy: "Upgrade the client, if it still runs.",
  *check(plan) {
    const { view } = plan;
    const { writes } = view.snapshot.observations;
    const entries = view.all(HELM_RELEASE).flatMap((release) => manifestOf(view, release));
    const released = new Set(entries.map(({ ref }) => refKey(ref)));
    const applied = new Set(
      writes
        .filter(({ source }) => source === "last-applied")
        .map(({ subject }) => refKey(subject)),
    );
    for (const { subject, source, apiVersion, manager = "", at } of writes) {
      if (source !== "managed-fields" || CONTROL_PLANE_MANAGER.test(manager)) continue;
      // The manifest itself says more than the trace that applying it left.
      if (HELM_MANAGER.test(manager) && released.has(refKey(subject))) continue;
      if (APPLY_MANAGER.test(manager) && applied.has(refKey(subject))) continue;
      const api = removedApi(plan, apiVersion, subject.kind);
      if (!api || api.isGoneAlready || isGoingAway(view, subject)) continue;
      yield {
        subject,
        key: manager,
        title: `${manager} last wrote ${describeRef(subject)} through ${api.phrase}`,
        evidence: [
          dated(view, `The newest managed-fields entry of ${manager} is in ${apiVersion}`, at),
        ],
        remedy: `If ${manager} still runs, upgrade it first. ${api.advice}; its next change to the object then clears this.`,
        commands: [showYaml("See who wrote it", subject, "--show-managed-fields")],
      };
    }
  },
});
