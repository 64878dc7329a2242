import { z } from "zod";
import { changeDocumentSchema } from "../diff/model";
import { crdChangeSchema } from "../diff/schema/model";
import { gapSchema, objectRefSchema } from "../snapshot/model";

export const sectionSchema = z.enum(["crds", "services", "webhooks", "namespaces", "objects"]);
export type Section = z.infer<typeof sectionSchema>;

export const termTypeSchema = z.enum(["version", "image", "crd", "annotation"]);

/** Something that objects use, such as one image or one annotation key. */
export const termSchema = z.object({ type: termTypeSchema, value: z.string() });
export type Term = z.infer<typeof termSchema>;

/** One property of an entry. Those of a webhook are the links of its chain, in order. */
const factSchema = z.object({
  name: z.string(),
  values: z.array(z.string()),
  /** Absent where there is nothing to judge. `unknown` is what could not be read or seen. */
  state: z.enum(["ok", "warning", "broken", "unknown"]).optional(),
});
export type Fact = z.infer<typeof factSchema>;

/** An entry in one snapshot. It is `absent` only where its kind could be read. */
const sideSchema = z.object({
  presence: z.enum(["present", "absent", "not-collected"]),
  facts: z.array(factSchema),
});
export type EntrySide = z.infer<typeof sideSchema>;

export const inventoryRowSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** What it is, such as "Mutating webhook". */
  type: z.string(),
  subject: objectRefSchema,
  change: z.enum(["added", "removed", "changed", "unknown", "same"]),
  before: sideSchema,
  after: sideSchema,
  /** Only a CRD has any. Those that may refuse or drop data come first. */
  schemaChanges: z.array(crdChangeSchema),
  /** Ids of the report's findings on it. */
  findings: z.array(z.string()),
  /** Whether the report has a change of its subject. */
  hasDiff: z.boolean(),
});
export type InventoryRow = z.infer<typeof inventoryRowSchema>;

export const inventorySchema = z.object({
  rows: z.array(inventoryRowSchema),
  /** The sides that may have more rows than could be read. */
  notCollected: z.array(z.object({ side: z.enum(["before", "after"]), kind: z.string() })),
});
export type Inventory = z.infer<typeof inventorySchema>;

export const namespaceDiffSchema = z.object({
  /** The objects that differ, or that only one of the namespaces has. */
  differences: z.array(changeDocumentSchema),
  /** How many pairs differ in nothing but their environment. */
  alike: z.number(),
  /** Objects whose kind the other side could not read, so that they may or may not be there. */
  unmatched: z.number(),
  gaps: z.array(gapSchema.extend({ side: z.enum(["before", "after"]) })),
});
export type NamespaceDiff = z.infer<typeof namespaceDiffSchema>;

export const namespaceProfileSchema = z.object({
  name: z.string(),
  /** What runs there, by `softwareKey`. */
  software: z.array(z.string()),
  /** `unknown` where no finding is open but its workloads or Services could not be read. */
  health: z.enum(["clear", "unknown", "warning", "critical"]),
});
export type NamespaceProfile = z.infer<typeof namespaceProfileSchema>;

export const installedSoftwareSchema = z.object({
  addOns: z.array(z.object({ repository: z.string(), versions: z.array(z.string()) })),
  /** False where some workloads could not be read, so that an absent add-on may be there. */
  complete: z.boolean(),
});
export type InstalledSoftware = z.infer<typeof installedSoftwareSchema>;

export const matrixCellSchema = z.object({
  /** Oldest first. */
  versions: z.array(z.string()),
  /** How far its oldest version is behind the fleet's newest. */
  behind: z.object({ part: z.enum(["major", "minor", "patch"]), by: z.number() }).nullable(),
});
export type MatrixCell = z.infer<typeof matrixCellSchema>;

export const matrixColumnSchema = z.object({
  name: z.string(),
  /** The image repositories that count as this software. None for Kubernetes. */
  repositories: z.array(z.string()),
  newest: z.string().nullable(),
  clusters: z.array(matrixCellSchema.extend({ cluster: z.string() })),
});
export type MatrixColumn = z.infer<typeof matrixColumnSchema>;
