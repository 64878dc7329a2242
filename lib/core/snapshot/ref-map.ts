import { remembered } from "../collections";
import type { ObjectRef } from "./model";

type ByName<Value> = Map<string, Value>;
type ByNamespace<Value> = Map<string | null, ByName<Value>>;
type ByGroup<Value> = Map<string, ByNamespace<Value>>;

/**
 * Values by reference, for lookups that are made for every object. Joining a reference into one key
 * takes several times as long as these four steps.
 */
export class RefMap<Value> {
  private readonly byKind = new Map<string, ByGroup<Value>>();

  static of<Item>(items: Iterable<Item>, refOf: (item: Item) => ObjectRef): RefMap<Item> {
    const map = new RefMap<Item>();
    for (const item of items) map.set(refOf(item), item);
    return map;
  }

  get({ group, kind, namespace, name }: ObjectRef): Value | undefined {
    return this.byKind.get(kind)?.get(group)?.get(namespace)?.get(name);
  }

  set({ group, kind, namespace, name }: ObjectRef, value: Value): void {
    const byGroup = remembered(this.byKind, kind, newMap);
    remembered(remembered(byGroup, group, newMap), namespace, newMap).set(name, value);
  }
}

function newMap<Key, Value>(): Map<Key, Value> {
  return new Map();
}
