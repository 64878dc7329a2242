import { groupBy, groupByEach, isDefined, keyBy, oncePer } from "../collections";
import { numberAt, objectsAt, textsUnder, type JsonObject } from "../json";
import { KINDS } from "../snapshot/kinds";
import type { KubeObject, ObjectRef, PodSummary } from "../snapshot/model";
import { isKind, refKey, refOf } from "../snapshot/refs";
import { matchesLabels, matchesSelector, type Labels } from "../snapshot/selectors";
import { isWorkloadKind, templateOf, type PodTemplate } from "../snapshot/templates";
import { earliest, latest } from "../time";
import { indexed, type SnapshotView } from "./snapshot-view";

/** What runs pods: a built-in workload, a custom resource that owns pods, or a bare pod. */
export interface Workload {
  ref: ObjectRef;
  /** Absent for a bare or static pod, and for an owner that was not read. */
  object?: KubeObject;
  template?: PodTemplate;
  pods?: PodSummary;
  /** Jobs, CronJobs and pipelines, whose pods are meant to end. */
  isBatch: boolean;
  desired: number;
  /** Absent for a manifest or a backup, which has no status. */
  ready?: number;
}

function countsOf(
  object: KubeObject | undefined,
  pods: PodSummary | undefined,
): Pick<Workload, "desired" | "ready"> {
  const readyPods = pods?.withoutStatus ? undefined : pods?.ready;
  const scales = object && (isWorkloadKind(object) || templateOf(object));
  if (
    !scales ||
    (!isWorkloadKind(object) && numberAt(object.content, "spec", "replicas") === undefined)
  ) {
    return { desired: pods?.total ?? 0, ready: readyPods };
  }
  const { content } = object;
  const isDaemonSet = isKind(object, KINDS.daemonSets);
  const desired = isDaemonSet
    ? (numberAt(content, "status", "desiredNumberScheduled") ?? 0)
    : (numberAt(content, "spec", "replicas") ?? 1);
  const reported = numberAt(content, "status", isDaemonSet ? "numberReady" : "readyReplicas");
  const hasStatus =
    ["observedGeneration", "replicas"].some((field) => numberAt(content, "status", field)) ||
    objectsAt(content, "status", "conditions").length > 0;
  // The two lists are read at different moments, so believe whichever is better.
  const ready = Math.max(reported ?? 0, readyPods ?? 0);
  return { desired, ready: hasStatus || isDefined(readyPods ?? reported) ? ready : undefined };
}

function describeWorkload(view: SnapshotView, ref: ObjectRef): Workload {
  const object = view.get(ref);
  const pods = view.podsOf(ref);
  return {
    ref: refOf(ref),
    object,
    template: object && templateOf(object),
    pods,
    isBatch: isKind(ref, KINDS.jobs) || isKind(ref, KINDS.cronJobs) || pods?.runsToEnd === true,
    ...countsOf(object, pods),
  };
}

export const workloadsOf = indexed((view): readonly Workload[] => {
  const { objects, observations } = view.snapshot;
  const knownByPods = observations.pods
    .map((pods) => pods.subject)
    .filter((ref) => !(isWorkloadKind(ref) && view.get(ref)));
  return [...objects.filter(isWorkloadKind), ...knownByPods].map((ref) =>
    describeWorkload(view, ref),
  );
});

const workloadIndex = indexed((view) => keyBy(workloadsOf(view), ({ ref }) => refKey(ref)));

export function workloadAt(view: SnapshotView, ref: ObjectRef): Workload | undefined {
  return workloadIndex(view).get(refKey(ref));
}

/** The labels of its pods, and of those that it would make. */
export function labelSetsOf({ template, pods }: Workload): Labels[] {
  return [...(template ? [template] : []), ...(pods?.variants ?? [])].map(({ labels }) => labels);
}

export function isSelected(workload: Workload, selector: JsonObject | undefined): boolean {
  return labelSetsOf(workload).some((labels) => matchesSelector(selector, labels));
}

const namespaceIndex = indexed((view) => groupBy(workloadsOf(view), ({ ref }) => ref.namespace));

/** By a label's value alone: a key with another meaning only adds a candidate. */
const byLabelValue = oncePer((workloads: Workload[]) =>
  groupByEach(workloads, (each) => new Set(labelSetsOf(each).flatMap(Object.values<string>))),
);

/** The workloads of a namespace whose pods have all of these labels. No labels match them all. */
export function workloadsMatching(
  view: SnapshotView,
  namespace: string | null,
  labels: Labels,
): Workload[] {
  const neighbours = namespaceIndex(view).get(namespace) ?? [];
  const index = byLabelValue(neighbours);
  const rarest = Object.values(labels)
    .map((value) => index.get(value) ?? [])
    .reduce((best, list) => (list.length < best.length ? list : best), neighbours);
  return rarest.filter((workload) =>
    labelSetsOf(workload).some((own) => matchesLabels(labels, own)),
  );
}

/** Whether the object, or the namespace that it is in, is being deleted. */
export function isGoingAway(view: SnapshotView, ref: ObjectRef): boolean {
  return Boolean(
    view.get(ref)?.deletedAt || view.named(KINDS.namespaces, ref.namespace)?.deletedAt,
  );
}

/** Those that its template declares, and then those that only its pods mount. */
export function claimNamesOf({ template, pods }: Workload): string[] {
  const declared = textsUnder(template?.spec, "volumes.persistentVolumeClaim.claimName");
  return [...new Set([...declared, ...(pods?.claims ?? [])])];
}

/** Since when one of its pods has had a node but has not started, as while it waits for a volume. */
export function notStartedSince({ pods }: Workload): string | undefined {
  const stuck = pods?.problems.filter(({ type }) => type === "not-started") ?? [];
  return earliest(stuck.map(({ since }) => since));
}

/** When the newest of these pods was created. */
export function newestPodAt(pods: PodSummary | undefined): string | undefined {
  return latest(pods?.variants.map(({ newestAt }) => newestAt) ?? []);
}
