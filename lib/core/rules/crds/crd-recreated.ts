import { plural } from "../../text";
import { definedKind } from "../../view/crds";
import { contrast, counted, fact } from "../../finding/evidence";
import { defineChangeRule } from "../../finding/rule";
import { alsoOn } from "../suspects/references";
import { maintainersOf } from "./maintainers";
import { listObjects, lostObjects, survivingCrds } from "./shared";

export const crdRecreated = defineChangeRule({
  id: "crd-recreated",
  detects: "A CRD that was deleted and created again, so that objects of its kind were lost.",
  limits: "Objects that are back under the same name count as restored, whatever they now hold.",
  severity: "critical",
  fault: "degraded",
  needs: ["crds"],
  remedy:
    "Restore the objects from a backup or from Git. Next time apply the new CRD over the old one: deleting a CRD deletes all its objects.",
  *check(sides) {
    if (sides.crossCluster) return;
    for (const [earlier, crd] of survivingCrds(sides)) {
      if (!earlier.uid || !crd.uid || earlier.uid === crd.uid) continue;
      const kind = definedKind(crd);
      const lost = lostObjects(sides, earlier).filter((object) => sides.after.lacks(object));
      // Controllers recreate the objects that they own, often under new names.
      if (lost.every(({ owners }) => owners.length > 0)) continue;
      const present = sides.after.all(kind);
      const objects = plural(lost.length, `${kind.kind} object`);
      yield {
        subject: crd,
        title: `CRD ${crd.name} was deleted and created again, and lost ${objects}`,
        evidence: [
          fact(`Its UID changed from ${earlier.uid} to ${crd.uid}.`, crd),
          counted(`${objects} did not come back.`, lost),
          contrast(`It now has ${plural(present.length, "object")}.`, present),
        ],
        commands: [listObjects(crd, "See which objects exist now")],
        affects: [objects],
        related: maintainersOf(sides.after, crd),
        suspects: [alsoOn(crd, "It was replaced by another definition.", { faults: ["schema"] })],
        sharedCause: {
          key: `recreated ${kind.group}`,
          summary: "were deleted and created again, and lost their objects",
        },
      };
    }
  },
});
