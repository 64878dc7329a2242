import { z } from "zod";
import { keyBy } from "../collections";
import type { Judgement } from "../history/judgement";
import { markSchema, type Remembered, type UpgradeWindow } from "../history/model";
import { nodeProgressSchema } from "../history/nodes";
import { stepAt } from "../history/plan";
import { incidentsOf, movesOf, type PastIncident } from "./attribution";
import { lessonSchema } from "./lessons";
import { runningSchema } from "./likeness";
import { moveSchema } from "./step";

/** All that a window tells other clusters. It is stored with the window, so no forecast opens its snapshots. */
export const teachingSchema = z.object({
  /** Oldest first. */
  moves: z.array(moveSchema),
  /** By a hash of the incident, so that each is learnt once. Null for one that teaches nothing. */
  lessons: z.record(z.string(), lessonSchema.nullable()),
  /** The ids of the regressions that count in the window's own verdict, which respects mutes. */
  counted: z.array(z.string()),
  /** Findings that went away with a release, and the releases that were then free of them. */
  fixes: z.array(z.object({ findings: z.array(z.string()), moves: z.array(moveSchema) })),
  /** Whether its verdict would be inconclusive if it had no incidents. */
  isDoubtful: z.boolean(),
  /** The window's newest snapshot. */
  after: z.object({
    mark: markSchema,
    serverVersion: z.string().nullable(),
    nodes: nodeProgressSchema.optional(),
    addOns: z.array(runningSchema),
  }),
});
export type Teaching = z.infer<typeof teachingSchema>;

type Outline = Omit<Teaching, "lessons" | "counted" | "after"> & { incidents: PastIncident[] };

/**
 * The part of a window's teaching that needs no snapshot. It takes the window as judged without mutes,
 * since a mute silences a fault in one cluster, and other clusters must still be warned of it.
 */
export function outlineTeaching(
  window: UpgradeWindow,
  components: Parameters<typeof movesOf>[0]["components"],
  { report, worst, regressions: seen }: Judgement & { regressions: Remembered[] },
): Outline {
  const findings = keyBy(worst.findings, ({ id }) => id);
  const regressions = seen.flatMap((each) => {
    const finding = findings.get(each.finding.id);
    return !finding || finding.setAside
      ? []
      : { ...each, finding, step: stepAt(window, each.first) };
  });
  const steps = window.steps.map(({ releases }) => ({ components: releases }));
  const moves = movesOf({ steps, components });

  const fixedInSteps = moves.map((own, index) => ({
    findings: regressions
      .filter(
        ({ step, resolved }) =>
          resolved && step !== index + 1 && stepAt(window, resolved) === index + 1,
      )
      .map(({ finding }) => finding.id),
    moves: moves
      .slice(index)
      .flat()
      .filter(({ id }) => own.some((move) => move.id === id)),
  }));
  const fixedSinceBaseline = {
    findings: report.findings.filter(({ status }) => status === "resolved").map(({ id }) => id),
    moves: movesOf({ steps: [], components }).flat(),
  };
  return {
    moves: moves.flat(),
    incidents: incidentsOf({ steps, components, regressions }),
    fixes: [...fixedInSteps, fixedSinceBaseline].filter((fix) => fix.findings.length > 0),
    isDoubtful: report.doubts.length > 0,
  };
}
