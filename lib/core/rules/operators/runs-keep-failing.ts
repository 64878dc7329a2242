import { contrast, counted } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { describeRef } from "../../snapshot/refs";
import { operatorsOf } from "../../view/operators";
import { healthOf, isResting } from "../../view/resource-status";
import { runSeriesOf } from "../../view/run-series";
import { isSavedWithoutStatus } from "../../view/saved-status";
import { suspectsNamedIn } from "../suspects/messages";
import { inspect, nextStep, operatorSuspects } from "./operator";
import { causeOf, evidenceOf, mostTellingFirst, reasonOf, wordingOf } from "./status-wording";

export const runsKeepFailing = defineRule({
  id: "runs-keep-failing",
  detects:
    "Backups, workflows or other runs of a custom kind that fail one after another. Runs belong together by their schedule, their owner, or a name that differs only by a date.",
  limits:
    "It takes two failures in a row, and more than the series has recovered from before. A paused schedule is left alone. Jobs are judged by `job-failing`.",
  severity: "warning",
  fault: "degraded",
  remedy: "Fix the error of the newest run, then start a run by hand to confirm it.",
  canSee: (view, { subject, key = "" }) =>
    view.snapshot.objects.every(
      (run) =>
        run.kind !== key || run.namespace !== subject.namespace || !isSavedWithoutStatus(view, run),
    ),
  *check(view, earlier) {
    for (const [id, { subject, failures, keepsFailing, lastSuccess }] of runSeriesOf(view)) {
      const newest = failures.at(-1);
      const maker = view.get(subject);
      if (!keepsFailing || !newest) continue;
      const [fault] = mostTellingFirst(healthOf(view, newest).faults);
      if (!fault || (maker && isResting(maker))) continue;
      const then = earlier && runSeriesOf(earlier).get(id);
      const success = lastSuccess ?? then?.lastSuccess;
      const neverWorked = !success && then?.failures.length === 1;
      const cause = causeOf(fault) ?? fault.type;
      const runs = `${failures.length} ${newest.kind} runs`;
      yield {
        subject,
        key: newest.kind,
        severity: neverWorked ? "info" : "warning",
        since: failures[0]?.createdAt,
        title: `The last ${runs} of ${describeRef(subject)} failed: ${cause}`,
        evidence: [
          counted(`${runs} in a row have failed.`, failures.toReversed()),
          evidenceOf(newest, fault),
          success && contrast(`The last run that succeeded is ${success.name}.`, [success]),
        ],
        remedy: `${reasonOf(fault)} ${nextStep(view, newest)} After the fix, start a run by hand: nothing has succeeded since ${failures[0]?.createdAt ?? "the first failure"}.`,
        commands: inspect(view, newest),
        relies: [{ on: newest, namespace: newest.namespace }],
        suspects: [
          ...suspectsNamedIn(view, subject, fault.message, earlier),
          ...operatorSuspects(view, newest),
        ],
        related: operatorsOf(view, newest),
        sharedCause: {
          key: `runs ${newest.group} ${wordingOf(newest, fault)}`,
          summary: `have runs that keep failing: ${cause}`,
        },
      };
    }
  },
});
