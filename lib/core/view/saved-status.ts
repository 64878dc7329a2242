import { isJsonObject, objectAt, type Json } from "../json";
import { isCustomKind } from "../snapshot/kinds";
import type { ObjectRef } from "../snapshot/model";
import { isWorkloadKind } from "../snapshot/templates";
import { indexed, type Sides, type SnapshotView } from "./snapshot-view";
import { workloadsOf } from "./workloads";

/** A normalised Node has fields without values even if it came with no status. */
function isBlank(status: Json | undefined): boolean {
  if (!isJsonObject(status)) return status === undefined || status === null;
  return Object.entries(status).every(
    ([key, value]) => value === undefined || (key === "nodeInfo" && isBlank(value)),
  );
}

/** In what an API server gave, an absent status is a fact: no controller has written one. */
const mayOmitStatus = indexed(({ snapshot: { origin, objects } }) => {
  if (origin !== "dump") return origin === "files";
  const workloads = objects.filter(isWorkloadKind);
  return workloads.length > 0 && workloads.every(({ content }) => !objectAt(content, "status"));
});

/** Whether an object is from a manifest or a backup that says nothing of how it is doing. */
export function isSavedWithoutStatus(view: SnapshotView, ref: ObjectRef): boolean {
  const object = view.get(ref);
  if (!object) return view.podsOf(ref)?.withoutStatus === true;
  return isBlank(object.content.status) && mayOmitStatus(view);
}

/** What should have a status on the later side and has none, so that it cannot be called healthy. */
export function subjectsWithoutStatus({ before, after }: Sides): ObjectRef[] {
  if (!mayOmitStatus(after)) return [];
  const workloads = workloadsOf(after).filter(
    ({ ready, isBatch }) => ready === undefined && !isBatch,
  );
  // Many custom kinds never have a status.
  const resources = after.snapshot.objects.filter(
    (object) => isCustomKind(object) && !isBlank(before.get(object)?.content.status),
  );
  return [...workloads.map(({ ref }) => ref), ...resources].filter((ref) =>
    isSavedWithoutStatus(after, ref),
  );
}
