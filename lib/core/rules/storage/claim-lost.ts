import { textAt } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import { describeRef, refTo } from "../../snapshot/refs";
import { consumersOf } from "../../view/storage";
import { event, field, missing } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";

export const claimLost = defineRule({
  id: "claim-lost",
  detects: "A PersistentVolumeClaim whose volume was deleted, or was bound to another claim.",
  limits: "It cannot see whether the disk behind the volume still exists.",
  severity: "critical",
  fault: "down",
  judgesStatus: true,
  needs: ["claims"],
  remedy:
    "Keep the claim. If the disk still exists, create a volume of the same name that points to it, and the claim binds again. Otherwise restore from a backup.",
  *check(view) {
    for (const claim of view.all(KINDS.claims)) {
      if (textAt(claim.content, "status", "phase") !== "Lost") continue;
      const volume = refTo(KINDS.volumes, null, textAt(claim.content, "spec", "volumeName") ?? "");
      yield {
        subject: claim,
        title: `${describeRef(claim)} has lost its volume ${volume.name}`.trim(),
        evidence: [
          field(claim, "status.phase", "Its phase is Lost."),
          volume.name && view.lacks(volume) && missing(volume),
          ...view.eventsOf(claim).slice(0, 1).map(event),
        ],
        affects: consumersOf(view, claim).map(({ ref }) => describeRef(ref)),
        related: [volume],
      };
    }
  },
});
