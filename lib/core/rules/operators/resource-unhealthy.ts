import { blameControlPlane } from "../suspects/control-plane";
import { deployedSuspects } from "../suspects/deployed";
import { suspectsNamedIn } from "../suspects/messages";
import { alsoOn, likely, suspectsAlong } from "../suspects/references";
import { groupBy, keyBy, sortBy, uniqueBy } from "../../collections";
import { isJsonObject, sameJson, textAt, type Json } from "../../json";
import type { Evidence } from "../../finding/model";
import type { KubeObject, ObjectRef } from "../../snapshot/model";
import { describeRef, kindKey } from "../../snapshot/refs";
import { earliest, formatDuration } from "../../time";
import { isActivity, saysUnset } from "../../view/condition-polarity";
import { counterpartOf } from "../../view/identity";
import { operatorsOf } from "../../view/operators";
import {
  customResourcesOf,
  healthOf,
  wasWell,
  type Progress,
  type StatusFault,
} from "../../view/resource-status";
import { isFinished, seriesByRun } from "../../view/run-series";
import { parentGatewaysOf } from "../../view/routes";
import { indexed, type SnapshotView } from "../../view/snapshot-view";
import { event, fact } from "../../finding/evidence";
import { defineRule, type Detection, type Suspect } from "../../finding/rule";
import { keepsComing } from "../logs/warning-event-repeating";
import { inspect, nextStep, operatorSuspects } from "./operator";
import {
  causeOf,
  describeFault,
  evidenceOf,
  mostTellingFirst,
  reasonOf,
  wordingOf,
} from "./status-wording";

const ID = "resource-unhealthy";
const MAX_FAULTS_SHOWN = 5;
const MAX_REFERENCE_DEPTH = 4;
/** Kinds that are created anew for each attempt. Their owner's status says whether a failure matters. */
const ATTEMPT_KIND = /(Request|Revision|Run)$|^(Order|Challenge|InstallPlan)$/;

/** A reference gives no group, and its kind may come from the field's name. */
const resourcesByReference = indexed((view) =>
  groupBy(
    customResourcesOf(view),
    ({ kind, namespace, name }) => `${kind.toLowerCase()}/${namespace ?? ""}/${name}`,
  ),
);

/** The custom resources that fields such as `issuerRef` and `sourceRef` name. */
function referredTo(view: SnapshotView, from: ObjectRef, value?: Json, depth = 0): KubeObject[] {
  if (!isJsonObject(value) || depth > MAX_REFERENCE_DEPTH) return [];
  return Object.entries(value).flatMap(([key, item]) => {
    if (!/Refs?$/.test(key)) return referredTo(view, from, item, depth + 1);
    return [item].flat().flatMap((reference) => {
      const kind = (textAt(reference, "kind") ?? key.replace(/Refs?$/, "")).toLowerCase();
      const name = textAt(reference, "name") ?? "";
      const namespaces = new Set(["", textAt(reference, "namespace") ?? from.namespace ?? ""]);
      return [...namespaces].flatMap(
        (namespace) => resourcesByReference(view).get(`${kind}/${namespace}/${name}`) ?? [],
      );
    });
  });
}

function suspectsOf(
  view: SnapshotView,
  object: KubeObject,
  faults: StatusFault[],
  earlier?: SnapshotView,
): Suspect[] {
  return [
    alsoOn(object, "Its status reports what is wrong with it.", {
      faults: ["down", "degraded", "address"],
      where: ({ rule }) => rule !== ID,
    }),
    ...faults.flatMap(({ message }) => suspectsNamedIn(view, object, message, earlier)),
    ...deployedSuspects(view, object, faults),
    ...suspectsAlong(view, object, "children", { certainty: "likely" }),
    ...referredTo(view, object, object.content.spec).map((other) =>
      likely(object, "refers to", other),
    ),
    ...parentGatewaysOf(object).map(({ ref }) => likely(object, "is attached to", ref)),
    ...operatorSuspects(view, object),
  ];
}

/** An object that is down as a whole is one finding. Otherwise each complaint is one. */
function complaintsOf(faults: StatusFault[]): [string, StatusFault[]][] {
  if (faults.some(({ isSummary }) => isSummary)) return [["", faults]];
  const alike = groupBy(faults, ({ message, reason, key, status }) =>
    status === "" && key.startsWith("status.") ? key : (message ?? reason ?? key),
  );
  return Array.from(alike.values(), (group) => [
    group.map(({ key }) => key).sort()[0] ?? "",
    group,
  ]);
}

const newestRuns = indexed((view) => {
  const runs = sortBy(customResourcesOf(view).filter(isFinished), (run) => run.createdAt ?? "");
  return new Set(keyBy(runs, (run) => `${kindKey(run)} ${run.namespace}`).values());
});

/** Builds and backups fail for their own reasons, so only the newest is shown, for information. */
function roleOf(view: SnapshotView, object: KubeObject): "lasting" | "attempt" | "past" {
  const [series] = seriesByRun(view).get(object) ?? [];
  if (series) return series.keepsFailing || series.runs.at(-1) !== object ? "past" : "attempt";
  if (isFinished(object)) return newestRuns(view).has(object) ? "attempt" : "past";
  return ATTEMPT_KIND.test(object.kind) && object.owners.length > 0 ? "attempt" : "lasting";
}

/** A field such as `available: false` gives no reason of its own, so the messages decide. */
function isUnconfigured(faults: StatusFault[]): boolean {
  const explained = faults.filter((fault) => fault.message || saysUnset(fault));
  return explained.length > 0 && explained.every(saysUnset);
}

function progressEvidence(view: SnapshotView, { since, patience }: Progress): Evidence {
  const age = since
    ? `has been in progress for ${formatDuration(view.ageOf(since))}`
    : "is in progress";
  return fact(`It ${age}. It counts as stalled after ${formatDuration(patience)}.`);
}

/** A condition's time starts again at each retry, but the warnings with its reason add up. */
function failingSince(
  view: SnapshotView,
  object: KubeObject,
  faults: StatusFault[],
): string | undefined {
  const retries = view
    .eventsOf(object)
    .filter(
      (warning) =>
        faults.some(({ reason }) => reason === warning.reason) && keepsComing(view, warning),
    );
  return earliest([
    ...faults.map(({ since }) => since),
    ...retries.map(({ firstSeen }) => firstSeen),
  ]);
}

function* detectionsOf(
  view: SnapshotView,
  object: KubeObject,
  earlier?: SnapshotView,
): Iterable<Detection> {
  const { faults, progress } = healthOf(view, object);
  if (faults.length === 0 && !progress) return;
  const role = roleOf(view, object);
  // A run is meant to be in progress, and a failure says more than the retry that follows it.
  const hasFailed = faults.some(({ isSummary }) => isSummary);
  const work = role === "lasting" && !hasFailed ? progress : undefined;
  if (role === "past") return;
  const worked = earlier !== undefined && wasWell({ before: earlier, after: view }, object);
  const then = earlier && counterpartOf(view, object, earlier);
  const operators = operatorsOf(view, object);
  const isUntouched =
    then && operators.length > 0 && sameJson(then.content.spec, object.content.spec);
  const signs = work && (faults.length === 0 || work.isOverdue) ? work.signs : [];
  for (const [key, group] of complaintsOf([...faults, ...signs])) {
    const shown = uniqueBy(
      mostTellingFirst(group),
      ({ type, message }) => `${type} ${message}`,
    ).slice(0, MAX_FAULTS_SHOWN);
    const [first] = shown;
    if (!first) continue;
    const stall = group.every((fault) => signs.includes(fault)) ? work : undefined;
    // Some objects rest in a phase such as Pending, live with one failed copy among several, or
    // were installed for a feature that nobody has configured.
    // Those signs count only on an object that was free of them before.
    const isWeak =
      isUnconfigured(group) ||
      group.every(
        (fault) => fault.isInTable || (stall && (fault.status === "" || isActivity(fault))),
      );
    const state = stall?.isOverdue ? "does not finish its work, and reports" : "reports";
    const since = stall ? (stall.since ?? view.now) : failingSince(view, object, group);
    yield {
      subject: object,
      key,
      problem: `status ${wordingOf(object, shown.find(({ isSummary, message }) => isSummary && message) ?? first)}`,
      severity: role === "attempt" || (isWeak && !worked) ? "info" : "warning",
      since: since ?? object.createdAt,
      patience: stall?.patience,
      title: `${describeRef(object)} ${state} ${describeFault(first)}`,
      evidence: [
        ...shown.map((fault) => evidenceOf(object, fault)),
        ...(stall
          ? [progressEvidence(view, stall), ...view.eventsOf(object).slice(0, 2).map(event)]
          : []),
        worked && fact("Its status showed nothing wrong before."),
      ],
      remedy: `${reasonOf(first)} ${nextStep(view, object)}`,
      commands: inspect(view, object),
      suspects: suspectsOf(view, object, shown, earlier),
      related: operators,
      blame: isUntouched ? blameControlPlane(view, earlier, operators) : [],
      sharedCause: {
        key: `status ${object.group} ${wordingOf(object, first)}`,
        summary: `report the same ${stall ? "unfinished work" : "failure"}: ${causeOf(first) ?? first.type}`,
      },
    };
  }
}

export const resourceUnhealthy = defineRule({
  id: ID,
  detects:
    "A custom resource whose status says that it fails, or that its work does not finish. It reads conditions of either polarity, and health, state, phase and error fields at any depth.",
  limits:
    "It relies on the words in a status, and ignores those that it does not know. It leaves alone what is paused or switched off, histories, and old errors on a healthy object. Work in progress is settling for 15 minutes: 10 if it only waits, 30 if the object is new, and two hours while it stays ready or its pods are being replaced. A failed one-off run is for information. So is a phase such as Pending, a setting that has no value, or one failed entry in a table of disks or pods, unless the object was healthy before.",
  severity: "warning",
  fault: "degraded",
  judgesStatus: true,
  remedy:
    "Start from the reason that the status gives. If it does not say enough, read the operator's log, and check that its release supports this version of Kubernetes.",
  *check(view, earlier) {
    for (const object of customResourcesOf(view)) yield* detectionsOf(view, object, earlier);
  },
});
