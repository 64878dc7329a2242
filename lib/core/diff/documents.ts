import { stringify } from "yaml";
import type { Json, JsonObject } from "../json";
import type { Change, ChangeDocument } from "./model";
import type { ObjectRef, Snapshot } from "../snapshot/model";
import { sidesOf, viewOf } from "../view/snapshot-view";
import { areDifferentClusters, documentPair } from "./changes";
import { documentOf } from "./document";

function toYaml(document: Json): string {
  return stringify(document, { lineWidth: 0, aliasDuplicateObjects: false });
}

/** A change with its two documents as YAML. A side where the object is absent has none. */
export function withDocuments(change: Change, before?: Json, after?: Json): ChangeDocument {
  return { change, before: before ? toYaml(before) : null, after: after ? toYaml(after) : null };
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
  return changes.map((change) => withDocuments(change, ...changeSides(before, after, change)));
}
