import { groupBy } from "../../collections";
import { at, objectsAt } from "../../json";
import type { KubeObject } from "../../snapshot/model";
import { observedGenerationOf } from "../../snapshot/raw";
import { describeRef, kindKey, refKey } from "../../snapshot/refs";
import { latest } from "../../time";
import { crdFor } from "../../view/crds";
import { operatorsOf } from "../../view/operators";
import {
  customResourcesOf,
  isResting,
  statusFaultsOf,
  writesBySubject,
} from "../../view/resource-status";
import { indexed, type SnapshotView } from "../../view/snapshot-view";
import { isSavedWithoutStatus } from "../../view/saved-status";
import { field } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { inspect, operatorSuspects } from "./operator";

/** Without a status subresource, writing the status raises the generation, so it always lags. */
function countsStatusWrites(view: SnapshotView, object: KubeObject): boolean {
  const versions = objectsAt(crdFor(view, object)?.content, "spec", "versions");
  return versions.length > 0 && !versions.some((version) => at(version, "subresources", "status"));
}

/** Resources without any status, of kinds whose older resources all have an observed generation. */
const overlookedIn = indexed((view) => {
  const kinds = [...groupBy(customResourcesOf(view), kindKey).values()];
  return new Set(
    kinds.flatMap((all) => {
      const observed = all.filter(({ content }) => observedGenerationOf(content));
      const newest = latest(observed.map(({ createdAt }) => createdAt));
      const rest = all.filter(({ content }) => !observedGenerationOf(content));
      const isNewer = ({ content, createdAt = "" }: KubeObject): boolean =>
        newest !== undefined && createdAt > newest && !content.status;
      return rest.every(isNewer) ? rest : [];
    }),
  );
});

export const generationNotObserved = defineRule({
  id: "generation-not-observed",
  detects:
    "A custom resource whose latest change its operator has not taken up, or a new one that has no status while the older ones have.",
  limits:
    "It needs an `observedGeneration` in the status or its conditions, and dates the change by the object's managed fields. It leaves alone what is paused, and what reports a failure of its own.",
  severity: "warning",
  fault: "hazard",
  judgesStatus: true,
  remedy:
    "Check that the operator runs, holds its leader lease, and still watches this namespace and this version of the kind.",
  *check(view) {
    for (const object of customResourcesOf(view)) {
      const { generation = 0, content } = object;
      const observed = observedGenerationOf(content);
      const lags = observed ? observed < generation : overlookedIn(view).has(object);
      if (!lags || isResting(object) || isSavedWithoutStatus(view, object)) continue;
      if (statusFaultsOf(view, object).length > 0) continue;
      if (observed === generation - 1 && countsStatusWrites(view, object)) continue;
      const writes = writesBySubject(view).get(refKey(object)) ?? [];
      const text = observed
        ? `Its generation is ${generation}, and its status describes generation ${observed}.`
        : `It has no status, while every older ${object.kind} has an observed generation.`;
      yield {
        subject: object,
        since: latest([object.createdAt, ...writes.map((write) => write.at)]),
        title: `${describeRef(object)} was ${observed ? "changed" : "created"}, and its operator has not acted on it`,
        evidence: [field(object, "metadata.generation", text)],
        commands: inspect(view, object),
        suspects: operatorSuspects(view, object),
        related: operatorsOf(view, object),
        sharedCause: {
          key: `unobserved ${kindKey(object)}`,
          summary: "are not being reconciled by their operator",
        },
      };
    }
  },
});
