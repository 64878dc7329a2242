import { orderBy } from "../../collections";
import type { Suspect } from "../../finding/rule";
import { KINDS } from "../../snapshot/kinds";
import type { ObjectRef } from "../../snapshot/model";
import { imagesIn } from "../../snapshot/templates";
import { isDevice } from "../../view/capacity";
import { operatorsOf } from "../../view/operators";
import { customResourcesOf, statusFaultsOf } from "../../view/resource-status";
import { indexed, indexedEach, type SnapshotView } from "../../view/snapshot-view";
import { workloadAt, workloadsOf } from "../../view/workloads";
import { uniqueRefs } from "../../snapshot/refs";
import { suspect } from "./references";

const MAKES_NODES =
  /^Provisioner$|(Node|Agent|Machine)(Pool|Group|Claim)$|^Machine(Deployment|Set)?$|^InstanceGroup$/;
const SCALES_NODES = /(cluster|node)-?auto-?scaler/;
const MAX_FAILING_POOLS = 10;

/** The failing objects that stand for pools or machines, and the controllers that add nodes. */
const suppliersOf = indexed((view) => {
  const pools = customResourcesOf(view).filter(({ kind }) => MAKES_NODES.test(kind));
  const autoscalers = workloadsOf(view)
    .filter(({ ref, template }) =>
      [ref.name, ...imagesIn(template)].some((name) => SCALES_NODES.test(name)),
    )
    .map(({ ref }) => ref);
  return {
    pools: pools
      .filter((pool) => statusFaultsOf(view, pool).length > 0)
      .slice(0, MAX_FAILING_POOLS),
    controllers: uniqueRefs([...pools.flatMap((pool) => operatorsOf(view, pool)), ...autoscalers]),
  };
});

/** The DaemonSets that may offer a device: by its vendor's name, else any that is a device plugin. */
export const devicePluginsOf = indexedEach((view, resource: string): ObjectRef[] => {
  if (!resource.includes("/")) return [];
  const vendor = resource.split("/")[0]?.split(".").at(-2) ?? resource;
  const described = view.all(KINDS.daemonSets).map((ref) => {
    const template = workloadAt(view, ref)?.template;
    return {
      ref,
      isVendors: [ref.name, ...imagesIn(template)].some((name) => name.includes(vendor)),
      isPlugin: `${ref.name} ${JSON.stringify(template?.spec)}`.includes("device-plugin"),
    };
  });
  const own = described.filter(({ isVendors }) => isVendors);
  const plugins = own.length > 0 ? own : described.filter(({ isPlugin }) => isPlugin);
  return orderBy(plugins, ({ isPlugin }) => [!isPlugin]).map(({ ref }) => ref);
});

/** What should have brought more nodes, or more of these resources. */
export function supplySuspects(
  view: SnapshotView,
  from: ObjectRef,
  resources: string[],
): Suspect[] {
  const { pools, controllers } = suppliersOf(view);
  const broken = { certainty: "likely", canLieDormant: true } as const;
  const logging: Partial<Suspect> = { certainty: "likely", faults: ["errors"] };
  const plugins = resources.filter(isDevice).flatMap((resource) => devicePluginsOf(view, resource));
  return [
    ...plugins.map((plugin) => suspect(from, "gets its devices from", plugin, broken)),
    ...plugins.map((plugin) => suspect(from, "gets its devices from", plugin, logging)),
    ...pools.map((pool) => suspect(from, "needs a new node from", pool, broken)),
    ...controllers.map((ref) => suspect(from, "needs a new node from", ref, broken)),
    ...controllers.map((ref) => suspect(from, "needs a new node from", ref, logging)),
  ];
}
