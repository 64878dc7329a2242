import { at, objectAt, objectsAt, textsUnder, type JsonObject } from "../../json";
import type { Severity } from "../../finding/model";
import { edit } from "../../finding/commands";
import { field } from "../../finding/evidence";
import { describeRef } from "../../snapshot/refs";
import { defineCheck, crosses } from "../check";
import { podPartsOf } from "../pod-parts";

interface DroppedFeature {
  name: string;
  minor: number;
  severity: Severity;
  /** The field to look for, and the test of the object that has it. */
  field: string;
  isUsedIn(holder: JsonObject): boolean;
  effect: string;
  remedy: string;
}

const SECCOMP_ANNOTATION = /^(container\.)?seccomp\.security\.alpha\.kubernetes\.io\//;

function hasOnlySeccompAnnotations(template: JsonObject): boolean {
  const specs = [objectAt(template, "spec"), ...objectsAt(template, "spec", "containers")];
  const annotations = Object.keys(objectAt(template, "metadata", "annotations") ?? {});
  return (
    annotations.some((key) => SECCOMP_ANNOTATION.test(key)) &&
    !specs.some((spec) => at(spec, "securityContext", "seccompProfile"))
  );
}

/** From the warnings in Kubernetes' `pkg/api/pod/warnings.go`, and from its feature gates. */
const FEATURES: DroppedFeature[] = [
  {
    name: "Docker's socket",
    minor: 24,
    severity: "warning",
    field: "volumes",
    isUsedIn: (spec) =>
      textsUnder(spec, "volumes.hostPath.path").some((path) => /\/docker(shim)?\.sock$/.test(path)),
    effect: "Without dockershim, a node has no Docker unless it runs cri-dockerd.",
    remedy: "Use the socket of the new runtime, or a tool that needs no Docker on the node.",
  },
  {
    name: "seccomp annotations",
    minor: 27,
    severity: "warning",
    field: "metadata",
    isUsedIn: hasOnlySeccompAnnotations,
    effect: "Every distribution then ignores them, and the pods run without that profile.",
    remedy: "Set securityContext.seccompProfile instead.",
  },
  // A feature gate could bring it back until 1.36.
  ...[33, 36].map((minor): DroppedFeature => ({
    name: "a gitRepo volume",
    minor,
    severity: "critical",
    field: "volumes",
    isUsedIn: (spec) => objectsAt(spec, "volumes").some(({ gitRepo }) => gitRepo),
    effect: "By default the kubelet then refuses to mount it, so the pods do not start.",
    remedy: "Clone the repository into an emptyDir with an init container.",
  })),
];

export const podFeatureDropped = defineCheck({
  id: "pod-feature-dropped",
  detects:
    "A workload or custom resource that relies on Docker's socket (1.24), seccomp annotations (1.27) or a gitRepo volume (off from 1.33, gone in 1.36).",
  limits:
    "What is only deprecated, such as the beta node labels and AppArmor annotations, still works and is left alone.",
  severity: "warning",
  remedy: "Move to the feature's successor before the upgrade.",
  *check(plan) {
    for (const feature of FEATURES.filter(({ minor }) => crosses(plan, minor))) {
      const { name, minor, severity, effect, remedy } = feature;
      for (const { subject, path, holder } of podPartsOf(plan.view, feature.field)) {
        if (!feature.isUsedIn(holder)) continue;
        yield {
          subject,
          key: name,
          severity,
          title: `${describeRef(subject)} relies on ${name}, which 1.${minor} drops`,
          evidence: [field(subject, path, effect)],
          remedy,
          commands: [edit(`Replace ${name}`, subject)],
        };
      }
    }
  },
});
