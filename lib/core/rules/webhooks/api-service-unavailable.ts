import { joinApiVersion, describeRef } from "../../snapshot/refs";
import { textAt } from "../../json";
import { conditionIf } from "../../view/conditions";
import { aggregatedApisOf, serversOf } from "../../view/webhooks";
import { confirm, describe, remove } from "../../finding/commands";
import { condition } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { backendFault, backingReliances } from "../traffic/backend-fault";
import { sameService } from "./impact";

export const apiServiceUnavailable = defineRule({
  id: "api-service-unavailable",
  detects:
    "An aggregated API that is unavailable or whose backend is missing. Its failed discovery also blocks the deletion of namespaces, and upsets Helm and kubectl.",
  limits: "An APIService that says it is available is believed while its Service exists.",
  severity: "critical",
  fault: "down",
  judgesStatus: true,
  remedy: "Bring its server back, and check that the control plane can reach its port.",
  *check(view) {
    for (const hook of aggregatedApisOf(view)) {
      const { owner, service, port, definition } = hook;
      if (!service) continue;
      const unavailable = conditionIf(owner, "Available", "False");
      const fault = backendFault(view, owner, service, port);
      const isLeftOver = fault?.type === "missing-service";
      if (!unavailable && !isLeftOver && (!fault || conditionIf(owner, "Available", "True")))
        continue;
      const api = joinApiVersion({
        group: textAt(definition, "group") ?? "",
        version: textAt(definition, "version") ?? "",
      });
      const reason = fault
        ? `${describeRef(service)} ${fault.which}`
        : (unavailable?.reason ?? "it does not answer");
      yield {
        subject: owner,
        since: unavailable?.since ?? fault?.since,
        title: `The API ${api} is unavailable: ${reason}`,
        evidence: [unavailable && condition(owner, unavailable), ...(fault?.evidence ?? [])],
        remedy: isLeftOver
          ? `Reinstall what served ${api}, or delete the APIService if it was removed on purpose.`
          : undefined,
        commands: [
          confirm("Ask the API itself", "kubectl get", `--raw=/apis/${api}`),
          describe(owner),
          isLeftOver &&
            remove(
              "Delete the left-over APIService",
              owner,
              `${api} is then no longer served to anything that still needs it.`,
            ),
        ],
        affects: [`clients of ${api}`, "the deletion of every namespace"],
        relies: unavailable ? [] : backingReliances(service.namespace),
        related: [service, ...serversOf(view, hook).map(({ ref }) => ref)],
        suspects: fault?.suspects,
        sharedCause: sameService(service),
      };
    }
  },
});
