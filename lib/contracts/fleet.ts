import { z } from "zod";
import { clusterSupportSchema } from "@/lib/core/campaign/model";
import { nodeProgressSchema } from "@/lib/core/history/nodes";
import { productRowSchema } from "@/lib/core/inventory/products";
import { verdictSchema } from "@/lib/core/report/model";
import { clusterStateSchema } from "./cluster-states";
import { lineSchema, timeSchema } from "./common";
import { snapshotFactsSchema } from "./snapshots";
import { upgradeSchema } from "./upgrades";

/** Links from 0.2.0 name a state or a verdict by its label, such as `Poll failing`. */
function toSlug(text: string): string {
  return text.toLowerCase().replaceAll(" ", "-");
}

export const pageNumberSchema = z.coerce.number().int().min(1).max(1_000_000);

/** A cluster must pass all of them. */
export const fleetFilterSchema = z.object({
  /** Words that must all be in its name, version or labels. */
  q: lineSchema(200).optional(),
  state: clusterStateSchema.optional(),
  /** As `key=value`. */
  label: lineSchema(510).optional(),
  /** The minor version of its control plane. */
  version: lineSchema(200).optional(),
  /** The verdict of its last upgrade. */
  verdict: verdictSchema.optional(),
  /** An add-on that it runs, by the name of the product or of one of its images. */
  addOn: lineSchema(500).optional(),
  /** The exact version of `addOn`. */
  addOnVersion: lineSchema(200).optional(),
});
export type FleetFilter = z.infer<typeof fleetFilterSchema>;

export const fleetSortSchema = z.enum([
  "state",
  "name",
  "next",
  "version",
  "support",
  "incidents",
  "age",
]);
export type FleetSort = z.infer<typeof fleetSortSchema>;

export const fleetQuerySchema = fleetFilterSchema.extend({
  /** Each puts the worst first, unless `order` is `reverse`. */
  sort: fleetSortSchema.optional(),
  order: z.literal("reverse").optional(),
  page: pageNumberSchema.optional(),
});
export type FleetQuery = z.infer<typeof fleetQuerySchema>;

const fleetRowSchema = z.object({
  name: z.string(),
  /** Each as `key=value`. */
  labels: z.array(z.string()),
  /** Worst first. */
  states: z.array(clusterStateSchema),
  /** Why it is in its worst state, and the finding that shows it. */
  reason: z
    .object({
      text: z.string(),
      finding: z.object({ upgrade: z.string(), id: z.string() }).optional(),
    })
    .nullable(),
  /** Its last upgrade. */
  upgrade: upgradeSchema.pick({ id: true, title: true, openedAt: true }).nullable(),
  /** The step to its next minor version. `blockers` is null until it has been checked. */
  next: z
    .object({ target: z.string(), blockers: z.number().nullable(), first: z.string().nullable() })
    .nullable(),
  version: z.string().nullable(),
  /** Set while some nodes are on an older minor version. */
  nodes: nodeProgressSchema.optional(),
  support: clusterSupportSchema.nullable(),
  incidents: snapshotFactsSchema.shape.openIncidents.nullable(),
  capturedAt: timeSchema.nullable(),
});
export type FleetRow = z.infer<typeof fleetRowSchema>;

/** One of a list's numbered pages. A number past the end gives the last page. */
export const numberedPageShape = {
  page: z.number(),
  pageSize: z.number(),
  /** How many items all pages have together. */
  total: z.number(),
};
export type NumberedPage = Record<keyof typeof numberedPageShape, number>;

/** The counts and filter choices that every view of the fleet has. */
const overviewSchema = z.object({
  fleetSize: z.number(),
  /** How many clusters pass the filters. */
  matching: z.number(),
  /** For each state, how many clusters the filter `state` gives, together with the other filters. */
  tally: z.array(z.object({ state: clusterStateSchema, count: z.number() })),
  /** The values that the filters can take. Of very many labels it has the most common. */
  choices: z.object({ labels: z.array(z.string()), versions: z.array(z.string()) }),
});
export type FleetOverview = z.infer<typeof overviewSchema>;

export const fleetViewSchema = overviewSchema.extend({
  items: z.array(fleetRowSchema),
  ...numberedPageShape,
});
export type FleetView = z.infer<typeof fleetViewSchema>;

export const productsQuerySchema = fleetFilterSchema.extend({ page: pageNumberSchema.optional() });
export type ProductsQuery = z.infer<typeof productsQuerySchema>;

export const productsViewSchema = overviewSchema.extend({
  /** By minor version. */
  kubernetes: productRowSchema,
  items: z.array(productRowSchema),
  ...numberedPageShape,
  /** The names of all add-ons in the fleet. */
  names: z.array(z.string()),
  /** How many of the clusters have old data, and how many have workloads that were not read. */
  stale: z.number(),
  unread: z.number(),
  catalogueAsOf: z.string().nullable(),
});
export type ProductsView = z.infer<typeof productsViewSchema>;

export const clusterChoicesQuerySchema = fleetFilterSchema.pick({ q: true });

export const clusterChoicesSchema = z.object({
  /** The first by name. `snapshot` is the id of the cluster's newest snapshot. */
  items: z.array(z.object({ name: z.string(), snapshot: z.string().nullable() })),
  /** Whether the fleet has more clusters than one answer holds. */
  isLarge: z.boolean(),
});
export type ClusterChoices = z.infer<typeof clusterChoicesSchema>;

/** The query of a page's URL. A value that is not valid is left out, so that no link gives an error page. */
export function queryFromUrl<Shape extends z.ZodRawShape>(
  schema: z.ZodObject<Shape>,
  params: Record<string, unknown>,
): z.infer<z.ZodObject<Shape>> {
  const entries = Object.entries(schema.shape).flatMap(([key, field]) => {
    const given: unknown = [params[key]].flat()[0];
    if (typeof given !== "string") return [];
    const text = given
      .replace(/[\p{Cc}\p{Cs}]/gu, " ")
      .trim()
      .slice(0, key === "q" ? 200 : undefined);
    const value = key === "state" || key === "verdict" ? toSlug(text) : text;
    return value && (field as z.ZodType).safeParse(value).success ? [[key, value]] : [];
  });
  return schema.parse(Object.fromEntries(entries));
}
