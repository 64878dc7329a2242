import { z } from "zod";
import { InputError } from "./errors";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS: Record<string, number> = { d: DAY, h: HOUR, m: MINUTE, s: SECOND };

/** Milliseconds of a duration such as `90s`, `5m` or `1h30m`. */
export function parseDuration(text: string): number {
  if (!/^(0|(\d{1,9}[dhms])+)$/.test(text)) {
    throw new InputError(`${JSON.stringify(text)} is not a duration such as 30s, 5m or 1h30m.`);
  }
  let total = 0;
  for (const [, amount, unit = ""] of text.matchAll(/(\d+)([dhms])/g)) {
    total += Number(amount) * (UNITS[unit] ?? 0);
  }
  return total;
}

/** The inverse of `parseDuration`, to the second. */
export function formatDuration(milliseconds: number): string {
  let rest = milliseconds;
  let text = "";
  for (const [unit, size] of Object.entries(UNITS)) {
    if (rest >= size) text += `${Math.floor(rest / size)}${unit}`;
    rest %= size;
  }
  return text || "0s";
}

const TIMESTAMP = z.regexes.datetime({ precision: 0 });

/** A time in the one form that the model holds, which sorts as text: `2026-01-31T12:00:00Z`. */
export function toTimestamp(value: unknown): string | undefined {
  // Nearly all are in that form already.
  if (typeof value === "string" && TIMESTAMP.test(value) && value >= "1970") return value;
  if (typeof value === "string" && !/^\d{4}-\d\d-\d\d/.test(value)) return undefined;
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  const date = new Date(value);
  // Go writes its zero time, year 1, for "never".
  if (!(date.getTime() >= 0) || date.getUTCFullYear() > 9999) return undefined;
  return `${date.toISOString().slice(0, 19)}Z`;
}

export function millisecondsBetween(earlier: string, later: string): number {
  return Date.parse(later) - Date.parse(earlier);
}

export function earliest(times: Iterable<string | undefined>): string | undefined {
  let found: string | undefined;
  for (const time of times) if (time && (!found || time < found)) found = time;
  return found;
}

export function latest(times: Iterable<string | undefined>): string | undefined {
  let found: string | undefined;
  for (const time of times) if (time && (!found || time > found)) found = time;
  return found;
}
