import { groupBy, uniqueBy } from "../../collections";
import { tailLog } from "../../finding/commands";
import { counted, logged } from "../../finding/evidence";
import { defineChangeRule, WORKLOADS } from "../../finding/rule";
import type { ObjectRef } from "../../snapshot/model";
import { describeRef, listRefs, refKey } from "../../snapshot/refs";
import { plural } from "../../text";
import { earliest } from "../../time";
import type { Sides } from "../../view/snapshot-view";
import { workloadAt } from "../../view/workloads";
import { resolversFailing } from "../suspects/messages/addresses";
import { searchedPart } from "../suspects/messages/refusals";
import { replacedImages, rollBack } from "../workloads/pod-commands";
import { baselineOf, historyOf } from "./baseline";
import { steadyErrorsOf, type SteadyError } from "./steady-errors";

/** One workload alone may ask for a name whose own servers are broken. */
const MIN_WORKLOADS = 2;

interface FailedLookup {
  client: ObjectRef;
  resolver: ObjectRef;
  error: SteadyError;
}

function newFailures({ before, after }: Sides): FailedLookup[] {
  return after.snapshot.observations.logs.flatMap((sample) => {
    const client = sample.subject;
    return steadyErrorsOf(after, client).flatMap((error) => {
      const [resolver] = resolversFailing(after, searchedPart(error.example));
      if (!resolver) return [];
      const { age } = historyOf(error, client, before, baselineOf(after, sample, before));
      return age === "new" ? [{ client, resolver, error }] : [];
    });
  });
}

export const dnsLookupsFailing = defineChangeRule({
  id: "dns-lookups-failing",
  detects:
    "A DNS server in the cluster that is Ready, while several workloads have begun to log that their lookups fail or get no answer.",
  limits:
    "It relies on the clients' logs, and makes no lookup itself. An answer that a name does not exist is no failure.",
  severity: "critical",
  fault: "degraded",
  needs: ["logs", "pods", "services"],
  mayNeed: WORKLOADS,
  remedy:
    "Read the DNS server's log. Then check its configuration, its upstream servers, and that port 53 of its pods can be reached from every node.",
  *check(sides) {
    const { before, after } = sides;
    for (const alike of groupBy(newFailures(sides), ({ resolver }) => refKey(resolver)).values()) {
      const failures = uniqueBy(alike, ({ client }) => refKey(client));
      const server = failures[0] && workloadAt(after, failures[0].resolver);
      // A server whose own pods fail has a finding that says more.
      if (!server?.ready || server.ready < server.desired || failures.length < MIN_WORKLOADS)
        continue;
      const clients = failures.map(({ client }) => client);
      const replaced = replacedImages(after, server.ref, before);
      yield {
        subject: server.ref,
        since: earliest(failures.map(({ error }) => error.since)),
        title: `${describeRef(server.ref)} is Ready, but the DNS lookups of ${plural(clients.length, "workload")} fail`,
        evidence: [
          ...failures.slice(0, 2).map(({ client, error }) => logged(client, error)),
          counted(`The failures are new in ${listRefs(clients)}.`, clients),
        ],
        remedy: replaced
          ? `The DNS server was upgraded. Check its configuration against the release notes, or go back to ${replaced}.`
          : undefined,
        commands: [
          tailLog("Read the DNS server's log", server.ref),
          rollBack(after, server.ref, before),
        ],
        affects: clients.map(describeRef),
        relies: [server.ref, ...clients].map((ref) => ({ on: ref, namespace: ref.namespace })),
      };
    }
  },
});
