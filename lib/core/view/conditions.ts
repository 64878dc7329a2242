import { asText, textAt, type JsonObject } from "../json";
import type { KubeObject } from "../snapshot/model";
import { conditionOf, timeAt } from "../snapshot/raw";

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  since?: string;
}

export function toCondition(fields: JsonObject, type = textAt(fields, "type") ?? ""): Condition {
  return {
    type,
    status: asText(fields.status ?? ""),
    reason: textAt(fields, "reason"),
    message: textAt(fields, "message"),
    since: timeAt(fields, "lastTransitionTime") ?? timeAt(fields, "lastUpdateTime"),
  };
}

/** The condition in `status.conditions`, if it has one of the given statuses. */
export function conditionIf(
  object: KubeObject | undefined,
  type: string,
  ...statuses: string[]
): Condition | undefined {
  const fields = object && conditionOf(object.content, type);
  const condition = fields && toCondition(fields);
  return condition && statuses.includes(condition.status) ? condition : undefined;
}
