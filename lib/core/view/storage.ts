import { groupByEach } from "../collections";
import { objectAt, textAt, textsUnder } from "../json";
import { KINDS } from "../snapshot/kinds";
import type { KubeObject } from "../snapshot/model";
import { refKey, refTo } from "../snapshot/refs";
import { indexed, type SnapshotView } from "./snapshot-view";
import { workloadsOf, type Workload } from "./workloads";

/** Each of these annotations also has an older name, with `beta.` in it. */
function annotation({ annotations }: KubeObject, area: string, name: string): string | undefined {
  return (
    annotations[`${area}.kubernetes.io/${name}`] ??
    annotations[`${area}.beta.kubernetes.io/${name}`]
  );
}

/** Empty for a claim that wants a volume without a class; absent for one that wants the default. */
export function classNameOf(claim: KubeObject): string | undefined {
  const name =
    annotation(claim, "volume", "storage-class") ??
    objectAt(claim.content, "spec")?.storageClassName;
  return typeof name === "string" ? name : undefined;
}

/** The provisioner that Kubernetes has handed the claim to. */
export function awaitedProvisioner(claim: KubeObject): string | undefined {
  return annotation(claim, "volume", "storage-provisioner");
}

export function isDefaultClass(storageClass: KubeObject): boolean {
  return annotation(storageClass, "storageclass", "is-default-class") === "true";
}

export function defaultClassesOf(view: SnapshotView): KubeObject[] {
  return view.all(KINDS.storageClasses).filter(isDefaultClass);
}

export interface BoundClaim {
  claim: KubeObject;
  volume: KubeObject;
  consumers: readonly Workload[];
}

const consumerIndex = indexed((view) =>
  groupByEach(workloadsOf(view), ({ ref, pods }) =>
    (pods?.claims ?? []).map((name) => refKey(refTo(KINDS.claims, ref.namespace, name))),
  ),
);

/** The workloads that have a live pod with this claim. */
export function consumersOf(view: SnapshotView, claim: KubeObject): readonly Workload[] {
  return consumerIndex(view).get(refKey(claim)) ?? [];
}

export function boundVolumeOf(view: SnapshotView, claim: KubeObject): KubeObject | undefined {
  return view.named(KINDS.volumes, textAt(claim.content, "spec", "volumeName"));
}

export const claimsInUse = indexed((view) =>
  view.all(KINDS.claims).flatMap((claim): BoundClaim[] => {
    const volume = boundVolumeOf(view, claim);
    const consumers = consumersOf(view, claim);
    return volume && consumers.length > 0 ? [{ claim, volume, consumers }] : [];
  }),
);

/** The CSI drivers that have a CSIDriver object, which is optional, or that a node has registered. */
export const installedDrivers = indexed(
  (view) =>
    new Set([
      ...view.all(KINDS.csiDrivers).map(({ name }) => name),
      ...view
        .all(KINDS.csiNodes)
        .flatMap(({ content }) => textsUnder(content, "spec.drivers.name")),
    ]),
);

export function lacksDriver(view: SnapshotView, driver: string): boolean {
  const seesAll = view.sees("csiDrivers", null) && view.sees("csiNodes", null);
  return seesAll && !installedDrivers(view).has(driver);
}
