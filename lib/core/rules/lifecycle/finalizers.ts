import { groupBy } from "../../collections";
import { objectAt } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../../snapshot/model";
import { refIn } from "../../snapshot/refs";
import { listOf } from "../../text";
import { definedKind } from "../../view/crds";
import { childrenOf } from "../../view/owners";
import { indexed, type SnapshotView } from "../../view/snapshot-view";
import { consumersOf } from "../../view/storage";

const CRD_CLEAN_UP = "customresourcecleanup.apiextensions.k8s.io";

/** Kubernetes' own finalizers, each with what has to go before it lifts. */
const GUARDS = new Map<string, (view: SnapshotView, object: KubeObject) => readonly ObjectRef[]>([
  ["foregroundDeletion", childrenOf],
  [CRD_CLEAN_UP, (view, crd) => view.all(definedKind(crd))],
  ["kubernetes.io/pvc-protection", (view, claim) => consumersOf(view, claim).map(({ ref }) => ref)],
  [
    "kubernetes.io/pv-protection",
    (_, { content }) => {
      const claim = refIn(KINDS.claims, objectAt(content, "spec", "claimRef"), null);
      return claim.name ? [claim] : [];
    },
  ],
]);

export function isGuard(finalizer: string): boolean {
  return GUARDS.has(finalizer);
}

/** The objects that Kubernetes' own finalizers on this one wait for. */
export function blockersOf(view: SnapshotView, object: KubeObject): ObjectRef[] {
  return object.finalizers.flatMap((finalizer) => GUARDS.get(finalizer)?.(view, object) ?? []);
}

export function waitingFor({ finalizers }: KubeObject): string {
  return `${finalizers.length === 1 ? "finalizer" : "finalizers"} ${listOf(finalizers)}`;
}

export const finalizingObjects = indexed((view) =>
  view.snapshot.objects.filter(({ deletedAt, finalizers }) => deletedAt && finalizers.length > 0),
);

const byNamespace = indexed((view) =>
  groupBy(finalizingObjects(view), ({ namespace }) => namespace),
);

export function finalizingIn(view: SnapshotView, namespace: string): KubeObject[] {
  return byNamespace(view).get(namespace) ?? [];
}
