import { append } from "../../collections";
import { counted, fact } from "../../finding/evidence";
import { WORKLOADS } from "../../finding/rule";
import { HELM_RELEASE, KINDS } from "../../snapshot/kinds";
import type { KubeObject } from "../../snapshot/model";
import { describeRef, isKind, qualifiedName, refKey } from "../../snapshot/refs";
import { isWorkloadKind } from "../../snapshot/templates";
import { plural } from "../../text";
import { trackedBy } from "../../view/argo-cd";
import { definedKind } from "../../view/crds";
import { KUSTOMIZATION, labelledBy } from "../../view/flux";
import { manifestOf } from "../../view/releases";
import type { SnapshotView } from "../../view/snapshot-view";
import { releaseOf } from "../../snapshot/add-ons";
import { defineCheck } from "../check";
import { isInManifests } from "../manifests";

const HOLDS_DATA = [KINDS.claims, KINDS.volumes, KINDS.namespaces];

/** What applied an object, among the tools that delete what leaves their manifests. */
function installerOf(object: KubeObject): string | undefined {
  const [application, kustomization] = [trackedBy(object), labelledBy(KUSTOMIZATION, object)];
  const installers = {
    "Helm release": releaseOf(object),
    "Argo CD application": application && qualifiedName(application),
    "Flux Kustomization": kustomization && qualifiedName(kustomization),
    ApplySet: object.labels["applyset.kubernetes.io/part-of"],
  };
  return Object.entries(installers)
    .find(([, name]) => name)
    ?.join(" ");
}

function isKept({ labels, annotations }: KubeObject): boolean {
  return (
    annotations["helm.sh/resource-policy"] === "keep" ||
    /\bPrune=false\b/.test(annotations["argocd.argoproj.io/sync-options"] ?? "") ||
    { ...labels, ...annotations }[`${KUSTOMIZATION.group}/prune`] === "disabled"
  );
}

function installations(view: SnapshotView): Map<string, KubeObject[]> {
  // Controllers copy annotations to other objects, so Helm's own record is more reliable.
  const recorded = new Map<string, string>();
  for (const release of view.all(HELM_RELEASE)) {
    for (const { ref } of manifestOf(view, release)) {
      recorded.set(refKey(ref), `Helm release ${qualifiedName(release)}`);
    }
  }
  const known = new Set(recorded.values());
  const members = new Map<string, KubeObject[]>();
  for (const object of view.snapshot.objects) {
    const marked = object.owners.length === 0 ? installerOf(object) : undefined;
    const installer =
      recorded.get(refKey(object)) ?? (marked && !known.has(marked) ? marked : undefined);
    if (installer && !object.deletedAt) append(members, installer, object);
  }
  return members;
}

/** Whether the manifests are this installation's next version, and not just its CRDs. */
function isReplaced(members: KubeObject[], staying: KubeObject[]): boolean {
  const isCrd = (object: KubeObject): boolean => isKind(object, KINDS.crds);
  if (members.every(isCrd)) return staying.length > 0;
  return (
    staying.some(isWorkloadKind) || (!staying.every(isCrd) && staying.length * 2 >= members.length)
  );
}

export const manifestsDeleteObject = defineCheck({
  id: "manifests-delete-object",
  detects:
    "A CRD or other object that `--manifests` leaves out of the Helm release, Argo CD application, Flux Kustomization or ApplySet that they replace.",
  limits:
    "It takes the manifests to be whole, and pruning to be on. It blocks where data goes: a CRD with objects, a claim, a volume or a namespace.",
  severity: "warning",
  mayNeed: WORKLOADS,
  remedy:
    "If it has to stay, put it back in the manifests, or first mark it with helm.sh/resource-policy=keep or your tool's equivalent.",
  *check({ view, manifests }) {
    if (!manifests) return;
    for (const [installer, members] of installations(view)) {
      const stays = (object: KubeObject): boolean => isInManifests(manifests, object);
      if (!isReplaced(members, members.filter(stays))) continue;
      for (const subject of members.filter((object) => !stays(object) && !isKept(object))) {
        const kind = isKind(subject, KINDS.crds) ? definedKind(subject) : undefined;
        const lost = kind ? view.all(kind) : [];
        const isUncounted = kind && !view.coverage.sees(kind, null);
        const losesData =
          lost.length > 0 || isUncounted || HOLDS_DATA.some((item) => isKind(subject, item));
        const objects = plural(lost.length, `${kind?.kind} object`);
        yield {
          subject,
          severity: losesData ? "critical" : "warning",
          title: `The manifests would delete ${describeRef(subject)}${lost.length > 0 ? `, and ${objects} with it` : ""}`,
          evidence: [
            fact(`It belongs to ${installer}, whose new manifests do not hold it.`, subject),
            lost.length > 0 && counted("Deleting a CRD deletes its objects.", lost),
            isUncounted && fact("Its objects were not read, and would be deleted with it."),
          ],
        };
      }
    }
  },
});
