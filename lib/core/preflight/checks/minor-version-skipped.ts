import { confirm } from "../../finding/commands";
import { fact } from "../../finding/evidence";
import { CONTROL_PLANE } from "../../snapshot/kinds";
import { plural } from "../../text";
import { defineCheck } from "../check";

export const minorVersionSkipped = defineCheck({
  id: "minor-version-skipped",
  detects: "A target that is more than one minor version ahead of the control plane.",
  limits: "The other checks still judge the whole way. A move to a new cluster may skip versions.",
  severity: "critical",
  mayNeed: ["version"],
  remedy: "Upgrade one minor version at a time.",
  *check({ current, target }) {
    if (current === undefined || target <= current + 1) return;
    yield {
      subject: CONTROL_PLANE,
      title: `Going from 1.${current} to 1.${target} skips ${plural(target - current - 1, "minor version")}`,
      evidence: [fact("The version skew policy does not let an API server skip a minor version.")],
      remedy: `Upgrade to 1.${current + 1} first, and then one minor version at a time.`,
      commands: [confirm("See the API server's version", "kubectl version")],
    };
  },
});
