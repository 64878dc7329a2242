import { InputError } from "../errors";
import type { Json } from "../json";
import { MAX_PATTERN_SIZE } from "../patterns";

/** These hold for every source, and docs/limits.md states them. */
export const OBJECT_LIMITS = {
  /** An API server takes 10,000 levels, which would overflow the stack of whatever walks them. */
  nesting: 200,
  /** A token takes some 300 bytes in the parser's tree. */
  yamlTokens: 2_000_000,
  releaseBytes: 32 * 1024 * 1024,
  /** Of a pattern in a CRD's schema, with its repeats written out. */
  patternSize: MAX_PATTERN_SIZE,
  logLineLength: 16_000,
} as const;

export function isNestedTooDeeply(
  value: Json | undefined,
  room: number = OBJECT_LIMITS.nesting,
): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (room === 0) return true;
  if (Array.isArray(value)) {
    for (const item of value) if (isNestedTooDeeply(item, room - 1)) return true;
  } else for (const key in value) if (isNestedTooDeeply(value[key], room - 1)) return true;
  return false;
}

export function checkNesting(value: Json, name: string): void {
  if (!isNestedTooDeeply(value)) return;
  throw new InputError(`${name} is nested more than ${OBJECT_LIMITS.nesting} levels deep.`);
}
