// Reads Flux's objects. See https://fluxcd.io/flux/components/kustomize/kustomizations/ and
// https://fluxcd.io/flux/components/helm/helmreleases/
import { objectAt, objectsAt, textAt, type JsonObject } from "../json";
import { withoutCredentials } from "../repositories";
import { HELM_RELEASE } from "../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../snapshot/model";
import { refIn, refTo, type GroupKind } from "../snapshot/refs";
import type { Checkout } from "./argo-cd";
import type { SnapshotView } from "./snapshot-view";

export const KUSTOMIZATION = { group: "kustomize.toolkit.fluxcd.io", kind: "Kustomization" };
export const FLUX_RELEASE = { group: "helm.toolkit.fluxcd.io", kind: "HelmRelease" };

/** Each controller labels all that it applies with its object's name and namespace. */
export function labelledBy(kind: GroupKind, { labels }: KubeObject): ObjectRef | undefined {
  const [namespace, name] = [labels[`${kind.group}/namespace`], labels[`${kind.group}/name`]];
  return namespace && name ? refTo(kind, namespace, name) : undefined;
}

export function hasKubeconfig({ content }: KubeObject): boolean {
  return objectAt(content, "spec", "kubeConfig") !== undefined;
}

/** An id is `NAMESPACE_NAME_GROUP_KIND`, with `__` for a colon in the name. */
export function inventoryOf({ content }: KubeObject): ObjectRef[] {
  return objectsAt(content, "status", "inventory", "entries").flatMap((entry) => {
    const [, namespace, name, group = "", kind = ""] =
      /^([^_]*)_(.+)_([^_]*)_([^_]+)$/.exec(textAt(entry, "id") ?? "") ?? [];
    return name ? refTo({ group, kind }, namespace || null, name.replaceAll("__", ":")) : [];
  });
}

/** The Helm release that a HelmRelease manages. */
export function storedReleaseOf({ content, namespace, name }: KubeObject): ObjectRef {
  const target = textAt(content, "spec", "targetNamespace");
  return refTo(
    HELM_RELEASE,
    textAt(content, "spec", "storageNamespace") ?? namespace,
    textAt(content, "spec", "releaseName") ?? (target ? `${target}-${name}` : name),
  );
}

function repositoryAt(
  view: SnapshotView,
  from: ObjectRef,
  reference: JsonObject | undefined,
): string | undefined {
  const kind = { group: "source.toolkit.fluxcd.io", kind: textAt(reference, "kind") ?? "" };
  const source = view.get(refIn(kind, reference, from.namespace));
  const url = textAt(source?.content, "spec", "url");
  return url && withoutCredentials(url);
}

/** A revision whose health checks fail has been applied, but is only the last attempted one. */
function revisionOf({ content }: KubeObject): string | undefined {
  const revision =
    textAt(content, "status", "lastAttemptedRevision") ??
    textAt(content, "status", "lastAppliedRevision");
  // A commit is written `main@sha1:COMMIT`, and was `main/COMMIT` before Flux 2.0.
  return revision?.replace(/^.*(?:sha1:|\/)(?=[\da-f]{40}$)/, "");
}

export function checkoutOfKustomization(view: SnapshotView, object: KubeObject): Checkout {
  return {
    repository: repositoryAt(view, object, objectAt(object.content, "spec", "sourceRef")),
    path: textAt(object.content, "spec", "path")?.replace(/^\.\/(?=.)/, ""),
    revision: revisionOf(object),
  };
}

export function checkoutOfRelease(view: SnapshotView, object: KubeObject): Checkout {
  const chart = objectAt(object.content, "spec", "chart", "spec");
  const source = objectAt(chart, "sourceRef") ?? objectAt(object.content, "spec", "chartRef");
  const [newest] = objectsAt(object.content, "status", "history");
  return {
    repository: repositoryAt(view, object, source),
    chart: textAt(chart, "chart") ?? textAt(newest, "chartName") ?? textAt(source, "name"),
    revision: revisionOf(object) ?? textAt(newest, "chartVersion"),
  };
}
