import { z } from "zod";
import { changeDocumentSchema, changeSchema, type ChangeDocument } from "@/lib/core/diff/model";
import { reportSchema } from "@/lib/core/report/model";
import { CLUSTER_WIDE, FOCUS_PATTERN, sliceSchema } from "@/lib/core/report/slice";
import { idSchema, lineSchema, pageQuerySchema, pageSchema, settleSchema } from "./common";
import { snapshotSummarySchema } from "./snapshots";

export { CLUSTER_WIDE };

/** Each narrows the changes, and nothing else. */
export const changeFilterShape = {
  /** Words of a kind or a name. */
  q: lineSchema(200).optional(),
  change: changeSchema.shape.type.optional(),
  /** Such as `Deployment.apps/web`. */
  object: lineSchema(1000).optional(),
};

export const changesQuerySchema = pageQuerySchema.extend({
  /** One namespace, or `CLUSTER_WIDE`. */
  namespace: lineSchema(253).optional(),
  ...changeFilterShape,
});
export type ChangesQuery = z.infer<typeof changesQuerySchema>;

/** With a focus, a report holds only what that one page shows. */
export const sliceQueryShape = {
  focus: lineSchema(1000)
    .regex(FOCUS_PATTERN, "must be overview, namespace:NAME, finding:ID or object:KEY")
    .optional(),
  pages: lineSchema(4000).optional(),
  /** Only the incidents in which this team owns a finding. The verdict stays the whole cluster's. */
  owner: lineSchema(100).optional(),
};

export const compareQuerySchema = changesQuerySchema.extend({
  before: idSchema,
  after: idSchema,
  settle: settleSchema.optional(),
});
export type CompareQuery = z.infer<typeof compareQuerySchema>;

export const comparisonQuerySchema = compareQuerySchema.extend(sliceQueryShape);
export type ComparisonQuery = z.infer<typeof comparisonQuerySchema>;

/** The report, with one page of its changes. */
export const comparisonSchema = reportSchema.extend({
  snapshots: z.object({ before: snapshotSummarySchema, after: snapshotSummarySchema }),
  /** How many changes there are on all pages. */
  changesTotal: z.number(),
  /** Set where a focus was asked for. */
  slice: sliceSchema.optional(),
});
export type Comparison = z.infer<typeof comparisonSchema>;
export type PagedReport = Omit<Comparison, "snapshots">;

export type { ChangeDocument };

export const changeDocumentPageSchema = pageSchema(changeDocumentSchema);

export function comparisonTitle({
  snapshots: { before, after },
}: Pick<Comparison, "snapshots">): string {
  if (before.cluster !== after.cluster) return `${before.cluster} compared with ${after.cluster}`;
  if (before.id === after.id) return `One snapshot of ${after.cluster}`;
  if (before.serverVersion && after.serverVersion && before.serverVersion !== after.serverVersion) {
    return `${after.cluster} from ${before.serverVersion} to ${after.serverVersion}`;
  }
  return `What changed in ${after.cluster}`;
}
