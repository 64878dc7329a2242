import { groupBy, groupByEach, orderBy } from "../collections";
import { crdChanges, definitionOf } from "../diff/schema/crd-changes";
import { isBreaking, type CrdChange } from "../diff/schema/model";
import { canonicalJson } from "../json";
import { KINDS } from "../snapshot/kinds";
import type { KubeObject, Snapshot } from "../snapshot/model";
import { isKind, refKey, refOf } from "../snapshot/refs";
import { sidesOf, type Sides, type SnapshotView } from "../view/snapshot-view";
import { crdListing } from "./crds";
import type { Entry, FindingMark, Listing } from "./entry";
import type { EntrySide, Inventory, InventoryRow, Section } from "./model";
import { namespaceListing, objectListing } from "./objects";
import { serviceListing } from "./services";
import { webhookListing } from "./webhooks";

const LISTINGS: Record<Section, Listing> = {
  crds: crdListing,
  services: serviceListing,
  webhooks: webhookListing,
  namespaces: namespaceListing,
  objects: objectListing,
};

/** What the report of the same two snapshots says. */
export interface Marks {
  findings: FindingMark[];
  /** The `refKey` of each changed object. */
  changed: string[];
}

/** Revisions that exist side by side share an identity, so those go by their own names. */
function entriesById(listing: Listing, { before, after }: Sides): Map<string, Entry>[] {
  const earlier = listing.entriesOf(before);
  const lists = [earlier, before === after ? earlier : listing.entriesOf(after)];
  const shared = new Set(
    lists.flatMap((entries) =>
      [...groupBy(entries, ({ id }) => id)].flatMap(([id, { length }]) => (length > 1 ? id : [])),
    ),
  );
  const keyOf = ({ id, name }: Entry): string => (shared.has(id) ? `${id} ${name}` : id);
  return lists.map((entries) => new Map(entries.map((entry) => [keyOf(entry), entry])));
}

function sideOf(view: SnapshotView, entry: Entry | undefined, object: KubeObject): EntrySide {
  if (entry) return { presence: "present", facts: entry.facts };
  const isSeen = view.coverage.sees(object, object.namespace);
  return { presence: isSeen ? "absent" : "not-collected", facts: [] };
}

function changeOf(before: EntrySide, after: EntrySide, hasDiff: boolean): InventoryRow["change"] {
  if (before.presence === "not-collected" || after.presence === "not-collected") return "unknown";
  if (before.presence === "absent") return "added";
  if (after.presence === "absent") return "removed";
  return hasDiff || canonicalJson(before) !== canonicalJson(after) ? "changed" : "same";
}

function schemaChangesOf({ before, after }: Sides, earlier?: Entry, later?: Entry): CrdChange[] {
  if (!earlier || !later || earlier === later) return [];
  const [was, is] = [definitionOf(before, earlier.object), definitionOf(after, later.object)];
  return orderBy(crdChanges(was, is), (change) => [!isBreaking(change)]);
}

export function hasTrouble({ after, findings }: InventoryRow): boolean {
  return (
    findings.length > 0 ||
    after.facts.some(({ state }) => state === "broken" || state === "warning")
  );
}

/** A regression outranks a change: a CRD that an upgrade left behind has not changed at all. */
function rankOf(row: InventoryRow, findings: FindingMark[]): number {
  const isChanged = row.change !== "same";
  const regressions = findings.filter(({ status }) => status === "regression");
  const has = (list: FindingMark[], wanted: FindingMark["severity"]): boolean =>
    list.some(({ severity }) => severity === wanted);
  return [
    has(regressions, "critical"),
    has(regressions, "warning"),
    isChanged && (hasTrouble(row) || row.schemaChanges.some(isBreaking)),
    row.change === "removed",
    row.change === "changed",
    isChanged,
    has(findings, "critical"),
    has(findings, "warning") || row.after.facts.some(({ state }) => state === "broken"),
    hasTrouble(row),
    true,
  ].indexOf(true);
}

/** One section of two snapshots side by side, what regressed or changed first. They may be one. */
export function compareInventories(
  before: Snapshot,
  after: Snapshot,
  section: Section,
  marks: Marks,
): Inventory {
  const listing = LISTINGS[section];
  const sides = sidesOf(before, after);
  const [earlier = new Map<string, Entry>(), later = earlier] = entriesById(listing, sides);
  const changed = new Set(marks.changed);
  const onObject = groupBy(marks.findings, ({ subject }) => refKey(subject));
  const inNamespace = groupByEach(
    marks.findings,
    ({ subject, hits }) => hits ?? [subject.namespace],
  );

  const ranked = Array.from(new Map([...earlier, ...later]), ([id, entry]) => {
    const { name, type, object, callers = [], concerns = () => true } = entry;
    const findings = [
      ...new Set([
        ...[object, ...callers].flatMap((each) => onObject.get(refKey(each)) ?? []),
        ...((section === "namespaces" && inNamespace.get(name)) || []),
      ]),
    ].filter(concerns);
    const was = sideOf(sides.before, earlier.get(id), object);
    const is = sideOf(sides.after, later.get(id), object);
    const hasDiff = changed.has(refKey(object));
    // A change to a CRD is rarely one to its conversion webhook.
    const isOwnDiff = hasDiff && !(section === "webhooks" && isKind(object, KINDS.crds));
    const row: InventoryRow = {
      id,
      name,
      type,
      subject: refOf(object),
      change: changeOf(was, is, isOwnDiff),
      before: was,
      after: is,
      schemaChanges:
        section === "crds" ? schemaChangesOf(sides, earlier.get(id), later.get(id)) : [],
      findings: findings.map((finding) => finding.id),
      hasDiff,
    };
    return { row, rank: rankOf(row, findings) };
  });
  const rows = orderBy(ranked, ({ row, rank }) => [rank, row.name]).map(({ row }) => row);

  const notCollected = (["before", "after"] as const).flatMap((side) =>
    listing.kinds
      .filter((kind) => !sides[side].coverage.sees(kind, null))
      .map(({ kind }) => ({ side, kind })),
  );
  return { rows, notCollected };
}
