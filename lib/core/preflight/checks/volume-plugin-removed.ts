import { objectsAt, textAt } from "../../json";
import type { Severity } from "../../finding/model";
import { describe, list } from "../../finding/commands";
import { fact, field } from "../../finding/evidence";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject } from "../../snapshot/model";
import { describeRef } from "../../snapshot/refs";
import type { SnapshotView } from "../../view/snapshot-view";
import { installedDrivers, isDefaultClass, lacksDriver } from "../../view/storage";
import { describePluginEnd, inTreePluginOf, type InTreePlugin } from "../../view/volume-plugins";
import { defineCheck, crosses } from "../check";
import { podPartsOf } from "../pod-parts";

interface Use {
  subject: KubeObject;
  path: string;
  plugin?: InTreePlugin;
  severity: Severity;
}

function* usesIn(view: SnapshotView): Iterable<Use> {
  for (const subject of view.all(KINDS.volumes)) {
    const phase = textAt(subject.content, "status", "phase") ?? "Bound";
    const severity = phase === "Bound" ? "critical" : "warning";
    yield { subject, path: "spec", plugin: inTreePluginOf(subject), severity };
  }
  for (const subject of view.all(KINDS.storageClasses)) {
    const severity = isDefaultClass(subject) ? "warning" : "info";
    yield { subject, path: "provisioner", plugin: inTreePluginOf(subject), severity };
  }
  for (const { subject, path, holder } of podPartsOf(view, "volumes")) {
    for (const spec of objectsAt(holder, "volumes")) {
      const plugin = inTreePluginOf({ content: { spec } });
      yield { subject, path, plugin, severity: "critical" };
    }
  }
}

export const volumePluginRemoved = defineCheck({
  id: "volume-plugin-removed",
  detects:
    "A volume, class, workload or custom resource that uses an in-tree volume plugin which the target removes, or hands to a CSI driver that is not installed.",
  limits:
    "It assumes the defaults of upstream Kubernetes; a distribution may move earlier, or install the driver as it upgrades. A class or an unbound volume does not block.",
  severity: "critical",
  remedy: "Copy the data to a volume of a CSI driver, and use that instead, before the upgrade.",
  *check(plan) {
    const { view } = plan;
    for (const { subject, path, plugin, severity } of usesIn(view)) {
      if (!plugin || !crosses(plan, plugin.endsIn) || subject.deletedAt) continue;
      const { provisioner, endsIn, driver } = plugin;
      if (driver && installedDrivers(view).has(driver)) continue;
      const isUnknown = driver !== undefined && !lacksDriver(view, driver);
      const state = isUnknown
        ? "CSI drivers could not be read, so it may be there."
        : "That driver is not installed.";
      yield {
        subject,
        key: plugin.field,
        severity: isUnknown && severity === "critical" ? "warning" : severity,
        title: `${describeRef(subject)} uses ${provisioner}, which ${driver ? `needs the driver ${driver} from 1.${endsIn}` : `1.${endsIn} removes`}`,
        evidence: [field(subject, path, describePluginEnd(plugin)), driver && fact(state)],
        remedy:
          driver &&
          `Install the CSI driver ${driver}, with its cloud permissions, before the upgrade.`,
        commands: [
          describe(subject),
          driver && list("See the installed drivers", KINDS.csiDrivers, null),
        ],
      };
    }
  },
});
