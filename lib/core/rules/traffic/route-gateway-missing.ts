import { asText, objectsAt } from "../../json";
import { describeRef, refKey } from "../../snapshot/refs";
import { listOf } from "../../text";
import {
  GATEWAY,
  gatewayRoutesOf,
  hostsOf,
  nameOfRoute,
  parentGatewaysOf,
} from "../../view/routes";
import { edit, list } from "../../finding/commands";
import { field, missing } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";

export const routeGatewayMissing = defineRule({
  id: "route-gateway-missing",
  detects: "A Gateway API route whose Gateway, or whose listener on it, does not exist.",
  limits: "Parents of other kinds, as in a mesh, are not followed.",
  severity: "critical",
  fault: "down",
  remedy: "Recreate the Gateway or its listener, or attach the route to one that exists.",
  *check(view) {
    for (const route of gatewayRoutesOf(view)) {
      const hasOtherParents = objectsAt(route.content, "spec", "parentRefs").length > 1;
      for (const { ref, section } of parentGatewaysOf(route)) {
        const gateway = view.get(ref);
        const listeners = objectsAt(gateway?.content, "spec", "listeners").map(({ name }) =>
          asText(name),
        );
        if (!view.lacks(ref) && !(gateway && section && !listeners.includes(section))) continue;
        const what = gateway ? `listener ${section} of ${describeRef(ref)}` : describeRef(ref);
        yield {
          subject: route,
          key: `${ref.namespace}/${ref.name}/${section ?? ""}`,
          severity: hasOtherParents ? "warning" : "critical",
          since: route.createdAt,
          title: `${nameOfRoute(route)} is attached to ${what}, which does not exist`,
          evidence: [
            gateway
              ? field(ref, "spec.listeners", `Its listeners are ${listOf(listeners, 6)}.`)
              : missing(ref),
          ],
          commands: [
            list("See the Gateways that exist", GATEWAY, ref.namespace),
            edit("Fix spec.parentRefs", route),
          ],
          affects: hostsOf(route),
          relies: [{ on: GATEWAY, namespace: ref.namespace }],
          related: [ref],
          sharedCause: { key: refKey(ref), summary: `cannot attach to ${describeRef(ref)}` },
        };
      }
    }
  },
});
