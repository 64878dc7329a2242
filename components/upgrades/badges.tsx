import { Eye, Lock, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { VERDICT_LOOKS } from "@/components/report/looks";
import { Badge } from "@/components/ui/badge";
import type { Look } from "@/components/ui/tone";
import type { Upgrade } from "@/lib/contracts/upgrades";
import { describeNodes, type NodeProgress } from "@/lib/core/history/nodes";
import { capitalise } from "@/lib/core/text";

export const WINDOW_LOOKS: Record<Upgrade["state"], Look> = {
  open: { tone: "progress", label: "In progress" },
  watching: { tone: "progress", label: "Watching", icon: Eye },
  closed: { tone: "neutral", label: "Closed", icon: Lock },
};

export const ROLLBACK_LOOK: Look = { tone: "warning", label: "Rolled back", icon: Undo2 };

export function nodesLook(nodes: NodeProgress): Look {
  return { tone: "progress", label: capitalise(describeNodes(nodes)) };
}

/** The current verdict, unless that would hide the worst, or call an unfinished upgrade healthy. */
export function verdictLook({ verdict, worstVerdict, state, nodes }: Upgrade): Look {
  if (verdict !== "healthy") return VERDICT_LOOKS[verdict];
  if (worstVerdict === "regressed") return { tone: "warning", label: "Regressed, then fixed" };
  return state === "open" || nodes
    ? { tone: "progress", label: "Healthy so far" }
    : VERDICT_LOOKS.healthy;
}

export function UpgradeBadges({
  upgrade,
  isOld,
}: {
  upgrade: Upgrade;
  isOld?: boolean;
}): ReactNode {
  const look = verdictLook(upgrade);
  // As on the upgrade's own page, old data shows no green.
  const isDulled = isOld && look === VERDICT_LOOKS.healthy && upgrade.state !== "closed";
  return (
    <span className="flex flex-wrap gap-x-2.5">
      <Badge plain {...look} tone={isDulled ? "neutral" : look.tone} />
      {upgrade.state !== "closed" && <Badge plain {...WINDOW_LOOKS[upgrade.state]} />}
      {upgrade.nodes && <Badge plain {...nodesLook(upgrade.nodes)} />}
      {upgrade.rolledBack && <Badge plain {...ROLLBACK_LOOK} />}
    </span>
  );
}
