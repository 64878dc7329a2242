import { append } from "../collections";
import { objectsAt, textAt } from "../json";
import { releaseOf } from "../snapshot/add-ons";
import { HELM_RELEASE, kindIn } from "../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../snapshot/model";
import { kindKey, refIn, refTo, type GroupKind } from "../snapshot/refs";
import { indexed, type SnapshotView } from "./snapshot-view";

/** One object in the manifest of a Helm release. */
interface ManifestEntry {
  apiVersion: string;
  ref: ObjectRef;
}

/** Helm's own word: `deployed`, `failed`, `pending-upgrade` and so on. */
export function phaseOf(release: KubeObject): string {
  return textAt(release.content, "status", "phase") ?? "unknown";
}

export function manifestOf(view: SnapshotView, release: KubeObject): ManifestEntry[] {
  return objectsAt(release.content, "spec", "manifest").map((entry) => {
    const apiVersion = textAt(entry, "apiVersion") ?? "";
    const kind = kindIn(apiVersion, textAt(entry, "kind") ?? "");
    return { apiVersion, ref: view.scoped(refIn(kind, entry, release.namespace)) };
  });
}

const servedIndex = indexed((view) => {
  const served = new Map<string, string[]>();
  for (const { groupVersion, kinds } of view.snapshot.apis ?? []) {
    for (const kind of kinds) append(served, kindKey(kindIn(groupVersion, kind)), groupVersion);
  }
  return served;
});

/** The API versions that serve a kind; undefined where discovery of its group is not known. */
export function servedVersionsOf(view: SnapshotView, kind: GroupKind): string[] | undefined {
  const { apis, gaps } = view.snapshot;
  const isHidden = gaps.some(({ group, resource }) => group === kind.group && resource === "*");
  return apis === null || isHidden ? undefined : (servedIndex(view).get(kindKey(kind)) ?? []);
}

export function unservedEntriesOf(view: SnapshotView, release: KubeObject): ManifestEntry[] {
  return manifestOf(view, release).filter(
    ({ apiVersion, ref }) =>
      !ref.kind.endsWith("List") && servedVersionsOf(view, ref)?.includes(apiVersion) === false,
  );
}

/** The Helm release that an object's annotations name. */
export function releaseRefOf(object: KubeObject): ObjectRef | undefined {
  const [namespace = "", name] = releaseOf(object)?.split("/") ?? [];
  return name ? refTo(HELM_RELEASE, namespace, name) : undefined;
}
