import { groupBy, sortBy } from "../collections";
import type { ChangeDocument } from "../diff/model";
import type { NamespaceDiff } from "./model";
import { objectsByNamespace } from "./objects";
import { objectAt, type JsonObject } from "../json";
import { KINDS } from "../snapshot/kinds";
import type { KubeObject, Snapshot } from "../snapshot/model";
import { kindKey, refOf } from "../snapshot/refs";
import { withoutRevision } from "../view/identity";
import { viewOf, type SnapshotView } from "../view/snapshot-view";
import { changeOf, documentPair } from "../diff/changes";
import { documentOf } from "../diff/document";
import { withDocuments } from "../diff/documents";
import {
  neutraliserOf,
  withoutEnvironment,
  withPlaceholders,
  type Neutraliser,
  type Place,
} from "./environment";
import { isHousekeeping } from "../diff/noise";

export interface NamespaceSide extends Place {
  snapshot: Snapshot;
}

interface Side {
  view: SnapshotView;
  namespace: string;
  /** The objects that are not matched yet, newest first. */
  objects: Set<KubeObject>;
  neutralise: Neutraliser;
}

// Two namespaces of one cluster are assigned different ports and volumes too.
const OPTIONS = { crossCluster: true };

/** Ways to match an object with one on the other side, from the strictest to the loosest. */
const NAMINGS: ((name: string, side: Side) => string)[] = [
  (name) => name,
  (name, { neutralise }) => neutralise(name),
  (name) => withoutEnvironment(withoutRevision(name)),
];

function sideOf(own: NamespaceSide, other: Place): Side {
  const view = viewOf(own.snapshot);
  const objects = (objectsByNamespace(view).get(own.namespace) ?? []).filter(
    (object) => !isHousekeeping(object),
  );
  const names = objects.map(({ name }) => name);
  return {
    view,
    namespace: own.namespace,
    objects: new Set(sortBy(objects, ({ createdAt }) => createdAt ?? "").reverse()),
    neutralise: neutraliserOf(own, other, names),
  };
}

/** Takes the pairs out of both sides. Of several revisions, the newest go together. */
function takePairs(before: Side, after: Side): [KubeObject, KubeObject][] {
  const pairs: [KubeObject, KubeObject][] = [];
  for (const naming of NAMINGS) {
    const keyIn = (side: Side) => (object: KubeObject) =>
      `${kindKey(object)} ${naming(object.name, side)}`;
    const waiting = groupBy(before.objects, keyIn(before));
    for (const later of after.objects) {
      const earlier = waiting.get(keyIn(after)(later))?.shift();
      if (!earlier) continue;
      pairs.push([earlier, later]);
      before.objects.delete(earlier);
      after.objects.delete(later);
    }
  }
  // The labels of a Namespace decide on sidecars and pod security.
  const [earlier, later] = [before, after].map(({ view, namespace }) =>
    view.named(KINDS.namespaces, namespace),
  );
  return earlier && later ? [[earlier, later], ...pairs] : pairs;
}

function unnamed(document: JsonObject): JsonObject {
  const { name, namespace, ...metadata } = objectAt(document, "metadata") ?? {};
  return { ...document, metadata };
}

function differenceOf(
  before: Side,
  after: Side,
  [earlier, later]: [KubeObject, KubeObject],
): ChangeDocument[] {
  const sides = { before: before.view, after: after.view, ...OPTIONS };
  const [was, is] = documentPair(sides, earlier, later);
  const left = { document: unnamed(was), neutralise: before.neutralise };
  const right = { document: unnamed(is), neutralise: after.neutralise };
  const shown = [withPlaceholders(left, right), withPlaceholders(right, left)] as const;
  const change = changeOf(earlier, later, shown, [left.document, right.document]);
  return change ? [withDocuments(change, ...shown)] : [];
}

/** What the other side is known to lack. An object that could not be read is left out. */
function onlyIn(own: Side, other: Side, type: "added" | "removed"): ChangeDocument[] {
  return [...own.objects]
    .filter((object) => other.view.coverage.sees(object, other.namespace))
    .map((object) => {
      const change = { subject: refOf(object), type, fields: [], hidden: 0 };
      const document = documentOf(own.view, object, OPTIONS);
      return type === "removed"
        ? withDocuments(change, document)
        : withDocuments(change, null, document);
    });
}

/** How one namespace differs from another: first what it lacks, then what only it has. */
export function diffNamespaces(reference: NamespaceSide, subject: NamespaceSide): NamespaceDiff {
  const [before, after] = [sideOf(reference, subject), sideOf(subject, reference)];
  const pairs = takePairs(before, after);
  const changed = pairs.flatMap((pair) => differenceOf(before, after, pair));
  const [removed, added] = [onlyIn(before, after, "removed"), onlyIn(after, before, "added")];
  const gapsOf = ({ view, namespace }: Side, side: "before" | "after"): NamespaceDiff["gaps"] =>
    view.snapshot.gaps
      .filter((gap) => gap.namespace === null || gap.namespace === namespace)
      .map((gap) => ({ ...gap, side }));
  return {
    differences: [removed, added, changed].flatMap((group) =>
      sortBy(group, ({ change }) => `${change.subject.kind} ${change.subject.name}`),
    ),
    alike: pairs.length - changed.length,
    unmatched: before.objects.size + after.objects.size - removed.length - added.length,
    gaps: [...gapsOf(before, "before"), ...gapsOf(after, "after")],
  };
}
