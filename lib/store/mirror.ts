// Pages about the whole fleet need something of every cluster, and reading thousands of rows takes
// seconds. A mirror keeps them in memory, and asks the database at every use which have changed.
// So it is as current as a query, whichever process wrote last.
import { remembered } from "@/lib/core/collections";
import { batches } from "./content/tree";
import type { Mirror, Store } from "./store";

const ROWS_PER_QUERY = 250;

interface Source<Value> {
  /** One row whose `listing` has `KEY VERSION` for every row, joined by commas. */
  list(store: Store): Promise<{ listing: string | null }[]>;
  /** Leaves out a row that has been deleted meanwhile. */
  read(store: Store, keys: string[]): Promise<Iterable<readonly [string, Value]>>;
}

async function refresh<Value>(
  store: Store,
  mirror: Mirror<Value>,
  source: Source<Value>,
): Promise<ReadonlyMap<string, Value>> {
  const listing = (await source.list(store))[0]?.listing ?? "";
  if (listing === mirror.listing) return mirror.values;

  const versions = new Map<string, string>();
  const values = new Map<string, Value>();
  const changed: string[] = [];
  for (const entry of listing ? listing.split(",") : []) {
    const key = entry.slice(0, entry.lastIndexOf(" "));
    const known = mirror.versions.get(key) === entry ? mirror.values.get(key) : undefined;
    versions.set(key, entry);
    if (known === undefined) changed.push(key);
    else values.set(key, known);
  }
  // A row that changes after the listing is read too new, never too old, and is read again next time.
  for (const keys of batches(changed, ROWS_PER_QUERY)) {
    for (const [key, value] of await source.read(store, keys)) values.set(key, value);
  }
  Object.assign(mirror, { listing, versions, values });
  return values;
}

/**
 * Gives a reader of all rows by their keys, in no order. Callers share the values and must not change
 * them. PostgreSQL's `xmin` makes a good version, since every update of a row changes it.
 */
export function defineMirror<Value>(
  name: string,
  source: Source<Value>,
): (store: Store) => Promise<ReadonlyMap<string, Value>> {
  return (store) => {
    // It hangs on the store, because the pages and the program each bundle a copy of this module.
    const mirror = remembered(store.mirrors, name, () => ({
      listing: "",
      versions: new Map(),
      values: new Map(),
      turn: Promise.resolve(),
    })) as Mirror<Value>;
    const values = mirror.turn.then(() => refresh(store, mirror, source));
    mirror.turn = values.catch(() => undefined);
    return values;
  };
}
