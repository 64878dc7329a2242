import { isDefined, orderBy } from "../../collections";
import { objectsAt, textAt } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import type { ObjectRef, WarningEvent } from "../../snapshot/model";
import { isKind, refTo } from "../../snapshot/refs";
import type { SnapshotView } from "../../view/snapshot-view";
import { driverOf } from "../../view/volume-plugins";
import { claimNamesOf, type Workload } from "../../view/workloads";
import { runnersOf } from "./drivers";

/** How the kubelet and the attach controller pass on a driver's error, or its silence. */
const FROM_DRIVER =
  /rpc error|external-attacher|registered CSI drivers|csi\.sock|kubernetes\.io\/csi/;

export interface VolumeFailure {
  warning: WarningEvent;
  driver: string;
  step: "attach" | "mount";
  /** The workloads that run the driver, first those that take this step. */
  runners: ObjectRef[];
}

/** The CSI volumes of a workload, by the names that events give them. */
function csiVolumesOf(
  view: SnapshotView,
  workload: Workload,
): { name?: string; driver?: string }[] {
  const bound = claimNamesOf(workload).map((claimName) => {
    const claim = view.get(refTo(KINDS.claims, workload.ref.namespace, claimName));
    const name = textAt(claim?.content, "spec", "volumeName");
    const volume = view.named(KINDS.volumes, name);
    return { name, driver: volume && driverOf(view, volume) };
  });
  const inline = objectsAt(workload.template?.spec, "volumes").map((volume) => ({
    name: textAt(volume, "name"),
    driver: textAt(volume, "csi", "driver"),
  }));
  return [...bound, ...inline].filter(({ driver }) => isDefined(driver));
}

/** A CSI driver's failure to attach or mount one of a workload's volumes. */
export function volumeFailureOf(view: SnapshotView, workload: Workload): VolumeFailure | undefined {
  const warning = view
    .eventsOf(workload.ref)
    .find(
      ({ reason, message }) =>
        /^Failed(Attach|Mount|Map)/.test(reason) && FROM_DRIVER.test(message),
    );
  if (!warning) return undefined;
  const volumes = csiVolumesOf(view, workload);
  const { driver } =
    volumes.find(({ name }) => warning.message.includes(`"${name}"`)) ?? volumes[0] ?? {};
  if (!driver) return undefined;
  const step = warning.reason === "FailedAttachVolume" ? "attach" : "mount";
  // A driver's controller attaches, and its DaemonSet mounts.
  const takesStep = (ref: ObjectRef): boolean =>
    isKind(ref, KINDS.daemonSets) === (step === "mount");
  const runners = orderBy(runnersOf(view, driver), (ref) => [!takesStep(ref)]);
  return { warning, driver, step, runners };
}
