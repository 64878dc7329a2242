import { condition, fact } from "../../finding/evidence";
import { DEFAULT_SETTLE_MS } from "../../report/compare";
import { describeRef } from "../../snapshot/refs";
import { conditionIf } from "../../view/conditions";
import { defineCheck } from "../check";

const group = "config.openshift.io";

// https://github.com/openshift/cluster-version-operator/blob/6e719331fb58/pkg/payload/precondition/clusterversion/upgradeable.go
// https://github.com/openshift/enhancements/blob/4b57f8fa51c1/dev-guide/cluster-version-operator/user/reconciliation.md
const BLOCKERS = [
  {
    type: "Upgradeable",
    status: "False",
    says: "refuses a minor upgrade",
    why: "OpenShift does not start a minor upgrade until this clears. A patch is allowed.",
  },
  {
    type: "Degraded",
    status: "True",
    says: "is degraded",
    why: "Before OpenShift 4.19 an upgrade stops at a degraded operator. Later ones go on, and upgrade it while it is failing.",
  },
  {
    type: "Available",
    status: "False",
    says: "is not available",
    why: "An upgrade waits for each operator to be available.",
  },
];

export const platformRefusesUpgrade = defineCheck({
  id: "platform-refuses-upgrade",
  detects:
    "OpenShift's own blockers: `Upgradeable=False` on the ClusterVersion or a ClusterOperator, and an operator that is degraded or not available.",
  limits:
    "`Upgradeable=False` does not hold back a patch. An operator that has been degraded or unavailable for less than five minutes is a warning.",
  severity: "critical",
  remedy: "Do what the condition's message asks for. `oc adm upgrade` shows what is left.",
  *check({ view, current, target }) {
    for (const subject of ["ClusterVersion", "ClusterOperator"].flatMap((kind) =>
      view.all({ group, kind }),
    )) {
      for (const { type, status, says, why } of BLOCKERS) {
        const found = conditionIf(subject, type, status);
        const isRefusal = type === "Upgradeable";
        if (!found || (isRefusal && current === target)) continue;
        const isYoung = !isRefusal && found.since && view.ageOf(found.since) < DEFAULT_SETTLE_MS;
        yield {
          subject,
          key: type,
          severity: isYoung ? "warning" : "critical",
          title: `${describeRef(subject)} ${says}${found.reason ? ` (${found.reason})` : ""}`,
          evidence: [condition(subject, found), fact(why)],
        };
      }
    }
  },
});
