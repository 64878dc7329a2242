import { isDefined } from "../../collections";
import type { SharedCause } from "../../finding/rule";
import { objectsAt } from "../../json";
import type { Command, Evidence, Severity } from "../../finding/model";
import type { ObjectRef } from "../../snapshot/model";
import { describeRef, refKey } from "../../snapshot/refs";
import { listOf, plural } from "../../text";
import type { SnapshotView } from "../../view/snapshot-view";
import { isAdmissionHook, namespacesOf, requestsOf, type Hook } from "../../view/webhooks";
import { patch, risky } from "../../finding/commands";
import { fact } from "../../finding/evidence";

/** What it means for the cluster that a hook cannot be called. */
interface Impact {
  severity: Severity;
  /** Completes a sentence about the hook: "blocks CREATE of pods". */
  effect: string;
  affects: string[];
}

export function impactOf(view: SnapshotView, hook: Hook): Impact {
  if (!isAdmissionHook(hook))
    return { severity: "critical", effect: "cannot be called", affects: [] };
  const namespaces = namespacesOf(view, hook);
  if (namespaces?.length === 0 || objectsAt(hook.definition, "rules").length === 0) {
    return { severity: "info", effect: "cannot be called, but matches no request", affects: [] };
  }
  const where =
    namespaces &&
    (namespaces.length > 3 ? plural(namespaces.length, "namespace") : listOf(namespaces));
  const affects = [`${requestsOf(hook)}${where ? ` in ${where}` : ""}`];
  return hook.failsClosed
    ? { severity: "critical", effect: `blocks ${requestsOf(hook)}`, affects }
    : { severity: "warning", effect: `is silently skipped for ${requestsOf(hook)}`, affects };
}

/** The API server's own count of failed calls. Only samples of one process can be subtracted. */
export function failedCalls(
  view: SnapshotView,
  hook: Hook,
  earlier?: SnapshotView,
): Evidence | false {
  const [now, then] = [view, earlier].map((side) => {
    const counts = side?.snapshot.metrics?.webhookFailures.find(
      ({ webhook }) => webhook === hook.name,
    );
    return (counts?.rejected ?? 0) + (counts?.failedOpen ?? 0);
  });
  const start = view.snapshot.metrics?.processStart;
  const isSameProcess = isDefined(start) && start === earlier?.snapshot.metrics?.processStart;
  const count = (now ?? 0) - (isSameProcess ? (then ?? 0) : 0);
  const period = isSameProcess ? "the earlier snapshot" : "it started";
  const text = `One API server has counted ${plural(count, "failed call")} to it since ${period}.`;
  return count > 0 && fact(text);
}

/** The way out while a fail-closed webhook is down. */
export function failOpen(hook: Hook): Command | false {
  if (!hook.failsClosed || !isAdmissionHook(hook)) return false;
  const index = objectsAt(hook.owner.content, "webhooks").indexOf(hook.definition);
  const command = patch("Let requests through while it is down", hook.owner, [
    { op: "test", path: `/webhooks/${index}/name`, value: hook.name },
    { op: "replace", path: `/webhooks/${index}/failurePolicy`, value: "Ignore" },
  ]);
  return risky(command, "Requests then pass without this webhook. Set it back to Fail afterwards.");
}

/** Hooks and aggregated APIs that fail behind the same Service are one incident. */
export function sameService(service: ObjectRef | undefined): SharedCause | undefined {
  return (
    service && {
      key: `hook ${refKey(service)}`,
      summary: `fail in their calls to ${describeRef(service)}`,
    }
  );
}
