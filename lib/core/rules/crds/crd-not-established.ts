import { isDefined } from "../../collections";
import { KINDS } from "../../snapshot/kinds";
import { conditionIf } from "../../view/conditions";
import { definedKind } from "../../view/crds";
import { describe, edit } from "../../finding/commands";
import { condition } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { NEVER_DELETE } from "./shared";

export const crdNotEstablished = defineRule({
  id: "crd-not-established",
  detects: "A CRD that the API server does not serve, or whose names it did not accept.",
  limits: "A manifest has no status, so a clash of names shows only once it is applied.",
  severity: "critical",
  fault: "down",
  judgesStatus: true,
  needs: ["crds"],
  remedy: `Most often another CRD of the group already has the kind or a short name. Change the name in one of them. ${NEVER_DELETE}`,
  *check(view) {
    for (const crd of view.all(KINDS.crds)) {
      const unserved = conditionIf(crd, "Established", "False");
      const clash = conditionIf(crd, "NamesAccepted", "False");
      const failing = [clash, unserved].filter(isDefined);
      if (failing.length === 0) continue;
      yield {
        subject: crd,
        severity: unserved ? "critical" : "warning",
        since: failing[0]?.since ?? crd.createdAt,
        title: unserved
          ? `CRD ${crd.name} is not established, so its kind is not served`
          : `CRD ${crd.name} asks for a name that is taken, and keeps its earlier names`,
        evidence: failing.map((item) => condition(crd, item)),
        commands: [
          describe(crd, "See which names were accepted"),
          edit("Change the name that clashes", crd),
        ],
        affects: [`clients of ${definedKind(crd).kind}`],
      };
    }
  },
});
