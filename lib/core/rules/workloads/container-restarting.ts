import { uniqueBy } from "../../collections";
import type { PodProblem } from "../../snapshot/model";
import { describeRef } from "../../snapshot/refs";
import { HOUR, MINUTE } from "../../time";
import type { SnapshotView } from "../../view/snapshot-view";
import { defineRule } from "../../finding/rule";
import { diagnoseProblem } from "./diagnosis";
import { podReliances, servingWorkloads } from "./judged";
import { blockingProblems, lastRunLength, meanRestartInterval } from "./timing";

const MIN_RESTARTS = 3;
/** Controllers exit whenever the API server restarts, so an old pod needs more than an upgrade gives. */
const MIN_RESTARTS_OF_OLD_POD = 6;

/** Restarts that go on: not those of weeks ago, nor a few at start-up that have since stopped. */
function keepsRestarting(view: SnapshotView, problem: PodProblem): boolean {
  const { type, restarts, reason, lastRestartAt } = problem;
  if (type !== "restarting" || !lastRestartAt) return false;
  const isMemory = reason === "OOMKilled";
  const longestRun = isMemory ? 6 * HOUR : HOUR;
  const interval = meanRestartInterval(problem);
  const run = lastRunLength(problem) ?? interval;
  const enough = interval < longestRun || isMemory ? MIN_RESTARTS : MIN_RESTARTS_OF_OLD_POD;
  if (restarts < enough || run > longestRun) return false;
  const rhythm = Math.max(run, interval < longestRun ? interval : 0);
  return view.ageOf(lastRestartAt) < Math.max(2 * rhythm, isMemory ? 10 * MINUTE : 2 * MINUTE);
}

export const containerRestarting = defineRule({
  id: "container-restarting",
  detects:
    "A container that keeps crashing or being killed for memory or by a probe, although it is Ready at this moment.",
  limits: "Fewer than three restarts, and restarts that have stopped, are no finding.",
  severity: "warning",
  fault: "degraded",
  judgesStatus: true,
  needs: ["pods"],
  remedy: "Read the log of the run that ended.",
  *check(view, earlier) {
    for (const workload of servingWorkloads(view)) {
      // The same crash in another pod is already a finding.
      const crashing = new Set(blockingProblems(workload).map(({ container }) => container));
      const problems = (workload.pods?.problems ?? []).filter(
        (item) => keepsRestarting(view, item) && !crashing.has(item.container),
      );
      for (const problem of uniqueBy(problems, ({ container }) => container ?? "")) {
        const diagnosis = diagnoseProblem(view, workload, problem, earlier);
        yield {
          ...diagnosis,
          subject: workload.ref,
          key: problem.container,
          since: meanRestartInterval(problem) < HOUR ? problem.startedAt : problem.lastRunAt,
          title: `${describeRef(workload.ref)} is Ready but keeps restarting: ${diagnosis.reason}`,
          relies: podReliances(workload),
        };
      }
    }
  },
});
