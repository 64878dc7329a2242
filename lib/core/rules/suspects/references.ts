import { compact, isDefined } from "../../collections";
import { objectsUnder, textAt, textMapAt } from "../../json";
import type { Suspect } from "../../finding/rule";
import { isCustomKind, KINDS } from "../../snapshot/kinds";
import type { ObjectRef } from "../../snapshot/model";
import { describeRef, isKind, refOf, refTo } from "../../snapshot/refs";
import { crdFor } from "../../view/crds";
import { childrenOf, ownerOf } from "../../view/owners";
import type { SnapshotView } from "../../view/snapshot-view";
import { claimNamesOf, workloadAt, workloadsMatching } from "../../view/workloads";

interface Edge {
  to: ObjectRef;
  /** Completes a sentence that begins with the object that the edge leaves. */
  verb: string;
}

function claimsOf(view: SnapshotView, from: ObjectRef): Edge[] {
  const workload = workloadAt(view, from);
  return (workload ? claimNamesOf(workload) : []).map((name) => ({
    to: refTo(KINDS.claims, from.namespace, name),
    verb: "mounts",
  }));
}

function configurationOf(view: SnapshotView, from: ObjectRef): Edge[] {
  const spec = workloadAt(view, from)?.template?.spec;
  const containers = objectsUnder(spec, "containers", "initContainers");
  const sources = [
    ...objectsUnder(spec, "volumes", "volumes.projected.sources"),
    ...objectsUnder(containers, "envFrom", "env.valueFrom"),
  ];
  const fields = [
    [KINDS.configMaps, ["configMap", "configMapRef", "configMapKeyRef"]],
    [KINDS.secrets, ["secret", "secretRef", "secretKeyRef"]],
  ] as const;
  return fields.flatMap(([kind, keys]) => {
    const names = sources.flatMap((source) =>
      keys.map((key) => textAt(source, key, "name") ?? textAt(source, key, "secretName")),
    );
    return [...new Set(names.filter(isDefined))].map((name) => ({
      to: refTo(kind, from.namespace, name),
      verb: "reads",
    }));
  });
}

function selectedBy(view: SnapshotView, from: ObjectRef): Edge[] {
  const path = isKind(from, KINDS.services)
    ? ["spec", "selector"]
    : ["spec", "selector", "matchLabels"];
  const labels = textMapAt(view.get(from)?.content, ...path);
  if (Object.keys(labels).length === 0) return [];
  return workloadsMatching(view, from.namespace, labels).map(({ ref }) => ({
    to: ref,
    verb: "selects the pods of",
  }));
}

function storageOf(view: SnapshotView, from: ObjectRef): Edge[] {
  const content = view.get(from)?.content;
  const volume = textAt(content, "spec", "volumeName");
  const storageClass = textAt(content, "spec", "storageClassName");
  return compact([
    volume && { to: refTo(KINDS.volumes, null, volume), verb: "is bound to" },
    storageClass && { to: refTo(KINDS.storageClasses, null, storageClass), verb: "uses" },
  ]);
}

const MAX_DESCENT = 3;

function descendantsOf(view: SnapshotView, from: ObjectRef, depth = 1): Edge[] {
  const children = childrenOf(view, from);
  const deeper =
    depth < MAX_DESCENT ? children.flatMap((child) => descendantsOf(view, child, depth + 1)) : [];
  return [...children.map((child) => ({ to: refOf(child), verb: "owns" })), ...deeper];
}

function oneEdge(to: ObjectRef | undefined, verb: string): Edge[] {
  return to ? [{ to: refOf(to), verb }] : [];
}

/** The graph of a snapshot's references, as the edges that leave an object, by type. */
const EDGES = {
  children: descendantsOf,
  claims: claimsOf,
  configuration: configurationOf,
  definition: (view, from) =>
    oneEdge(isCustomKind(from) ? crdFor(view, from) : undefined, "is defined by"),
  owner: (view, from) => oneEdge(ownerOf(view, from), "is owned by"),
  selected: selectedBy,
  storage: storageOf,
  unhealthyNodes: (view, from) =>
    (view.podsOf(from)?.problems ?? []).flatMap(({ node }) =>
      oneEdge(node ? refTo(KINDS.nodes, null, node) : undefined, "has a failing pod on"),
    ),
} satisfies Record<string, (view: SnapshotView, from: ObjectRef) => Edge[]>;

type EdgeType = keyof typeof EDGES;

export function referencesOf(view: SnapshotView, from: ObjectRef, type: EdgeType): ObjectRef[] {
  return EDGES[type](view, from).map((edge) => edge.to);
}

/** The suspect at the end of one edge, such as a backend, that a rule has followed itself. */
export function suspect(
  from: ObjectRef,
  verb: string,
  to: ObjectRef,
  rest: Partial<Suspect> = {},
): Suspect {
  return {
    subject: refOf(to),
    why: `${describeRef(from)} ${verb} ${describeRef(to)}.`,
    certainty: "certain",
    ...rest,
  };
}

/** As `suspect`, where the cluster does not prove the link. */
export function likely(
  from: ObjectRef,
  verb: string,
  to: ObjectRef,
  rest?: Partial<Suspect>,
): Suspect {
  return suspect(from, verb, to, { certainty: "likely", ...rest });
}

/** A controller that may be at fault, even if it is Ready and only logs errors. */
export function likelyController(from: ObjectRef, verb: string, controller: ObjectRef): Suspect {
  return likely(from, verb, controller, { faults: ["down", "degraded", "errors"] });
}

/** Another finding on an object, where no reference leads to it. */
export function alsoOn(subject: ObjectRef, why: string, rest?: Partial<Suspect>): Suspect {
  return { subject, why, certainty: "likely", ...rest };
}

/** The objects at the end of an object's edges, as suspects for a finding on it. */
export function suspectsAlong(
  view: SnapshotView,
  from: ObjectRef,
  type: EdgeType,
  rest?: Partial<Suspect>,
): Suspect[] {
  return EDGES[type](view, from).map(({ to, verb }) => suspect(from, verb, to, rest));
}
