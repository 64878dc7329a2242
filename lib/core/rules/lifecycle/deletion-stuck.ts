import { suspectsNamedIn } from "../suspects/messages";
import { likelyController, suspect, suspectsAlong } from "../suspects/references";
import type { Evidence } from "../../finding/model";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject } from "../../snapshot/model";
import { describeRef, isKind, listRefs } from "../../snapshot/refs";
import { listOf } from "../../text";
import { HOUR } from "../../time";
import { operatorsOf } from "../../view/operators";
import type { SnapshotView } from "../../view/snapshot-view";
import { describe, patch, risky } from "../../finding/commands";
import { counted, event, fact } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { blockersOf, finalizingObjects, isGuard, waitingFor } from "./finalizers";
import { HOLDS_NAMESPACE } from "./namespace-stuck";

/** Their finalizers wait for a drain, which takes as long as its pods and budgets ask. */
const MACHINE_KIND = /^(Node|NodeClaim|\w*Machine)$/;
const DRAIN_MS = HOUR;

function whoseItIs(
  view: SnapshotView,
  object: KubeObject,
  earlier?: SnapshotView,
): Evidence | false {
  const controllers = operatorsOf(view, object);
  if (controllers.length > 0) {
    return counted(`The finalizer likely belongs to ${listRefs(controllers)}.`, controllers);
  }
  const gone = (earlier ? operatorsOf(earlier, object) : []).filter((ref) => view.lacks(ref));
  const names = listRefs(gone);
  return (
    gone.length > 0 &&
    counted(`The finalizer likely belonged to ${names}, which was removed.`, gone)
  );
}

export const deletionStuck = defineRule({
  id: "deletion-stuck",
  detects:
    "An object that was deleted and still waits for a finalizer, and whose finalizer that is.",
  limits: "Nodes and machines have an hour to drain. Pods have a rule of their own.",
  severity: "warning",
  fault: "degraded",
  judgesDeletions: true,
  causes: [HOLDS_NAMESPACE],
  remedy:
    "Get the controller that owns the finalizer running again, so that it can clean up. Remove the finalizer by hand only if that controller is gone for good.",
  *check(view, earlier) {
    for (const object of finalizingObjects(view)) {
      const { deletedAt = view.now, finalizers } = object;
      if (isKind(object, KINDS.namespaces)) continue;
      if (MACHINE_KIND.test(object.kind) && view.ageOf(deletedAt) < DRAIN_MS) continue;
      const blockers = blockersOf(view, object);
      const blockerNames = listRefs(blockers);
      const foreign = finalizers.filter((finalizer) => !isGuard(finalizer));
      const controllers = foreign.length > 0 ? operatorsOf(view, object) : [];
      const warnings = view
        .eventsOf(object)
        .filter(({ lastSeen = "" }) => lastSeen >= deletedAt)
        .slice(0, 2);
      const release = patch(`Remove ${listOf(foreign)}`, object, {
        metadata: { finalizers: finalizers.filter(isGuard) },
      });
      yield {
        subject: object,
        since: deletedAt,
        title: `${describeRef(object)} is stuck deleting: it waits for ${waitingFor(object)}`,
        evidence: [
          fact(`It was deleted at ${deletedAt}.`, object),
          blockerNames &&
            counted(`Kubernetes delays the deletion because of ${blockerNames}.`, blockers),
          foreign.length > 0 && whoseItIs(view, object, earlier),
          ...warnings.map(event),
        ],
        remedy:
          foreign.length === 0
            ? `The deletion finishes once it is no longer held by ${blockerNames || "what uses it"}, and its data may be deleted with it. If the deletion was a mistake, take a backup first.`
            : undefined,
        commands: [
          describe(object),
          foreign.length > 0 &&
            !blockerNames &&
            risky(
              release,
              "This skips the clean-up, and may leave cloud resources or data behind.",
            ),
        ],
        related: earlier && foreign.length > 0 ? operatorsOf(earlier, object) : [],
        suspects: [
          ...blockers.map((blocker) =>
            suspect(object, "waits for the deletion of", blocker, {
              where: ({ rule }) => rule === "deletion-stuck",
            }),
          ),
          ...warnings.flatMap(({ message }) => suspectsNamedIn(view, object, message, earlier)),
          ...controllers.map((controller) =>
            likelyController(object, "has a finalizer that likely belongs to", controller),
          ),
          ...suspectsAlong(view, object, "definition", { certainty: "likely", faults: ["down"] }),
        ],
        sharedCause: {
          key: `finalizers ${foreign.join() || `${finalizers.join()} ${object.namespace}`}`,
          summary: `are stuck deleting: they wait for ${listOf(foreign) || listOf(finalizers)}`,
        },
      };
    }
  },
});
