import { groupBy } from "../../collections";
import type { Evidence } from "../../finding/model";
import { describeRef } from "../../snapshot/refs";
import type { ObjectRef } from "../../snapshot/model";
import { earliest, latest, millisecondsBetween, MINUTE } from "../../time";
import { indexed, type SnapshotView } from "../../view/snapshot-view";
import {
  admissionHooksOf,
  describeHook,
  sameHookIn,
  serversOf,
  type Hook,
} from "../../view/webhooks";
import { workloadAt, workloadsOf } from "../../view/workloads";
import { describe, tailLog } from "../../finding/commands";
import { event, fact, logged } from "../../finding/evidence";
import { defineRule, needsIn } from "../../finding/rule";
import { backendFault, backingReliances } from "../traffic/backend-fault";
import { refusalOf } from "../workloads/refusal";
import { bundleFault } from "./bundle";
import { failedCalls, failOpen, impactOf, sameService } from "./impact";

const RECENT = 5 * MINUTE;
const MIN_REPEATS = 3;

/** Somebody's report that a call to a webhook failed. */
interface Complaint {
  from: ObjectRef;
  message: string;
  firstSeen?: string;
  /** Absent for a condition, which holds until it is cleared. */
  lastSeen?: string;
  evidence: Evidence;
}

function* complaintsIn(view: SnapshotView): Iterable<Complaint> {
  const { events, logs } = view.snapshot.observations;
  const keepsComing = ({ count, lastSeen }: { count: number; lastSeen?: string }): boolean =>
    count >= MIN_REPEATS && lastSeen !== undefined && view.ageOf(lastSeen) < RECENT;
  for (const workload of workloadsOf(view)) {
    const refusal = refusalOf(view, workload);
    if (refusal) yield { ...refusal, from: workload.ref, firstSeen: refusal.since };
  }
  // A workload's events count only while it is still refused.
  for (const item of events.filter((one) => keepsComing(one) && !workloadAt(view, one.subject))) {
    yield { ...item, from: item.subject, evidence: event(item) };
  }
  for (const { subject, signatures } of logs) {
    for (const item of signatures.filter(keepsComing)) {
      yield { ...item, from: subject, message: item.example, evidence: logged(subject, item) };
    }
  }
}

const complaintsByWebhook = indexed((view) =>
  groupBy(
    complaintsIn(view),
    ({ message }) => /failed calling (?:admission )?webhook \\?"([^"\\]+)/.exec(message)?.[1],
  ),
);

/** Complaints from while the backend was being replaced are about a fault that has passed. */
function standingComplaints(view: SnapshotView, hook: Hook): Complaint[] {
  const backendChangedAt = hook.service && view.endpointsOf(hook.service)?.changedAt;
  return (complaintsByWebhook(view).get(hook.name) ?? [])
    .filter(
      ({ lastSeen }) =>
        !lastSeen || !backendChangedAt || millisecondsBetween(backendChangedAt, lastSeen) > MINUTE,
    )
    .map((complaint) => ({
      ...complaint,
      firstSeen: latest([complaint.firstSeen, backendChangedAt]),
    }));
}

function fingerprintsOf(hook: Hook | undefined): string | undefined {
  return hook?.certificates?.map(({ fingerprint }) => fingerprint.slice(0, 16)).join(", ");
}

export const webhookCallsFailing = defineRule({
  id: "webhook-calls-failing",
  detects:
    "An admission webhook whose Service and pods look healthy, while conditions, events or logs keep saying that calls to it fail: a refused certificate, a firewall, a wrong path.",
  limits:
    "It shows only once something tries to write. A webhook that denies a request is working.",
  severity: "critical",
  fault: "down",
  judgesDeletions: true,
  remedy:
    "Check that the control plane can reach the webhook's port through firewalls and NetworkPolicies, and that it still serves the path.",
  *check(view, earlier) {
    for (const hook of admissionHooksOf(view)) {
      const { owner, service, port, name } = hook;
      const complaints = standingComplaints(view, hook);
      if (complaints.length === 0 || (service && backendFault(view, owner, service, port)))
        continue;
      const bundle = bundleFault(view, hook, earlier);
      if (bundle && !bundle.severity) continue;

      const isCertificate = complaints.some(({ message }) => /x509|tls:/.test(message));
      const [then, now] = [fingerprintsOf(sameHookIn(earlier, hook)), fingerprintsOf(hook)];
      const servers = serversOf(view, hook).map(({ ref }) => ref);
      const { effect, affects } = impactOf(view, hook);
      yield {
        subject: owner,
        key: name,
        since: earliest(complaints.map(({ firstSeen }) => firstSeen)),
        title: `${describeHook(hook)} ${effect}: ${isCertificate ? "the API server refuses its certificate" : "calls to it fail"}`,
        evidence: [
          ...complaints.slice(0, 2).map(({ evidence }) => evidence),
          fact(
            service
              ? `It calls port ${port} of ${describeRef(service)}, which has ready endpoints.`
              : `It calls ${hook.url}.`,
            owner,
          ),
          isCertificate &&
            then &&
            now &&
            fact(
              then === now
                ? "Its CA bundle is unchanged, so the server's certificate is likely what changed."
                : `Its CA bundle changed from ${then} to ${now}.`,
            ),
          failedCalls(view, hook, earlier),
        ],
        remedy: isCertificate
          ? "Make the caBundle hold the CA that signed the server's certificate, and restart the server so that it loads its current one. The certificate must name the Service in its SANs."
          : undefined,
        commands: [
          describe(owner),
          ...servers.slice(0, 1).map((server) => tailLog("Read its server's log", server)),
          failOpen(hook),
        ],
        affects,
        relies: [
          ...backingReliances(service?.namespace ?? null),
          ...complaints.flatMap(({ from }) =>
            needsIn(from.namespace, from, "events", "logs", "pods"),
          ),
        ],
        related: [...servers, ...(service ? [service] : [])],
        sharedCause: sameService(service),
      };
    }
  },
});
