import { z } from "zod";
import { referencesOf } from "../rules/suspects/references";
import { compact, groupBy, groupByEach, isDefined, uniqueSorted } from "../collections";
import { hashOf } from "../hash";
import { parseImage } from "../images";
import { softwareKey } from "../inventory/matrix";
import { objectsAt, textAt } from "../json";
import { HELM_RELEASE, isCustomKind, KINDS } from "../snapshot/kinds";
import type { ObjectRef } from "../snapshot/model";
import { isKind, kindKey, refKey, refOf, type GroupKind } from "../snapshot/refs";
import { scaleTargetOf } from "../view/autoscalers";
import { withoutRevision } from "../view/identity";
import { operatorsOf } from "../view/operators";
import { backendsByRoute } from "../view/route-targets";
import { indexed, indexedBy, type SnapshotView } from "../view/snapshot-view";
import { consumersOf } from "../view/storage";
import { admissionHooksOf } from "../view/webhooks";
import { workloadAt, workloadsOf } from "../view/workloads";
import { poolOf } from "../view/node-pools";
import { softwareOf } from "../view/software";

export const runningSchema = z.object({ key: z.string(), version: z.string() });
export type Running = z.infer<typeof runningSchema>;

const softwareByWorkload = indexed((view) =>
  groupBy(softwareOf(view), ({ workload }) => refKey(workload)),
);

const hooksByOwner = indexed((view) =>
  groupBy(admissionHooksOf(view), ({ owner }) => refKey(owner)),
);

/** The workloads that an object stands for. Their software says what it is in any cluster. */
function workloadsBehind(view: SnapshotView, ref: ObjectRef): ObjectRef[] {
  if (workloadAt(view, ref)) return [ref];
  const object = view.get(ref);
  if (!object) return [];
  if (isKind(ref, KINDS.services) || isKind(ref, KINDS.budgets))
    return referencesOf(view, ref, "selected");
  if (isKind(ref, KINDS.autoscalers)) return [scaleTargetOf(object)];
  if (isKind(ref, KINDS.claims)) return consumersOf(view, object).map((workload) => workload.ref);
  const callers = backendsByRoute(view).get(refKey(ref)) ?? hooksByOwner(view).get(refKey(ref));
  const services = callers?.map(({ service }) => service).filter(isDefined);
  return services?.flatMap((service) => workloadsBehind(view, service)) ?? [];
}

/** The workloads behind an object, or a custom resource's operator. */
function runnersOf(view: SnapshotView, ref: ObjectRef): ObjectRef[] {
  const own = workloadsBehind(view, ref);
  return own.length > 0 ? own : operatorsOf(view, ref);
}

/** The main container of each of an object's runners. */
export function softwareBehind(view: SnapshotView, ref: ObjectRef): Running[] {
  return runnersOf(view, ref)
    .map((workload) => softwareByWorkload(view).get(refKey(workload))?.[0])
    .filter(isDefined)
    .map(({ name, version }) => ({ key: softwareKey(name), version }));
}

/** What a workload keeps if it and its image are renamed. These are hashes, so no option is stored. */
function buildMarksOf(view: SnapshotView, ref: ObjectRef): string[] {
  const workload = workloadAt(view, ref);
  const labels = workload?.object?.labels ?? {};
  const [main] = objectsAt(workload?.template?.spec, "containers");
  const words = JSON.stringify([main?.command, main?.args]);
  const options = uniqueSorted([
    ...(words.match(/(?<=["\s])--[\w.-]+/g) ?? []),
    ...objectsAt(main, "env").flatMap((variable) => textAt(variable, "name") ?? []),
  ]);
  return compact([
    labels["app.kubernetes.io/name"],
    labels["helm.sh/chart"]?.replace(/-v?\d+\..*/, ""),
    parseImage(textAt(main, "image") ?? "").digest,
    // One alone, such as PORT, is common to unrelated software.
    options.length > 1 && options.join(" "),
  ]).map((mark) => hashOf(mark).slice(0, 16));
}

/** The main containers that have each build mark. */
export const softwareByMark = indexed((view) =>
  groupByEach(
    Array.from(softwareByWorkload(view).values(), ([main]) => main),
    ({ workload }) => buildMarksOf(view, workload),
  ),
);

/** Leaves out a mark that other software has too, such as a chart for all of a company's services. */
export function marksBehind(view: SnapshotView, ref: ObjectRef): string[] {
  return runnersOf(view, ref)
    .flatMap((workload) => buildMarksOf(view, workload))
    .filter(
      (mark) =>
        new Set(
          softwareByMark(view)
            .get(mark)
            ?.map(({ name }) => name),
        ).size === 1,
    );
}

/** What an object is recognised by in another cluster, whatever its namespace, name and registry. */
export function traitsOf(view: SnapshotView, ref: ObjectRef): string[] {
  const object = view.get(ref);
  if (object && isKind(ref, KINDS.nodes)) return [`pool ${poolOf(object)}`];
  if (isKind(ref, HELM_RELEASE)) return [`chart ${textAt(object?.content, "spec", "chart")}`];
  const hooks = (hooksByOwner(view).get(refKey(ref)) ?? []).map(({ name }) => `webhook ${name}`);
  if (workloadsBehind(view, ref).length > 0) {
    return uniqueSorted([
      ...hooks,
      ...softwareBehind(view, ref).map(({ key }) => `software ${key}`),
    ]);
  }
  const isOperated = isCustomKind(ref) && !backendsByRoute(view).has(refKey(ref));
  return [...hooks, isOperated ? "kind" : `name ${withoutRevision(ref.name)}`];
}

const traitIndexOf = indexedBy(kindKey, (view, kind) => {
  const workloads = workloadsOf(view).filter(({ ref }) => isKind(ref, kind));
  // One that is scaled to zero cannot break.
  const refs =
    workloads.length > 0
      ? workloads.filter(({ desired }) => desired > 0).map(({ ref }) => ref)
      : view.all(kind).map(refOf);
  return groupByEach(refs, (ref) => traitsOf(view, ref));
});

/** The objects of a kind that have any of these traits. */
export function objectsLike(
  view: SnapshotView,
  kind: GroupKind,
  traits: readonly string[],
): ObjectRef[] {
  return [...new Set(traits.flatMap((trait) => traitIndexOf(view, kind).get(trait) ?? []))];
}
