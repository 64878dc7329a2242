import { stringify } from "yaml";
import type { JsonObject } from "../json";
import type { Change, ChangeDocument } from "./model";
import type { ObjectRef, Snapshot } from "../snapshot/model";
import { sidesOf, viewOf } from "../view/snapshot-view";
import { areDifferentClusters, documentPair } from "./changes";
import { documentOf } from "./document";

export function toYaml(document: JsonObject): string {
  return stringify(document, { lineWidth: 0, aliasDuplicateObjects: false });
}

/** One object as YAML, without noise. */
export function objectDocument(snapshot: Snapshot, ref: ObjectRef): string | null {
  const view = viewOf(snapshot);
  const object = view.get(ref);
  return object ? toYaml(documentOf(view, object)) : null;
}

/** Both sides of a change, which differ only in its fields. Undefined where the object is absent. */
export function changeSides(
  before: Snapshot,
  after: Snapshot,
  { subject, renamedFrom }: Change,
): [JsonObject | undefined, JsonObject | undefined] {
  const sides = sidesOf(before, after, areDifferentClusters(before, after));
  const earlier = sides.before.get({ ...subject, name: renamedFrom ?? subject.name });
  const later = sides.after.get(subject);
  if (earlier && later) return documentPair(sides, earlier, later);
  return [
    earlier && documentOf(sides.before, earlier, sides),
    later && documentOf(sides.after, later, sides),
  ];
}

/** Both sides of each change as YAML. */
export function changeDocuments(
  before: Snapshot,
  after: Snapshot,
  changes: readonly Change[],
): ChangeDocument[] {
  return changes.map((change) => {
    const [left, right] = changeSides(before, after, change);
    return { change, before: left ? toYaml(left) : null, after: right ? toYaml(right) : null };
  });
}
