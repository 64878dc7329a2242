import type { Cluster } from "@/lib/contracts/clusters";
import type { CampaignCluster } from "@/lib/core/campaign/model";
import { compareWithTarget, goalOf, reaches, type Step } from "@/lib/core/forecast/step";
import { describeNodes, nodesBehind } from "@/lib/core/history/nodes";
import { capitalise } from "@/lib/core/text";
import type { Attempt } from "../forecast/experience";

type Standing = Pick<CampaignCluster, "state" | "upgrade" | "causes" | "remark">;

/** The root causes of what the step broke there. As on the window's page, muted ones do not count. */
function brokenBy({ lessonSets, teaching }: Attempt, step: Step): string[] {
  const counted = new Set(teaching.counted);
  return lessonSets
    .filter(({ moves }) => moves.some((move) => reaches(step, move)))
    .flatMap((set) => set.lessons())
    .filter(({ root, symptoms }) =>
      [root, ...symptoms].some(({ finding }) => counted.has(finding.id)),
    )
    .map(({ root }) => root.finding.title);
}

/** `trials` are the cluster's windows that reached the target, newest first. */
export function standingOf(
  { latest, lastUpgrade }: Cluster,
  version: string | null | undefined,
  trials: Attempt[],
  step: Step,
): Standing {
  const attempt = trials.find((each) => brokenBy(each, step).length > 0) ?? trials[0];
  const isBehind = (each: string): boolean => compareWithTarget(each, step.target) < 0;
  const isToGo = !version || isBehind(version);
  const causes = attempt ? brokenBy(attempt, step) : [];
  const hasOldNodes =
    step.software === null && Object.keys(latest?.nodesByVersion ?? {}).some(isBehind);
  const nodes = hasOldNodes && !isToGo && latest ? nodesBehind(latest) : undefined;
  const remark = nodes ? `${capitalise(describeNodes(nodes))}.` : undefined;
  const standing = { upgrade: attempt?.id ?? null, causes, remark };
  if (causes.length > 0) {
    const isRolledBack = version && compareWithTarget(version, goalOf(step)) < 0;
    return {
      ...standing,
      state: "regressed",
      remark: isRolledBack ? `Rolled back to ${version}.` : remark,
    };
  }
  if (isToGo && (attempt?.trial?.state !== "open" || attempt.moves.at(-1)?.to === version)) {
    return { state: "to-go", upgrade: null, causes };
  }
  // It was there when Shakedown first saw it, so nobody knows what the step did to it.
  if (!attempt) return { ...standing, state: hasOldNodes ? "in-progress" : "inconclusive" };

  const { verdict, rootCause, outage } =
    lastUpgrade?.id === attempt.id ? lastUpgrade : { ...attempt.outcome, outage: undefined };
  if (verdict === "regressed") {
    const others = rootCause ? [rootCause.title] : [];
    return {
      ...standing,
      state: "regressed",
      causes: others,
      remark: "Another change in the same upgrade is the likely cause.",
    };
  }
  if (outage) return { ...standing, state: "inconclusive", remark: outage };
  if (attempt.trial?.state === "open" || hasOldNodes) return { ...standing, state: "in-progress" };
  const { nodes: left } = attempt.outcome;
  if (step.software === null && left?.total === 0) {
    return { ...standing, state: "inconclusive", remark: `${capitalise(describeNodes(left))}.` };
  }
  return { ...standing, state: verdict === "healthy" ? "done" : "inconclusive" };
}
