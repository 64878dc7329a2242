import type { Command } from "../../finding/model";
import { KINDS } from "../../snapshot/kinds";
import type { ObjectRef, PodProblem } from "../../snapshot/model";
import { isKind, refTo } from "../../snapshot/refs";
import { imagesIn } from "../../snapshot/templates";
import { counterpartOf } from "../../view/identity";
import { releaseRefOf } from "../../view/releases";
import type { SnapshotView } from "../../view/snapshot-view";
import { workloadAt, type Workload } from "../../view/workloads";
import { confirm, describe, helm, kubectl, mend, risky } from "../../finding/commands";

const ROLLS_BACK = [KINDS.deployments, KINDS.statefulSets, KINDS.daemonSets];

function podOf({ namespace }: ObjectRef, { pod }: PodProblem): ObjectRef {
  return refTo(KINDS.pods, namespace, pod);
}

export function describePod(workload: ObjectRef, problem: PodProblem): Command {
  return describe(podOf(workload, problem), "See the pod's state and events");
}

/** The static pods of all nodes are one workload, but kubectl knows each by its name and its node. */
export function describeLive(view: SnapshotView, ref: ObjectRef): Command {
  const pods = isKind(ref, KINDS.pods) ? view.podsOf(ref) : undefined;
  const node = pods && !pods.bare ? (pods.problems[0]?.node ?? pods.nodes[0]) : undefined;
  return describe(node ? { ...ref, name: `${ref.name}-${node}` } : ref);
}

/** Whether `kubectl rollout` takes it. */
export function hasRollouts(ref: ObjectRef): boolean {
  return ROLLS_BACK.some((kind) => isKind(ref, kind));
}

export function readLog(workload: ObjectRef, problem: PodProblem): Command {
  const words = kubectl("logs", podOf(workload, problem));
  if (problem.container) words.push("-c", problem.container);
  return problem.restarts > 0
    ? confirm("Read the log of the run that ended", ...words, "--previous")
    : confirm("Read the container's log", ...words);
}

export function imagesOf(workload: Workload | undefined): string {
  return imagesIn(workload?.template).join(", ");
}

export function earlierWorkload(
  view: SnapshotView,
  { ref }: Workload,
  earlier: SnapshotView | undefined,
): Workload | undefined {
  return earlier && workloadAt(earlier, counterpartOf(view, ref, earlier) ?? ref);
}

/** The images that a workload ran before, if it runs others now. */
export function replacedImages(
  view: SnapshotView,
  ref: ObjectRef,
  earlier?: SnapshotView,
): string | undefined {
  const workload = workloadAt(view, ref);
  const before = workload && imagesOf(earlierWorkload(view, workload, earlier));
  return before && before !== imagesOf(workload) ? before : undefined;
}

/** The rollback command, if the workload's image changed and no operator would revert the rollback. */
export function rollBack(
  view: SnapshotView,
  ref: ObjectRef,
  earlier?: SnapshotView,
): Command | undefined {
  const { object, pods } = workloadAt(view, ref) ?? {};
  const before = replacedImages(view, ref, earlier);
  if (!object || !before || object.owners.length > 0 || !hasRollouts(ref)) return undefined;
  const release = releaseRefOf(object);
  const command = release
    ? mend("Roll the release back", ...helm("rollback", release))
    : mend(`Go back to ${before}`, ...kubectl("rollout undo", ref));
  const warning = "The new version may have migrated the data on its volumes. Back them up first.";
  return pods?.claims.length ? risky(command, warning) : command;
}
