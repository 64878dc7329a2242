import { groupBy } from "../../collections";
import { describe } from "../../finding/commands";
import { counted, fact } from "../../finding/evidence";
import { defineChangeRule, WORKLOADS } from "../../finding/rule";
import { sameJson } from "../../json";
import { isCustomKind } from "../../snapshot/kinds";
import { pointOf } from "../../snapshot/logs/point";
import type { ObjectRef } from "../../snapshot/model";
import { describeRef, isSameRef, listRefs, refKey, uniqueRefs } from "../../snapshot/refs";
import { earliest } from "../../time";
import { customResourcesOf, statusFaultsOf } from "../../view/resource-status";
import type { Sides, SnapshotView } from "../../view/snapshot-view";
import { admissionHooksByName, sameHookIn, serversOf } from "../../view/webhooks";
import { isGoingAway, workloadAt, workloadsOf } from "../../view/workloads";
import { keepsComing } from "../logs/warning-event-repeating";
import { blameControlPlane } from "../suspects/control-plane";
import { mentionsIn } from "../suspects/messages/mentions";
import { refusalIn, verdictIn } from "../suspects/messages/refusals";
import { likely } from "../suspects/references";
import { imagesOf, replacedImages, rollBack } from "../workloads/pod-commands";
import { refusalOf } from "../workloads/refusal";

/** The webhook did not judge the request, because it could not read it. */
const UNREADABLE = /\b(cannot|could not|failed to|unable to) (decode|unmarshal|deserialize)\b/i;

interface Denial {
  victim: ObjectRef;
  webhook: string;
  message: string;
  since?: string;
}

/** The denials that keep a workload from its pods, or a custom resource from being reconciled. */
function denialsIn(view: SnapshotView): Denial[] {
  const complaints = [
    ...workloadsOf(view).map((workload) => ({
      victim: workload.ref,
      ...refusalOf(view, workload),
    })),
    ...customResourcesOf(view).flatMap((victim) =>
      statusFaultsOf(view, victim).map(({ message, since }) => ({ victim, message, since })),
    ),
    // An operator that may not write a status can only say so in an event.
    ...view.snapshot.observations.events
      .filter((warning) => isCustomKind(warning.subject) && keepsComing(view, warning))
      .map(({ subject, message, firstSeen }) => ({ victim: subject, message, since: firstSeen })),
  ];
  return complaints.flatMap(({ victim, message = "", since }) => {
    const refusal = message.includes("denied") ? refusalIn(message) : undefined;
    return refusal?.type === "webhook-denied" && !isGoingAway(view, victim)
      ? [{ victim, webhook: refusal.name, message, since }]
      : [];
  });
}

function asksForTheSame({ before, after }: Sides, victim: ObjectRef): boolean {
  const [then, now] = [before, after].map(
    (view) => workloadAt(view, victim)?.template?.spec ?? view.get(victim)?.content.spec,
  );
  return then !== undefined && sameJson(then, now);
}

export const webhookDeniesRequests = defineChangeRule({
  id: "webhook-denies-requests",
  detects:
    "An admission webhook that has begun to deny a workload's pods or an operator's writes, where its server was upgraded, what it denies has not changed, or it cannot read the requests of an upgraded API server.",
  limits:
    "A changed workload that breaks an unchanged policy is reported on that workload alone. Denials of people and pipelines leave no trace in the cluster.",
  severity: "warning",
  fault: "degraded",
  needs: ["mutatingWebhooks", "validatingWebhooks"],
  mayNeed: [...WORKLOADS, "services", "events", "version", "pods", "replicaSets"],
  remedy: "Make the policy admit what it used to, or change the workloads to meet it.",
  *check(sides) {
    const { before, after } = sides;
    const denials = denialsIn(after);
    const old = new Set(
      denials.length > 0 ? denialsIn(before).map(({ victim }) => refKey(victim)) : [],
    );
    const fresh = denials.filter(({ victim }) => !old.has(refKey(victim)));
    for (const [name, alike] of groupBy(fresh, ({ webhook }) => webhook)) {
      const [hook] = admissionHooksByName(after).get(name) ?? [];
      const [first] = alike;
      if (!hook) continue;
      const servers = serversOf(after, hook);
      const upgraded = servers.find(({ ref }) => replacedImages(after, ref, before));
      const victims = uniqueRefs(alike.map(({ victim }) => victim));
      const unchanged = victims.filter((victim) => asksForTheSame(sides, victim));
      const verdict = verdictIn(first.message);
      const blame = !upgraded && UNREADABLE.test(verdict) ? blameControlPlane(after, before) : [];
      const isOutdated = blame.length > 0 && servers.length > 0;
      if (!upgraded && !isOutdated && unchanged.length === 0) continue;

      const policies = mentionsIn(after, hook.owner, verdict)
        .map(({ target }) => target)
        .filter(
          (named) => isCustomKind(named) && !victims.some((victim) => isSameRef(victim, named)),
        );
      const policy = policies[0] ? describeRef(policies[0]) : "the policy";
      const subject = upgraded?.ref ?? servers[0]?.ref ?? hook.owner;
      const advice = upgraded
        ? `Read in the release notes of ${imagesOf(upgraded)} how it judges ${policy} now, and adapt that or go back.`
        : `Exempt these objects from ${policy}, or change them to meet it.`;
      yield {
        subject,
        blame,
        key: name,
        since: earliest(alike.map(({ since }) => since)),
        title: `Webhook ${name} now denies ${listRefs(victims, 2)}: ${pointOf(verdict)}`,
        evidence: [
          fact(`It answered ${describeRef(first.victim)}:`, first.victim, first.message),
          unchanged.length > 0 &&
            counted(
              `Nothing changed in what ${listRefs(unchanged)} ask${unchanged.length === 1 ? "s" : ""} for.`,
              unchanged,
            ),
          upgraded &&
            fact(
              `Its server, ${describeRef(upgraded.ref)}, now runs ${imagesOf(upgraded)}.`,
              upgraded.ref,
            ),
          !sameHookIn(before, hook) && fact("The webhook is new.", hook.owner),
        ],
        remedy: isOutdated
          ? "The webhook cannot read what the new API server sends. Upgrade it to a release that supports this version of Kubernetes."
          : `${advice} Drain no nodes until then: pods that it denies do not come back.`,
        commands: [
          ...policies.slice(0, 1).map((named) => describe(named, "See the policy")),
          describe(hook.owner, "See what the webhook applies to"),
          upgraded && rollBack(after, upgraded.ref, before),
        ],
        affects: victims.map(describeRef),
        related: [...policies, hook.owner],
        suspects: policies.map((named) => likely(subject, "enforces", named)),
        relies: [
          ...(isOutdated ? [{ on: "version" as const, namespace: null }] : []),
          ...(hook.service ? [{ on: "services" as const, namespace: hook.service.namespace }] : []),
          ...victims.map((victim) => ({ on: victim, namespace: victim.namespace })),
        ],
      };
    }
  },
});
