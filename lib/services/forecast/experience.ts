import type { Cluster } from "@/lib/contracts/clusters";
import type { StepQuery } from "@/lib/contracts/forecast";
import { groupBy, keyBy, uniqueBy } from "@/lib/core/collections";
import type { Running } from "@/lib/core/forecast/likeness";
import type { Trial } from "@/lib/core/forecast/model";
import type { Taught } from "@/lib/core/forecast/risks";
import {
  compareReleases,
  compareWithTarget,
  covers,
  goalOf,
  isOfSoftware,
  parseStep,
  reaches,
  type Move,
  type Step,
} from "@/lib/core/forecast/step";
import { describeNodes, nodesBehind } from "@/lib/core/history/nodes";
import { stateOf } from "@/lib/core/history/plan";
import { softwareKey } from "@/lib/core/inventory/matrix";
import { millisecondsBetween, SECOND } from "@/lib/core/time";
import { minorOf, parseVersion } from "@/lib/core/versions";
import type { TeachingUpgrade } from "@/lib/store/teachings";
import { timestampOf } from "../clusters/windows";
import type { Runtime } from "../runtime";
import type { FleetRecord } from "./fleet-record";

/** A window in which the step's software moved, with the moves and lessons of that software. */
export interface Attempt extends TeachingUpgrade {
  moves: Move[];
  /** Set where it went to the very target. */
  trial?: Trial;
}

function whyUnfinished(
  { id, moves, teaching }: Attempt,
  step: Step,
  cluster?: Cluster,
): string | undefined {
  const { nodes } = teaching.after;
  const last = moves.at(-1);
  if (last && compareWithTarget(last.to, goalOf(step)) < 0) return `rolled back to ${last.to}`;
  if (cluster?.lastUpgrade?.id === id && cluster.lastUpgrade.outage) return "cannot be read now";
  return step.software === null && nodes ? describeNodes(nodes) : undefined;
}

function trialOf(attempt: Attempt, step: Step, now: string, cluster?: Cluster): Trial | undefined {
  const { id, window, teaching, lessonSets } = attempt;
  const isTheStep = (move: Move): boolean => reaches(step, move);
  const move = attempt.moves.find(isTheStep);
  if (!move) return undefined;
  const unfinished = whyUnfinished(attempt, step, cluster);
  const otherwise = teaching.isDoubtful || unfinished ? "inconclusive" : "healthy";
  return {
    cluster: attempt.cluster,
    upgrade: id,
    state: stateOf(window, now),
    from: move.from,
    to: move.to,
    at: window.openedAt,
    verdict: lessonSets.some(({ moves }) => moves.some(isTheStep)) ? "regressed" : otherwise,
    unfinished,
    soakedSeconds: Math.max(
      millisecondsBetween(window.changedAt, teaching.after.mark.at) / SECOND,
      0,
    ),
  };
}

/** The windows of the fleet in which the step's software moved, newest first. */
export function findAttempts(
  runtime: Runtime,
  { fleet, teachings }: FleetRecord,
  step: Step,
): Attempt[] {
  const isOfStep = (move: Move): boolean => isOfSoftware(step, move);
  const now = timestampOf(runtime.now());
  const clusters = keyBy(fleet, ({ name }) => name);
  return teachings.flatMap((stored) => {
    const { cluster, teaching } = stored;
    const lessonSets = stored.lessonSets.filter(({ moves }) => moves.some(isOfStep));
    // An application's release is no step of a window, so only its lesson knows of it.
    const moves = [...lessonSets.flatMap((set) => set.moves), ...teaching.moves].filter(isOfStep);
    if (moves.length === 0) return [];
    const attempt: Attempt = { moves, ...stored, lessonSets };
    attempt.trial = trialOf(attempt, step, now, clusters.get(cluster));
    return attempt;
  });
}

/** The fleet's record, with one step and the attempts at it. */
export interface StepRecord extends FleetRecord {
  step: Step;
  attempts: Attempt[];
}

export function stepRecordOf(runtime: Runtime, record: FleetRecord, query: StepQuery): StepRecord {
  const step = parseStep(query.target, query.component, runtime.catalogue);
  return { ...record, step, attempts: findAttempts(runtime, record, step) };
}

/** Whether the cluster that taught it went on to a release, at or before the target, without the fault. */
function isFixed({ moves, root }: Taught, ownAttempts: Attempt[], step: Step): boolean {
  const broken = moves.find((move) => isOfSoftware(step, move));
  if (!broken || step.software === null) return false;
  const isOnTheWay = (move: Move): boolean =>
    isOfSoftware(step, move) &&
    compareReleases(broken.to, move.to) < 0 &&
    compareWithTarget(move.to, step.target) <= 0;
  const skipsIt = (move: Move): boolean => compareReleases(move.from, broken.to) < 0;
  return ownAttempts.some(
    ({ teaching, lessonSets, trial }) =>
      teaching.fixes.some(
        (fix) => fix.findings.includes(root.finding.id) && fix.moves.some(isOnTheWay),
      ) ||
      (trial?.verdict === "healthy" &&
        trial.state !== "open" &&
        lessonSets.length === 0 &&
        teaching.moves.filter(skipsIt).some(isOnTheWay)),
  );
}

/** The oldest version of Kubernetes in a cluster, which decides the lessons that it has ahead of it. */
export function oldestVersionOf({ latest }: Pick<Cluster, "latest">): string | undefined {
  if (!latest?.serverVersion) return undefined;
  return [latest.serverVersion, ...Object.keys(latest.nodesByVersion)]
    .filter((version) => parseVersion(version))
    .sort(compareReleases)[0];
}

/**
 * The attempts' lessons, except those that a release up to the step's target has fixed. With a
 * cluster's oldest version, those of the steps of Kubernetes that lie behind it are left out too.
 */
export function lessonsOf(attempts: Attempt[], step: Step, oldest?: string): Taught[] {
  const isAhead = (move: Move): boolean =>
    step.software !== null || oldest === undefined || covers(step, move, oldest);
  return [...groupBy(attempts, ({ cluster }) => cluster).values()].flatMap((own) =>
    own.flatMap(({ lessonSets }, index) =>
      lessonSets
        .filter(({ moves }) => moves.some(isAhead))
        .flatMap((set) => set.lessons())
        .filter((lesson) => !isFixed(lesson, own.slice(0, index + 1), step)),
    ),
  );
}

/** The add-ons that the clusters run, or once ran, with all of their nodes on the step's version. */
export function triedAddOns({ fleet, software, attempts, step }: StepRecord): Running[] {
  if (step.software !== null) return [];
  const isOnTarget = (version: string | null): boolean =>
    version !== null && compareWithTarget(version, goalOf(step)) === 0;
  const current = fleet
    .filter(({ latest }) => latest && isOnTarget(latest.serverVersion) && !nodesBehind(latest))
    .flatMap(({ name }) => software.get(name)?.addOns ?? [])
    .flatMap(({ repository, versions }) =>
      versions.map((version) => ({ key: softwareKey(repository), version })),
    );
  const past = attempts.flatMap(({ teaching: { after } }) =>
    isOnTarget(after.serverVersion) && !after.nodes ? after.addOns : [],
  );
  return uniqueBy([...current, ...past], ({ key, version }) => `${key} ${version}`);
}

/** The add-ons that came through a finished, healthy upgrade to the step's version. */
export function provenAddOns(attempts: Attempt[]): Running[] {
  const proven = attempts.flatMap(({ trial, teaching: { after } }) => {
    if (trial?.verdict !== "healthy" || trial.state === "open") return [];
    // A window may have gone on to a later version, with other releases of its add-ons.
    return minorOf(after.serverVersion) === minorOf(trial.to) ? after.addOns : [];
  });
  return uniqueBy(proven, ({ key, version }) => `${key} ${version}`);
}
