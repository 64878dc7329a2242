import { LRUCache } from "lru-cache";
import type { Page } from "@/lib/contracts/common";
import type { ChangesQuery } from "@/lib/contracts/compare";
import type { InventoryPage, InventoryQuery, ObjectDocument } from "@/lib/contracts/inventory";
import type { ChangeDocument } from "@/lib/core/diff/model";
import { changeMatcher } from "@/lib/core/report/change-filter";
import { objectDocument } from "@/lib/core/diff/documents";
import type { Place } from "@/lib/core/inventory/environment";
import { diffNamespaces, type NamespaceSide } from "@/lib/core/inventory/namespaces";
import { hashOf } from "@/lib/core/hash";
import { namespaceProfiles, type OpenFinding } from "@/lib/core/inventory/catalog";
import { compareInventories, hasTrouble, type Marks } from "@/lib/core/inventory/inventory";
import type {
  Inventory,
  InventoryRow,
  NamespaceDiff,
  NamespaceProfile,
} from "@/lib/core/inventory/model";
import { outboundInventory } from "@/lib/core/inventory/outbound";
import { hasWords, wordsOf } from "@/lib/core/inventory/search";
import { usageIndexOf, usageSourceOf, type UsageIndex } from "@/lib/core/inventory/usage";
import type { ObjectRef } from "@/lib/core/snapshot/model";
import { viewOf } from "@/lib/core/view/snapshot-view";
import type { ContentAddress } from "@/lib/store/snapshots";
import type { TaskContext } from "../threads";
import { pageOf } from "../pagination";

const CACHED_ROWS = 100_000;

/** A search and the next page ask for the same rows again. */
const inventories = new LRUCache<string, Inventory>({
  max: 20,
  maxSize: CACHED_ROWS,
  sizeCalculation: ({ rows }) => Math.min(rows.length + 1, CACHED_ROWS),
});

type Filters = Omit<InventoryQuery, "before" | "after">;

function matcher({ q = "", namespace, only }: Filters): (row: InventoryRow) => boolean {
  const words = wordsOf(q);
  const textsOf = ({ name, type, before, after }: InventoryRow): string[] => [
    name,
    type,
    ...[...before.facts, ...after.facts].flatMap(({ values }) => values),
  ];
  return (row) =>
    (namespace === undefined || row.subject.namespace === namespace) &&
    (only !== "changed" || row.change !== "same") &&
    (only !== "troubled" || hasTrouble(row)) &&
    hasWords(words, ...textsOf(row));
}

interface InventoryOrder extends Record<"before" | "after", ContentAddress> {
  marks: Marks;
  filters: Filters;
  /** Values are hidden before the filters run, so a search cannot reveal them. */
  outbound: boolean;
}

export async function listInventory(
  input: InventoryOrder,
  { content }: TaskContext,
): Promise<InventoryPage> {
  const { before, after, marks, filters, outbound } = input;
  const key = hashOf([before, after, filters.section, marks, outbound]);
  let inventory = inventories.get(key);
  if (!inventory) {
    const earlier = await content.readSnapshot(before);
    const later = hashOf(before) === hashOf(after) ? earlier : await content.readSnapshot(after);
    inventory = compareInventories(earlier, later, filters.section, marks);
    if (outbound) inventory = outboundInventory(inventory);
    inventories.set(key, inventory);
  }
  const rows = inventory.rows.filter(matcher(filters));
  return { ...pageOf(rows, filters, 50), total: rows.length, notCollected: inventory.notCollected };
}

export async function renderObject(
  { address, subject }: { address: ContentAddress; subject: ObjectRef },
  { content }: TaskContext,
): Promise<ObjectDocument> {
  const snapshot = await content.readSnapshot(address);
  const yaml = objectDocument(snapshot, subject);
  if (yaml !== null) return { subject, presence: "present", yaml };
  return { subject, presence: viewOf(snapshot).lacks(subject) ? "absent" : "not-collected", yaml };
}

export async function indexUsage(
  address: ContentAddress,
  { content }: TaskContext,
): Promise<UsageIndex & { usageSource: string }> {
  const snapshot = await content.readSnapshot(address);
  return { ...usageIndexOf(snapshot), usageSource: usageSourceOf(snapshot, address.stateRoot) };
}

export async function profileNamespaces(
  { address, open }: { address: ContentAddress; open: OpenFinding[] },
  { content }: TaskContext,
): Promise<NamespaceProfile[]> {
  return namespaceProfiles(await content.readSnapshot(address), open);
}

export type StoredNamespace = Place & { address: ContentAddress };

export async function compareNamespaces(
  { before, after, page }: { before: StoredNamespace; after: StoredNamespace; page: ChangesQuery },
  { content }: TaskContext,
): Promise<Omit<NamespaceDiff, "differences"> & Page<ChangeDocument> & { total: number }> {
  const load = async ({ address, ...place }: StoredNamespace): Promise<NamespaceSide> => ({
    ...place,
    snapshot: await content.readSnapshot(address),
  });
  const { differences, ...rest } = diffNamespaces(await load(before), await load(after));
  const matches = changeMatcher(page);
  const matching = differences.filter(({ change }) => matches(change));
  return { ...rest, ...pageOf(matching, page, 50), total: matching.length };
}
