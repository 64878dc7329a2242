import { changeSides, withDocuments } from "../diff/documents";
import type { Change, ChangeDocument } from "../diff/model";
import type { Snapshot } from "../snapshot/model";
import { outboundChange, outboundSides } from "./changes";

/** Both sides of each change as YAML, with only the values that may leave. */
export function outboundDocuments(
  before: Snapshot,
  after: Snapshot,
  changes: readonly Change[],
): ChangeDocument[] {
  return changes.map((change) => {
    const shown = outboundSides(change.subject, "", ...changeSides(before, after, change));
    return withDocuments(outboundChange(change), ...shown);
  });
}
