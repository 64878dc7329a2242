import { suspectsNamedIn } from "../suspects/messages";
import type { Evidence } from "../../finding/model";
import { KINDS } from "../../snapshot/kinds";
import type { LogSample, ObjectRef } from "../../snapshot/model";
import { describeRef, isKind, isSameRef, refKey } from "../../snapshot/refs";
import { pointOf } from "../../snapshot/logs/point";
import { listOf } from "../../text";
import { operatorsOf } from "../../view/operators";
import type { SnapshotView } from "../../view/snapshot-view";
import { fact, logged, missing } from "../../finding/evidence";
import { defineRule, type Detection, type SharedCause, type Suspect } from "../../finding/rule";
import { runsStorage } from "../storage/drivers";
import { alsoOn } from "../suspects/references";
import { routeImpactOf } from "../traffic/served-routes";
import { rollBack } from "../workloads/pod-commands";
import { explainBlocked } from "./blocked";
import { baselineOf, historyOf, looksFor, newImages, workloadIn, type History } from "./baseline";
import { readLog } from "./commands";
import type { Explanation } from "./explanation";
import { explainForbidden } from "./forbidden";
import { explainUnserved, explainVersion } from "./server";
import { currentSampleOf, steadyErrorsOf, type SteadyError } from "./steady-errors";

function explain(
  view: SnapshotView,
  subject: ObjectRef,
  { refusal, example }: SteadyError,
  earlier?: SnapshotView,
): Explanation | undefined {
  if (refusal?.type === "forbidden") return explainForbidden(view, subject, refusal, earlier);
  if (refusal?.type === "unserved") return explainUnserved(view, subject, refusal, earlier);
  return refusal ? undefined : explainVersion(view, subject, example, earlier);
}

function contrastWith(sample: LogSample, baseline: LogSample): Evidence {
  const added = newImages(sample, baseline);
  const replaced = newImages(baseline, sample);
  const images =
    added.length > 0
      ? `It ran ${listOf(replaced.length > 0 ? replaced : baseline.images)} then, and runs ${listOf(added)} now.`
      : "It runs the same images as then.";
  const text = `The error is new since the earlier sample. ${images}`;
  return { type: "contrast", text, at: baseline.sampledAt };
}

function remedyFor({ isRejection }: SteadyError, added: string[], isNew: boolean): string {
  const first = isRejection
    ? "Find out why the receiver does not take the configuration or data, and check that the sender's version and settings fit it."
    : "Read the log around the error.";
  if (!isNew) return first;
  return added.length > 0
    ? `${first} The error came with ${listOf(added)}: read its release notes, or go back to the previous image.`
    : `${first} This workload's image did not change, so look at what did: its configuration, its nodes, or what it talks to.`;
}

function suspectsOf(
  view: SnapshotView,
  subject: ObjectRef,
  error: SteadyError,
  louder: SteadyError[],
  earlier?: SnapshotView,
): Suspect[] {
  // An operator names the objects that it fails to reconcile. They are its victims.
  const isOperated = (named: ObjectRef): boolean =>
    isKind(named, KINDS.claims)
      ? runsStorage(view, subject)
      : operatorsOf(view, named).some((operator) => isSameRef(operator, subject));
  return [
    ...suspectsNamedIn(view, subject, error.example, earlier).filter(
      (named) => named.certainty === "certain" || !isOperated(named.subject),
    ),
    alsoOn(subject, "The same workload keeps logging both errors.", {
      faults: ["errors"],
      where: ({ key }) => louder.some((other) => other.key === key),
    }),
    alsoOn(subject, "The workload that logs this is failing."),
  ];
}

/** Healthy applications log errors all day, so only a new error or a refusal by the API server is a warning. */
function isAlarming(
  { refusal, isRejection }: SteadyError,
  history: History,
  isExplained: boolean,
): boolean {
  if (isRejection && history.age === "unknown") return false;
  if (history.age === "old" && !history.key) return false;
  return (
    history.age === "new" ||
    isExplained ||
    (refusal !== undefined && refusal.type !== "certificate")
  );
}

function sharedCauseOf({ key, example }: SteadyError, gone?: ObjectRef): SharedCause {
  return gone
    ? { key: `gone ${refKey(gone)}`, summary: `call ${describeRef(gone)}, which does not exist` }
    : {
        key: `log ${key}`,
        summary: `keep logging the same error: ${pointOf(example)}`,
      };
}

function* detectionsOf(
  view: SnapshotView,
  sample: LogSample,
  earlier?: SnapshotView,
): Iterable<Detection> {
  const { subject } = sample;
  const errors = steadyErrorsOf(view, subject);
  const baseline = earlier && errors.length > 0 ? baselineOf(view, sample, earlier) : undefined;
  const added = newImages(sample, baseline);
  for (const [index, error] of errors.entries()) {
    const history: History = earlier
      ? historyOf(error, subject, earlier, baseline)
      : { age: "unknown" };
    const isNew = history.age === "new";
    const proof = explain(view, subject, error, earlier);
    const isAlarm = isAlarming(error, history, proof !== undefined);
    const told = proof ?? explainBlocked(view, subject, error.example, earlier);
    // A controller that cannot fill its caches serves nothing that it learns from them.
    const isBlind =
      error.refusal?.type === "forbidden" && /^(list|watch)$/.test(error.refusal.verb);
    const routes = isBlind && isAlarm ? routeImpactOf(view, subject) : undefined;
    const pods = view.podsOf(subject);
    const suspects = suspectsOf(view, subject, error, errors.slice(0, index), earlier);
    const gone = suspects
      .map((named) => named.subject)
      .find((named) => isKind(named, KINDS.services) && view.lacks(named));
    yield {
      ...told,
      subject,
      key: error.key,
      problem: `log ${(history.age === "old" && history.key) || error.key}`,
      severity: routes?.isTotal ? "critical" : isAlarm ? "warning" : "info",
      affects: routes?.affects ?? told?.affects,
      since: error.since,
      title:
        told?.title ??
        `${describeRef(subject)} keeps logging ${error.isRejection ? "a rejection" : "an error"}: ${pointOf(error.example)}`,
      remedy: told?.remedy ?? remedyFor(error, added, isNew),
      evidence: [
        logged(subject, error),
        ...(told?.evidence ?? []),
        ...(routes?.evidence ?? []),
        gone && missing(gone),
        isNew && baseline && contrastWith(sample, baseline),
        pods?.ready === pods?.total && fact("Its pods are Ready, so no probe shows this."),
      ],
      commands: [
        readLog(subject, error, "--tail=200"),
        ...(told?.commands ?? []),
        isNew && rollBack(view, subject, earlier),
      ],
      suspects,
      // The server's version can explain an error, which makes it an alarm.
      relies: [{ on: "version", namespace: null }, ...(routes?.relies ?? [])],
      related: gone ? [gone] : told?.related,
      sharedCause: isAlarm
        ? sharedCauseOf(error, gone)
        : { key: `log ${refKey(subject)}`, summary: "keep logging errors" },
    };
  }
}

export const logErrorRepeating = defineRule({
  id: "log-error-repeating",
  detects:
    "An error that a running workload keeps logging, or a warning that configuration or data was rejected or dropped, in klog, logfmt, JSON or plain text. It is a warning if the earlier sample lacked it, or if the API server refuses a request; otherwise it is for information.",
  limits:
    "It sees only the sampled end of a log. It leaves alone bursts that stopped, errors that are minutes apart and follow no schedule, write conflicts, lost leader elections, deprecation warnings, refused clients, Jobs and containers in a crash loop. An old error that became more frequent is no warning.",
  severity: "warning",
  fault: "errors",
  needs: ["logs"],
  remedy: "Read the log around the error, and the release notes of what changed.",
  *check(view, earlier) {
    for (const sample of view.snapshot.observations.logs)
      yield* detectionsOf(view, sample, earlier);
  },
  canSee(view, { subject, key }, foundIn) {
    const workload = workloadIn(view, foundIn, subject);
    const hasNoPods = view.sees("pods", subject.namespace) && !view.podsOf(workload)?.total;
    const sample = currentSampleOf(view, workload);
    const error = steadyErrorsOf(foundIn, subject).find((steady) => steady.key === key);
    return hasNoPods || (sample !== undefined && (!error || looksFor(view, sample, error)));
  },
});
