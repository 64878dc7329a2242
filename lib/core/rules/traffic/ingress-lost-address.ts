import { suspectsNamedIn } from "../suspects/messages";
import { likelyController, suspect } from "../suspects/references";
import { KINDS } from "../../snapshot/kinds";
import { isKind } from "../../snapshot/refs";
import { listOf } from "../../text";
import { latest } from "../../time";
import { counterpartOf } from "../../view/identity";
import { addressesOf, GATEWAY, hostsOf, ingressClassOf, nameOfRoute } from "../../view/routes";
import { selectedWorkloads } from "../../view/services";
import { isSavedWithoutStatus } from "../../view/saved-status";
import { describe, list } from "../../finding/commands";
import { event, fact } from "../../finding/evidence";
import { defineChangeRule, type Suspect } from "../../finding/rule";
import { controllersOf, entrancesOf } from "./entrances";

const DEFAULT_CLASS = "ingressclass.kubernetes.io/is-default-class";

export const ingressLostAddress = defineChangeRule({
  id: "ingress-lost-address",
  detects:
    "An Ingress or a Gateway that had an address and has none now, as when a new controller ignores Ingresses without a class.",
  limits:
    "Many controllers leave a stale address behind when they stop serving an Ingress. That does not show here.",
  severity: "critical",
  fault: "address",
  remedy:
    "Check that its controller runs, still watches its class, and has a load balancer of its own.",
  *check({ before, after }) {
    for (const route of [...after.all(KINDS.ingresses), ...after.all(GATEWAY)]) {
      const lost = addressesOf(counterpartOf(after, route, before));
      if (lost.length === 0 || addressesOf(route).length > 0) continue;
      if (isSavedWithoutStatus(after, route)) continue;
      const balancers = entrancesOf(before, counterpartOf(after, route, before) ?? route);
      const controllers = [
        ...balancers.flatMap((service) => selectedWorkloads(before, service)).map(({ ref }) => ref),
        ...controllersOf(after, route),
      ];
      const hasDefault = after
        .all(KINDS.ingressClasses)
        .some(({ annotations }) => annotations[DEFAULT_CLASS] === "true");
      const isClassless = isKind(route, KINDS.ingresses) && !ingressClassOf(route);
      const events = after.eventsOf(route).slice(0, 2);
      const suspects: Suspect[] = [
        ...balancers.map((service) =>
          suspect(route, "took its address from", service, { faults: ["address", "down"] }),
        ),
        ...controllers.map((ref) => likelyController(route, "is served by", ref)),
        ...events.flatMap(({ message }) => suspectsNamedIn(after, route, message, before)),
      ];
      const noDefault = hasDefault
        ? "the default IngressClass applies only to Ingresses created after it"
        : "no IngressClass is the default";
      yield {
        subject: route,
        since: latest([route.createdAt, before.now]),
        title: `${nameOfRoute(route)} lost its address`,
        evidence: [
          fact(`It had the address ${listOf(lost)}, and has none now.`, route),
          isClassless && fact(`It names no class in spec.ingressClassName, and ${noDefault}.`),
          ...events.map(event),
        ],
        remedy: isClassless
          ? "Set spec.ingressClassName. Newer controllers ignore an Ingress without a class."
          : undefined,
        commands: [describe(route), list("See the classes that exist", KINDS.ingressClasses, null)],
        affects: hostsOf(route),
        related: [...controllers, ...balancers],
        suspects,
        sharedCause: { key: `lost ${lost.join()}`, summary: `lost the address ${listOf(lost)}` },
      };
    }
  },
});
