import { catalogueHealthOf } from "../catalogue/expressions";
import { groupBy, oncePer } from "../collections";
import { at, objectAt, objectsAt } from "../json";
import { isCustomKind } from "../snapshot/kinds";
import type { KubeObject } from "../snapshot/model";
import { refKey } from "../snapshot/refs";
import { isOnPurpose, isSuccessState, mainStatesOf } from "../snapshot/status-words";
import { earliest, HOUR, latest, millisecondsBetween, MINUTE } from "../time";
import { isActivity, isWaiting, saysPaused } from "./condition-polarity";
import { toCondition, type Condition } from "./conditions";
import { counterpartOf } from "./identity";
import { childrenOf } from "./owners";
import { indexed, indexedEach, type Sides, type SnapshotView } from "./snapshot-view";
import { conditionSignsOf, type ConditionSign } from "./status-conditions";
import { fieldSignsOf, partsOf, type FieldSign } from "./status-fields";
import { isGoingAway } from "./workloads";

/** How long work may be in progress before it counts as stalled. */
const PATIENCE = {
  /** It waits for something else. Kubernetes gives a Deployment as long to make progress. */
  waiting: 10 * MINUTE,
  changing: 15 * MINUTE,
  /** Cloud databases and machines take this long to come up, and say so meanwhile. */
  new: 30 * MINUTE,
  /** Its pods are being replaced one after another, or it stays ready while it works. */
  advancing: 2 * HOUR,
};
/** On a healthy object, an error older than this is taken to be over. */
const RECENT_ERROR = HOUR;
const RESTING_SWITCHES = ["suspend", "suspended", "pause", "paused", "stopped", "disabled"];

/** A condition that is bad, or a field, which has no `status` and whose `type` is its value. */
export interface StatusFault extends Condition {
  path: string;
  /** True if it describes the object as a whole. */
  isSummary: boolean;
  /** Distinguishes it from the object's other faults, in this snapshot and in later ones. */
  key: string;
  /** It is about one entry in a table of things that the object manages, such as one disk. */
  isInTable?: boolean;
}

/** Work that has begun and has neither ended nor failed. */
export interface Progress {
  signs: StatusFault[];
  /** Absent where nothing in the snapshot dates it. */
  since?: string;
  patience: number;
  isOverdue: boolean;
}

export interface Health {
  faults: StatusFault[];
  progress?: Progress;
}

const WELL: Health = { faults: [] };
const FAILED: StatusFault = {
  type: "failed",
  status: "",
  path: "status",
  key: "status",
  isSummary: true,
};

/** Whether it is paused, suspended or scaled to zero, and so is neither ready nor reconciled. */
export function isResting({ content, annotations }: KubeObject): boolean {
  return (
    RESTING_SWITCHES.some((field) => at(content, "spec", field) === true) ||
    at(content, "spec", "replicas") === 0 ||
    at(content, "spec", "running") === false ||
    Object.entries(annotations).some(
      ([key, value]) =>
        /\/(paused?(-reconciliation)?|hibernation)$/.test(key) && !/^(false|off)$/.test(value),
    ) ||
    mainStatesOf(content.status).some(isOnPurpose) ||
    objectsAt(content, "status", "conditions").some((item) => saysPaused(toCondition(item)))
  );
}

export const customResourcesOf = indexed((view) => view.snapshot.objects.filter(isCustomKind));

export const writesBySubject = indexed((view) =>
  groupBy(view.snapshot.observations.writes, ({ subject }) => refKey(subject)),
);

/** Snapshots share their unchanged objects, so each status is walked once. */
const signsOf = oncePer((object: KubeObject) => {
  const status = objectAt(object.content, "status") ?? {};
  // Work that has ended well may have had steps that failed and were tried again.
  const hasSucceeded = mainStatesOf(status).some(isSuccessState);
  const parts = [...partsOf(status)].filter(({ path }) => !hasSucceeded || !path.includes("["));
  return { conditions: conditionSignsOf(parts), fields: fieldSignsOf(status, parts) };
});

function faultOfCondition({ says, ...condition }: ConditionSign): StatusFault {
  return { ...condition, key: condition.type };
}

function faultOfField(sign: FieldSign, changedAt?: string): StatusFault {
  const { path, word, message, says, isMain, isInTable, since = changedAt } = sign;
  const isWarning = says === "warning";
  // A health that goes from a warning to an error is news, so the two have different keys.
  const key = path.replace(/\[[^\]]*\]/g, "") + (isWarning ? " warning" : "");
  const isSummary = !isWarning && (isMain || /^status\.\w+State\.\w+$/.test(path));
  return { type: word, status: "", message, since, path, key, isSummary, isInTable };
}

function newestPodOf(view: SnapshotView, object: KubeObject): string | undefined {
  const variants = [object, ...childrenOf(view, object)].flatMap(
    (owner) => view.podsOf(owner)?.variants ?? [],
  );
  // A pod that is made again and again without becoming ready is no progress.
  return latest(variants.filter(({ ready }) => ready > 0).map(({ newestAt }) => newestAt));
}

function progressOf(view: SnapshotView, object: KubeObject, signs: StatusFault[]): Progress {
  const isRecent = (time?: string): boolean => !!time && view.ageOf(time) < PATIENCE.waiting;
  const conditions = signs.filter(({ status }) => status !== "");
  const stated = earliest(signs.map(({ since }) => since));
  const written = latest((writesBySubject(view).get(refKey(object)) ?? []).map(({ at }) => at));
  const own = stated ?? (conditions.length > 0 ? object.createdAt : written);
  // A condition's time starts again at each retry, but the warnings of the retries add up.
  const retries = view.eventsOf(object).filter((item) => item.count > 1 && isRecent(item.lastSeen));
  const since = earliest([own, ...retries.map(({ firstSeen }) => firstSeen)]);

  const { createdAt } = object;
  const isNew = createdAt && millisecondsBetween(createdAt, since ?? view.now) < PATIENCE.new;
  let patience = isNew ? PATIENCE.new : PATIENCE.changing;
  if (conditions.length === signs.length && conditions.some(isWaiting)) patience = PATIENCE.waiting;
  if (signs.every(isActivity) || isRecent(newestPodOf(view, object))) patience = PATIENCE.advancing;
  return { signs, since, patience, isOverdue: !!since && view.ageOf(since) >= patience };
}

/** The reading that fits any operator: by the kinds of field and the words in them. */
function readHealth(view: SnapshotView, object: KubeObject): Health {
  const { conditions, fields } = signsOf(object);
  const current = fields.filter(({ mayBeStale }) => !mayBeStale);
  const isReady = conditions.some(({ isSummary, says }) => isSummary && says === "good");
  const isWell =
    (isReady || current.some(({ says, path }) => says === "good" && !path.includes("["))) &&
    !current.some(({ says }) => says === "unsynced");
  const moving = current.filter(({ says, isMain }) => isMain && says === "in-progress");
  const isRollingOut = moving.some(({ word }) => !word.includes("="));

  // During a rollout it is normal not to be ready, unless the condition tells of a failure.
  const isPartOfRollout = ({ type, reason, message }: Condition): boolean =>
    isRollingOut && !/fail(?!over|ing over)|error/i.test(`${type} ${reason} ${message}`);
  const bad = conditions.filter((item) => item.says === "bad" && !isPartOfRollout(item));
  const unfinished = conditions.filter(
    (item) =>
      (item.says === "under-way" && item.type !== "Succeeded") ||
      (item.says === "bad" && isPartOfRollout(item)),
  );
  const isPast = ({ mayBeStale, since }: FieldSign): boolean =>
    mayBeStale && isWell && (!since || view.ageOf(since) > RECENT_ERROR);
  const changedAt = latest(conditions.map(({ since }) => since));
  const faults = [
    ...bad.map(faultOfCondition),
    ...fields
      .filter((sign) => (sign.says === "bad" || sign.says === "warning") && !isPast(sign))
      .map((sign) => faultOfField(sign, changedAt)),
  ];
  const signs = [
    ...unfinished.map(faultOfCondition),
    ...(isReady ? [] : moving.map((sign) => faultOfField(sign))),
  ];
  return { faults, progress: signs.length > 0 ? progressOf(view, object, signs) : undefined };
}

/** A health expression of the catalogue decides where it says failed or healthy. */
function decideHealth(view: SnapshotView, object: KubeObject): Health {
  const known = catalogueHealthOf(view.catalogue, object);
  if (known?.state === "healthy") return WELL;
  const general = readHealth(view, object);
  if (known?.state !== "failed") return general;
  // The general reading still supplies the field, the time and the key, where it saw the fault too.
  const [first = FAILED, ...others] = general.faults;
  const message = [known.expression.means, first.message].filter(Boolean).join(" ");
  return { faults: [{ ...first, message, isSummary: true, isInTable: false }, ...others] };
}

/** How a custom resource is doing. Every rule asks here. */
export const healthOf = indexedEach((view, object: KubeObject): Health => {
  if (!isCustomKind(object) || !objectAt(object.content, "status")) return WELL;
  const health = decideHealth(view, object);
  return (health.faults.length > 0 || health.progress) && !isResting(object) ? health : WELL;
});

/** What a custom resource's status says is wrong with it, including work that has stalled. */
export function statusFaultsOf(view: SnapshotView, object: KubeObject): StatusFault[] {
  const { faults, progress } = healthOf(view, object);
  return progress?.isOverdue ? [...faults, ...progress.signs] : faults;
}

/** Whether the earlier side has the object with a healthy status. */
export function wasWell({ before, after }: Sides, object: KubeObject): boolean {
  const then = counterpartOf(after, object, before);
  if (!then?.content.status || isResting(then)) return false;
  const { faults, progress } = healthOf(before, then);
  return faults.length === 0 && !progress;
}

/** Resources that were healthy, and have been in progress too long to pass, though not yet stalled. */
export function unfinishedResources(sides: Sides): KubeObject[] {
  const { after } = sides;
  return customResourcesOf(after).filter((object) => {
    const { progress } = healthOf(after, object);
    if (!progress?.since || progress.isOverdue || isGoingAway(after, object)) return false;
    return after.ageOf(progress.since) > PATIENCE.waiting && wasWell(sides, object);
  });
}
