import { list } from "../../finding/commands";
import { fact } from "../../finding/evidence";
import { describeRef } from "../../snapshot/refs";
import { oldestSupportedMinor, skewedAgentsOf } from "../../view/version-skew";
import { parseVersion } from "../../versions";
import { defineCheck } from "../check";

export const versionSkewExceeded = defineCheck({
  id: "version-skew-exceeded",
  detects: "A kubelet or kube-proxy that the target's API server does not support.",
  limits:
    "kube-proxy is known by its image's tag, so one that runs outside a pod is not seen. What is level with the control plane now is left to `minor-version-skipped`.",
  severity: "critical",
  mayNeed: ["pods"],
  remedy: "Upgrade the nodes before the control plane goes further.",
  *check({ view, current, target }) {
    const server = { major: 1, minor: target, patch: 0 };
    const oldest = `1.${oldestSupportedMinor(server)}`;
    for (const { program, subject, version, skew } of skewedAgentsOf(view, server)) {
      if (parseVersion(version)?.minor === current) continue;
      yield {
        subject,
        key: program,
        title: `${describeRef(subject)} runs ${program} ${version}, which is too ${skew === "newer" ? "new" : "old"} for a 1.${target} API server`,
        evidence: [fact(`Kubernetes 1.${target} supports ${program} ${oldest} to 1.${target}.`)],
        remedy: `Bring ${program} to a version from ${oldest} up to the control plane's own, before the control plane reaches 1.${target}.`,
        commands: [list(`See the version of ${program}`, subject, subject.namespace, "-o", "wide")],
      };
    }
  },
});
