import { groupByEach } from "../collections";
import { objectsAt, textAt, textMapAt, textsUnder, type JsonObject } from "../json";
import { KINDS } from "../snapshot/kinds";
import type { KubeObject, PodVariant } from "../snapshot/model";
import { matchesLabels, type Labels } from "../snapshot/selectors";
import { addressesOf } from "./routes";
import { indexed, indexedEach, type SnapshotView } from "./snapshot-view";
import { workloadsMatching, type Workload } from "./workloads";

export function isExternalName({ content }: KubeObject): boolean {
  return textAt(content, "spec", "type") === "ExternalName";
}

export function isLoadBalancer({ content }: KubeObject): boolean {
  return textAt(content, "spec", "type") === "LoadBalancer";
}

/** Undefined where the Service's endpoints do not come from pods. */
export function selectorOf(service: KubeObject): Labels | undefined {
  const selector = textMapAt(service.content, "spec", "selector");
  return Object.keys(selector).length > 0 && !isExternalName(service) ? selector : undefined;
}

export const selectedWorkloads = indexedEach((view, service: KubeObject): readonly Workload[] => {
  const selector = selectorOf(service);
  return selector ? workloadsMatching(view, service.namespace, selector) : [];
});

export function selectedPods(view: SnapshotView, service: KubeObject): PodVariant[] {
  const selector = selectorOf(service) ?? {};
  return selectedWorkloads(view, service)
    .flatMap(({ pods }) => pods?.variants ?? [])
    .filter(({ labels }) => matchesLabels(selector, labels));
}

/** Their fields go into sentences, so a port of a hand-written file must hold only scalars. */
export function portsOf({ content }: KubeObject): JsonObject[] {
  return objectsAt(content, "spec", "ports").filter((port) =>
    Object.values(port).every((field) => field === null || typeof field !== "object"),
  );
}

export function findPort(service: KubeObject, wanted: number | string): JsonObject | undefined {
  return portsOf(service).find(({ port, name }) => port === wanted || name === wanted);
}

export function describePorts(service: KubeObject): string {
  const ports = portsOf(service).map(({ port, name }) =>
    name ? `${port} (${name})` : String(port),
  );
  return ports.join(", ");
}

/** The port names that the selected pods declare, or their templates where no pod runs. */
export function declaredPortNames(
  view: SnapshotView,
  service: KubeObject,
): Set<string> | undefined {
  const pods = selectedPods(view, service);
  if (pods.length > 0) return new Set(pods.flatMap(({ portNames }) => portNames));
  if (view.sees("pods", service.namespace)) return undefined;
  const containers = selectedWorkloads(view, service).flatMap(({ template }) =>
    objectsAt(template?.spec, "containers"),
  );
  return containers.length > 0 ? new Set(textsUnder(containers, "ports.name")) : undefined;
}

/** A numeric target port needs no declaring. A named one leads nowhere without it. */
export function undeclaredPorts(view: SnapshotView, service: KubeObject): JsonObject[] {
  const named = portsOf(service).filter(
    ({ targetPort }) => typeof targetPort === "string" && /\D/.test(targetPort),
  );
  const declared = named.length > 0 ? declaredPortNames(view, service) : undefined;
  return declared ? named.filter(({ targetPort }) => !declared.has(String(targetPort))) : [];
}

const addressIndex = indexed((view) => groupByEach(view.all(KINDS.services), addressesOf));

/** The load balancers that an Ingress or a Gateway takes its addresses from. */
export function servicesAt(view: SnapshotView, addresses: string[]): KubeObject[] {
  return [...new Set(addresses.flatMap((address) => addressIndex(view).get(address) ?? []))];
}
