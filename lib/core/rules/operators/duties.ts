import { groupBy, groupByEach, keyBy, uniqueBy } from "../../collections";
import { numberAt, objectsAt, textsUnder } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject, LeaseSummary } from "../../snapshot/model";
import { isKind, kindKey, refKey, type GroupKind } from "../../snapshot/refs";
import { scaleTargetOf } from "../../view/autoscalers";
import { operatorsOf, writersOf } from "../../view/operators";
import { customResourcesOf } from "../../view/resource-status";
import { indexed, type SnapshotView } from "../../view/snapshot-view";
import type { Workload } from "../../view/workloads";

export const leasesByName = indexed((view) =>
  keyBy(view.snapshot.observations.leases ?? [], ({ subject }) => refKey(subject)),
);

const leasesByHolder = indexed((view) =>
  groupBy(view.snapshot.observations.leases ?? [], ({ holder }) => holder && refKey(holder)),
);

export function leasesHeldBy(view: SnapshotView, { ref }: Workload): LeaseSummary[] {
  return leasesByHolder(view).get(refKey(ref)) ?? [];
}

/** The workloads that may write a kind's status, as only its controllers do. */
export function statusWritersOf(view: SnapshotView, kind: GroupKind): Workload[] {
  const resource = view.coverage.wasRead(kind)?.resource;
  return [`${resource}/status`, "*"].flatMap(
    (item) => writersOf(view).get(`${kind.group} ${item}`) ?? [],
  );
}

const kindsByController = indexed((view) =>
  groupByEach(uniqueBy(customResourcesOf(view), kindKey), (kind) => {
    const writers = statusWritersOf(view, kind).map(({ ref }) => ref);
    return new Set([...operatorsOf(view, kind), ...writers].map(refKey));
  }),
);

/** The custom kinds, with objects, that a workload seems to reconcile. */
export function kindsReconciledBy(view: SnapshotView, { ref }: Workload): GroupKind[] {
  return kindsByController(view).get(refKey(ref)) ?? [];
}

export function writesCustomKinds(view: SnapshotView, workload: Workload): boolean {
  return [...writersOf(view)].some(
    ([what, writers]) => !what.startsWith("*") && writers.includes(workload),
  );
}

/** Kubernetes' own autoscaler does not wake a workload, unless its minimum is zero. */
function scalesFromZero(scaler: KubeObject): boolean {
  return (
    !isKind(scaler, KINDS.autoscalers) ||
    numberAt(scaler.content, "spec", "minReplicas") === 0 ||
    scaler.owners.length > 0
  );
}

const scalersByTarget = indexed((view) =>
  groupBy(
    [...view.all(KINDS.autoscalers), ...customResourcesOf(view)].filter(scalesFromZero),
    (scaler) => {
      const { namespace, name } = scaleTargetOf(scaler);
      return `${namespace}/${name}`;
    },
  ),
);

/** Tools that put workloads to sleep note what to restore. */
const ASLEEP = /(original|previous)[-_.]?(replicas|scale)|idled-at/i;

/** Whether something is there to scale it up again, or may be among the kinds that were not read. */
export function wakesByItself(view: SnapshotView, { ref, object }: Workload): boolean {
  return (
    view.snapshot.gaps.some(({ resource }) => /scale/.test(resource)) ||
    scalersByTarget(view).has(`${ref.namespace}/${ref.name}`) ||
    Object.keys(object?.annotations ?? {}).some((key) => ASLEEP.test(key))
  );
}

/** Its flags and variables about leader election. If they change, it may no longer want its Lease. */
export function electionSettingsOf({ template }: Workload): string {
  return objectsAt(template?.spec, "containers")
    .flatMap((container) => [
      ...textsUnder(container, "command", "args"),
      ...objectsAt(container, "env").map((variable) => JSON.stringify(variable)),
    ])
    .filter(
      (setting) => /leader|election/i.test(setting) && !/duration|deadline|period/i.test(setting),
    )
    .join(" ");
}
