import { groupBy, uniqueSorted } from "../collections";
import {
  at,
  numberAt,
  objectAt,
  objectsAt,
  objectsUnder,
  textAt,
  textsUnder,
  type JsonObject,
} from "../json";
import { KINDS } from "../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../snapshot/model";
import { describeRef, refIn, refKey, refTo, type GroupKind } from "../snapshot/refs";
import { listOf } from "../text";
import { indexed, type SnapshotView } from "./snapshot-view";

const GATEWAY_API = "gateway.networking.k8s.io";
export const GATEWAY: GroupKind = { group: GATEWAY_API, kind: "Gateway" };
export const GATEWAY_CLASS: GroupKind = { group: GATEWAY_API, kind: "GatewayClass" };
export const GATEWAY_ROUTES: GroupKind[] = [
  "HTTPRoute",
  "GRPCRoute",
  "TLSRoute",
  "TCPRoute",
  "UDPRoute",
].map((kind) => ({ group: GATEWAY_API, kind }));
const OPENSHIFT_ROUTE: GroupKind = { group: "route.openshift.io", kind: "Route" };

/** The traffic that one Ingress or route sends to one port of one Service. */
export interface Backend {
  route: KubeObject;
  service: ObjectRef;
  port?: number | string;
  /** Such as `shop.example.com` or `shop.example.com/api`. */
  hosts: string[];
}

function ingressBackend(
  route: KubeObject,
  backend: JsonObject | undefined,
  hosts: string[],
): Backend[] {
  const name = textAt(backend, "service", "name");
  const port =
    numberAt(backend, "service", "port", "number") ?? textAt(backend, "service", "port", "name");
  // The AWS controller's actions, such as a redirect, stand where a Service would.
  if (!name || port === "use-annotation") return [];
  return [{ route, service: refTo(KINDS.services, route.namespace, name), port, hosts }];
}

/** With one of these the controller answers itself, and the backend only fills a required field. */
const REDIRECT = /\/(permanent|temporal)-redirect$/;

function ingressBackends(ingress: KubeObject): Backend[] {
  if (Object.keys(ingress.annotations).some((key) => REDIRECT.test(key))) return [];
  const spec = objectAt(ingress.content, "spec");
  const ofRules = objectsAt(spec, "rules").flatMap((rule) => {
    const paths = objectsAt(rule, "http", "paths");
    const host = textAt(rule, "host");
    return paths.flatMap((path) => {
      const prefix = paths.length > 1 ? (textAt(path, "path") ?? "").replace(/^\/\*?$/, "") : "";
      return ingressBackend(ingress, objectAt(path, "backend"), host ? [host + prefix] : []);
    });
  });
  return [...ofRules, ...ingressBackend(ingress, objectAt(spec, "defaultBackend"), [])];
}

function gatewayBackends(route: KubeObject): Backend[] {
  return objectsUnder(route.content, "spec.rules.backendRefs")
    .filter((ref) => (ref.kind ?? "Service") === "Service" && !ref.group && ref.weight !== 0)
    .map((ref) => ({
      route,
      service: refIn(KINDS.services, ref, route.namespace),
      port: numberAt(ref, "port"),
      hosts: hostsOf(route),
    }));
}

function openShiftBackends(route: KubeObject): Backend[] {
  const name = textAt(route.content, "spec", "to", "name");
  if (!name || at(route.content, "spec", "to", "weight") === 0) return [];
  return [{ route, service: refTo(KINDS.services, route.namespace, name), hosts: hostsOf(route) }];
}

export function gatewayRoutesOf(view: SnapshotView): KubeObject[] {
  return GATEWAY_ROUTES.flatMap((kind) => view.all(kind));
}

/** The Gateways that a route is attached to, each with the listener if it names one. */
export function parentGatewaysOf({
  content,
  namespace,
}: KubeObject): { ref: ObjectRef; section?: string }[] {
  return objectsAt(content, "spec", "parentRefs")
    .filter(
      ({ group, kind }) =>
        (group ?? GATEWAY_API) === GATEWAY_API && (kind ?? GATEWAY.kind) === GATEWAY.kind,
    )
    .map((parent) => ({
      ref: refIn(GATEWAY, parent, namespace),
      section: textAt(parent, "sectionName"),
    }));
}

/** The backends of Ingresses, Gateway API routes and OpenShift routes. */
export const backendsOf = indexed((view): Backend[] => {
  const all = [
    ...view.all(KINDS.ingresses).flatMap(ingressBackends),
    ...gatewayRoutesOf(view).flatMap(gatewayBackends),
    ...view.all(OPENSHIFT_ROUTE).flatMap(openShiftBackends),
  ];
  const alike = groupBy(
    all,
    ({ route, service, port }) => `${refKey(route)} ${refKey(service)} ${port}`,
  );
  return Array.from(alike.values(), (backends) => ({
    ...backends[0],
    hosts: uniqueSorted(backends.flatMap(({ hosts }) => hosts)),
  }));
});

/** The hosts of an Ingress, a route or a Gateway. */
export function hostsOf({ content }: KubeObject): string[] {
  return uniqueSorted(
    textsUnder(content.spec, "rules.host", "listeners.hostname", "hostnames", "host"),
  );
}

/** How users know a route: by its hosts, if it has any. */
export function nameOfRoute(route: KubeObject, hosts = hostsOf(route)): string {
  return hosts.length > 0 ? listOf(hosts, 2) : describeRef(route);
}

export function ingressClassOf({ content, annotations }: KubeObject): string | undefined {
  return annotations["kubernetes.io/ingress.class"] ?? textAt(content, "spec", "ingressClassName");
}

/** The external addresses of a Service, an Ingress or a Gateway. */
export function addressesOf(object: KubeObject | undefined): string[] {
  const paths = ["loadBalancer.ingress.hostname", "loadBalancer.ingress.ip", "addresses.value"];
  return uniqueSorted(textsUnder(object?.content.status, ...paths));
}
