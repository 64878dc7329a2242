import { z } from "zod";
import { BlameFinder } from "../report/blame";
import { oncePer } from "../collections";
import { diffSnapshots } from "../diff/changes";
import { findingSchema, type Finding } from "../finding/model";
import type { Snapshot } from "../snapshot/model";
import { uniqueRefs } from "../snapshot/refs";
import { counterpartOf } from "../view/identity";
import { viewOf, type Sides, type SnapshotView } from "../view/snapshot-view";
import { diffComponents } from "../report/component-changes";
import type { PastIncident, PastRegression } from "./attribution";
import { conditionOf, conditionSchema } from "./conditions";
import { marksBehind, runningSchema, softwareBehind, traitsOf } from "./likeness";
import { sightingSchema } from "./model";
import { moveSchema, type Move } from "./step";

/** A regression, with the traits that identify similar objects in another cluster. */
const mishapSchema = sightingSchema.pick({ firstSeen: true, mended: true }).extend({
  finding: findingSchema.pick({
    id: true,
    rule: true,
    subject: true,
    severity: true,
    title: true,
    evidence: true,
    remedy: true,
    causedBy: true,
  }),
  traits: z.array(z.string()),
});
export type Mishap = z.infer<typeof mishapSchema>;

/** An incident as plain data, so that other clusters can learn from it without its snapshots. */
export const lessonSchema = z.object({
  moves: z.array(moveSchema),
  root: mishapSchema,
  symptoms: z.array(mishapSchema),
  condition: conditionSchema.optional(),
  /** The software that broke, at the version that did. */
  software: z.array(runningSchema),
  /** What its workloads are known by under other names. Earlier releases stored none. */
  buildMarks: z.array(z.string()).optional(),
  /** The root's subject came with the upgrade, so a cluster that has not made it cannot have one. */
  isRootNew: z.boolean(),
});
export type Lesson = z.infer<typeof lessonSchema>;

interface IncidentSnapshots {
  baseline: Snapshot;
  /** The first that showed the root. */
  first: Snapshot;
  /** Once it is fixed: the last snapshot that showed it, and the first that did not. */
  mending?: [Snapshot, Snapshot];
}

/** One snapshot often shows or fixes many incidents, and each comparison reads all of it. */
function oncePerPair<Value>(make: (sides: Sides) => Value): (sides: Sides) => Value {
  const known = oncePer((after: SnapshotView) =>
    oncePer((before: SnapshotView) => make({ before, after })),
  );
  return ({ before, after }) => known(after)(before);
}

const componentChanges = oncePerPair(diffComponents);
const blameFinder = oncePerPair(
  (sides) => new BlameFinder(sides, diffSnapshots(sides), componentChanges(sides)),
);

function whatMended(sides: Sides, regressions: PastRegression[]): string[] {
  const [root, ...symptoms] = regressions.map(({ finding }) => finding);
  if (!root) return [];
  const named = [...root.evidence, ...root.blame, ...symptoms].flatMap(
    ({ subject }) => subject ?? [],
  );
  const related = uniqueRefs(named).map(
    (ref) => counterpartOf(sides.before, ref, sides.after) ?? ref,
  );
  const subject = counterpartOf(sides.before, root.subject, sides.after) ?? root.subject;
  const near = blameFinder(sides).blame({ subject, related });
  // To install a missing controller changes nothing near what waited for it.
  const installed = componentChanges(sides)
    .filter(({ addOn, from }) => addOn && from === null)
    .map(({ name, to }) => `${name} ${to} is new`);
  return [...new Set([...near.map(({ text }) => text), ...installed])];
}

/** Whether other software's release is first to blame, and was there when the fault appeared. */
function cameWithAnotherRelease({ blame: [first] }: Finding, moves: Move[], sides: Sides): boolean {
  if (first?.type !== "image" || moves.some(({ id }) => id === first.component)) return false;
  return componentChanges(sides).some(({ id, addOn }) => id === first.component && !addOn);
}

export function lessonOf(
  { regressions, moves }: PastIncident,
  snapshots: IncidentSnapshots,
): Lesson | undefined {
  const [baseline, first] = [viewOf(snapshots.baseline), viewOf(snapshots.first)];
  const [last, resolved] = (snapshots.mending ?? []).map(viewOf);
  const changes =
    last && resolved ? whatMended({ before: last, after: resolved }, regressions) : [];

  const [root, ...symptoms] = regressions.map((regression): Mishap => {
    const { finding, worstSeverity } = regression;
    const earlier = counterpartOf(first, finding.subject, baseline);
    return mishapSchema.parse({
      finding: { ...finding, severity: worstSeverity },
      // What is broken may no longer lead to its software, so how it was before counts first.
      traits: earlier ? traitsOf(baseline, earlier) : traitsOf(first, finding.subject),
      firstSeen: regression.first.at,
      mended: regression.resolved && { at: regression.resolved.at, changes },
    });
  });
  const cause = regressions[0]?.finding;
  if (!root || !cause || cameWithAnotherRelease(cause, moves, { before: baseline, after: first }))
    return undefined;
  return {
    moves,
    root,
    symptoms,
    condition: conditionOf(first, cause),
    software: softwareBehind(first, cause.subject),
    buildMarks: marksBehind(first, cause.subject),
    isRootNew: cause.newSubject === true,
  };
}
