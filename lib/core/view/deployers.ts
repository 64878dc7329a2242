// Which Application, Kustomization, HelmRelease or Helm release deploys an object.
import { groupBy, groupByEach } from "../collections";
import { textAt } from "../json";
import { HELM_RELEASE } from "../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../snapshot/model";
import { isKind, refKey, refOf, type GroupKind } from "../snapshot/refs";
import * as argo from "./argo-cd";
import * as flux from "./flux";
import { ownerChainOf } from "./owners";
import { releaseRefOf } from "./releases";
import { indexed, indexedEach, type SnapshotView } from "./snapshot-view";

export type Tool = "argo-cd" | "flux" | "helm";

interface DeployerKind {
  tool: Tool;
  kind: GroupKind;
  /** The deployer that an object's own labels or annotations name. */
  markOn(object: KubeObject): ObjectRef | undefined;
  /** The objects that the deployer's own record lists. */
  lists(deployer: KubeObject): ObjectRef[];
  /** Whether it deploys to another cluster, so that its list is not of this one's objects. */
  isRemote(deployer: KubeObject): boolean;
  checkoutsOf(view: SnapshotView, deployer: KubeObject): argo.Checkout[];
}

/** The first that claims an object deploys it. Helm is last, because Flux installs through it. */
const DEPLOYER_KINDS: DeployerKind[] = [
  {
    tool: "argo-cd",
    kind: argo.APPLICATION,
    markOn: argo.trackedBy,
    lists: argo.resourcesOf,
    isRemote: (application) => argo.destinationOf(application) !== undefined,
    checkoutsOf: (_, application) => argo.checkoutsOfApplication(application),
  },
  {
    tool: "flux",
    kind: flux.FLUX_RELEASE,
    markOn: (object) => flux.labelledBy(flux.FLUX_RELEASE, object),
    lists: (release) => [flux.storedReleaseOf(release)],
    isRemote: flux.hasKubeconfig,
    checkoutsOf: (view, release) => [flux.checkoutOfRelease(view, release)],
  },
  {
    tool: "flux",
    kind: flux.KUSTOMIZATION,
    markOn: (object) => flux.labelledBy(flux.KUSTOMIZATION, object),
    lists: flux.inventoryOf,
    isRemote: flux.hasKubeconfig,
    checkoutsOf: (view, kustomization) => [flux.checkoutOfKustomization(view, kustomization)],
  },
  {
    tool: "helm",
    kind: HELM_RELEASE,
    markOn: releaseRefOf,
    lists: (release) => [release],
    isRemote: () => false,
    checkoutsOf: (_, { content }) => [
      {
        chart: textAt(content, "spec", "chart"),
        revision: textAt(content, "spec", "chartVersion"),
      },
    ],
  },
];

export interface Deployer {
  tool: Tool;
  ref: ObjectRef;
  /** Absent where it could not be read, or is in another cluster. */
  object?: KubeObject;
  checkouts: argo.Checkout[];
}

const listersIn = indexedEach((view, row: DeployerKind) =>
  groupByEach(view.all(row.kind), (each) => new Set(row.lists(each).map(refKey))),
);

const deployersByName = indexedEach((view, row: DeployerKind) =>
  groupBy(view.all(row.kind), ({ name }) => name),
);

const checkoutsIn = indexedEach(
  (view, deployer: KubeObject) =>
    DEPLOYER_KINDS.find(({ kind }) => isKind(deployer, kind))?.checkoutsOf(view, deployer) ?? [],
);

/** Reading Helm releases is optional, but charts label their objects with their name and version. */
function chartOn(object: KubeObject | undefined): argo.Checkout[] {
  const [, chart, revision] =
    /^(.+?)-(v?\d+\.\d+\.\d+.*)$/.exec(object?.labels["helm.sh/chart"] ?? "") ?? [];
  return chart ? [{ chart, revision }] : [];
}

/** Whether a mark, which may leave the namespace out, names this deployer. */
export function isNamedBy(mark: ObjectRef, { namespace, name }: ObjectRef): boolean {
  return mark.name === name && (mark.namespace ?? namespace) === namespace;
}

function claimOf(view: SnapshotView, row: DeployerKind, ref: ObjectRef): Deployer | undefined {
  const { tool } = row;
  const object = view.get(ref);
  // Controllers copy labels and annotations to the objects that they make.
  const mark = object?.owners.length === 0 ? row.markOn(object) : undefined;
  const listers: KubeObject[] = listersIn(view, row).get(refKey(ref)) ?? [];
  const namesakes: KubeObject[] = (mark && deployersByName(view, row).get(mark.name)) ?? [];
  const named = mark && namesakes.filter((each) => isNamedBy(mark, each));
  // A deployer may reach its own cluster under another name, so a mark and a list together count.
  const [deployer, rival] = named
    ? named.filter((each) => !row.isRemote(each) || listers.includes(each))
    : listers.filter((each) => !row.isRemote(each));
  if (deployer && !rival) {
    return { tool, ref: refOf(deployer), object: deployer, checkouts: checkoutsIn(view, deployer) };
  }
  return mark && { tool, ref: mark, checkouts: tool === "helm" ? chartOn(object) : [] };
}

/** What applies this very object, so that its fields are written in a repository or a chart. */
export function directDeployerOf(view: SnapshotView, ref: ObjectRef): Deployer | undefined {
  for (const row of DEPLOYER_KINDS) {
    const deployer = claimOf(view, row, ref);
    if (deployer) return deployer;
  }
  return undefined;
}

/** What deploys the object, or else the nearest of the objects that own it. */
export function deployerOf(view: SnapshotView, ref: ObjectRef): Deployer | undefined {
  for (const each of [ref, ...ownerChainOf(view, ref)]) {
    const deployer = directDeployerOf(view, each);
    if (deployer) return deployer;
  }
  return undefined;
}

/** The same deployer as another snapshot shows it. */
export function deployerAgain(view: SnapshotView, known?: Deployer): Deployer | undefined {
  const object = known?.object && view.get(known.ref);
  return known && { ...known, object, checkouts: object ? checkoutsIn(view, object) : [] };
}

const memberIndex = indexed((view) =>
  groupByEach(view.snapshot.objects, (object) => {
    const deployer = deployerOf(view, object)?.object;
    return deployer && deployer !== object ? [deployer] : [];
  }),
);

/** The objects of this cluster that an object deploys. Empty unless it is a deployer. */
export function membersOf(view: SnapshotView, deployer: KubeObject): readonly KubeObject[] {
  if (!DEPLOYER_KINDS.some(({ kind }) => isKind(deployer, kind))) return [];
  return memberIndex(view).get(deployer) ?? [];
}
