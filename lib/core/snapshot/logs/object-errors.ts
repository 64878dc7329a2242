import { sortBy, uniqueBy } from "../../collections";
import { millisecondsBetween, MINUTE, SECOND, toTimestamp } from "../../time";
import type { KubeObject, ObjectError, ObjectRef } from "../model";
import { redactMessage } from "../redact/json";
import { refKey, refOf } from "../refs";
import { IGNORED_INGRESS, type LoggedError } from "./lines";
import { isInput, objectsNamedIn, revisionOf, type NamedObject } from "./named-objects";
import { maskedSignatureOf } from "./signature";
import {
  isChatter,
  isLasting,
  isPassing,
  isSuccess,
  NO_ENDPOINTS,
  refusesConfiguration,
} from "./wording";

// A controller reads every object as it starts, says once which it cannot use, and falls silent.
// Such errors are kept apart from the signatures, which are replaced at each sample.

export const MAX_OBJECT_ERRORS = 10;
const START_PHASE = 5 * MINUTE;
/** An error that comes more often is being retried, so that its end means success. */
const MAX_REPEATS = 3;
/** This bounds the work on a log that is full of errors. */
const MAX_ERRORS_EXAMINED = 300;
const ACCESS_LOG = /\bHTTP\/\d/;

export interface ReadLine {
  text: string;
  /** As the kubelet wrote it. */
  stamp: string;
  error?: LoggedError;
}

/** What a log is read against. */
export interface LogContext {
  workload: ObjectRef;
  objects: () => readonly KubeObject[];
  /** When an object's settings were last written, where the cluster says so. */
  editedAt: (object: ObjectRef) => string | undefined;
  startedAt?: string;
  /** Those of the last sample, which later lines may show to be over. */
  earlier?: readonly ObjectError[];
}

function keyOf({ object, signature }: ObjectError): string {
  return `${refKey(object)} ${signature}`;
}

function timeOf({ stamp }: ReadLine): string | undefined {
  return toTimestamp(stamp.trim());
}

/** Some controllers announce the object that they turn to, and leave its name out of the error. */
function announcedBefore(lines: ReadLine[], position: number): string {
  const [line, before] = [lines[position], lines.slice(Math.max(position - 3, 0), position)];
  const previous = before.findLast(({ text }) => !ACCESS_LOG.test(text));
  if (!line || !previous || previous.error || isSuccess(previous.text)) return "";
  const pause = Date.parse(line.stamp.trim()) - Date.parse(previous.stamp.trim());
  return pause <= SECOND / 2 ? previous.text : "";
}

function subjectOf(
  context: LogContext,
  text: string,
  announced: string,
  isVerdict: boolean,
): NamedObject | undefined {
  const among = (line: string): NamedObject[] =>
    objectsNamedIn(context.objects(), line).filter(
      ({ object }) => refKey(object) !== refKey(context.workload),
    );
  const named = among(text).find(
    ({ object, isKindSaid }) => isInput(object) || (isVerdict && isKindSaid),
  );
  if (named || !isVerdict) return named;
  return among(announced).find(({ object, isKindSaid }) => isKindSaid && isInput(object));
}

/** Whether a line after the error shows that the object, or the program's configuration, works. */
function isServed(context: LogContext, error: ObjectError, later: ReadLine[]): boolean {
  const { object, alias, lastAt } = error;
  const isOwn = refKey(object) === refKey(context.workload);
  const isAbout = (text: string): boolean => {
    if (isOwn) return /config|reload/i.test(text) && !ACCESS_LOG.test(text);
    // One route of an object may work while another, with a name of its own, does not.
    if (alias) return text.includes(alias);
    return (
      text.includes(object.name) &&
      objectsNamedIn(context.objects(), text).some(
        (named) => named.object.name === object.name && named.object.namespace === object.namespace,
      )
    );
  };
  return later.some(
    (line) => isAbout(line.text) && (timeOf(line) ?? "") >= lastAt && isSuccess(line.text),
  );
}

/** The errors of one container's log that are about an object, or about its own configuration. */
export function objectErrorsIn(
  source: { pod: string; container: string },
  lines: ReadLine[],
  context: LogContext,
): ObjectError[] {
  const found = new Map<string, { error: ObjectError; position: number; repeats: number }>();
  for (let [position, examined] = [0, 0]; position < lines.length; position++) {
    const line = lines[position];
    if (!line?.error || ++examined > MAX_ERRORS_EXAMINED) continue;
    const { message, about } = line.error;
    const at = timeOf(line);
    if (!at || isPassing(message) || isChatter(message)) continue;
    if (IGNORED_INGRESS.test(message) || NO_ENDPOINTS.test(message)) continue;
    const isVerdict = isLasting(message);
    const isAtStart = millisecondsBetween(context.startedAt ?? at, at) <= START_PHASE;
    if (!isVerdict && !isAtStart) continue;
    const text = [message, about].filter(Boolean).join(" ");
    const named = subjectOf(context, text, announcedBefore(lines, position), isVerdict);
    if (!named && !(isAtStart && refusesConfiguration(message))) continue;
    const error: ObjectError = {
      object: refOf(named?.object ?? context.workload),
      revision: named && revisionOf(named.object),
      alias: named?.alias && redactMessage(named.alias),
      pod: source.pod,
      container: source.container,
      signature: maskedSignatureOf(message),
      example: redactMessage(text),
      isWarning: line.error.isRejection,
      firstAt: at,
      lastAt: at,
    };
    const same = found.get(keyOf(error));
    const repeats = isVerdict ? 0 : (same?.repeats ?? 0) + 1;
    found.set(keyOf(error), {
      error: { ...error, firstAt: same?.error.firstAt ?? at },
      position,
      repeats,
    });
  }
  const carried = (context.earlier ?? [])
    .filter((error) => error.container === source.container && !found.has(keyOf(error)))
    .map((error) => ({ error, position: -1, repeats: 0 }));
  return [...found.values(), ...carried].flatMap(({ error, position, repeats }) => {
    const later = lines.slice(position + 1).filter((line) => !line.error);
    const isOver =
      repeats > MAX_REPEATS ||
      (error.revision !== undefined && (context.editedAt(error.object) ?? "") > error.lastAt) ||
      isServed(context, error, later);
    if (isOver) return { ...error, isOver };
    return position < 0 ? [] : error;
  });
}

/** Of errors that are the same, the first in the list is kept. Those that are over go first when there are too many. */
export function boundedErrors(errors: ObjectError[]): ObjectError[] | undefined {
  const sorted = sortBy(
    uniqueBy(errors, keyOf),
    (error) => `${Boolean(error.isOver)} ${keyOf(error)}`,
  );
  return sorted.length > 0 ? sorted.slice(0, MAX_OBJECT_ERRORS) : undefined;
}

/** An error that was logged again stays as it was stored, unless its object was edited meanwhile. */
export function withEarlierErrors(
  fresh: readonly ObjectError[],
  earlier: readonly ObjectError[],
): ObjectError[] | undefined {
  const standing = earlier.filter((old) => {
    const again = fresh.find((error) => keyOf(error) === keyOf(old));
    if (!again) return true;
    if (old.isOver) return again.isOver === true || again.lastAt <= old.lastAt;
    return !again.isOver && (again.revision === old.revision || again.lastAt <= old.lastAt);
  });
  return boundedErrors([...standing, ...fresh]);
}
