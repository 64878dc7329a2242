import type { Finding } from "../../finding/model";
import { fact } from "../../finding/evidence";
import { controlPlaneNotReady } from "../../rules/nodes/control-plane-not-ready";
import { nodeNotReady } from "../../rules/nodes/node-not-ready";
import { apiServiceUnavailable } from "../../rules/webhooks/api-service-unavailable";
import { conversionFailing } from "../../rules/webhooks/conversion-failing";
import { webhookCallsFailing } from "../../rules/webhooks/webhook-calls-failing";
import { webhookCertificateInvalid } from "../../rules/webhooks/webhook-certificate-invalid";
import { webhookUnreachable } from "../../rules/webhooks/webhook-unreachable";
import { workloadUnavailable } from "../../rules/workloads/workload-unavailable";
import type { Rule } from "../../finding/rule";
import type { ObjectRef } from "../../snapshot/model";
import { defineCheck } from "../check";
import { openFindings } from "../open-findings";

interface Dependency {
  rules: Rule[];
  matters(finding: Finding): boolean;
  why: string;
}

function isClusterDns({ namespace, name }: ObjectRef): boolean {
  return (
    /^(kube-system|openshift-dns)$/.test(namespace ?? "") &&
    /coredns|^(kube-dns|dns-default|node-local-dns)/.test(name) &&
    !name.includes("autoscaler")
  );
}

const isCritical = ({ severity }: Finding): boolean => severity === "critical";

const DEPENDENCIES: Dependency[] = [
  {
    rules: [webhookUnreachable, webhookCallsFailing, webhookCertificateInvalid, conversionFailing],
    matters: isCritical,
    why: "An upgrade recreates every pod and rewrites objects, so it needs the webhooks.",
  },
  {
    rules: [apiServiceUnavailable],
    matters: ({ severity }) => severity !== "info",
    why: "While an aggregated API is down, discovery fails in part, and with it Helm and the deletion of namespaces.",
  },
  {
    rules: [nodeNotReady, controlPlaneNotReady],
    matters: ({ severity }) => severity !== "info",
    why: "An upgrade needs a ready control plane, and nodes that can be drained.",
  },
  {
    rules: [workloadUnavailable],
    matters: (finding) => isCritical(finding) && isClusterDns(finding.subject),
    why: "Pods that start on new nodes need the cluster's DNS.",
  },
];

export const clusterAlreadyFailing = defineCheck({
  id: "cluster-already-failing",
  detects:
    "A fault in what the upgrade needs: fail-closed and conversion webhooks, APIServices, nodes, the control plane and DNS.",
  limits:
    "A fault that is younger than five minutes is a warning. An application that is broken is left alone.",
  severity: "critical",
  mayNeed: ["services"],
  remedy: "Fix it before the upgrade.",
  *check({ view }) {
    for (const { rules, matters, why } of DEPENDENCIES) {
      for (const finding of openFindings(view, rules).filter(matters)) {
        yield {
          ...finding,
          key: `${finding.rule} ${finding.key}`.trim(),
          severity: finding.status === "settling" ? "warning" : "critical",
          evidence: [...finding.evidence, fact(`It is failing before the upgrade. ${why}`)],
        };
      }
    }
  },
});
