import { z } from "zod";
import { objectRefSchema } from "../snapshot/model";

const fieldChangeSchema = z.object({
  /** Lists go by their keys: `spec.template.spec.containers[web].image`. */
  path: z.string(),
  before: z.unknown().optional(),
  after: z.unknown().optional(),
});
export type FieldChange = z.infer<typeof fieldChangeSchema>;

export const changeSchema = z.object({
  subject: objectRefSchema,
  type: z.enum(["added", "removed", "changed"]),
  /** The earlier name, where only the revision in it differs. */
  renamedFrom: z.string().optional(),
  /** Empty unless `changed`. */
  fields: z.array(fieldChangeSchema),
  /** How many other fields differ that are only noise, such as counters and assigned values. */
  hidden: z.number(),
});
export type Change = z.infer<typeof changeSchema>;

export const changeDocumentSchema = z.object({
  change: changeSchema,
  /** YAML without noise. Null on the side where the object is absent. */
  before: z.string().nullable(),
  after: z.string().nullable(),
});
export type ChangeDocument = z.infer<typeof changeDocumentSchema>;
