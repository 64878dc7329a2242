import { definitionOf, type Definition } from "../../diff/schema/crd-changes";
import type { SchemaChange } from "../../diff/schema/model";
import type { Command, Evidence } from "../../finding/model";
import { sameJson } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../../snapshot/model";
import { refKey, refTo } from "../../snapshot/refs";
import { listOf } from "../../text";
import { definedKind } from "../../view/crds";
import { indexed, type Sides } from "../../view/snapshot-view";
import { confirm, showYaml } from "../../finding/commands";
import { fact, field } from "../../finding/evidence";

const MAX_SENTENCES = 25;
const MAX_PATHS = 200;

/** Each CRD that both sides have and that is not being deleted, as it was and as it is. */
export function* survivingCrds({ before, after }: Sides): Iterable<[KubeObject, KubeObject]> {
  for (const crd of after.all(KINDS.crds)) {
    const earlier = before.get(crd);
    if (earlier && !crd.deletedAt) yield [earlier, crd];
  }
}

/** Each surviving CRD whose spec changed, with its earlier and its present definition. */
export function* changedCrds(sides: Sides): Iterable<[KubeObject, Definition, Definition]> {
  for (const [earlier, crd] of survivingCrds(sides)) {
    if (sameJson(earlier.content.spec, crd.content.spec)) continue;
    yield [crd, definitionOf(sides.before, earlier), definitionOf(sides.after, crd)];
  }
}

function ungroupedKey(ref: ObjectRef): string {
  return refKey({ ...ref, group: "" });
}

const ungroupedIndex = indexed((view) => new Set(view.snapshot.objects.map(ungroupedKey)));

export function isNamespaceGone({ before, after }: Sides, { namespace }: ObjectRef): boolean {
  const ref = refTo(KINDS.namespaces, null, namespace ?? "");
  return before.get(ref) !== undefined && (after.lacks(ref) || Boolean(after.get(ref)?.deletedAt));
}

/** A CRD's objects that are gone, but not with their namespace and not to another API group. */
export function lostObjects(sides: Sides, crd: KubeObject): KubeObject[] {
  return sides.before
    .all(definedKind(crd))
    .filter((object) => !object.deletedAt && !isNamespaceGone(sides, object))
    .filter((object) => !ungroupedIndex(sides.after).has(ungroupedKey(object)));
}

/** The first changes as sentences, and the rest by their paths. */
export function changeEvidence(crd: ObjectRef, changes: readonly SchemaChange[]): Evidence[] {
  const rest = [...new Set(changes.slice(MAX_SENTENCES).map(({ path }) => path))];
  return [
    ...changes.slice(0, MAX_SENTENCES).map(({ path, text }) => field(crd, path, text)),
    ...(rest.length > 0 ? [fact(`It also differs at ${listOf(rest, MAX_PATHS)}.`)] : []),
  ];
}

export function showCrd(crd: ObjectRef, description = "See the CRD as it is now"): Command {
  return showYaml(description, crd);
}

export function listObjects(crd: ObjectRef, description: string, ...flags: string[]): Command {
  return confirm(description, "kubectl get --all-namespaces", ...flags, "--", crd.name);
}

export const NEVER_DELETE = "Do not delete the CRD to replace it: that deletes all its objects.";
