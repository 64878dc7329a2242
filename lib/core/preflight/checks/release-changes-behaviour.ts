import { fact } from "../../finding/evidence";
import { WORKLOADS } from "../../finding/rule";
import { describeRef } from "../../snapshot/refs";
import { crosses, defineCheck, minorsAhead } from "../check";
import { isKubeadm } from "../distribution";
import { NODE_FILE_CHANGES, RELEASE_CHANGES } from "../release-changes";

export const releaseChangesBehaviour = defineCheck({
  id: "release-changes-behaviour",
  detects:
    "What the release notes change: SecurityContextDeny and in-tree cloud providers (1.30, 1.31); kube-proxy's ipvs mode (1.35); `externalIPs`, ambiguous addresses and CIDRs, the permissions of DRA drivers and kubeadm's flex volumes (1.36); SELinux mounts and kube-dns (1.37); and alpha APIs whose objects must go first.",
  limits:
    "It blocks only where pods or the control plane would not start. Addresses are checked for IPv4 only. The control plane's flags are seen only in kubeadm's ConfigMap, and the kubelet's not at all.",
  severity: "warning",
  mayNeed: [
    ...WORKLOADS,
    "configMaps",
    "services",
    "networkPolicies",
    "clusterRoles",
    "volumes",
    "csiDrivers",
  ],
  remedy: "Follow the release note before the upgrade.",
  *check(plan) {
    for (const change of RELEASE_CHANGES.filter(({ minor }) => crosses(plan, minor))) {
      const { id, minor, severity, verb, effect, remedy, source } = change;
      for (const [subject, what] of change.find(plan.view)) {
        yield {
          subject,
          key: id,
          severity,
          title: `${describeRef(subject)} ${what}, which 1.${minor} ${verb}`,
          evidence: [fact(effect), fact(`Source: ${source}`)],
          remedy,
        };
      }
    }
  },
  *notChecked(plan) {
    // A provider looks after the files of its own node images.
    if (!isKubeadm(plan.view)) return;
    for (const minor of minorsAhead(plan)) {
      const change = NODE_FILE_CHANGES[minor];
      if (change) yield `A snapshot does not show the files on a node. In 1.${minor}, ${change}.`;
    }
  },
});
