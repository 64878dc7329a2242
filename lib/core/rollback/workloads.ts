import { groupBy } from "../collections";
import { at, objectsAt, objectsUnder, textAt, textsUnder, type JsonObject } from "../json";
import { counted, fact } from "../finding/evidence";
import { KINDS } from "../snapshot/kinds";
import type { ObjectRef } from "../snapshot/model";
import { describeRef, isKind, listNames, refKey, refTo } from "../snapshot/refs";
import { inTreePluginOf } from "../view/volume-plugins";
import type { Sides, SnapshotView } from "../view/snapshot-view";
import { claimNamesOf, workloadAt, type Workload } from "../view/workloads";
import { parseImage } from "../images";
import { softwareOf } from "../view/software";
import type { Reversible, RollbackRisk } from "./model";

export interface Upgraded {
  earlier: Workload;
  workload: Workload;
  images: Reversible["images"];
}

/** A move to another registry changes no software. */
function isSameSoftware(left: string, right: string): boolean {
  const [one, other] = [parseImage(left), parseImage(right)];
  return (
    one.repository === other.repository && one.tag === other.tag && one.digest === other.digest
  );
}

export function upgradedWorkloads({ before, after }: Sides): Upgraded[] {
  const slots = groupBy(softwareOf(before), ({ slot }) => slot);
  return [...groupBy(softwareOf(after), ({ workload }) => refKey(workload)).values()].flatMap(
    (uses) => {
      const moves = uses.flatMap((use) => {
        const olds = slots.get(use.slot) ?? [];
        const isKnown = olds.some((old) => isSameSoftware(old.image, use.image));
        return olds[0] && !isKnown ? [{ use, old: olds[0] }] : [];
      });
      const [first] = moves;
      const earlier = first && workloadAt(before, first.old.workload);
      const workload = first && workloadAt(after, first.use.workload);
      if (!earlier || !workload) return [];
      return {
        earlier,
        workload,
        images: moves.map(({ use, old }) => ({ from: use.image, to: old.image })),
      };
    },
  );
}

/** The names of the volumes that outlive a pod. A DaemonSet's host paths are the node's own files. */
function lastingVolumes({ ref, object, template }: Workload): (string | undefined)[] {
  const lasts = (volume: JsonObject): boolean =>
    Boolean(
      volume.persistentVolumeClaim ??
      volume.nfs ??
      volume.iscsi ??
      inTreePluginOf({ content: { spec: volume } }) ??
      (isKind(ref, KINDS.statefulSets) && volume.hostPath),
    );
  return [
    ...textsUnder(objectsAt(template?.spec, "volumes").filter(lasts), "name"),
    ...textsUnder(object?.content, "spec.volumeClaimTemplates.metadata.name"),
  ];
}

/** Whether a container with a new image can write to such a volume. An exporter beside it cannot. */
function writesData({ workload, images }: Upgraded): boolean {
  const { template, pods } = workload;
  if (!template) return (pods?.claims.length ?? 0) > 0;
  const volumes = lastingVolumes(workload);
  const containers = objectsUnder(template.spec, "containers", "initContainers");
  const usesOf = (container: JsonObject): JsonObject[] =>
    objectsUnder(container, "volumeMounts", "volumeDevices").filter((mount) =>
      volumes.includes(textAt(mount, "name")),
    );
  const users = containers.filter((container) => usesOf(container).length > 0);
  if (users.length === 0) return volumes.length > 0;
  return users.some(
    (container) =>
      images.some(({ from }) => from === container.image) &&
      usesOf(container).some(({ readOnly }) => !readOnly),
  );
}

function claimsOf(workload: Workload): ObjectRef[] {
  const { namespace } = workload.ref;
  return claimNamesOf(workload)
    .sort()
    .map((name) => refTo(KINDS.claims, namespace, name));
}

function volumeOf(view: SnapshotView, claim: ObjectRef): unknown {
  return at(view.get(claim)?.content, "spec", "volumeName") ?? claim.name;
}

/** Undefined where no new image can write to a volume that lasts. */
export function dataRisk({ before, after }: Sides, upgraded: Upgraded): RollbackRisk | undefined {
  const { earlier, workload, images } = upgraded;
  if (!writesData(upgraded)) return undefined;
  const [had, has] = [claimsOf(earlier), claimsOf(workload)];
  const isKept = (claim: ObjectRef): boolean =>
    had.some((old) =>
      before.get(old) && after.get(claim)
        ? volumeOf(before, old) === volumeOf(after, claim)
        : old.name === claim.name,
    );
  const kept = has.filter(isKept);
  const title = `${describeRef(workload.ref)} may have migrated its data, and may not be able to go back`;
  const through = kept.length > 0 ? `, through ${listNames(kept)}` : "";
  const isMoved = kept.length === 0 && had.length > 0 && has.length > 0;
  return {
    type: "migrated-data",
    subject: workload.ref,
    certainty: "possible",
    title: isMoved
      ? `${describeRef(workload.ref)} keeps its data on a new volume, and may not be able to go back with it`
      : title,
    evidence: [
      ...images.map(({ from, to }) => fact(`Its image went from ${to} to ${from}.`)),
      isMoved
        ? counted("What it wrote since is not on the earlier volume.", has)
        : counted(
            `The new image runs over the same volume${through}. Nothing in a cluster shows whether it changed the data's format.`,
            kept,
          ),
    ],
    remedy:
      "Read its release notes before going back. If it migrated, keep the new version, or restore the data from a backup made before the upgrade.",
  };
}
