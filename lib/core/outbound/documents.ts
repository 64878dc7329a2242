import { changeSides, toYaml } from "../diff/documents";
import type { Change, ChangeDocument } from "../diff/model";
import { isJsonObject, type Json } from "../json";
import type { Snapshot } from "../snapshot/model";
import { outboundChange, outboundSides } from "./changes";

/** Both sides of each change as YAML, with only the values that may leave. */
export function outboundDocuments(
  before: Snapshot,
  after: Snapshot,
  changes: readonly Change[],
): ChangeDocument[] {
  const yamlOf = (side: Json | undefined): string | null =>
    isJsonObject(side) ? toYaml(side) : null;
  return changes.map((change) => {
    const [left, right] = outboundSides(change.subject, "", ...changeSides(before, after, change));
    return { change: outboundChange(change), before: yamlOf(left), after: yamlOf(right) };
  });
}
