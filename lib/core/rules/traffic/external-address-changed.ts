import { textsUnder } from "../../json";
import { suspect } from "../suspects/references";
import { KINDS } from "../../snapshot/kinds";
import { describeRef, isKind } from "../../snapshot/refs";
import { listOf } from "../../text";
import { addressesOf, GATEWAY, hostsOf } from "../../view/routes";
import { indexed } from "../../view/snapshot-view";
import { confirm, describe } from "../../finding/commands";
import { fact, field } from "../../finding/evidence";
import { defineChangeRule } from "../../finding/rule";
import { entrancesOf } from "./entrances";

const nodeAddresses = indexed(
  (view) =>
    new Set(
      view
        .all(KINDS.nodes)
        .flatMap(({ content }) => textsUnder(content, "status.addresses.address")),
    ),
);

export const externalAddressChanged = defineChangeRule({
  id: "external-address-changed",
  detects:
    "A load balancer, an Ingress or a Gateway that has none of its earlier addresses, so that DNS records and allow-lists may point at nothing.",
  limits:
    "DNS is not checked. Addresses that are the nodes' own, and addresses of another cluster, are not compared.",
  severity: "warning",
  fault: "address",
  remedy:
    "Point DNS records and allow-lists at the new address. Reserve a static address to keep it next time.",
  *check({ before, after, crossCluster }) {
    if (crossCluster) return;
    for (const object of [KINDS.services, KINDS.ingresses, GATEWAY].flatMap((kind) =>
      after.all(kind),
    )) {
      const earlier = before.get(object);
      const [then, now] = [addressesOf(earlier), addressesOf(object)];
      if (now.length === 0 || then.some((address) => now.includes(address))) continue;
      const followsNodes =
        then.every((address) => nodeAddresses(before).has(address)) ||
        (!before.sees("nodes", null) && now.every((address) => nodeAddresses(after).has(address)));
      if (followsNodes) continue;
      const hosts = hostsOf(object);
      const balancers = isKind(object, KINDS.services) ? [] : entrancesOf(after, object);
      yield {
        subject: object,
        title: `${describeRef(object)} moved from ${listOf(then)} to ${listOf(now)}`,
        evidence: [
          field(object, "status", `Its address was ${listOf(then)}, and is ${listOf(now)} now.`),
          earlier?.uid !== object.uid &&
            fact(
              `The ${object.kind} was deleted and created again, which makes a new load balancer.`,
            ),
        ],
        commands: [
          describe(object),
          ...hosts
            .slice(0, 1)
            .map((host) => confirm("See where DNS points", "getent", "hosts", "--", host)),
        ],
        affects: hosts.length > 0 ? hosts : [`DNS records and clients that use ${listOf(then)}`],
        suspects: balancers.map((service) =>
          suspect(object, "takes its address from", service, { faults: ["address"] }),
        ),
        sharedCause: {
          key: `address ${then.join()}`,
          summary: `are no longer at the address ${listOf(then)}`,
        },
      };
    }
  },
});
