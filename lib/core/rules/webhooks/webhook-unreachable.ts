import { describeRef, isSameRef } from "../../snapshot/refs";
import type { SnapshotView } from "../../view/snapshot-view";
import {
  admissionHooksOf,
  describeHook,
  interceptsPods,
  namespacesOf,
  serversOf,
  type Hook,
} from "../../view/webhooks";
import { labelSetsOf, type Workload } from "../../view/workloads";
import { describe, remove } from "../../finding/commands";
import { fact } from "../../finding/evidence";
import { defineRule, WORKLOADS } from "../../finding/rule";
import { backendFault, backingReliances } from "../traffic/backend-fault";
import { refusalOf } from "../workloads/refusal";
import { failedCalls, failOpen, impactOf, sameService } from "./impact";
import type { ObjectRef } from "../../snapshot/model";

/** The workloads behind a fail-closed webhook whose own pods have to pass it. */
export function selfBlockedWorkloads(view: SnapshotView, hook: Hook): Workload[] {
  return (hook.failsClosed ? serversOf(view, hook) : []).filter((workload) =>
    labelSetsOf(workload).some((labels) =>
      interceptsPods(view, hook, workload.ref.namespace ?? "", labels),
    ),
  );
}

function selfBlockingOwners(view: SnapshotView): ObjectRef[] {
  return admissionHooksOf(view)
    .filter((hook) => selfBlockedWorkloads(view, hook).length > 0)
    .map(({ owner }) => owner);
}

export const webhookUnreachable = defineRule({
  id: "webhook-unreachable",
  detects:
    "An admission webhook whose Service, port or ready pods are missing. Fail-closed, it blocks requests, perhaps those for its own pods; fail-open, it silently does nothing.",
  limits:
    "A webhook that is called by URL cannot be followed. One that applies to no namespace is only info.",
  severity: "critical",
  fault: "down",
  mayNeed: [...WORKLOADS, "services"],
  remedy: "Bring its backend back, or delete the configuration if its software was removed.",
  forecast: {
    of: (view, subject) =>
      selfBlockingOwners(view).some((owner) => isSameRef(owner, subject)) ? {} : undefined,
    find: (view) => ({
      subjects: selfBlockingOwners(view),
      how: "fails closed and applies to its own pods",
    }),
  },
  *check(view, earlier) {
    for (const hook of admissionHooksOf(view)) {
      const { owner, service, port, name } = hook;
      const fault = service && backendFault(view, owner, service, port);
      if (!fault) continue;
      const { severity, effect, affects } = impactOf(view, hook);
      const isLeftOver = fault.type.startsWith("missing");
      const orDelete = isLeftOver
        ? ", or delete the configuration if its software no longer serves a webhook"
        : "";
      const deadlocked = selfBlockedWorkloads(view, hook).find((workload) =>
        refusalOf(view, workload)?.message.includes(name),
      );
      const deadlock =
        deadlocked &&
        fact(
          `It also applies to the pods of its own ${describeRef(deadlocked.ref)}, so they cannot be created to bring it back.`,
          deadlocked.ref,
        );
      yield {
        subject: owner,
        key: name,
        severity: fault.type === "scaled-to-zero" && !hook.failsClosed ? "info" : severity,
        since: fault.since,
        title: deadlock
          ? `${describeHook(hook)} is down and ${effect}, its own included`
          : `${describeHook(hook)} ${effect}: ${describeRef(service)} ${fault.which}`,
        evidence: [
          deadlock,
          fact(
            `It calls port ${port} of ${describeRef(service)}, with failurePolicy ${hook.failsClosed ? "Fail" : "Ignore"}.`,
            owner,
          ),
          ...fault.evidence,
          failedCalls(view, hook, earlier),
        ],
        remedy: deadlock
          ? `Let it fail open until its pods run. Then exclude the namespace ${service.namespace} with a namespaceSelector, so that this cannot recur.`
          : `Bring back port ${port} of ${describeRef(service)} with a ready pod behind it${orDelete}.`,
        commands: [
          describe(service, "See the Service's ports and endpoints"),
          failOpen(hook),
          isLeftOver &&
            remove(
              "Delete the left-over configuration",
              owner,
              "Every webhook in it stops checking and changing requests.",
            ),
        ],
        affects,
        relies: [
          ...backingReliances(service.namespace),
          ...(namespacesOf(view, hook) ? [{ on: "namespaces" as const, namespace: null }] : []),
        ],
        related: [service, ...(deadlocked ? [deadlocked.ref] : [])],
        // In a deadlock the webhook is the cause, and its backend a victim like any other.
        suspects: deadlock ? [] : fault.suspects,
        sharedCause: sameService(service),
      };
    }
  },
});
