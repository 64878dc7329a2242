import { uniqueBy } from "../../collections";
import { describe, edit } from "../../finding/commands";
import { fact } from "../../finding/evidence";
import { defineChangeRule, type Detection } from "../../finding/rule";
import { KINDS } from "../../snapshot/kinds";
import { objectsNamedIn, revisionOf, type NamedObject } from "../../snapshot/logs/named-objects";
import { MAX_OBJECT_ERRORS } from "../../snapshot/logs/object-errors";
import { pointOf } from "../../snapshot/logs/point";
import { loggedIn } from "../../snapshot/logs/sample";
import { areAlike } from "../../snapshot/logs/signature";
import { isLasting, MISSING } from "../../snapshot/logs/wording";
import type { KubeObject, LogSample, ObjectError } from "../../snapshot/model";
import { describeRef, isKind, isSameRef, refKey } from "../../snapshot/refs";
import { listOf } from "../../text";
import { conditionIf } from "../../view/conditions";
import { routeTargetsOf } from "../../view/route-targets";
import { hostsOf } from "../../view/routes";
import type { Sides, SnapshotView } from "../../view/snapshot-view";
import { workloadAt } from "../../view/workloads";
import { refusalIn } from "../suspects/messages/refusals";
import { alsoOn } from "../suspects/references";
import { rollBack } from "../workloads/pod-commands";
import { baselineOf, newImages } from "./baseline";
import { readLog } from "./commands";
import { currentSampleOf, steadyErrorsOf } from "./steady-errors";

/** Matches errors about a missing part of an object that exists. */
const MISSING_PART = /\b(key|port|field|entry)\b/i;

/** Matches the words around "not found", which say what is missing. */
const MISSED = new RegExp(`(?:\\S+ ){0,3}(?:${MISSING.source})(?: \\S+){0,3}`, "i");

function hasWhatIsMissed(view: SnapshotView, { object, example }: ObjectError): boolean {
  const [words = ""] = MISSED.exec(example) ?? [];
  const missed = words.replace(/^.*: (?=(\S+ ){1,2}(not|does))| (for|in|of|on) .*| \w+=.*/g, "");
  const namedIn = (text: string): NamedObject[] => objectsNamedIn(view.snapshot.objects, text);
  return (
    namedIn(`${missed} ${object.namespace ?? ""}`).length > 0 ||
    // A structured line says "service not found", and has the name in a field.
    namedIn(example).some((named) => missed.toLowerCase().includes(named.object.kind.toLowerCase()))
  );
}

/** While a controller's caches fill at start-up, it reports objects as missing that do exist. */
function missesWhatIsGone(
  { before, after }: Sides,
  object: KubeObject,
  error: ObjectError,
  baseline: LogSample,
): boolean {
  const { example } = error;
  const isStartKnown = baseline.start !== undefined && !baseline.start.isLost;
  if (MISSING_PART.test(example)) return isStartKnown;
  // The rules of routes judge their Services and Secrets by what is there.
  if (/service|secret/i.test(example) && routeTargetsOf(after, object).length > 0) return false;
  if (/secret/i.test(example) && !after.sees("secrets", object.namespace)) return false;
  return !hasWhatIsMissed(after, error) && (isStartKnown || hasWhatIsMissed(before, error));
}

function stillStands(
  sides: Sides,
  object: KubeObject,
  error: ObjectError,
  baseline: LogSample,
): boolean {
  const { revision, example, lastAt, isOver } = error;
  if (isOver) return false;
  if (revision !== undefined && revision !== revisionOf(object)) return false;
  // Clients try a refused request again, so one that stopped went through.
  const refusal = refusalIn(example);
  if (refusal && refusal.type !== "invalid") return false;
  const ready = conditionIf(object, "Ready", "True");
  if (ready && (!isLasting(example) || (ready.since ?? "") >= lastAt)) return false;
  return !MISSING.test(example) || missesWhatIsGone(sides, object, error, baseline);
}

function isOld(error: ObjectError, baseline: LogSample): boolean {
  const { objectErrors = [], rejections } = baseline;
  if (error.isWarning && !rejections) return true;
  const isAlike = ({ signature }: { signature: string }): boolean =>
    areAlike(signature, error.signature);
  const isWhole = rejections !== undefined && objectErrors.length < MAX_OBJECT_ERRORS;
  const isOwn = error.revision === undefined;
  return (
    // A new release may word the same complaint in another way.
    objectErrors.some(
      (old) =>
        (isSameRef(old.object, error.object) && !old.isOver && !isOwn) ||
        ((!isWhole || isOwn) && isAlike(old)),
    ) ||
    loggedIn(baseline).some(
      (old) => (!isWhole || isOwn || old.example.includes(error.object.name)) && isAlike(old),
    )
  );
}

function detectionOf(
  { before, after }: Sides,
  sample: LogSample,
  baseline: LogSample,
  object: KubeObject,
  error: ObjectError,
): Detection {
  const { subject: logger } = sample;
  const { container, example, firstAt } = error;
  const point = pointOf(example);
  const images = listOf(newImages(sample, baseline));
  const isOwn = isSameRef(object, logger);
  const wasStartRead = baseline.start && !baseline.start.isLost;
  const back = rollBack(after, logger, before);
  const change = isOwn ? "Change its configuration" : `Change ${describeRef(object)}`;
  return {
    subject: object,
    key: refKey(logger),
    since: firstAt,
    title: isOwn
      ? `${describeRef(logger)} rejects part of its configuration: ${point}`
      : `${describeRef(logger)} cannot use ${describeRef(object)}: ${point}`,
    evidence: [
      {
        type: "log",
        text: `Container ${container} logged this.`,
        subject: logger,
        quote: example,
        at: firstAt,
      },
      {
        type: "contrast",
        text: `It now runs ${images}. ${wasStartRead ? "The earlier image did not log this" : "The earlier sample lacks this, but did not reach back to the start"}.`,
        at: baseline.sampledAt,
      },
      fact("No later line that was read shows it working.", object),
    ],
    remedy: `${change} so that ${images} accepts it; the release notes should say how.${back ? " Until then, you can go back to the previous image." : ""}`,
    commands: [
      readLog(logger, error, "--tail=-1", "--limit-bytes=200000"),
      !isOwn && describe(object),
      !isOwn && !isKind(object, KINDS.secrets) && edit("Fix what the error is about", object),
      back,
    ],
    affects: hostsOf(object),
    related: [logger],
    relies: [{ on: "pods", namespace: logger.namespace }],
    suspects: [
      alsoOn(object, "The error is about the same object."),
      alsoOn(logger, "The workload that logs this is failing."),
    ],
    sharedCause: {
      key: `unusable ${refKey(logger)}`,
      summary: `cannot be used by the new release of ${describeRef(logger)}`,
    },
  };
}

export const logErrorAboutObject = defineChangeRule({
  id: "log-error-about-object",
  detects:
    "An error that came with a new image and is about an object that exists, or about the program's own configuration, even if it was logged only once at the start.",
  limits:
    "It leaves alone errors that are retried, that miss something which is there now, or after which the object was edited or is logged as working. It names up to 10 objects for each workload. If the start of the earlier log was never read, an old complaint can look new.",
  severity: "warning",
  fault: "errors",
  needs: ["logs"],
  mayNeed: ["pods", "secrets"],
  remedy: "Change the object so that the new release accepts it.",
  *check(sides) {
    const { before, after } = sides;
    for (const sample of after.snapshot.observations.logs) {
      const { subject, objectErrors } = sample;
      if (!objectErrors || !currentSampleOf(after, subject)) continue;
      const baseline = baselineOf(after, sample, before);
      if (!baseline || newImages(sample, baseline).length === 0) continue;
      const workload = workloadAt(after, subject);
      // A workload that is down has a finding of its own, as has an error that keeps coming.
      if (!workload?.pods?.ready || workload.isBatch) continue;
      const steady = steadyErrorsOf(after, subject);
      const detections = objectErrors.flatMap((error) => {
        const object = after.get(error.object);
        if (!object || isOld(error, baseline)) return [];
        if (steady.some(({ signature }) => areAlike(signature, error.signature))) return [];
        if (!stillStands(sides, object, error, baseline)) return [];
        return detectionOf(sides, sample, baseline, object, error);
      });
      yield* uniqueBy(detections, (detection) => refKey(detection.subject));
    }
  },
});
