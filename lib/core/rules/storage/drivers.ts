import { likely } from "../suspects/references";
import type { Command, Evidence } from "../../finding/model";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../../snapshot/model";
import { isSameRef } from "../../snapshot/refs";
import { imagesIn } from "../../snapshot/templates";
import { releaseOf } from "../../snapshot/add-ons";
import { indexed, type SnapshotView } from "../../view/snapshot-view";
import { awaitedProvisioner, classNameOf, installedDrivers, lacksDriver } from "../../view/storage";
import { describePluginEnd, endedPluginOf } from "../../view/volume-plugins";
import { workloadsOf } from "../../view/workloads";
import { confirm } from "../../finding/commands";
import { fact } from "../../finding/evidence";
import type { ForecastCondition, SharedCause, Suspect } from "../../finding/rule";
import { textAt } from "../../json";

const STORAGE_SOFTWARE = /csi|provisioner/;
const COMMON_WORD = /^(csi|com|io|org|net|dev|k8s|sigs|kubernetes|driver|storage|cluster|local)$/;

const storageWorkloads = indexed((view) =>
  workloadsOf(view).flatMap(({ ref, object, template }) => {
    const names = [ref.name, ...imagesIn(template)];
    if (!object || !names.some((name) => STORAGE_SOFTWARE.test(name))) return [];
    return [{ ref, release: releaseOf(object), text: JSON.stringify(template?.spec ?? {}) }];
  }),
);

export function runsStorage(view: SnapshotView, workload: ObjectRef): boolean {
  return storageWorkloads(view).some(({ ref }) => isSameRef(ref, workload));
}

/** Nothing records what runs a driver, so this goes by Helm release, arguments and name. */
export function runnersOf(view: SnapshotView, driver: string): ObjectRef[] {
  const object = view.named(KINDS.csiDrivers, driver);
  const ownRelease = object && releaseOf(object);
  const word = (driver.split("/").at(-1) ?? "").split(".").find((part) => !COMMON_WORD.test(part));
  return storageWorkloads(view)
    .filter(
      ({ ref, release, text }) =>
        (ownRelease !== undefined && release === ownRelease) ||
        text.includes(driver) ||
        (word !== undefined && `-${ref.name}-`.includes(`-${word}-`)),
    )
    .map(({ ref }) => ref);
}

/** A driver can be broken for a long time, and be noticed only when a volume has to move. */
export function driverSuspects(
  view: SnapshotView,
  from: ObjectRef,
  driver: string,
  runners = runnersOf(view, driver),
): Suspect[] {
  return runners.map((runner) =>
    likely(from, `needs ${driver}, which seems to be run by`, runner, {
      faults: ["down", "degraded", "errors"],
      canLieDormant: true,
    }),
  );
}

/** Why a volume or a class needs a driver, and that there is no sign of it. */
export function driverEvidence(
  view: SnapshotView,
  source: KubeObject | undefined,
  driver: string | undefined,
  earlier?: SnapshotView,
): Evidence[] {
  const plugin = source && endedPluginOf(view, source);
  const evidence = plugin ? [fact(describePluginEnd(plugin), source)] : [];
  if (!driver || !isMissingDriver(view, driver)) return evidence;
  const history = earlier && installedDrivers(earlier).has(driver) ? " It was there before." : "";
  return [...evidence, fact(`${driver} has no CSIDriver, and no node registers it.${history}`)];
}

/** A provisioner with a slash in its name is no CSI driver, and registers nowhere. */
export function isMissingDriver(view: SnapshotView, provisioner: string): boolean {
  return !provisioner.includes("/") && lacksDriver(view, provisioner);
}

export function sameDriver(driver: string): SharedCause {
  return {
    key: `driver ${driver}`,
    summary: `need the driver ${driver}, which is missing or not working`,
  };
}

/** A claim's class needs a driver that is not installed. `applies` narrows which claims show that. */
export function classWithoutDriver(
  applies: (view: SnapshotView, provisioner: string, driver: string) => boolean = () => true,
): ForecastCondition {
  return {
    of(view, subject) {
      const claim = view.get(subject);
      if (!claim) return undefined;
      const storageClass = view.named(KINDS.storageClasses, classNameOf(claim));
      const provisioner = textAt(storageClass?.content, "provisioner");
      const driver = awaitedProvisioner(claim);
      if (!provisioner || !driver || !applies(view, provisioner, driver)) return undefined;
      return { provisioner, driver };
    },
    find: (view, { provisioner, driver = "" }) => ({
      subjects: view
        .all(KINDS.storageClasses)
        .filter(({ content }) => content.provisioner === provisioner && lacksDriver(view, driver)),
      how: `uses ${provisioner} without the driver ${driver}`,
    }),
  };
}

export const LIST_DRIVERS: Command = confirm(
  "See the drivers that are installed",
  "kubectl get csidrivers,csinodes",
);
