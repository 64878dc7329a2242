import { confirm, kubectl } from "../../finding/commands";
import { fact } from "../../finding/evidence";
import type { ApiWrite, KubeObject } from "../../snapshot/model";
import { describeRef } from "../../snapshot/refs";
import { isGoingAway } from "../../view/workloads";
import { defineCheck, type DetectedRisk, type Plan } from "../check";
import { dated, removedApi } from "../removed-apis";

/** A cloud applies these itself, and replaces them when it upgrades the control plane. */
const PROVIDER_LABELS = ["addonmanager.kubernetes.io/mode", "eks.amazonaws.com/component"];

function isProviders(object: KubeObject | undefined): boolean {
  return PROVIDER_LABELS.some((label) => object?.labels[label]);
}

function lastApplied(plan: Plan, { subject, apiVersion, at }: ApiWrite): DetectedRisk[] {
  const { view } = plan;
  const api = removedApi(plan, apiVersion, subject.kind);
  if (!api || isGoingAway(view, subject)) return [];
  const risk = {
    subject,
    key: "last-applied",
    severity: api.severity,
    title: `${describeRef(subject)} was last applied as ${api.phrase}`,
    evidence: [dated(view, `Its last-applied annotation records a manifest in ${apiVersion}`, at)],
    remedy: `${api.advice} in its manifest, and apply that${api.successor ? "" : " or delete the object"}. The old manifest can no longer be applied from 1.${api.minor}.`,
    commands: [confirm("See what was applied", ...kubectl("apply view-last-applied", subject))],
  };
  const remedy = "Its labels say that the cluster's provider maintains it, so leave it to them.";
  return [isProviders(view.get(subject)) ? { ...risk, severity: "info", remedy } : risk];
}

function* inFile(plan: Plan, { subject, apiVersion }: ApiWrite): Iterable<DetectedRisk> {
  const api = removedApi(plan, apiVersion, subject.kind);
  if (!api) return;
  yield {
    subject,
    key: "manifest",
    severity: api.isGoneAlready ? "critical" : api.severity,
    title: `The manifest of ${describeRef(subject)} uses ${api.phrase}`,
    evidence: [fact(`Kubernetes 1.${plan.target} refuses ${api.kind} in ${apiVersion}.`)],
    remedy: `${api.advice} in the manifest. Its fields may differ between the versions.`,
    commands: [],
  };
}

export const removedApiInManifest = defineCheck({
  id: "removed-api-in-manifest",
  detects: "A plain or last-applied manifest in an API that the target removes.",
  limits:
    "What was last applied in an API that is gone already is a warning, and a provider's own object a note. Alpha APIs are not known. Leases, signing requests, volume attachments and storage capacities are checked only in plain files and Helm releases.",
  severity: "critical",
  remedy: "Move the manifest to a served API, and apply it.",
  *check(plan) {
    for (const write of plan.view.snapshot.observations.writes) {
      if (write.source === "last-applied") yield* lastApplied(plan, write);
      if (write.source === "manifest") yield* inFile(plan, write);
    }
    for (const write of plan.manifests?.snapshot.observations.writes ?? []) {
      if (write.source === "manifest") yield* inFile(plan, write);
    }
  },
});
