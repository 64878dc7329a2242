import { groupByEach } from "../../collections";
import { textAt } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../../snapshot/model";
import { refKey } from "../../snapshot/refs";
import { softwareOf } from "../../view/software";
import { addressesOf, GATEWAY, ingressClassOf } from "../../view/routes";
import { isLoadBalancer, selectedWorkloads, servicesAt } from "../../view/services";
import { indexed, indexedEach, type SnapshotView } from "../../view/snapshot-view";
import { parseImage } from "../../images";

/** A class names its controller as `k8s.io/ingress-nginx` does, which is close to its image's name. */
const controllersOfClass = indexedEach((view, className: string | undefined): ObjectRef[] => {
  const { content } = view.named(KINDS.ingressClasses, className) ?? {};
  const name = textAt(content, "spec", "controller")?.split("/").at(-1);
  return softwareOf(view)
    .filter((use) => name && use.addOn && parseImage(use.image).repository.includes(name))
    .map(({ workload }) => workload);
});

export function controllersOf(view: SnapshotView, ingress: KubeObject): ObjectRef[] {
  return controllersOfClass(view, ingressClassOf(ingress));
}

const balancersByWorkload = indexed((view) =>
  groupByEach(view.all(KINDS.services).filter(isLoadBalancer), (service) =>
    selectedWorkloads(view, service).map(({ ref }) => refKey(ref)),
  ),
);

/** The Services through which a route's traffic enters: by its address, else its controller's only one. */
export function entrancesOf(view: SnapshotView, route: KubeObject): KubeObject[] {
  const atAddress = servicesAt(view, addressesOf(route));
  if (atAddress.length > 0) return atAddress;
  const ofController = new Set(
    controllersOf(view, route).flatMap((ref) => balancersByWorkload(view).get(refKey(ref)) ?? []),
  );
  return ofController.size === 1 ? [...ofController] : [];
}

const routesByEntrance = indexed((view) =>
  groupByEach([...view.all(KINDS.ingresses), ...view.all(GATEWAY)], (route) =>
    entrancesOf(view, route),
  ),
);

export function routesEntering(view: SnapshotView, service: KubeObject): KubeObject[] {
  return routesByEntrance(view).get(service) ?? [];
}
