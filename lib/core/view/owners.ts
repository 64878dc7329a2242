import { groupByEach } from "../collections";
import type { KubeObject, ObjectRef, Owner } from "../snapshot/model";
import { mainOwner } from "../snapshot/raw";
import { refKey, refTo } from "../snapshot/refs";
import { indexed, type SnapshotView } from "./snapshot-view";

const MAX_OWNER_DEPTH = 8;

/** An owner reference names no namespace: the owner is in the child's, or is cluster-wide. */
function resolve(view: SnapshotView, child: KubeObject, owner: Owner): ObjectRef {
  return view.scoped(refTo(owner, child.namespace, owner.name));
}

export function ownerOf(view: SnapshotView, ref: ObjectRef): ObjectRef | undefined {
  const object = view.get(ref);
  const owner = object && mainOwner(object.owners);
  return owner && resolve(view, object, owner);
}

/** The owner, its owner, and so on. */
export function ownerChainOf(
  view: SnapshotView,
  ref: ObjectRef,
  depth = MAX_OWNER_DEPTH,
): ObjectRef[] {
  const owner = depth > 0 ? ownerOf(view, ref) : undefined;
  return owner ? [owner, ...ownerChainOf(view, owner, depth - 1)] : [];
}

const childIndex = indexed((view) =>
  groupByEach(view.snapshot.objects, (object) =>
    object.owners.map((owner) => refKey(resolve(view, object, owner))),
  ),
);

export function childrenOf(view: SnapshotView, ref: ObjectRef): readonly KubeObject[] {
  return childIndex(view).get(refKey(ref)) ?? [];
}
