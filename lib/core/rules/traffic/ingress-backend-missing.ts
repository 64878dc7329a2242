import { suspectsAlong } from "../suspects/references";
import { groupBy, type Sparse } from "../../collections";
import type { Evidence } from "../../finding/model";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject } from "../../snapshot/model";
import {
  describeRef,
  isKind,
  isSameRef,
  kindKey,
  listNames,
  qualifiedName,
  refKey,
} from "../../snapshot/refs";
import { listOf } from "../../text";
import { childrenOf, ownerOf } from "../../view/owners";
import { backendsOf, nameOfRoute } from "../../view/routes";
import { indexed, type SnapshotView } from "../../view/snapshot-view";
import { describe, edit, list } from "../../finding/commands";
import { contrast, fact } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { backendFault } from "./backend-fault";

const servicesByOwnerKind = indexed((view) =>
  groupBy(view.all(KINDS.services), (service) => {
    const owner = ownerOf(view, service);
    return owner && kindKey(owner);
  }),
);

/** Where an operator made the route, the Service was most likely its job too. */
function ownerEvidence(
  view: SnapshotView,
  route: KubeObject,
  earlier?: SnapshotView,
): Sparse<Evidence> {
  const owner = ownerOf(view, route);
  if (!owner) return [];
  const former = (earlier ? childrenOf(earlier, owner) : []).filter((child) =>
    isKind(child, KINDS.services),
  );
  const elsewhere = (servicesByOwnerKind(view).get(kindKey(owner)) ?? []).filter(
    (service) => !isSameRef(ownerOf(view, service) ?? service, owner),
  );
  const history = former.length > 0 ? `, which used to have the Service ${listNames(former)}` : "";
  return [
    fact(`The ${route.kind} is owned by ${describeRef(owner)}${history}.`, owner),
    contrast(
      `Another ${owner.kind} has its Service: ${listOf(elsewhere.map(qualifiedName))}.`,
      elsewhere,
    ),
  ];
}

export const ingressBackendMissing = defineRule({
  id: "ingress-backend-missing",
  detects:
    "An Ingress, a Gateway API route or an OpenShift route that leads to a Service or a port that does not exist.",
  limits:
    "A controller's actions (`use-annotation`, redirects), backends of other kinds and backends with a weight of 0 are not followed.",
  severity: "critical",
  fault: "down",
  needs: ["services"],
  remedy: "Recreate the Service, or point the route at one that exists.",
  *check(view, earlier) {
    for (const { route, service, port, hosts } of backendsOf(view)) {
      const fault = backendFault(view, route, service, port);
      if (!fault?.type.startsWith("missing")) continue;
      const isPort = fault.type === "missing-port";
      const owner = ownerOf(view, route);
      let remedy = `Recreate ${describeRef(service)}, or point ${describeRef(route)} at a Service that exists.`;
      if (owner)
        remedy = `Find out from its operator's log why ${describeRef(owner)} did not create the Service. Until it does, create ${service.name} by hand.`;
      if (isPort)
        remedy = `Add port ${port} to ${describeRef(service)} again, or point ${describeRef(route)} at one of its ports.`;
      yield {
        subject: route,
        key: isPort ? `${service.name}:${port}` : service.name,
        since: fault.since,
        title: `${nameOfRoute(route, hosts)} routes to ${describeRef(service)}, which ${fault.which}`,
        evidence: [...fault.evidence, ...(isPort ? [] : ownerEvidence(view, route, earlier))],
        remedy,
        commands: [
          list("See the Services that exist", KINDS.services, service.namespace),
          owner ? describe(owner) : edit("Point it at another backend", route),
        ],
        affects: hosts,
        relies: [{ on: "services", namespace: service.namespace }],
        related: [service],
        suspects: suspectsAlong(view, route, "owner"),
        sharedCause: {
          key: `${refKey(service)} ${isPort ? port : ""}`,
          summary: `route to ${describeRef(service)}, which ${fault.which}`,
        },
        problem: `backend ${service.name}`,
      };
    }
  },
});
