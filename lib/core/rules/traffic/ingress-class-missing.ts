import { textAt } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import { describeRef, listNames, refTo } from "../../snapshot/refs";
import {
  addressesOf,
  GATEWAY,
  GATEWAY_CLASS,
  hostsOf,
  ingressClassOf,
  nameOfRoute,
} from "../../view/routes";
import { edit, list } from "../../finding/commands";
import { contrast, fact, missing } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { ingressIgnored } from "./ingress-ignored";
import { ingressLostAddress } from "./ingress-lost-address";

const CLASSES = [
  { kind: KINDS.ingresses, classKind: KINDS.ingressClasses, field: "ingressClassName" },
  { kind: GATEWAY, classKind: GATEWAY_CLASS, field: "gatewayClassName" },
];

export const ingressClassMissing = defineRule({
  id: "ingress-class-missing",
  detects:
    "An Ingress or a Gateway that names a class which does not exist, so that no controller serves it.",
  limits:
    "Some controllers need no class object, as GKE's does not. So with an address it is only info, unless the class was there before.",
  severity: "critical",
  fault: "down",
  mayNeed: ["ingressClasses"],
  causes: [
    { of: [ingressIgnored], why: "A controller ignores an Ingress whose class does not exist." },
    { of: [ingressLostAddress], why: "A controller gives no address to what it does not take." },
  ],
  remedy: "Recreate the class, or name the one that the controller watches now.",
  *check(view, earlier) {
    for (const { kind, classKind, field } of CLASSES) {
      for (const route of view.all(kind)) {
        const name = textAt(route.content, "spec", field);
        // The older annotation wins where both are set, and needs no class object.
        if (!name || route.annotations["kubernetes.io/ingress.class"]) continue;
        const wanted = refTo(classKind, null, name);
        if (!view.lacks(wanted)) continue;
        const before = earlier?.get(route);
        const formerName =
          before && (ingressClassOf(before) ?? textAt(before.content, "spec", field));
        const hadClass =
          formerName !== undefined && earlier?.get({ ...wanted, name: formerName }) !== undefined;
        const hasAddress = addressesOf(route).length > 0;
        const others = view.all(classKind);
        yield {
          subject: route,
          severity: hadClass || !hasAddress ? "critical" : "info",
          since: route.createdAt,
          title: `No controller serves ${nameOfRoute(route)}: ${describeRef(wanted)} does not exist`,
          evidence: [
            missing(wanted),
            fact(
              hasAddress ? "It still shows an address, which may be stale." : "It has no address.",
              route,
            ),
            contrast(`The classes that exist: ${listNames(others)}.`, others),
          ],
          commands: [
            list("See the classes that exist", classKind, null),
            edit(`Fix spec.${field}`, route),
          ],
          affects: hostsOf(route),
          relies: [{ on: classKind, namespace: null }],
          related: [wanted],
          sharedCause: {
            key: describeRef(wanted),
            summary: `name ${describeRef(wanted)}, which does not exist`,
          },
        };
      }
    }
  },
});
