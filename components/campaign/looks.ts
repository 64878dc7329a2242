import { Ban, CircleDashed } from "lucide-react";
import type { Look } from "@/components/ui/tone";
import { type Blocker, type CampaignCluster, type RolloutState } from "@/lib/core/campaign/model";
import { BLOCKER_WORDS, STATE_WORDS } from "@/lib/core/campaign/outline";

export const ROLLOUT_LOOKS: Record<RolloutState, Look> = {
  regressed: { tone: "broken", label: STATE_WORDS.regressed },
  blocked: { tone: "broken", label: STATE_WORDS.blocked, icon: Ban },
  "at-risk": { tone: "broken", label: STATE_WORDS["at-risk"], icon: Ban },
  "in-progress": { tone: "progress", label: STATE_WORDS["in-progress"] },
  inconclusive: { tone: "unknown", label: STATE_WORDS.inconclusive },
  "to-go": { tone: "neutral", label: STATE_WORDS["to-go"], icon: CircleDashed },
  done: { tone: "healthy", label: STATE_WORDS.done },
};

/** Old data shows no green. */
export function rolloutLook({ state, stale }: CampaignCluster): Look {
  const look = ROLLOUT_LOOKS[state];
  return stale && state === "done" ? { ...look, tone: "unknown" } : look;
}

export const BLOCKER_LOOKS: Record<Blocker["type"], Look> = {
  blocks: { tone: "broken", label: BLOCKER_WORDS.blocks, icon: Ban },
  "at-risk": { tone: "broken", label: BLOCKER_WORDS["at-risk"] },
  unproven: { tone: "warning", label: BLOCKER_WORDS.unproven },
};
