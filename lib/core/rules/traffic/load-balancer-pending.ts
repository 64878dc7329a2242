import { suspectsNamedIn } from "../suspects/messages";
import { likelyController } from "../suspects/references";
import { textsAt } from "../../json";
import type { Evidence } from "../../finding/model";
import { KINDS } from "../../snapshot/kinds";
import { signatureOf } from "../../snapshot/logs/signature";
import type { KubeObject, WarningEvent } from "../../snapshot/model";
import { describeRef, qualifiedName } from "../../snapshot/refs";
import { listOf, plural } from "../../text";
import { latest } from "../../time";
import { counterpartOf } from "../../view/identity";
import { addressesOf } from "../../view/routes";
import { isLoadBalancer } from "../../view/services";
import { indexed } from "../../view/snapshot-view";
import { isSavedWithoutStatus } from "../../view/saved-status";
import { describe, edit } from "../../finding/commands";
import { contrast, event, fact, field } from "../../finding/evidence";
import { defineRule, type SharedCause } from "../../finding/rule";
import {
  balancerSettingsOf,
  handOverOf,
  type HandOver,
  defaultControllersOf,
} from "./load-balancer-controllers";

const workingBalancers = indexed((view) => {
  const services = view
    .all(KINDS.services)
    .filter((service) => isLoadBalancer(service) && addressesOf(service).length > 0);
  return { services, settings: new Set(services.flatMap(balancerSettingsOf)) };
});

function isPending(service: KubeObject): boolean {
  // On bare metal, `externalIPs` often stands in for a controller.
  return (
    isLoadBalancer(service) &&
    addressesOf(service).length + textsAt(service.content, "spec", "externalIPs").length === 0
  );
}

function changedSettings(service: KubeObject, before: KubeObject | undefined): Evidence[] {
  if (!before) return [];
  const [then = [], now = []] = [before, service].map(balancerSettingsOf);
  const lists = {
    "New since it was last seen": now.filter((item) => !then.includes(item)),
    "No longer set": then.filter((item) => !now.includes(item)),
  };
  return Object.entries(lists)
    .filter(([, settings]) => settings.length > 0)
    .map(([label, settings]) => ({
      ...field(service, "metadata.annotations", `${label}:`),
      quote: settings.join("\n"),
    }));
}

function explainHandOver({ setting, controller, workloads }: HandOver): Evidence {
  const absence = workloads?.length === 0 ? " No workload in the cluster runs it." : "";
  return fact(
    `${setting} hands it to ${controller}, so the default controller leaves it alone.${absence}`,
  );
}

function sharedCauseOf(
  service: KubeObject,
  handOver: HandOver | undefined,
  [warning]: WarningEvent[],
): SharedCause | undefined {
  if (handOver)
    return {
      key: handOver.controller,
      summary: `have no load balancer: they wait for ${handOver.controller}`,
    };
  const wording = warning && signatureOf(warning.message.replaceAll(qualifiedName(service), ""));
  return wording
    ? { key: `balancer ${wording}`, summary: "have no load balancer, and get the same warning" }
    : undefined;
}

export const loadBalancerPending = defineRule({
  id: "load-balancer-pending",
  detects:
    "A Service of type LoadBalancer without an address, with the class or annotation that hands it to another controller. It is critical where it had an address before.",
  limits: "The cloud's side, such as quotas and subnets, shows only through events.",
  severity: "warning",
  fault: "address",
  judgesStatus: true,
  remedy:
    "See the Service's events and the log of the controller that should make its load balancer.",
  *check(view, earlier) {
    for (const service of view.all(KINDS.services)) {
      if (!isPending(service) || !service.uid) continue;
      if (isSavedWithoutStatus(view, service)) continue;
      const before = earlier && counterpartOf(view, service, earlier);
      const lost = addressesOf(before);
      const working = workingBalancers(view);
      const asked = handOverOf(view, service);
      // Where the same setting works for another Service, its controller is there, seen or not.
      const handOver = asked && !working.settings.has(asked.setting) ? asked : undefined;
      const controllers = asked?.workloads ?? defaultControllersOf(view);
      const events = view
        .eventsOf(service)
        .filter(({ reason }) => !/Endpoint/.test(reason))
        .slice(0, 2);
      const others = `${plural(working.services.length, "other load balancer has", "other load balancers have")} an address`;
      yield {
        subject: service,
        severity: lost.length > 0 ? "critical" : "warning",
        since: latest([service.createdAt, before && !isPending(before) ? earlier?.now : undefined]),
        title: `The load balancer of ${describeRef(service)} has no address${handOver ? `: it waits for ${handOver.controller}` : ""}`,
        evidence: [
          handOver && explainHandOver(handOver),
          ...changedSettings(service, before),
          ...events.map(event),
          fact(
            lost.length > 0
              ? `It had the address ${listOf(lost)}.`
              : "Its status lists no address.",
            service,
          ),
          contrast(`${others}: ${listOf(working.services.map(qualifiedName))}.`, working.services),
        ],
        remedy:
          handOver &&
          `Install or fix ${handOver.controller}, or remove ${handOver.setting} where the Service is defined, so that the default controller takes it.`,
        commands: [describe(service), edit("Change its annotations or class", service)],
        affects: lost,
        suspects: [
          ...events.flatMap(({ message }) => suspectsNamedIn(view, service, message, earlier)),
          ...controllers.map((workload) =>
            likelyController(service, "gets its load balancer from", workload),
          ),
        ],
        related: controllers,
        sharedCause: sharedCauseOf(service, handOver, events),
      };
    }
  },
});
