import type { Json, JsonObject } from "../../json";

// Most of a cluster holds nothing to mask, so these copy only what changes.

/** Leaves out the fields for which `change` gives undefined. */
export function mapFields(
  object: JsonObject,
  change: (value: Json, key: string) => Json | undefined,
): JsonObject {
  const keys = Object.keys(object);
  let entries: [string, Json | undefined][] | undefined;
  let index = 0;
  for (const key of keys) {
    const value = object[key];
    const changed = value === undefined ? undefined : change(value, key);
    // PostgreSQL cannot hold a NUL.
    if (!entries && (changed !== value || changed === undefined || key.includes("\0"))) {
      entries = keys.slice(0, index).map((earlier) => [earlier, object[earlier]]);
    }
    if (changed !== undefined) entries?.push([key.replaceAll("\0", "\ufffd"), changed]);
    index++;
  }
  return entries ? Object.fromEntries(entries) : object;
}

export function mapItems(items: Json[], change: (item: Json, index: number) => Json): Json[] {
  const changed = items.map(change);
  return changed.every((item, index) => item === items[index]) ? items : changed;
}
