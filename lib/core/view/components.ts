import { groupBy, isDefined, orderBy, sortBy, uniqueSorted } from "../collections";
import { KINDS } from "../snapshot/kinds";
import type { KubeObject, ObjectRef, Snapshot } from "../snapshot/model";
import { uniqueRefs } from "../snapshot/refs";
import { viewOf, type SnapshotView } from "./snapshot-view";
import type { Component } from "./component-model";
import { nodeInfo, poolOf } from "./node-pools";
import { softwareOf, type SoftwareUse } from "./software";
import { sortedVersions } from "../versions";

export type { Component };

export const CONTROL_PLANE_ID = "control-plane";

export function nodePoolId(pool: string): string {
  return `node-pool/${pool}`;
}

function controlPlane({ server }: Snapshot): Component[] {
  if (!server) return [];
  const versions = [server.gitVersion];
  return [
    {
      id: CONTROL_PLANE_ID,
      type: "control-plane",
      name: "Kubernetes",
      versions,
      addOn: false,
      details: [],
      workloads: [],
    },
  ];
}

function nodePool(name: string, nodes: KubeObject[]): Component {
  const byVersion = groupBy(nodes, (node) => nodeInfo(node, "kubeletVersion") ?? "unknown");
  const details = nodes.flatMap((node) => [
    nodeInfo(node, "osImage"),
    nodeInfo(node, "containerRuntimeVersion"),
  ]);
  return {
    id: nodePoolId(name),
    type: "node-pool",
    name,
    versions: sortedVersions(byVersion.keys()),
    addOn: false,
    details: uniqueSorted(details.filter(isDefined)),
    workloads: [],
    nodesByVersion: Object.fromEntries(
      Array.from(byVersion, ([version, { length }]) => [version, length]),
    ),
  };
}

export function softwareComponent(id: string, uses: SoftwareUse[]): Component {
  return {
    id,
    type: "software",
    name: uses[0]?.name ?? id,
    repositories: uses[0]?.repositories,
    versions: sortedVersions(uses.map((use) => use.version)),
    addOn: uses.some((use) => use.addOn),
    details: uniqueSorted(uses.flatMap(({ chart }) => (chart ? [`chart ${chart}`] : []))),
    workloads: uniqueRefs(uses.map((use) => use.workload)),
  };
}

/** Whether a snapshot could show the version of a component, or of the software in one workload. */
export function seesVersion(view: SnapshotView, of: Component["type"] | ObjectRef): boolean {
  if (typeof of === "string") return view.sees(of === "node-pool" ? "nodes" : "version", null);
  return view.coverage.sees(of, of.namespace) && view.sees("pods", of.namespace);
}

/** The control plane and the node pools. */
export function listPlatform(snapshot: Snapshot): Component[] {
  // A node that is still registering has no version yet.
  const nodes = viewOf(snapshot)
    .all(KINDS.nodes)
    .filter((node) => nodeInfo(node, "kubeletVersion"));
  const pools = Array.from(groupBy(nodes, poolOf), ([name, members]) => nodePool(name, members));
  return [...controlPlane(snapshot), ...sortBy(pools, (pool) => pool.id)];
}

/** Everything with a version: the control plane, node pools, add-ons, then applications. */
export function listComponents(snapshot: Snapshot): Component[] {
  const uses = groupBy(softwareOf(viewOf(snapshot)), (use) => use.component);
  const software = Array.from(uses, ([id, own]) => softwareComponent(id, own));
  return [...listPlatform(snapshot), ...orderBy(software, ({ addOn, id }) => [!addOn, id])];
}
