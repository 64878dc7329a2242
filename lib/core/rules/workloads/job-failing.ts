import { sortBy } from "../../collections";
import type { Command } from "../../finding/model";
import { at } from "../../json";
import { wholeOf } from "../../patterns";
import { INIT_RUNNING } from "../../snapshot/fold/pod-problem";
import { jobRunOf } from "../../snapshot/fold/runs";
import { KINDS } from "../../snapshot/kinds";
import type { JobRun, KubeObject, ObjectRef, PodProblem } from "../../snapshot/model";
import { describeRef, isKind } from "../../snapshot/refs";
import { plural } from "../../text";
import { indexed, type SnapshotView } from "../../view/snapshot-view";
import { workloadAt, type Workload } from "../../view/workloads";
import { describe, inNamespace, mend } from "../../finding/commands";
import { fact } from "../../finding/evidence";
import { defineRule, needsIn, type Detection } from "../../finding/rule";
import { diagnose, diagnoseProblem } from "./diagnosis";
import { refusalOf } from "./refusal";
import { blockingProblems, shortSince } from "./timing";

type Failure = Omit<Detection, "subject">;

const ENDED_BY_NODE = wholeOf([
  /Terminated|NodeShutdown|Shutdown|NodeLost|Evicted|Preempt\w+|ContainerStatusUnknown/,
  /TerminationByKubelet|EvictionByEvictionAPI|DeletionBy\w+/,
]);

function wasEndedByNode({ reason = "" }: PodProblem): boolean {
  return ENDED_BY_NODE.test(reason);
}

function failedRuns(
  view: SnapshotView,
  workload: Workload,
  runs: JobRun[],
  earlier?: SnapshotView,
): Failure | undefined {
  const { ref, pods } = workload;
  const finished = runs.filter(({ outcome }) => outcome !== "running");
  const streak = finished.findIndex(({ outcome }) => outcome === "succeeded");
  const failures = streak < 0 ? finished : finished.slice(0, streak);
  const [last] = failures;
  const problems = (pods?.problems ?? []).filter(({ type }) => type === "failed");
  if (!last || (failures.length === 1 && problems.length > 0 && problems.every(wasEndedByNode)))
    return undefined;

  const problem = problems.find(({ exitCode }) => exitCode !== undefined);
  const diagnosis = problem && diagnoseProblem(view, workload, problem, earlier);
  const lastSuccess = view.runsOf(ref)?.lastSuccessAt;
  const state = isKind(ref, KINDS.jobs)
    ? "failed"
    : `failed its last ${failures.length > 1 ? plural(failures.length, "run") : "run"}`;
  return {
    ...diagnosis,
    since: lastSuccess ?? failures.at(-1)?.startedAt,
    title: `${describeRef(ref)} ${state}: ${diagnosis?.reason ?? last.reason ?? "no reason given"}`,
    evidence: [
      ...(diagnosis?.evidence ?? []),
      fact(`Job ${last.name} failed (${last.reason ?? "no reason given"}).`, ref, last.message),
      lastSuccess && { ...fact("The last run that succeeded."), at: lastSuccess },
    ],
  };
}

/** An init container may work for as long as the run itself, and a queue holds pods back on purpose. */
function isAtWorkOrQueued({ type, reason }: PodProblem): boolean {
  return type === "not-ready" || reason === "SchedulingGated" || reason === INIT_RUNNING;
}

/** A run whose pods never start does not fail. It waits for ever, and may hold up the next. */
function stuckRun(
  view: SnapshotView,
  workload: Workload,
  runs: JobRun[],
  earlier?: SnapshotView,
): Failure | undefined {
  const isStuck =
    blockingProblems(workload).some((problem) => !isAtWorkOrQueued(problem)) ||
    refusalOf(view, workload);
  const diagnosis =
    isStuck && runs[0]?.outcome === "running" ? diagnose(view, workload, earlier) : undefined;
  if (!diagnosis) return undefined;
  // With `concurrencyPolicy: Replace` each run is young, but none has succeeded for a while.
  const lastSuccess = view.runsOf(workload.ref)?.lastSuccessAt;
  const hasRetried = runs[1] !== undefined && runs[1].outcome !== "succeeded";
  const since = (hasRetried ? lastSuccess : undefined) ?? shortSince(view, workload);
  return {
    ...diagnosis,
    since,
    title: `${describeRef(workload.ref)} cannot run: ${diagnosis.reason}`,
  };
}

function runsOf(view: SnapshotView, job: KubeObject): JobRun[] {
  return isKind(job, KINDS.jobs)
    ? [jobRunOf(job.name, job.content, job.createdAt)]
    : (view.runsOf(job)?.runs ?? []);
}

/** What pipelines and Helm hooks put after a Job's name: a number, a hash or a generated suffix. */
const RUN_SUFFIX = /-(\d+|[\da-f]{6,64}|[b-df-hj-np-tv-xz2-9]{5})$/;

function seriesOf({ namespace, name }: KubeObject): string {
  return `${namespace}/${name.replace(RUN_SUFFIX, "")}`;
}

const newestOfSeries = indexed((view) => {
  const oldestFirst = sortBy(view.all(KINDS.jobs), ({ createdAt = "" }) => createdAt);
  return new Map(oldestFirst.map((job) => [seriesOf(job), job]));
});

function exitCodesOf(view: SnapshotView, job: KubeObject): number[] {
  return (view.podsOf(job)?.problems ?? []).flatMap(({ exitCode }) => exitCode ?? []);
}

/** A new Job is no new fault if an earlier run under another name had failed in the same way. */
function failedForerunner(
  view: SnapshotView,
  job: KubeObject,
  earlier?: SnapshotView,
): KubeObject | undefined {
  if (!earlier?.lacks(job) || !isKind(job, KINDS.jobs)) return undefined;
  const forerunner = newestOfSeries(earlier).get(seriesOf(job));
  if (!forerunner) return undefined;
  const [[then], [now]] = [runsOf(earlier, forerunner), runsOf(view, job)];
  if (then?.outcome !== "failed" || now?.outcome !== "failed" || then.reason !== now.reason) {
    return undefined;
  }
  // The pods of an old run may be gone, and its exit codes with them.
  const known = exitCodesOf(earlier, forerunner);
  const isAlike =
    known.length === 0 || exitCodesOf(view, job).every((code) => known.includes(code));
  return isAlike ? forerunner : undefined;
}

function runAgain({ namespace, name }: ObjectRef): Command {
  const create = ["kubectl", "create", "job", `--from=cronjob/${name}`, ...inNamespace(namespace)];
  return mend("Run it again now", ...create, "--", `${name.slice(0, 50)}-retry`);
}

export const jobFailing = defineRule({
  id: "job-failing",
  detects:
    "A Job that failed, a CronJob whose latest run failed, and runs whose pods cannot start.",
  limits:
    "Suspended ones are no finding, nor is one run that a node's shutdown ended. A Job whose earlier run under another name had failed with the same reason and exit code is pre-existing. A CronJob that keeps no failed Jobs shows nothing.",
  severity: "warning",
  fault: "degraded",
  judgesStatus: true,
  needs: ["jobs"],
  mayNeed: ["pods"],
  remedy: "Read the log of the failed run, fix its cause, and run it again.",
  *check(view, earlier) {
    for (const job of [...view.all(KINDS.cronJobs), ...view.all(KINDS.jobs)]) {
      const workload = workloadAt(view, job);
      if (!workload || at(job.content, "spec", "suspend") === true) continue;
      const runs = runsOf(view, job);
      const failure =
        failedRuns(view, workload, runs, earlier) ?? stuckRun(view, workload, runs, earlier);
      if (!failure) continue;

      const forerunner = failedForerunner(view, job, earlier);
      yield {
        ...failure,
        ...(forerunner && {
          forerunner,
          evidence: [...failure.evidence, fact(`Job ${forerunner.name} had failed before.`)],
        }),
        subject: job,
        commands: [
          describe(job),
          ...(failure.commands ?? []),
          isKind(job, KINDS.cronJobs) && runAgain(job),
        ],
        relies: needsIn(job.namespace, "pods", "events"),
        problem: undefined,
      };
    }
  },
});
