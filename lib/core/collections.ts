export type NonEmpty<Item> = [Item, ...Item[]];

export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, NonEmpty<Item>> {
  const groups = new Map<Key, NonEmpty<Item>>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

/** As `groupBy`, where an item belongs to any number of groups. */
export function groupByEach<Item, Key>(
  items: Iterable<Item>,
  keysOf: (item: Item) => Iterable<Key>,
): Map<Key, NonEmpty<Item>> {
  const groups = new Map<Key, NonEmpty<Item>>();
  for (const item of items) for (const key of keysOf(item)) append(groups, key, item);
  return groups;
}

/** Keeps the last item of each key. */
export function keyBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, Item> {
  const index = new Map<Key, Item>();
  for (const item of items) index.set(keyOf(item), item);
  return index;
}

export function append<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** Returns the cached value of a key, and computes it on first use. */
export function remembered<Key, Value>(
  known: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: (key: Key) => NoInfer<Value>,
): Value {
  let value = known.get(key);
  if (value === undefined) known.set(key, (value = make(key)));
  return value;
}

/** A cache that starts afresh when it is full. For lookups so frequent that an LRU's upkeep would show. */
export class BoundedMap<Key, Value> extends Map<Key, Value> {
  constructor(private readonly mostEntries: number) {
    super();
  }

  override set(key: Key, value: Value): this {
    if (this.size >= this.mostEntries) this.clear();
    return super.set(key, value);
  }
}

/** Caches a value for each object, which must not change. The entry is collected with the object. */
export function oncePer<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => remembered(known, key, make);
}

/**
 * `{ ...base, ...fields }`, for objects that a poll makes by the hundred. On Node.js 20 a literal that
 * begins with a spread and adds a field gets a new hidden class each time, which slows all that reads it.
 */
export function extended<Base extends object, Fields extends object>(
  base: Base,
  fields: Fields,
): Base & Fields {
  return { __proto__: Object.prototype, ...base, ...fields };
}

/** Orders by code unit, not by locale, so that hashes are the same on every machine. */
export function compareText(left: string, right: string): number {
  if (left === right) return 0;
  return left < right ? -1 : 1;
}

/** `orderBy` for one text. Polls sort every object with it, and a general comparison is slower. */
export function sortBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Item[] {
  return Array.from(items, (item) => ({ item, key: keyOf(item) }))
    .sort((left, right) => compareText(left.key, right.key))
    .map(({ item }) => item);
}

type SortKey = string | number | boolean;

/** Sorts by the first key that differs: false, lower numbers and earlier text first. Ties keep their order. */
export function orderBy<Item>(items: Iterable<Item>, keysOf: (item: Item) => SortKey[]): Item[] {
  const compare = (left: SortKey[], right: SortKey[]): number => {
    const first = left.findIndex((key, index) => key !== right[index]);
    return first < 0 ? 0 : (left[first] ?? 0) < (right[first] ?? 0) ? -1 : 1;
  };
  return Array.from(items, (item) => ({ item, keys: keysOf(item) }))
    .sort((left, right) => compare(left.keys, right.keys))
    .map(({ item }) => item);
}

export function uniqueSorted(texts: Iterable<string>): string[] {
  return [...new Set(texts)].sort();
}

/** Keeps the first item of each key. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Item[] {
  const firsts = new Map<string, Item>();
  for (const item of items) {
    const key = keyOf(item);
    if (!firsts.has(key)) firsts.set(key, item);
  }
  return [...firsts.values()];
}

export function sum(numbers: Iterable<number>): number {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

export function isDefined<Value>(value: Value | null | undefined): value is Value {
  return value !== undefined && value !== null;
}

/** A list whose items may be conditional, as in `[first, isWanted && second]`. */
export type Sparse<Item> = readonly (Item | false | "" | 0 | null | undefined)[];

/** The items whose conditions hold. */
export function compact<Item>(items: Sparse<Item>): Item[] {
  return items.filter((item): item is Item => Boolean(item));
}
