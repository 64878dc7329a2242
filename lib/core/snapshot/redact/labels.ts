import { hashOf } from "../../hash";
import { isCredentialName } from "./names";
import { MASK, redactText } from "./text";

const LABEL_VALUE = /^[\w.-]{0,63}$/;
const MASKED_LABEL = /^\[redacted\] [\da-f]{6}$/;
/** Words, dates and numbers, such as `blue`, `2026-01-31` and `v2`. */
const ORDINARY_VALUE = /^([a-z._-]*|[A-Z][a-z]*|v?[\d._-]*)$/;

/**
 * A label's value, in an object or a selector; undefined for text that cannot be one. Selectors
 * must match as they did, so the mask ends in a few digits of a digest.
 */
export function redactLabel(name: string, value: string): string | undefined {
  if (!LABEL_VALUE.test(value)) return MASKED_LABEL.test(value) ? value : undefined;
  const isSecret =
    (isCredentialName(name) && !ORDINARY_VALUE.test(value)) || redactText(value) !== value;
  return isSecret ? `${MASK} ${hashOf([name, value]).slice(0, 6)}` : value;
}
