import { groupBy, sum, uniqueSorted } from "../../collections";
import { counted } from "../../finding/evidence";
import { impactOf } from "../../rules/webhooks/impact";
import { describeRef, refKey } from "../../snapshot/refs";
import { listOf } from "../../text";
import { admissionHooksOf, conversionHooksOf, serversOf } from "../../view/webhooks";
import { defineCheck } from "../check";

export const webhookSingleReplica = defineCheck({
  id: "webhook-single-replica",
  detects:
    "An admission or conversion webhook that one drain takes down: it has one pod, or one node.",
  limits: "It comes back by itself, so this never blocks. One that fails open is a note.",
  severity: "warning",
  mayNeed: ["mutatingWebhooks", "pods", "services", "validatingWebhooks"],
  remedy: "Run two replicas on different nodes, with a PodDisruptionBudget that keeps one of them.",
  *check({ view }) {
    const hooks = [...admissionHooksOf(view), ...conversionHooksOf(view)].filter(
      (hook) => impactOf(view, hook).severity !== "info",
    );
    for (const group of groupBy(hooks, ({ service }) => service && refKey(service)).values()) {
      const servers = serversOf(view, group[0]).filter(({ desired }) => desired);
      const replicas = sum(servers.map(({ desired }) => desired));
      const nodes = new Set(servers.flatMap(({ pods }) => pods?.nodes ?? []));
      const subject = servers[0]?.ref;
      if (!subject || (replicas > 1 && nodes.size !== 1)) continue;
      const failsClosed = group.some((hook) => hook.failsClosed);
      const names = listOf(uniqueSorted(group.map(({ name }) => name)));
      yield {
        subject,
        severity: failsClosed ? "warning" : "info",
        title: `${describeRef(subject)} serves a webhook from ${replicas > 1 ? "one node" : "one replica"}`,
        evidence: [
          counted(
            `While its node is drained, requests ${failsClosed ? "fail at" : "skip"} ${names}.`,
            [...new Set(group.map(({ owner }) => owner))],
          ),
        ],
        affects: uniqueSorted(group.flatMap((hook) => impactOf(view, hook).affects)),
      };
    }
  },
});
