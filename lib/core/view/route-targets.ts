import { groupBy } from "../collections";
import { textsUnder } from "../json";
import { KINDS } from "../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../snapshot/model";
import { isKind, refKey, refTo } from "../snapshot/refs";
import { backendsOf } from "./routes";
import { indexed, type SnapshotView } from "./snapshot-view";

export const backendsByRoute = indexed((view) =>
  groupBy(backendsOf(view), ({ route }) => refKey(route)),
);

/** The Services and TLS Secrets that an Ingress or a route names. None for other kinds. */
export function routeTargetsOf(view: SnapshotView, route: KubeObject): ObjectRef[] {
  const backends = backendsByRoute(view).get(refKey(route)) ?? [];
  const names = isKind(route, KINDS.ingresses)
    ? textsUnder(route.content, "spec.tls.secretName")
    : [];
  const secrets = names.map((name) => refTo(KINDS.secrets, route.namespace, name));
  return [...backends.map(({ service }) => service), ...secrets];
}
