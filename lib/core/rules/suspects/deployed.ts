import { orderBy } from "../../collections";
import type { Suspect } from "../../finding/rule";
import type { KubeObject } from "../../snapshot/model";
import { isWorkloadKind } from "../../snapshot/templates";
import { membersOf } from "../../view/deployers";
import type { StatusFault } from "../../view/resource-status";
import type { SnapshotView } from "../../view/snapshot-view";
import { likely } from "./references";

/** A deployer also fails for reasons of its own, such as a repository that it cannot read. */
const WAITED_FOR_HEALTH = /degraded|progressing|health|timed? ?out|deadline|stalled|rollback/i;

/** An Application, Kustomization or HelmRelease reports the health of the objects that it deploys. */
export function deployedSuspects(
  view: SnapshotView,
  deployer: KubeObject,
  faults: readonly StatusFault[],
): Suspect[] {
  const isAboutHealth = faults.some(({ type, reason, message }) =>
    WAITED_FOR_HEALTH.test([type, reason, message].join(" ")),
  );
  if (!isAboutHealth) return [];
  const workloadsFirst = orderBy(membersOf(view, deployer), (member) => [!isWorkloadKind(member)]);
  // It says so only after a deadline, and by then the workload's own fault is no longer new.
  return workloadsFirst.map((member) =>
    likely(deployer, "deploys", member, { canLieDormant: true }),
  );
}
