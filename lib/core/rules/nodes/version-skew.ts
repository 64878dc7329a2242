import { KINDS } from "../../snapshot/kinds";
import { describeRef } from "../../snapshot/refs";
import { oldestSupportedMinor, serverVersionOf, skewedAgentsOf } from "../../view/version-skew";
import { confirm, list } from "../../finding/commands";
import { fact } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";

export const versionSkew = defineRule({
  id: "version-skew",
  detects:
    "A kubelet or kube-proxy that is newer than the API server, or older than the skew policy allows.",
  limits: "kube-proxy is known by its image's tag, so one that runs outside a pod is not seen.",
  severity: "warning",
  fault: "hazard",
  needs: ["version"],
  mayNeed: ["pods"],
  remedy: "Upgrade the control plane first, and keep the nodes within the supported versions.",
  *check(view) {
    const server = serverVersionOf(view);
    if (!server) return;
    const newest = `${server.major}.${server.minor}`;
    const oldest = `${server.major}.${oldestSupportedMinor(server)}`;
    for (const { program, subject, version, skew } of skewedAgentsOf(view, server)) {
      yield {
        subject,
        key: program,
        title: `${describeRef(subject)} runs ${program} ${version}, which is ${skew === "newer" ? "newer than" : "too old for"} the ${newest} API server`,
        evidence: [
          fact(
            `The version skew policy lets API server ${view.snapshot.server?.gitVersion} work with ${program} ${oldest} to ${newest}.`,
          ),
        ],
        remedy:
          skew === "newer"
            ? `Upgrade the control plane, or take ${program} back to ${newest}.`
            : `Upgrade ${program} to ${oldest} or later before the control plane goes further.`,
        commands: [
          confirm("See the API server's version", "kubectl version"),
          program === "kubelet"
            ? list("See each node's version", KINDS.nodes, null)
            : list("See kube-proxy's image", subject, subject.namespace, "-o", "wide"),
        ],
        relies: program === "kube-proxy" ? [{ on: "pods", namespace: subject.namespace }] : [],
        sharedCause: { key: `skew ${skew}`, summary: `are ${skew} than the API server supports` },
      };
    }
  },
});
