// The usage index answers "who uses this?" for a whole fleet without opening a snapshot.
import { z } from "zod";
import { append, remembered, sortBy, uniqueSorted } from "../collections";
import { hashOf } from "../hash";
import { KINDS } from "../snapshot/kinds";
import type { ObjectRef, Snapshot } from "../snapshot/model";
import { refKey } from "../snapshot/refs";
import { imagesIn, podMetadataOf, templateOf } from "../snapshot/templates";
import { definedKind } from "../view/crds";
import { nodeInfo } from "../view/node-pools";
import { viewOf } from "../view/snapshot-view";
import { softwareOf } from "../view/software";
import { termTypeSchema, type Term } from "./model";
import { hasWords, linesWith, patternsOf } from "./search";

export interface UsageIndex {
  /** One line for each term: its type, its value and the number of its users, with tabs. */
  terms: string;
  /** JSON with each object once, and for each term the positions of its users. */
  users: string;
  usageHash: string;
}

/** The user is null for the version of the control plane, which is no object. */
type Use = [Term["type"], string, ObjectRef | null];

function* versionUses(snapshot: Snapshot): Generator<Use> {
  const view = viewOf(snapshot);
  const server = snapshot.server?.gitVersion;
  if (server) yield ["version", `Kubernetes ${server}`, null];
  for (const node of view.all(KINDS.nodes)) {
    const kubelet = nodeInfo(node, "kubeletVersion");
    if (kubelet) yield ["version", `kubelet ${kubelet}`, node];
  }
  for (const { name, version, chart, addOn, workload } of softwareOf(view)) {
    if (addOn) yield ["version", `${name} ${version}`, workload];
    if (chart) yield ["version", `Helm chart ${chart}`, workload];
  }
}

/** Pods count too, since they have the injected sidecars, and the old image during a rollout. */
function* imageUses({ objects, observations }: Snapshot): Generator<Use> {
  for (const object of objects) {
    for (const image of imagesIn(templateOf(object))) yield ["image", image, object];
  }
  for (const { subject, variants } of observations.pods) {
    for (const image of variants.flatMap(({ images }) => images)) yield ["image", image, subject];
  }
}

/** A CRD's users are the CRD itself and its custom resources. */
function* crdUses(snapshot: Snapshot): Generator<Use> {
  const view = viewOf(snapshot);
  for (const crd of view.all(KINDS.crds)) {
    const kind = definedKind(crd);
    for (const user of [crd, ...view.all(kind)]) yield ["crd", `${crd.name} (${kind.kind})`, user];
  }
}

function* usesIn(snapshot: Snapshot): Generator<Use> {
  yield* versionUses(snapshot);
  yield* imageUses(snapshot);
  yield* crdUses(snapshot);
  for (const object of snapshot.objects) {
    const annotations = { ...object.annotations, ...podMetadataOf(object, "annotations") };
    for (const key in annotations) yield ["annotation", key, object];
  }
}

/** It changes when anything that the index is built from does. `stateRoot` is the hash of the objects. */
export function usageSourceOf({ server, observations }: Snapshot, stateRoot: string): string {
  const running = observations.pods.map(({ subject, variants }) => [
    refKey(subject),
    uniqueSorted(variants.flatMap(({ images }) => images)),
  ]);
  return hashOf(JSON.stringify([stateRoot, server?.gitVersion, running]));
}

export function termKey({ type, value }: Term): string {
  return `${type}\t${value}`;
}

const usersSchema = z.object({
  objects: z.array(z.tuple([z.string(), z.string(), z.string().nullable(), z.string()]).nullable()),
  positions: z.record(z.string(), z.array(z.number())),
});

export function usageIndexOf(snapshot: Snapshot): UsageIndex {
  const objects: z.infer<typeof usersSchema>["objects"] = [];
  const places = new Map<string, number>();
  const byTerm = new Map<string, number[]>();
  for (const [type, text, user] of usesIn(snapshot)) {
    const place = remembered(
      places,
      user ? refKey(user) : "",
      () => objects.push(user && [user.group, user.kind, user.namespace, user.name]) - 1,
    );
    // Tabs and newlines would break the lines, and PostgreSQL refuses NUL and half a surrogate pair.
    append(byTerm, termKey({ type, value: text.replace(/[\p{Cc}\p{Cs}]/gu, " ") }), place);
  }
  const entries = sortBy(byTerm, ([key]) => key).map(
    ([key, all]) => [key, [...new Set(all)]] as const,
  );
  const terms = entries.map(([key, { length }]) => `${key}\t${length}\n`).join("");
  const users = JSON.stringify({ objects, positions: Object.fromEntries(entries) });
  return { terms, users, usageHash: hashOf(users) };
}

/** The terms of one cluster whose value has every word, each with the number of its users. */
export function termFinder(
  words: readonly string[],
): (terms: string) => (Term & { count: number })[] {
  const [rarest] = patternsOf(words);
  if (rarest === undefined) return () => [];
  const pattern = new RegExp(rarest, "gi");
  return (terms) =>
    [...linesWith(terms, pattern)].flatMap((line) => {
      const [type, value = "", count] = line.split("\t");
      if (!hasWords(words, value)) return [];
      return { type: termTypeSchema.parse(type), value, count: Number(count) };
    });
}

/** Reads the `users` of an index, and gives a look-up of each term's users, by namespace and name. */
export function readUsers(users: string): (term: Term) => (ObjectRef | null)[] {
  const { objects, positions } = usersSchema.parse(JSON.parse(users));
  return (term) => {
    const found = (positions[termKey(term)] ?? []).map((position) => {
      const [group = "", kind = "", namespace = null, name] = objects[position] ?? [];
      return name === undefined ? null : { group, kind, namespace, name };
    });
    return sortBy(found, (ref) => `${ref?.namespace ?? ""}\t${ref?.name}\t${ref?.kind}`);
  };
}
