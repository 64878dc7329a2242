import { compact, groupBy, sortBy } from "../collections";
import { canonicalJson, isJsonObject, sameJson, type JsonObject } from "../json";
import type { Change, FieldChange } from "./model";
import { isCustomKind, KINDS } from "../snapshot/kinds";
import { MASK_VERSION, type KubeObject, type Snapshot } from "../snapshot/model";
import { isKind, refKey, refOf } from "../snapshot/refs";
import { truncate } from "../text";
import { schemaFor } from "../view/crds";
import { identityOf } from "../view/identity";
import type { Sides, SnapshotView } from "../view/snapshot-view";
import { documentOf } from "./document";
import { withMasksOf } from "./earlier-masks";
import { diffFields } from "./fields";
import { belongsToNode, isHousekeeping } from "./noise";
import { withSchemaDefaults } from "./server-defaults";

const MAX_FIELDS = 200;
export const MAX_VALUE_LENGTH = 2_000;

export function areDifferentClusters(before: Snapshot, after: Snapshot): boolean {
  return Boolean(before.clusterUid && after.clusterUid && before.clusterUid !== after.clusterUid);
}

/** The documents of both sides of one object, made comparable. */
export function documentPair(
  { before, after, crossCluster }: Sides,
  earlier: KubeObject,
  later: KubeObject,
): [JsonObject, JsonObject] {
  const isCustom = isCustomKind(later);
  const changedVersion =
    before.coverage.wasRead(earlier)?.version !== after.coverage.wasRead(later)?.version;
  const both = { crossCluster, metadataAndConditionsOnly: isCustom && changedVersion };
  // A default that the CRD gained shows in every object without anyone having written it.
  const schema = isCustom ? schemaFor(after, later) : undefined;
  const withDefaults = (object: KubeObject): KubeObject => {
    const content = withSchemaDefaults(object.content, schema);
    return isJsonObject(content) ? { ...object, content } : object;
  };
  const left = documentOf(before, withDefaults(earlier), both);
  const right = documentOf(after, withDefaults(later), both);
  const [leftMasks = MASK_VERSION, rightMasks = MASK_VERSION] = [before, after].map(
    ({ snapshot }) => snapshot.firstMaskVersion,
  );
  if (leftMasks < rightMasks) return [withMasksOf(left, right), right];
  return [left, rightMasks < leftMasks ? withMasksOf(right, left) : right];
}

function storedForm({
  labels,
  annotations,
  content,
  name,
  deletedAt,
  owners,
}: KubeObject): JsonObject {
  return { ...content, metadata: { name, labels, annotations, deletedAt, owners } };
}

/** A report holds a line of each value. The whole is in the object's document. */
function abridged({ path, before, after }: FieldChange): FieldChange {
  const abridge = (value: unknown): unknown => {
    if (value === undefined) return value;
    const text = typeof value === "string" ? value : canonicalJson(value);
    return text.length > MAX_VALUE_LENGTH ? truncate(text, MAX_VALUE_LENGTH) : value;
  };
  return { path, before: abridge(before), after: abridge(after) };
}

type Pair = readonly [JsonObject, JsonObject];

/** How the `shown` documents differ, if they do. What only the `whole` ones differ in counts as hidden. */
export function changeOf(
  earlier: KubeObject,
  later: KubeObject,
  shown: Pair,
  whole: Pair,
): Change | undefined {
  const isBuiltIn = !isCustomKind(later);
  const fields = diffFields(...shown, isBuiltIn);
  if (fields.length === 0) return undefined;
  return {
    subject: refOf(later),
    type: "changed",
    renamedFrom: earlier.name === later.name ? undefined : earlier.name,
    fields: fields.slice(0, MAX_FIELDS).map(abridged),
    hidden: Math.max(0, diffFields(...whole, isBuiltIn).length - fields.length),
  };
}

function changeBetween(sides: Sides, earlier: KubeObject, later: KubeObject): Change[] {
  const stored: Pair = [storedForm(earlier), storedForm(later)];
  if (sameJson(...stored)) return [];
  return compact([changeOf(earlier, later, documentPair(sides, earlier, later), stored)]);
}

function isWorthShowing(object: KubeObject, { crossCluster }: Sides): boolean {
  const isLocal = belongsToNode(object) || isKind(object, KINDS.volumes);
  return !isHousekeeping(object) && !(crossCluster && isLocal);
}

/** The objects that the other side is known to lack, by identity. One that could not be read is left out. */
function onlyIn(view: SnapshotView, other: SnapshotView, sides: Sides): Map<string, KubeObject[]> {
  const objects = view.snapshot.objects.filter(
    (object) => other.lacks(object) && isWorthShowing(object, sides) && !belongsToNode(object),
  );
  return groupBy(objects, (object) => identityOf(view, object));
}

/** What was added, removed and changed, by namespace with cluster-wide objects first. */
export function diffSnapshots(sides: Sides): Change[] {
  const { before, after } = sides;
  const changes = after.snapshot.objects.flatMap((later) => {
    const earlier = before.get(later);
    return earlier && earlier !== later && isWorthShowing(later, sides)
      ? changeBetween(sides, earlier, later)
      : [];
  });
  const removed = onlyIn(before, after, sides);
  const added = onlyIn(after, before, sides);
  for (const [identity, [later, ...others]] of added) {
    const [earlier, ...rivals] = removed.get(identity) ?? [];
    if (!earlier || !later || others.length + rivals.length > 0) continue;
    changes.push(...changeBetween(sides, earlier, later));
    removed.delete(identity);
    added.delete(identity);
  }
  for (const [type, objects] of [
    ["removed", removed],
    ["added", added],
  ] as const) {
    for (const object of [...objects.values()].flat()) {
      changes.push({ subject: refOf(object), type, fields: [], hidden: 0 });
    }
  }
  return sortBy(
    changes,
    ({ subject }) => `${subject.namespace ?? ""} ${subject.kind} ${refKey(subject)}`,
  );
}
