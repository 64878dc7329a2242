// A finding's owner is a team. This file says "team", since Kubernetes has its own "owner" of an object.
import { KINDS } from "../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../snapshot/model";
import { MASK } from "../snapshot/redact/values";
import { refTo } from "../snapshot/refs";
import { podMetadataOf } from "../snapshot/templates";
import { truncate } from "../text";
import { deployerOf } from "./deployers";
import { ownerChainOf } from "./owners";
import type { SnapshotView } from "./snapshot-view";

export const DEFAULT_OWNER_KEYS = ["team"];
const MAX_LENGTH = 100;

/** The first key that has a value decides. Many charts can put a label only on their pods. */
export function teamOn(object: KubeObject, keys: readonly string[]): string | undefined {
  const ofPods = podMetadataOf(object, "labels");
  const team = keys
    .flatMap((key) =>
      [object.labels, object.annotations, ofPods].map((map) =>
        Object.hasOwn(map, key) ? map[key]?.replace(/[\s\p{Cc}]+/gu, " ").trim() : undefined,
      ),
    )
    .find((value) => value && !value.includes(MASK));
  return team && truncate(team, MAX_LENGTH);
}

/** From the subject, the objects that own it, its namespace or its deployer, in that order. */
export function teamOf(
  view: SnapshotView,
  subject: ObjectRef,
  keys: readonly string[] = DEFAULT_OWNER_KEYS,
): string | undefined {
  const teamAt = (ref: ObjectRef | undefined): string | undefined => {
    const object = ref && view.get(ref);
    return object && teamOn(object, keys);
  };
  const namespace = refTo(KINDS.namespaces, null, subject.namespace ?? "");
  return (
    [subject, ...ownerChainOf(view, subject), namespace].map(teamAt).find(Boolean) ??
    teamAt(deployerOf(view, subject)?.object)
  );
}
