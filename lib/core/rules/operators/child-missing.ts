import { blameControlPlane } from "../suspects/control-plane";
import { alsoOn, referencesOf } from "../suspects/references";
import { groupBy, uniqueBy } from "../../collections";
import { sameJson } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../../snapshot/model";
import {
  describeRef,
  kindKey,
  listRefs,
  qualifiedName,
  refKey,
  type GroupKind,
} from "../../snapshot/refs";
import { listOf } from "../../text";
import { latest } from "../../time";
import { counterpartOf, withoutRevision } from "../../view/identity";
import { operatorsOf } from "../../view/operators";
import { childrenOf } from "../../view/owners";
import { customResourcesOf, isResting } from "../../view/resource-status";
import { routeTargetsOf } from "../../view/route-targets";
import { indexed, type Sides, type SnapshotView } from "../../view/snapshot-view";
import { list } from "../../finding/commands";
import { contrast, counted, fact } from "../../finding/evidence";
import { defineChangeRule, type Detection } from "../../finding/rule";
import { inspect, operatorSuspects } from "./operator";
import { differsFromSiblings } from "./siblings";

/** Children that last, by the job that they do: a release may swap one kind for another. */
const KINDS_BY_ROLE: Record<string, GroupKind[]> = {
  workload: [KINDS.deployments, KINDS.statefulSets, KINDS.daemonSets, KINDS.replicaSets],
  service: [KINDS.services],
  route: [
    KINDS.ingresses,
    { group: "gateway.networking.k8s.io", kind: "HTTPRoute" },
    { group: "route.openshift.io", kind: "Route" },
  ],
  "config-map": [KINDS.configMaps],
  secret: [KINDS.secrets],
};
const ROLES = new Map(
  Object.entries(KINDS_BY_ROLE).flatMap(([role, kinds]) =>
    kinds.map((kind) => [kindKey(kind), role]),
  ),
);
const SERVING_ROLES = ["workload", "service", "route"];

function roleOf(child: ObjectRef): string | undefined {
  return ROLES.get(kindKey(child));
}

/** For each custom kind, and each role, the owners that have such a child, with one of them. */
const providersOf = indexed((view) => {
  const pairs = customResourcesOf(view).flatMap((owner) =>
    uniqueBy(childrenOf(view, owner).filter(roleOf), (child) => roleOf(child) ?? "").map(
      (child) => ({ owner, child }),
    ),
  );
  const byKind = groupBy(pairs, ({ owner }) => kindKey(owner));
  return new Map(
    Array.from(byKind, ([kind, own]) => [kind, groupBy(own, ({ child }) => roleOf(child))]),
  );
});

/** What the owner's other children name, and what does not exist. */
function danglingFrom(
  view: SnapshotView,
  owner: KubeObject,
): { from: KubeObject; to: ObjectRef }[] {
  return childrenOf(view, owner).flatMap((from) => {
    // A workload's reference may be optional, so it counts only while its pods cannot start.
    const isStuck = view
      .podsOf(from)
      ?.problems.some(({ type }) => type === "configuration" || type === "not-started");
    return [
      ...routeTargetsOf(view, from),
      ...(isStuck ? referencesOf(view, from, "configuration") : []),
    ]
      .filter((to) => view.lacks(to))
      .map((to) => ({ from, to }));
  });
}

function* detectionsOf({ before, after }: Sides, owner: KubeObject): Iterable<Detection> {
  const then = counterpartOf(after, owner, before);
  const former = groupBy(then ? childrenOf(before, then).filter(roleOf) : [], roleOf);
  const providers = providersOf(after).get(kindKey(owner));
  if (former.size === 0 && (then || !providers || !before.lacks(owner))) return;
  const children = childrenOf(after, owner);
  const present = new Set([...children.map(roleOf), after.podsOf(owner) && "workload"]);
  const dangling = danglingFrom(after, owner);
  const operators = operatorsOf(after, owner);

  for (const role of new Set(then ? former.keys() : providers?.keys())) {
    const owned = former.get(role) ?? [];
    const isPartial = present.has(role);
    const lost = owned.filter(
      (child) => !counterpartOf(before, child, after) && after.lacks(child),
    );
    // A child that only lost its owner reference still does its job.
    if (!role || lost.length < (isPartial ? 1 : owned.length)) continue;
    const siblings = (providers?.get(role) ?? []).filter((sibling) => sibling.owner !== owner);
    const isServing = SERVING_ROLES.includes(role);
    // Anyone may have made a ConfigMap or Secret, so it has to be one that the owner had.
    const wasOwned = ({ name }: ObjectRef): boolean =>
      lost.some((child) => withoutRevision(child.name) === withoutRevision(name));
    const wanted = dangling.filter(
      ({ to }) => roleOf(to) === role && ((isServing && !isPartial) || wasOwned(to)),
    );
    const example = lost[0] ?? siblings[0]?.child;
    if (!example) continue;
    // With nothing left that needs it, only an unchanged owner shows that the loss was not asked for.
    const isUnasked = then && sameJson(then.content.spec, owner.content.spec);
    const others = siblings.map((sibling) => sibling.owner);
    const wasReplaced = children.some((child) => roleOf(child) === role && !before.get(child));
    const isOddOneOut =
      isServing &&
      (isPartial ? isUnasked && !wasReplaced : !then) &&
      differsFromSiblings(after, owner, others, lost);
    const isExpected = isOddOneOut || (isUnasked && !isPartial);
    if (wanted.length === 0 && !(isExpected && isServing)) continue;
    // A kind that cannot be listed may have taken over the role. Plain files omit kinds freely.
    const mayBeReplaced =
      after.snapshot.origin !== "files" &&
      KINDS_BY_ROLE[role]?.some((kind) => after.coverage.gapFor(kind, owner.namespace));
    if (wanted.length === 0 && mayBeReplaced) continue;
    // An operator that drops a kind from all of its resources probably means to.
    const isHarmful = wanted.length > 0 || siblings.length > 0 || role === "workload";
    const { kind } = example;

    const isNew = then?.uid !== owner.uid;
    const what = isPartial ? `${kind} ${example.name}` : kind;
    const when = then ? " any more" : ", unlike others of its kind";
    const byExample =
      others.length > 0
        ? ", after one that works, and do not recreate the resources that still have theirs"
        : "";
    yield {
      subject: owner,
      key: role,
      severity: isHarmful ? "warning" : "info",
      since: latest([owner, ...children].map(({ createdAt }) => createdAt)),
      title: `${describeRef(owner)} has no ${what}${when}`,
      evidence: [
        ...uniqueBy(wanted, ({ to }) => refKey(to)).map(({ from, to }) =>
          fact(`Its ${describeRef(from)} needs ${describeRef(to)}, which does not exist.`, to),
        ),
        then && counted(`It used to own ${listRefs(lost)}.`, lost),
        then && isNew && fact("It was deleted and created again since then."),
        contrast(`The same kind has its ${kind} in ${listOf(others.map(qualifiedName))}.`, others),
      ],
      remedy: `Find out from the operator's log why it creates no ${kind}, and run a release of it that supports this version of Kubernetes. Until then, create the ${kind} by hand${byExample}.`,
      commands: [
        list(`See that the ${kind} is missing`, example, owner.namespace ?? example.namespace),
        ...inspect(after, owner),
      ],
      relies: [{ on: example, namespace: owner.namespace ?? example.namespace }],
      suspects: [
        ...operatorSuspects(after, owner),
        alsoOn(owner, "Its operator left out both children.", {
          where: ({ rule, key }) => rule === "child-missing" && key < role,
        }),
      ],
      related: operators,
      blame: operators.length > 0 ? blameControlPlane(after, before, operators) : [],
      sharedCause: {
        key: `child ${kindKey(owner)} ${role}`,
        summary: `were left without a ${kind} by their operator`,
      },
    };
  }
}

export const childMissing = defineChangeRule({
  id: "child-missing",
  detects:
    "A custom resource that lacks a workload, Service or route that it used to own, or that its siblings with a similar spec have; or a child that its other children need, and that it or others of its kind have had.",
  limits:
    "It follows owner references. One Service of two is missed only if something refers to it or a sibling has an equivalent one. It leaves alone a child that went when the owner's spec changed, unless something still refers to it.",
  severity: "warning",
  fault: "down",
  mayNeed: ["ingresses", "services"],
  remedy: "Read the operator's log to see why it does not create the child.",
  *check(sides) {
    for (const owner of customResourcesOf(sides.after)) {
      // A revision gives up its children when the next one takes over.
      if (owner.kind.endsWith("Revision") || isResting(owner)) continue;
      yield* detectionsOf(sides, owner);
    }
  },
});
