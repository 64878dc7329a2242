import { uniqueSorted } from "../../collections";
import { servedVersion } from "../../diff/schema/crd-changes";
import { show } from "../../diff/schema/keywords";
import { brokenTransitions } from "../../diff/schema/transitions";
import { field } from "../../finding/evidence";
import type { Evidence } from "../../finding/model";
import { outboundSides } from "../../outbound/changes";
import { isCustomKind, KINDS } from "../../snapshot/kinds";
import type { KubeObject } from "../../snapshot/model";
import { describeRef, isKind, listRefs } from "../../snapshot/refs";
import { listOf } from "../../text";
import type { SnapshotView } from "../../view/snapshot-view";
import { defineCheck, type DetectedRisk } from "../check";
import { hasImmutableFields, refusedChanges, type RefusedChange } from "../immutable-fields";
import { definitionFor, versionWritten } from "../manifests";

const MAX_FIELDS = 8;

/** Hooks, and objects that ask for it, are deleted and created again instead of being updated. */
function isRecreated({ labels, annotations }: KubeObject): boolean {
  return (
    "helm.sh/hook" in annotations ||
    "argocd.argoproj.io/hook" in annotations ||
    /\bForce=true\b/.test(annotations["argocd.argoproj.io/sync-options"] ?? "") ||
    /^enabled$/i.test({ ...labels, ...annotations }["kustomize.toolkit.fluxcd.io/force"] ?? "")
  );
}

function changeEvidence(live: KubeObject, { path, before, after }: RefusedChange): Evidence {
  const [was, is] = outboundSides(live, path, before, after).map((value) =>
    value === undefined ? "unset" : show(value),
  );
  return field(live, path, `${path} would change from ${was} to ${is}.`);
}

function remedyFor(live: KubeObject): string | undefined {
  if (isKind(live, KINDS.claims) || isKind(live, KINDS.volumes))
    return "Keep the present value, or copy the data to a new volume. Deleting this one may delete its data.";
  if (isKind(live, KINDS.statefulSets))
    return "Keep the present value, or delete the StatefulSet with --cascade=orphan just before applying, which leaves its pods and claims as they are.";
  if (isKind(live, KINDS.crds))
    return "Keep the present value. Deleting a CRD deletes all of its objects.";
  return undefined;
}

function refusal(live: KubeObject, evidence: Evidence[]): DetectedRisk {
  const paths = uniqueSorted(evidence.map(({ path }) => path || "the object"));
  return {
    subject: live,
    title: `The API server would refuse to change ${listOf(paths, 2)} of ${describeRef(live)}`,
    evidence: evidence.slice(0, MAX_FIELDS),
    remedy: remedyFor(live),
  };
}

function* builtInRisks(live: KubeObject, next: KubeObject): Iterable<DetectedRisk> {
  const evidence = refusedChanges(live, next).map((change) => changeEvidence(live, change));
  if (evidence.length > 0) yield refusal(live, evidence);
}

function* customRisks(
  view: SnapshotView,
  manifests: SnapshotView,
  live: KubeObject,
  next: KubeObject,
): Iterable<DetectedRisk> {
  const definition = definitionFor(manifests, live) ?? definitionFor(view, live);
  const version = versionWritten(manifests, next);
  const schema = definition && servedVersion(definition, version)?.schema;
  // A conversion webhook may give the stored object other fields in the manifest's version.
  if (!schema || (definition.converts && version !== view.coverage.wasRead(live)?.version)) return;
  const broken = brokenTransitions(schema, live.content, next.content);
  const evidence = broken.map(({ path, rule, message, isCertain }) =>
    field(
      live,
      path,
      `The change to ${path || "the object"} ${isCertain ? "breaks" : "could not be checked against"} the CEL rule ${show(rule)}${message ? ` (${message})` : ""}.`,
    ),
  );
  const certain = evidence.filter((_, index) => broken[index]?.isCertain);
  if (certain.length > 0) yield refusal(live, certain);
  else if (evidence.length > 0) {
    const title = `The CRD of ${describeRef(live)} may not allow this change`;
    yield { ...refusal(live, evidence), severity: "warning", title };
  }
}

export const manifestsChangeImmutable = defineCheck({
  id: "manifests-change-immutable",
  detects:
    "A change in `--manifests` to a field that Kubernetes keeps immutable, or one that breaks a CRD's rule on `oldSelf`.",
  limits:
    "Hooks are left out, since they are created anew. A field that a Job's template or a custom resource leaves out is taken to stay. Masked values, the data of an immutable Secret, and admission webhooks are not checked.",
  severity: "critical",
  mayNeed: ["crds"],
  remedy:
    "Keep the present value, give the object a new name, or delete it just before applying. Deleting a workload stops its pods.",
  *check({ view, manifests }) {
    if (!manifests) return;
    for (const next of manifests.snapshot.objects) {
      const live = view.get(next);
      if (!live || live.deletedAt || isRecreated(next)) continue;
      yield* isCustomKind(next)
        ? customRisks(view, manifests, live, next)
        : builtInRisks(live, next);
    }
  },
  *notChecked({ view, manifests }) {
    const unread = (manifests?.snapshot.objects ?? [])
      .filter((next) => hasImmutableFields(next) || isCustomKind(next))
      .filter((next) => view.coverage.gapFor(next, next.namespace));
    if (unread.length > 0)
      yield `Immutable fields were not checked in ${listRefs(unread)}, which could not be read in the cluster.`;
  },
});
