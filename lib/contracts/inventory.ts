import { z } from "zod";
import { changeDocumentSchema } from "@/lib/core/diff/model";
import {
  inventoryRowSchema,
  inventorySchema,
  matrixColumnSchema,
  namespaceDiffSchema,
  namespaceProfileSchema,
  sectionSchema,
  type NamespaceProfile,
  termSchema,
  termTypeSchema,
} from "@/lib/core/inventory/model";
import { searchHitsSchema } from "@/lib/core/inventory/search";
import { findingSchema, type Finding } from "@/lib/core/finding/model";
import { objectRefSchema } from "@/lib/core/snapshot/model";
import { idSchema, lineSchema, pageQuerySchema, timeSchema } from "./common";
import { changeFilterShape } from "./compare";
import { numberedPageShape, pageNumberSchema } from "./fleet";
import type { SnapshotSummary } from "./snapshots";

const namespaceSchema = lineSchema(253).min(1, "must not be empty");
export const LONGEST_SEARCH = 200;
const wordsSchema = lineSchema(LONGEST_SEARCH);
const pairShape = { before: idSchema, after: idSchema };
const pageShape = { next: z.string().nullable(), total: z.number() };

export const inventoryQuerySchema = pageQuerySchema.extend({
  ...pairShape,
  section: sectionSchema,
  /** Words that must all be in a row's name, type or facts. */
  q: wordsSchema.optional(),
  namespace: namespaceSchema.optional(),
  only: z.enum(["changed", "troubled"]).optional(),
});
export type InventoryQuery = z.infer<typeof inventoryQuerySchema>;

/** The sections that a report has a tab for. */
export const REPORT_SECTIONS = ["crds", "services", "webhooks"] as const;

/** A share's token decides the snapshots, and gives no list of all objects or namespaces. */
export const sharedInventoryQuerySchema = inventoryQuerySchema
  .omit({ before: true, after: true })
  .extend({ section: z.enum(REPORT_SECTIONS) });
export type SharedInventoryQuery = z.infer<typeof sharedInventoryQuerySchema>;

const listedRowSchema = inventoryRowSchema.extend({
  /** The first of its findings. */
  headlines: z
    .array(
      findingSchema.pick({ id: true, title: true, status: true, severity: true, setAside: true }),
    )
    .optional(),
});
export type ListedRow = z.infer<typeof listedRowSchema>;

export const inventoryPageSchema = z.object({
  items: z.array(listedRowSchema),
  ...pageShape,
  notCollected: inventorySchema.shape.notCollected,
});
export type InventoryPage = z.infer<typeof inventoryPageSchema>;

export const objectQuerySchema = z.object({
  /** As kubectl names it: `Deployment.apps/web`. */
  object: lineSchema(1000).regex(/^[^./]+(\.[^/]+)?\/.+$/, "must look like Deployment.apps/web"),
  /** Left out for a cluster-wide object. */
  namespace: namespaceSchema.optional(),
});
export type ObjectQuery = z.infer<typeof objectQuerySchema>;

export const objectDocumentSchema = z.object({
  subject: objectRefSchema,
  presence: inventoryRowSchema.shape.after.shape.presence,
  /** Redacted, and without noise. Null unless it is present. */
  yaml: z.string().nullable(),
});
export type ObjectDocument = z.infer<typeof objectDocumentSchema>;

export const namespacePairSchema = z.object({
  ...pairShape,
  beforeNamespace: namespaceSchema,
  afterNamespace: namespaceSchema,
});
export type NamespacePair = z.infer<typeof namespacePairSchema>;

export const namespaceQuerySchema = pageQuerySchema.extend({
  ...namespacePairSchema.shape,
  ...changeFilterShape,
});
export type NamespaceQuery = z.infer<typeof namespaceQuerySchema>;

/** One side of a comparison of namespaces. */
export interface NamespaceSide {
  snapshot: SnapshotSummary;
  namespace: string;
  /** Every namespace of the snapshot. */
  namespaces: NamespaceProfile[];
  findings: Finding[];
}

export const namespaceComparisonSchema = namespaceDiffSchema.omit({ differences: true }).extend({
  /** Those that are open in each namespace, worst first. */
  findings: z.object({ before: z.array(findingSchema), after: z.array(findingSchema) }),
  items: z.array(changeDocumentSchema),
  ...pageShape,
});
export type NamespaceComparison = z.infer<typeof namespaceComparisonSchema>;

export const siblingsQuerySchema = z.object({ namespace: namespaceSchema });

const siblingSchema = namespaceProfileSchema.extend({
  cluster: z.string(),
  snapshot: z.string(),
  capturedAt: timeSchema,
  stale: z.boolean(),
});
export type Sibling = z.infer<typeof siblingSchema>;
export const siblingsSchema = z.object({ items: z.array(siblingSchema), next: z.null() });
export type Siblings = z.infer<typeof siblingsSchema>;

export const addOnMatrixSchema = z.object({
  /** Kubernetes comes first. */
  columns: z.array(matrixColumnSchema),
  /** The clusters whose workloads were all read: only there is an absent add-on not installed. */
  complete: z.array(z.string()),
});
export type AddOnMatrix = z.infer<typeof addOnMatrixSchema>;

export const searchQuerySchema = z.object({
  q: wordsSchema,
  /** The most matches of each type. */
  limit: z.coerce.number().int().min(1).max(50).optional(),
});
export type SearchQuery = z.infer<typeof searchQuerySchema>;

/** A version, image, CRD or annotation key, with the number of clusters and objects that use it. */
const usedTermSchema = termSchema.extend({ clusters: z.number(), objects: z.number() });
export type UsedTerm = z.infer<typeof usedTermSchema>;

export const searchResultSchema = searchHitsSchema.extend({
  clusters: z.array(z.object({ name: z.string(), serverVersion: z.string().nullable() })),
  terms: z.array(usedTermSchema),
  /** How many clusters have a snapshot that `terms` does not cover yet. */
  unindexed: z.number(),
});
export type SearchResult = z.infer<typeof searchResultSchema>;

export const usageQuerySchema = z.object({
  /** Words that must all be in the version, image, CRD or annotation key. */
  q: wordsSchema.optional(),
  type: termTypeSchema.optional(),
  /** Only this exact value. */
  value: lineSchema(2000).optional(),
  cluster: lineSchema(300).optional(),
  page: pageNumberSchema.optional(),
});
export type UsageQuery = z.infer<typeof usageQuerySchema>;

export const doubtSchema = z.enum(["no-snapshot", "not-indexed", "partly-read", "old-data"]);
export type Doubt = z.infer<typeof doubtSchema>;

export const usageSchema = z.object({
  /** The most widely used of the values that match, and how many match in all. */
  terms: z.array(usedTermSchema),
  termCount: z.number(),
  /** Every cluster with a match, and the number of its uses. */
  clusters: z.array(z.object({ name: z.string(), count: z.number() })),
  /** One page of the uses, by cluster. `subject` is null for the control plane's version. */
  items: z.array(termSchema.extend({ cluster: z.string(), subject: objectRefSchema.nullable() })),
  ...numberedPageShape,
  /** How many clusters were searched. */
  searched: z.number(),
  /** The clusters for which the answer may be incomplete, by the reason. */
  doubts: z.array(z.object({ reason: doubtSchema, clusters: z.array(z.string()) })),
});
export type Usage = z.infer<typeof usageSchema>;
