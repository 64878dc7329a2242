import {
  extended,
  groupBy,
  isDefined,
  sortBy,
  sum,
  uniqueBy,
  uniqueSorted,
} from "../../collections";
import { earliest, latest, millisecondsBetween, MINUTE, SECOND, toTimestamp } from "../../time";
import type { PodRecord } from "../fold/pods";
import { OBJECT_LIMITS } from "../limits";
import type { LogSample, LogSignature, ObjectError, ObjectRef } from "../model";
import { redactMessage } from "../redact/json";
import { errorIn, readLine, type LoggedError } from "./lines";
import { boundedErrors, objectErrorsIn, type LogContext, type ReadLine } from "./object-errors";
import { STACK_FRAME } from "./point";
import { maskedSignatureOf } from "./signature";
import { COMPLAINT } from "./wording";

export const MAX_SIGNATURES = 20;
export const MAX_REJECTIONS = 5;
/** A log whose first line is later than this after the container's start has lost its beginning. */
const FIRST_WORDS_WITHIN = 2 * MINUTE;
const LAST_LINES = 5;
/** Logs are read from the end, so one with this many lines has probably lost its beginning. */
const LONG_LOG = 100;
const TOP_OF_LOG = 20;
/** Sticky, so that `lastIndex` says where it ends and no match is built for each line. */
const STAMP = /\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+) ?/y;
// eslint-disable-next-line no-control-regex -- colours begin with the escape character
const COLOUR = /\u001b\[[\d;]*m/g;

/** What is kept of one container's log. Never the log itself. */
export interface LogDigest {
  pod: string;
  container: string;
  previous: boolean;
  images: string[];
  from?: string;
  signatures: LogSignature[];
  rejections: LogSignature[];
  objectErrors: ObjectError[];
  /** Whether its first lines were read, or had been rotated away. */
  start?: "read" | "lost";
  lastWords?: string;
}

function linesOf(log: string): ReadLine[] {
  const isColoured = log.includes("\u001b");
  const lines: ReadLine[] = [];
  for (const raw of log.split("\n")) {
    STAMP.lastIndex = 0;
    const start = STAMP.test(raw) ? STAMP.lastIndex : 0;
    const rest = raw.slice(start, OBJECT_LIMITS.logLineLength);
    const text = (isColoured ? rest.replace(COLOUR, "") : rest).trimEnd();
    if (text) lines.push({ stamp: raw.slice(0, start), text, error: errorIn(text) });
  }
  return lines;
}

function keyOf({ container, signature }: LogSignature): string {
  return `${container} ${signature}`;
}

function mostFrequent(signatures: LogSignature[], limit: number): LogSignature[] {
  return sortBy(signatures, (item) => item.signature)
    .sort((left, right) => right.count - left.count)
    .slice(0, limit);
}

/** Adds up the runs of one pod's containers. */
function merge(signatures: LogSignature[]): LogSignature[] {
  const groups = groupBy(signatures, (item) => `${item.pod} ${keyOf(item)}`);
  return Array.from(groups.values(), (alike) => ({
    ...(sortBy(alike, (item) => `${item.lastSeen} ${item.example}`).at(-1) ?? alike[0]),
    count: sum(alike.map((item) => item.count)),
    activeMinutes: Math.max(...alike.map((item) => item.activeMinutes ?? 0)),
    longestPause: Math.max(...alike.map((item) => item.longestPause ?? 0)),
    fillsLog: alike.some((item) => item.fillsLog) || undefined,
    firstSeen: earliest(alike.map((item) => item.firstSeen)),
    lastSeen: latest(alike.map((item) => item.lastSeen)),
  }));
}

/**
 * Each error is taken from the pod that has it worst. Added up over many replicas, an error that
 * comes now and then would look steady.
 */
function acrossPods(signatures: LogSignature[], limit: number, newest?: string): LogSignature[] {
  const worst = [...groupBy(merge(signatures), keyOf).values()].map((alike) => {
    const end = latest(alike.map(({ lastSeen }) => lastSeen));
    const rank = ({ lastSeen, activeMinutes = 0, pod }: LogSignature): string => {
      const isRecent = !end || !lastSeen || millisecondsBetween(lastSeen, end) <= 3 * MINUTE;
      return [isRecent, String(activeMinutes).padStart(6), pod === newest, pod].join();
    };
    const isOtherPod =
      (newest !== undefined && alike.every(({ pod }) => pod !== newest)) || undefined;
    return { ...(sortBy(alike, rank).at(-1) ?? alike[0]), isOtherPod };
  });
  return mostFrequent(worst, limit);
}

/** The last error near the end, or else the last line that is not part of a stack trace. */
function lastWordsOf(lines: ReadLine[]): string | undefined {
  const spoken = lines.filter(({ text }) => !/^\s/.test(text) && !STACK_FRAME.test(text));
  const end = spoken.slice(-LAST_LINES);
  const last =
    end.findLast(({ error }) => error && !error.isRejection) ??
    end.findLast(({ text }) => COMPLAINT.test(text) && readLine(text).level === undefined);
  const text = (last ?? spoken.at(-1))?.text;
  return text && redactMessage(text);
}

function signaturesIn(
  { pod, container }: Pick<LogDigest, "pod" | "container">,
  lines: ReadLine[],
  isRejection: boolean,
): LogSignature[] {
  const errors: (LoggedError & { at?: string; position: number })[] = [];
  lines.forEach(({ stamp, error }, position) => {
    if (!error || Boolean(error.isRejection) !== isRejection) return;
    errors.push({ ...error, at: toTimestamp(stamp.trim()), position });
  });
  const groups = groupBy(errors, ({ message }) => maskedSignatureOf(message));
  return Array.from(groups, ([signature, alike]) => {
    const times = alike
      .map(({ at }) => at)
      .filter(isDefined)
      .sort();
    const pauses = times.map((time, index) => millisecondsBetween(times[index - 1] ?? time, time));
    const newest = alike.at(-1);
    return {
      pod,
      container,
      signature,
      example: redactMessage([newest?.message, newest?.about].filter(Boolean).join(" ")),
      count: alike.length,
      activeMinutes: new Set(times.map((time) => time.slice(0, -":00Z".length))).size,
      longestPause: pauses.reduce((longest, pause) => Math.max(longest, pause), 0) / SECOND,
      fillsLog: lines.length >= LONG_LOG && alike.some(({ position }) => position < TOP_OF_LOG),
      firstSeen: times[0],
      lastSeen: times.at(-1),
    };
  });
}

/** The first lines of a log, up to where its tail begins. */
function linesBefore(start: string, tail: string): ReadLine[] {
  const overlap = `\n${start}`.indexOf(`\n${tail.trimStart().split("\n", 1)[0]}\n`);
  // The limit on bytes may have cut the last line.
  return linesOf(start.slice(0, overlap < 0 ? start.lastIndexOf("\n") + 1 : overlap));
}

function hasStart(lines: ReadLine[], startedAt: string | undefined): boolean {
  const from = toTimestamp(lines[0]?.stamp.trim());
  if (lines.length < LONG_LOG) return true;
  return Boolean(from && startedAt && millisecondsBetween(startedAt, from) <= FIRST_WORDS_WITHIN);
}

export function digestLog(
  source: Pick<LogDigest, "pod" | "container" | "previous" | "images">,
  tail: string,
  hasFailed: boolean,
  context?: LogContext & { start?: string },
): LogDigest {
  const lines = linesOf(tail);
  const all = context?.start ? [...linesBefore(context.start, tail), ...lines] : lines;
  const unread = context?.start === undefined ? undefined : "lost";
  const start: LogDigest["start"] = hasStart(all, context?.startedAt) ? "read" : unread;
  return extended(source, {
    // By way of a number, since a piece of the log would keep all of it in memory.
    from: toTimestamp(Date.parse(lines[0]?.stamp.trim() ?? "")),
    signatures: mostFrequent(signaturesIn(source, lines, false), MAX_SIGNATURES),
    rejections: mostFrequent(signaturesIn(source, lines, true), MAX_REJECTIONS),
    objectErrors: context && !source.previous ? objectErrorsIn(source, all, context) : [],
    start,
    lastWords: hasFailed ? lastWordsOf(lines) : undefined,
  });
}

/** A sample's errors, and its warnings of rejections. */
export function loggedIn({ signatures, rejections = [] }: LogSample): LogSignature[] {
  return [...signatures, ...rejections];
}

interface PodRoles {
  newest?: string;
  /** The pod whose startup lines are read for the workload. */
  main?: PodRecord;
  /** The pods that run the newest images. */
  current: ReadonlySet<string>;
}

function startOf(digests: LogDigest[], main: PodRecord | undefined): LogSample["start"] {
  const own = digests.filter(({ pod, previous }) => pod === main?.name && !previous);
  if (!main?.startedAt || own.length === 0 || own.some(({ start }) => !start)) return undefined;
  return { at: main.startedAt, isLost: own.some(({ start }) => start === "lost") || undefined };
}

export function sampleOf(
  subject: ObjectRef,
  digests: LogDigest[],
  sampledAt: string,
  { newest, main, current }: PodRoles,
): LogSample {
  // The run that ended says why; the one after it may not have got that far.
  const endedFirst = sortBy(
    digests,
    (digest) => `${!digest.previous} ${digest.pod} ${digest.container}`,
  );
  const lastWords = endedFirst.flatMap(({ container, lastWords: line }) =>
    line ? [{ container, line }] : [],
  );
  return {
    subject,
    sampledAt,
    from: earliest(digests.map((digest) => digest.from)),
    images: uniqueSorted(digests.flatMap((digest) => digest.images)),
    containers: uniqueSorted(digests.map((digest) => digest.container)),
    signatures: acrossPods(
      digests.flatMap((digest) => digest.signatures),
      MAX_SIGNATURES,
      newest,
    ),
    rejections: acrossPods(
      digests.flatMap((digest) => digest.rejections),
      MAX_REJECTIONS,
      newest,
    ),
    objectErrors: boundedErrors(
      sortBy(digests, ({ pod }) => `${pod !== main?.name} ${pod}`)
        .filter(({ pod }) => current.has(pod))
        .flatMap((digest) => digest.objectErrors),
    ),
    start: startOf(digests, main),
    lastWords: uniqueBy(lastWords, (words) => words.container),
  };
}
