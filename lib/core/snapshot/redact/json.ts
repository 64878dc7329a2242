import { hashOf } from "../../hash";
import { asText, isJsonObject, textMapAt, type Json, type JsonObject } from "../../json";
import { truncate } from "../../text";
import { summariseCertificatesIn } from "../certificates";
import { mapFields, mapItems } from "./copy-on-change";
import { redactLabel } from "./labels";
import { isCredentialName, meaningOf } from "./names";
import { isHarmlessValue, looksGenerated, MASK, redactText } from "./text";

const MAX_TEXT_LENGTH = 32_768;
const MAX_MESSAGE_LENGTH = 1_000;
const CUT_MARK = /^… \[cut; [\da-f]{8}\]$/;
const CUT_MARK_LENGTH = "… [cut; 01234567]".length;

/** Fields that name or select things. Rules match on them, so equal values must stay equal. */
const LABEL_MAPS = new Set(["labels", "matchLabels", "nodeSelector", "selector"]);
const IDENTIFIERS = new Set(["name", "image", "secretName", "serviceAccountName"]);
/** Where `key` is the name of an entry or a label, whatever it looks like. */
const KEY_REFERENCE = /Ref$|^(items|taints|tolerations)$/;

function redactString(text: string): string {
  const redacted = redactText(summariseCertificatesIn(text));
  if (redacted.length <= MAX_TEXT_LENGTH) return redacted;
  const wasCut =
    text.length < MAX_TEXT_LENGTH + CUT_MARK_LENGTH && CUT_MARK.test(text.slice(-CUT_MARK_LENGTH));
  if (wasCut) return redacted;
  // The digest is of masked text. It lets a change past the cut still show as a change.
  return `${truncate(redacted, MAX_TEXT_LENGTH)} [cut; ${hashOf(redacted).slice(0, 8)}]`;
}

/** A message of an event, a condition or the server, fit to be stored and shown. */
export function redactMessage(message: string): string {
  return truncate(redactText(message.slice(0, 8 * MAX_MESSAGE_LENGTH)).trim(), MAX_MESSAGE_LENGTH);
}

function isCredentialFlag(item: Json | undefined): boolean {
  return typeof item === "string" && /^--?[\w.-]+$/.test(item) && isCredentialName(item);
}

function redactValue(value: Json, isSecret: boolean, field: string): Json {
  if (typeof value === "string") {
    return isSecret && !isHarmlessValue(value) ? MASK : redactString(value);
  }
  if (Array.isArray(value)) {
    return mapItems(value, (item, index) => {
      const followsFlag = index > 0 && isCredentialFlag(value[index - 1]);
      const isFlag = typeof item === "string" && item.startsWith("--");
      return redactValue(item, isSecret || (followsFlag && !isFlag), field);
    });
  }
  return isJsonObject(value) ? redactObject(value, isSecret, field) : value;
}

function redactLabelMap(labels: JsonObject): JsonObject {
  return mapFields(labels, (value, name) =>
    typeof value === "string"
      ? (redactLabel(name, value) ?? redactValue(value, isCredentialName(name), name))
      : redactField(labels, name, value, false),
  );
}

export function redactLabels(labels: Record<string, string>): Record<string, string> {
  const redacted = redactLabelMap(labels);
  return redacted === labels ? labels : textMapAt(redacted);
}

function redactInExpression(expression: JsonObject, key: string, value: Json): Json {
  if (key === "key" && typeof value === "string" && /^[\w./-]*$/.test(value)) return value;
  if (key !== "values" || !Array.isArray(value)) return redactField(expression, key, value, false);
  const label = asText(expression.key);
  return mapItems(value, (item) => redactLabelMap({ [label]: item })[label] ?? null);
}

/** Whether all beneath an object of this name is to be masked. */
export function coversCredentials(name: string, inSecret: boolean): boolean {
  const { holdsCredentials, isStructural } = meaningOf(name);
  return holdsCredentials || (inSecret && !isStructural);
}

function redactField(parent: JsonObject, key: string, value: Json, inSecret: boolean): Json {
  const { isCredential, holdsCredentials, isStructural } = meaningOf(key);
  if (isJsonObject(value)) {
    if (LABEL_MAPS.has(key)) return redactLabelMap(value);
    const isSecretData = key === "data" && parent.kind === "Secret";
    const wrapsOne = isCredential && typeof value.value === "string";
    return redactObject(value, isSecretData || wrapsOne || coversCredentials(key, inSecret), key);
  }
  if (typeof value === "string" && IDENTIFIERS.has(key) && /^[a-z\d][a-z\d./:_-]*$/.test(value)) {
    return value;
  }
  const label = key === "value" ? (parent.name ?? parent.key) : key;
  const isNamedSecret =
    label === key ? isCredential : typeof label === "string" && isCredentialName(label);
  if (typeof value === "number") {
    return isNamedSecret && /pass|pwd|pin/i.test(String(label)) ? MASK : value;
  }
  if (Array.isArray(value) && value.some(isJsonObject)) {
    return redactValue(value, inSecret || holdsCredentials, key);
  }
  return redactValue(value, isNamedSecret || (inSecret && !isStructural), key);
}

/**
 * The object with credentials masked, certificates summarised and encoded copies dropped. It shares
 * whatever is unchanged. `field` is the name under which it stands.
 */
export function redactObject(object: JsonObject, inSecret = false, field = ""): JsonObject {
  return mapFields(object, (value, key) => {
    if (meaningOf(key).isEncodedCopy) return undefined;
    if (field === "matchExpressions") return redactInExpression(object, key, value);
    const isGeneratedKey = key === "key" && typeof value === "string" && looksGenerated(value);
    if (isGeneratedKey && !KEY_REFERENCE.test(field)) return MASK;
    return redactField(object, key, value, inSecret);
  });
}
