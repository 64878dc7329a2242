import { uniqueBy } from "../collections";
import { textAt, type Json } from "../json";
import { listOf } from "../text";
import type { ObjectRef } from "./model";

export interface GroupKind {
  group: string;
  kind: string;
}

export function kindKey({ group, kind }: GroupKind): string {
  return `${group}/${kind}`;
}

export function isKind(value: GroupKind, kind: GroupKind): boolean {
  return value.kind === kind.kind && value.group === kind.group;
}

export function refKey({ group, kind, namespace, name }: ObjectRef): string {
  return `${group}/${kind}/${namespace ?? ""}/${name}`;
}

export function isSameRef(left: ObjectRef, right: ObjectRef): boolean {
  return refKey(left) === refKey(right);
}

/** Keeps the first reference to each object. */
export function uniqueRefs<Ref extends ObjectRef>(refs: Iterable<Ref>): Ref[] {
  return uniqueBy(refs, refKey);
}

/** The reference alone, of anything that has one. */
export function refOf({ group, kind, namespace, name }: ObjectRef): ObjectRef {
  return { group, kind, namespace, name };
}

export function refTo(kind: GroupKind, namespace: string | null, name: string): ObjectRef {
  return { group: kind.group, kind: kind.kind, namespace, name };
}

/** The object that a field such as `claimRef` names. `namespace` holds where the field has none. */
export function refIn(
  kind: GroupKind,
  field: Json | undefined,
  namespace: string | null,
): ObjectRef {
  return refTo(kind, textAt(field, "namespace") ?? namespace, textAt(field, "name") ?? "");
}

export function qualifiedName({ namespace, name }: ObjectRef): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** "Deployment shop/web". */
export function describeRef(ref: ObjectRef): string {
  return `${ref.kind} ${qualifiedName(ref)}`;
}

/** "Deployment shop/web, Service shop/web and 2 more". */
export function listRefs(refs: readonly ObjectRef[], limit?: number): string {
  return listOf(refs.map(describeRef), limit);
}

/** "web, cart and 2 more". */
export function listNames(items: readonly { name: string }[], limit?: number): string {
  return listOf(
    items.map(({ name }) => name),
    limit,
  );
}

export function splitApiVersion(apiVersion: string): { group: string; version: string } {
  const slash = apiVersion.lastIndexOf("/");
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}

export function joinApiVersion({ group, version }: { group: string; version: string }): string {
  return group ? `${group}/${version}` : version;
}
