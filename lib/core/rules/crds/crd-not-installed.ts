import { groupBy } from "../../collections";
import { qualifiedName, refKey } from "../../snapshot/refs";
import { plural } from "../../text";
import { definedKind } from "../../view/crds";
import { contrast, fact, missing } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { APPLY_BY_HAND, applyChartCrds, chartCrdsOf, sharedChart } from "./charts";
import { showCrd } from "./shared";

export const crdNotInstalled = defineRule({
  id: "crd-not-installed",
  detects: "A CRD in the crds/ folder of a Helm release that the cluster lacks.",
  limits:
    "It is only info where no CRD of that API group is installed, since that may be on purpose. Subcharts are not checked.",
  severity: "warning",
  fault: "down",
  needs: ["crds", "releases"],
  remedy: APPLY_BY_HAND,
  *check(view) {
    const groups = groupBy(
      chartCrdsOf(view),
      (shipped) => `${refKey(shipped.release)} ${definedKind(shipped).group}`,
    );
    for (const group of groups.values()) {
      const installed = group.flatMap(({ ref }) => view.get(ref) ?? []);
      for (const shipped of group.filter(({ ref }) => view.lacks(ref))) {
        const { ref, release, chart, chartVersion } = shipped;
        yield {
          subject: ref,
          severity: installed.length > 0 ? "warning" : "info",
          title: `CRD ${ref.name} of Helm release ${qualifiedName(release)} is not installed`,
          evidence: [
            missing(ref),
            fact(
              `Chart ${chart} ${chartVersion} has it in crds/, a folder that helm upgrade ignores.`,
              release,
            ),
            contrast(
              `The cluster has ${plural(installed.length, "other CRD")} of that group.`,
              installed,
            ),
          ],
          commands: [showCrd(ref, "Confirm that the CRD is missing"), applyChartCrds(shipped)],
          affects: [`clients of ${definedKind(shipped).kind}`],
          relies: [{ on: "releases", namespace: release.namespace }],
          related: [release],
          sharedCause: sharedChart(shipped),
        };
      }
    }
  },
});
