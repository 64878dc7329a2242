import { z } from "zod";
import { remembered } from "./collections";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** For values that came out of a JSON or YAML parser, so that only the top needs checking. */
export const jsonObjectSchema = z.custom<JsonObject>(isJsonObject, "expected an object");

/** Undefined for text that is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The value at a path of keys, or undefined where the path leaves the objects. */
export function at(value: Json | undefined, ...path: string[]): Json | undefined {
  let current = value;
  for (const key of path) {
    if (!isJsonObject(current) || !Object.hasOwn(current, key)) return undefined;
    current = current[key];
  }
  return current;
}

export function textAt(value: Json | undefined, ...path: string[]): string | undefined {
  const found = at(value, ...path);
  return typeof found === "string" && found !== "" ? found : undefined;
}

export function numberAt(value: Json | undefined, ...path: string[]): number | undefined {
  const found = at(value, ...path);
  return typeof found === "number" ? found : undefined;
}

export function objectAt(value: Json | undefined, ...path: string[]): JsonObject | undefined {
  const found = at(value, ...path);
  return isJsonObject(found) ? found : undefined;
}

export function objectsAt(value: Json | undefined, ...path: string[]): JsonObject[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found.filter(isJsonObject) : [];
}

export function textsAt(value: Json | undefined, ...path: string[]): string[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found.filter((item) => typeof item === "string") : [];
}

const stepsOfPath = new Map<string, string[]>();

function gather(found: Json[], value: Json | undefined, steps: string[], depth = 0): void {
  const step = steps[depth];
  if (Array.isArray(value)) for (const item of value) gather(found, item, steps, depth);
  else if (step !== undefined) gather(found, at(value, step), steps, depth + 1);
  else if (value !== undefined) found.push(value);
}

function valuesUnder(value: Json | undefined, paths: string[]): Json[] {
  const found: Json[] = [];
  for (const path of paths)
    gather(
      found,
      value,
      remembered(stepsOfPath, path, () => path.split(".")),
    );
  return found;
}

/** The objects at some constant paths, such as `spec.rules.backendRefs`, through any lists on the way. */
export function objectsUnder(value: Json | undefined, ...paths: string[]): JsonObject[] {
  return valuesUnder(value, paths).filter(isJsonObject);
}

/** As `objectsUnder`, for texts that are not empty. */
export function textsUnder(value: Json | undefined, ...paths: string[]): string[] {
  return valuesUnder(value, paths).filter(
    (item): item is string => typeof item === "string" && item !== "",
  );
}

/** Empty for a list or an object. `String` would throw on one with a field named `toString`. */
export function asText(value: Json | undefined): string {
  return typeof value === "object" && value !== null ? "" : String(value);
}

/** A map of strings, such as labels. Hand-written YAML may hold numbers and booleans there. */
export function textMapAt(
  value: Json | undefined,
  ...path: string[]
): Readonly<Record<string, string>> {
  const map = objectAt(value, ...path) ?? {};
  if (isTextMap(map)) return map;
  return Object.fromEntries(Object.entries(map).map(([key, item]) => [key, asText(item ?? "")]));
}

function isTextMap(map: JsonObject): map is Record<string, string> {
  for (const key in map) if (typeof map[key] !== "string") return false;
  return true;
}

/** Text with none of these stands in JSON as it is. */
// eslint-disable-next-line no-control-regex -- JSON escapes control characters
const ESCAPED = /["\\\u0000-\u001f\ud800-\udfff]/;

/** JSON with sorted keys, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  if (typeof value === "string" && !ESCAPED.test(value)) return `"${value}"`;
  if (Number.isFinite(value)) return String(value);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  if (!isJsonObject(value)) return JSON.stringify(value ?? null);
  let members = "";
  for (const key of Object.keys(value).sort()) {
    if (value[key] === undefined) continue;
    members += `${members && ","}${canonicalJson(key)}:${canonicalJson(value[key])}`;
  }
  return `{${members}}`;
}

/** A copy that is what parsing the canonical JSON would give, down to the order of its keys. */
export function canonicalCopy(value: unknown): Json {
  if (typeof value === "string" || typeof value === "boolean") return value;
  // Adding zero turns -0 into 0.
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
  if (Array.isArray(value)) return value.map(canonicalCopy);
  if (!isJsonObject(value)) return null;
  // Assigning to this key would set the copy's prototype.
  if (Object.hasOwn(value, "__proto__")) return JSON.parse(canonicalJson(value));
  const copy: JsonObject = {};
  for (const key of Object.keys(value).sort()) {
    if (value[key] !== undefined) copy[key] = canonicalCopy(value[key]);
  }
  return copy;
}

export function sameJson(left: Json | undefined, right: Json | undefined): boolean {
  if (left === right) return true;
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, i) => sameJson(item, right[i]));
  }
  if (!isJsonObject(left) || !isJsonObject(right)) return false;
  for (const key in left) if (!sameJson(left[key], at(right, key))) return false;
  for (const key in right) if (right[key] !== undefined && !Object.hasOwn(left, key)) return false;
  return true;
}
