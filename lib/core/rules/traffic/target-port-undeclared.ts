import { KINDS } from "../../snapshot/kinds";
import { describeRef, listRefs } from "../../snapshot/refs";
import { listOf } from "../../text";
import {
  declaredPortNames,
  portsOf,
  selectedWorkloads,
  undeclaredPorts,
} from "../../view/services";
import { describe, edit } from "../../finding/commands";
import { counted, field } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { backingReliances } from "./backend-fault";

export const targetPortUndeclared = defineRule({
  id: "target-port-undeclared",
  detects:
    "A Service port whose named target no selected pod declares, so that it has no endpoints although the pods are Ready.",
  limits:
    "A numeric target port does not have to be declared. One idle port among working ones is only info, unless it worked before.",
  severity: "critical",
  fault: "degraded",
  remedy: "Set the Service's targetPort to the name or number that the pods use now.",
  *check(view, earlier) {
    for (const service of view.all(KINDS.services)) {
      const ports = undeclaredPorts(view, service);
      if (ports.length === 0) continue;
      const workloads = selectedWorkloads(view, service).map(({ ref }) => ref);
      const declared = [...(declaredPortNames(view, service) ?? [])].filter(Boolean).sort();
      const before = earlier?.get(service);
      const idleBefore =
        before && earlier && undeclaredPorts(earlier, before).map(({ port }) => port);
      for (const { port, targetPort } of ports) {
        const workedBefore =
          before &&
          portsOf(before).some((item) => item.port === port) &&
          !idleBefore?.includes(port);
        const partial = workedBefore ? "warning" : "info";
        yield {
          subject: service,
          key: String(targetPort),
          severity: ports.length === portsOf(service).length ? "critical" : partial,
          since: service.createdAt,
          title: `Port ${port} of ${describeRef(service)} has no endpoints: no pod declares a port named ${targetPort}`,
          evidence: [
            field(service, "spec.ports", `Port ${port} targets the port named ${targetPort}.`),
            counted(
              `The pods of ${listRefs(workloads)} declare ${listOf(declared, 6) || "no named port"}.`,
              workloads,
            ),
          ],
          commands: [
            describe(service, "See that the port has no endpoints"),
            edit("Fix the targetPort", service),
          ],
          affects: [`clients of ${service.name}.${service.namespace}.svc:${port}`],
          relies: backingReliances(service.namespace),
          related: workloads,
        };
      }
    }
  },
});
