import type { Finding } from "../finding/model";
import { withAttribution } from "../history/attribution/apply";
import { episodesOf, type Episode } from "../history/attribution/episode";
import { compareWithFleet, controlsOf, type OtherCluster } from "../history/attribution/fleet";
import {
  isLoggedIn,
  needsOldSamples,
  runsOf,
  withRuns,
} from "../history/attribution/old-snapshots";
import { mayBeRoutine, RoutineSearch } from "../history/attribution/routines";
import { suspectsIn, unexplained, weigh } from "../history/attribution/weigh";
import { decideGate, type GateDecision } from "../history/gate";
import { judgeWindow, regressionsOf, type Judgement } from "../history/judgement";
import type { Mark, Step } from "../history/model";
import type { JsonObject } from "../json";
import type { Report } from "../report/model";
import type { Decisions } from "../report/triage";
import type { Snapshot } from "../snapshot/model";
import { History } from "./history";
import type { Objects, SnapshotOptions } from "./snapshots";
import { snapshotAfter } from "./timeline";
import { podStatus, workload } from "./workloads";

// Times are minutes from the upgrade.
export const H = 60;
export const D = 24 * H;
export const ORIGIN = -15 * D;
const STEP: Step["releases"] = [
  { id: "control-plane", type: "control-plane", to: "v1.34.1" } as Step["releases"][number],
];

export function every(step: number, from: number, until: number): number[] {
  return Array.from({ length: Math.floor((until - from) / step) + 1 }, (_, i) => from + i * step);
}
export const SPARSE = [
  ...every(4 * H, -4 * D, -4 * H),
  -5,
  5,
  25,
  60,
  ...every(4 * H, 4 * H, 20 * H),
];
export const DENSE = [...every(10, -6 * H, -10), -5, ...every(10, 10, 4 * H)];
export const DAILY = [...every(D, -8 * D, -D), -5, ...every(30, 30, 10 * H)];

type Trouble = (age: string) => JsonObject;
type Draw<Drawn> = (time: number) => Drawn;
type Bout<Drawn> = [from: number, length: number, trouble: (age: string, from: number) => Drawn];
type Span = [from: number, length: number, first: Trouble, second?: Trouble];
type Things = Draw<Objects>[] & { options?: Draw<SnapshotOptions> };

const { ready, crashing, waiting } = podStatus;
export const killed: Trouble = (age) =>
  JSON.parse(
    JSON.stringify(crashing(age))
      .replace('"Error"', '"OOMKilled"')
      .replace(/(?<="exitCode":)1/, "137"),
  );
export function outage(age: string): JsonObject {
  const status = waiting("ImagePullBackOff", "unexpected status: 503 Service Unavailable", age);
  const image = "example.com/app:1.0";
  const containers = status.containerStatuses as JsonObject[];
  return { ...status, containerStatuses: containers.map((each) => ({ ...each, image })) };
}

/** Draws the first of `[from, length, trouble]` that runs at a time, or else `well`. */
export function bouts<Drawn>(well: Drawn, ...spans: Bout<Drawn>[]): Draw<Drawn> {
  return (now) => {
    const [from = 0, , trouble] =
      spans.find(([at, length]) => at <= now && now < at + length) ?? [];
    return trouble ? trouble(`${now - from}m`, from) : well;
  };
}
/** A workload of two pods. Each span has the status of its first pod, and of its second if that differs. */
export function app(name: string, ...spans: Span[]): Draw<Objects> {
  const draw =
    (first: Trouble, second = first) =>
    (age: string): Objects =>
      workload(name, { pods: [first(age), second(age)] });
  return bouts<Objects>(
    workload(name, { pods: [ready("20d"), ready("20d")] }),
    ...spans.map(([from, length, ...pods]): Bout<Objects> => [from, length, draw(...pods)]),
  );
}
export const at = (starts: number[], length: number, ...trouble: [Trouble, Trouble?]): Span[] =>
  starts.map((start) => [start, length, ...trouble]);
export const well: Trouble = () => ready("20d");
const snapshotAt = (time: number, things: Things): Snapshot =>
  snapshotAfter(
    `${time - ORIGIN}m`,
    things.map((draw) => draw(time)),
    things.options?.(time),
  );

interface Recorded extends Pick<History, "phases" | "snapshots"> {
  marks: Mark[];
  report: Report;
}

function found<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error("The timeline has no snapshot at that time.");
  return value;
}

function record(times: number[], things: Things, isUpgraded: boolean): Recorded {
  const history = new History();
  const reports = times.map((time) =>
    history.sees(`${time}`, snapshotAt(time, things), {
      baseline: isUpgraded && time > 0 ? "-5" : undefined,
    }),
  );
  const marks = [...history.snapshots.values()].map(({ mark }) => mark);
  return { ...history, marks, report: found(reports.at(-1)) };
}

/** Another cluster of the fleet. */
export function other(
  things: Things,
  { isUpgraded = false, times = SPARSE, components = STEP, changedAt = 5 } = {},
): OtherCluster {
  const { phases, marks } = record(times, things, isUpgraded);
  const from = found(marks[times.indexOf(-5)]).at;
  const last = found(marks.at(-1));
  const changingUntil = (marks[times.indexOf(changedAt)] ?? last).at;
  return {
    seenAt: last.at,
    episodes: episodesOf(phases, last),
    windows: isUpgraded ? [{ from, changingUntil, until: last.at, components }] : [],
  };
}

interface Circumstances {
  fleet?: OtherCluster[];
  decisions?: Decisions;
  rolledBackAt?: number;
}

interface Played extends Judgement {
  asked: Episode[];
  findings: Finding[];
  text: string | undefined;
  outcomes: Record<string, string>;
  gate: GateDecision;
}

/** Judges an upgrade at time 0, with the snapshot at -5 as its baseline. */
export function play(
  times: number[],
  things: Things,
  { fleet = [], decisions, rolledBackAt }: Circumstances = {},
): Played {
  const { phases, marks, report, snapshots } = record(times, things, true);
  const since = marks.slice(times.indexOf(-5));
  const [baseline, start] = [found(since[0]), found(since[1])];
  const snapshotOf = (id: string): Snapshot => found(snapshots.get(id)).snapshot;
  const steps = [{ before: baseline, previous: baseline, first: start, releases: STEP }];
  if (rolledBackAt) {
    const releases = STEP.map((release) => ({ ...release, rollback: true }));
    const index = times.indexOf(rolledBackAt);
    const previous = found(marks[index - 1]);
    steps.push({ before: previous, previous, first: found(marks[index]), releases });
  }
  const after = found(marks.at(-1));
  const window = { id: "-5", start, steps };
  const scales = { from: found(marks[0]).at, baselineAt: baseline.at, marks: since, after, window };
  const old = marks.filter((mark) => mark.at <= baseline.at);
  const suspects = suspectsIn(phases, scales).map((each) => {
    if (mayBeRoutine(each)) {
      const search = new RoutineSearch(snapshotOf("-5"), [each.newest], 300_000);
      for (const mark of old) search.read(mark, snapshotOf(mark.id));
      return withRuns(each, scales, found(search.runs()[0]));
    }
    if (!needsOldSamples(each)) return each;
    const logs = old.map(({ id }) => snapshotOf(id).observations.logs);
    const shown = logs.map((samples) => isLoggedIn(samples, each.newest.finding));
    return withRuns(each, scales, runsOf(old, shown));
  });
  const asked = unexplained(suspects, scales);
  const controls = controlsOf(fleet, STEP);
  const evidence = new Map(asked.map((each) => [each.id, compareWithFleet(each, controls)]));
  const own = regressionsOf(
    phases.filter((phase) => phase.window === "-5"),
    start,
    after,
  );
  const weighed = withAttribution(
    { report, regressions: own },
    weigh(suspects, evidence, scales),
    decisions,
  );
  const judged = judgeWindow(weighed.report, weighed.regressions);
  const findings = judged.worst.findings.filter(({ severity }) => severity !== "info");
  return {
    ...judged,
    asked,
    findings,
    text: findings[0]?.attribution?.text,
    outcomes: Object.fromEntries(
      findings.map((each) => [each.subject.name, each.setAside ?? "counts"]),
    ),
    gate: decideGate(
      { upgrade: { state: "watching", changedAt: start.at }, report: judged.report },
      start.at,
    ),
  };
}

/** Bouts of an hour that the sparse snapshots catch after 50 minutes. */
const NOW_AND_THEN = [-88 * H, -64 * H, -36 * H, -12 * H].map((time) => time - 50);
export const noise = (...more: Span[]): Draw<Objects> =>
  app("media/thumbs", ...more, ...at(NOW_AND_THEN, H, killed));
export const flaps = (...more: Span[]): Draw<Objects> =>
  app("media/thumbs", ...more, ...at([-5 * H, -2 * H], 25, killed));
