// The add-ons of a fleet as products, each with the versions that run and how well they are supported.
import { z } from "zod";
import type { Catalogue, Product } from "../catalogue/model";
import { describeRange, versionIn } from "../catalogue/ranges";
import { productNameOf } from "../catalogue/recognition";
import { compatibilityOf, endOfLifeOf } from "../catalogue/releases";
import { append, groupBy, oncePer, orderBy, remembered, sum } from "../collections";
import { compareVersions, minorOf, parseVersion } from "../versions";
import { lagOf, productKey } from "./matrix";
import { matrixCellSchema, type InstalledSoftware } from "./model";

const productVersionSchema = z.object({
  version: z.string(),
  clusters: z.number(),
  /** How far it is behind the newest version among these clusters. */
  behind: matrixCellSchema.shape.behind,
  /** Its last day of support, past or future. Null if the catalogue has none. */
  endOfLife: z.string().nullable(),
  /** The versions of Kubernetes that it is made for. Null if the catalogue does not say. */
  kubernetes: z.string().nullable(),
  /** How many of its clusters are past its end of life, and how many are outside that range. */
  ended: z.number(),
  incompatible: z.number(),
});
export type ProductVersion = z.infer<typeof productVersionSchema>;

export const productRowSchema = z.object({
  /** Its id in the catalogue, or else the name of its image. */
  name: z.string(),
  inCatalogue: z.boolean(),
  /** What to do instead, if the whole project is retired. */
  retired: z.string().nullable(),
  clusters: z.number(),
  /** The same counts as its versions have. A cluster with two versions counts once. */
  ended: z.number(),
  incompatible: z.number(),
  /** Newest first. */
  versions: z.array(productVersionSchema),
});
export type ProductRow = z.infer<typeof productRowSchema>;

export interface Installed {
  name: string;
  inCatalogue: boolean;
  repositories: string[];
  versions: string[];
}

const installedBy = oncePer((catalogue: Catalogue) =>
  oncePer(({ addOns }: InstalledSoftware): Installed[] =>
    Array.from(
      groupBy(addOns, ({ repository }) => productKey(catalogue, repository)),
      ([name, own]) => ({
        name,
        inCatalogue: own.some(({ repository }) => productNameOf(catalogue, repository)),
        repositories: own.map(({ repository }) => repository),
        versions: [...new Set(own.flatMap(({ versions }) => versions))],
      }),
    ),
  ),
);

/** One cluster's add-ons, with all the images of a product together. */
export function installedProducts(catalogue: Catalogue, software?: InstalledSoftware): Installed[] {
  return software ? installedBy(catalogue)(software) : [];
}

/** A link may name the product, or one of its images. */
export function isNamed({ name, repositories }: Installed, wanted: string): boolean {
  return name === wanted || repositories.some((each) => `/${each}`.endsWith(`/${wanted}`));
}

export interface ProductUser {
  serverVersion: string | null;
  products: readonly Installed[];
}

type Support = Pick<ProductVersion, "endOfLife" | "kubernetes"> &
  Record<"ended" | "incompatible", boolean>;

function supportOf(
  product: Product | undefined,
  tag: string,
  kubernetes: string,
  today: string,
): Support {
  const version = versionIn(tag);
  const endOfLife = (product && endOfLifeOf(product, version)?.date) ?? null;
  const fit = product && kubernetes ? compatibilityOf(product, version, kubernetes) : undefined;
  const known = fit?.fit === "unknown" ? undefined : fit;
  return {
    endOfLife,
    kubernetes: known ? describeRange(known.range) : null,
    ended: endOfLife !== null && endOfLife < today,
    incompatible: known !== undefined && known.fit !== "inside",
  };
}

/** Clusters that have the same versions of a product on the same Kubernetes, and so the same support. */
interface Alike {
  installed: Installed;
  kubernetes: string;
  count: number;
}

function rowOf(name: string, groups: Alike[], catalogue: Catalogue, today: string): ProductRow {
  const isKnown = groups.some(({ installed }) => installed.inCatalogue);
  const product = isKnown ? catalogue.products.find(({ id }) => id === name) : undefined;
  const byVersion = new Map<string, (Support & { count: number })[]>();
  const totals = groups.map(({ installed, kubernetes, count }) => {
    const own = installed.versions.map((version) => {
      const support = { ...supportOf(product, version, kubernetes, today), count };
      append(byVersion, version, support);
      return support;
    });
    return {
      count,
      ended: own.some((each) => each.ended),
      incompatible: own.some((each) => each.incompatible),
    };
  });
  const countsOf = (
    all: typeof totals,
  ): Pick<ProductRow, "clusters" | "ended" | "incompatible"> => ({
    clusters: sum(all.map(({ count }) => count)),
    ended: sum(all.map(({ count, ended }) => (ended ? count : 0))),
    incompatible: sum(all.map(({ count, incompatible }) => (incompatible ? count : 0))),
  });
  const sorted = [...byVersion].sort(([left], [right]) => compareVersions(right, left));
  const newest = sorted.find(([version]) => parseVersion(version))?.[0] ?? null;
  return {
    name,
    inCatalogue: product !== undefined,
    retired: product?.retired?.advice ?? null,
    ...countsOf(totals),
    versions: sorted.map(([version, all]) => ({
      version,
      behind: lagOf(version, newest),
      endOfLife: all[0]?.endOfLife ?? null,
      kubernetes: all.find(({ kubernetes }) => kubernetes)?.kubernetes ?? null,
      ...countsOf(all),
    })),
  };
}

/** Those with the most unsupported clusters come first, and then the most widespread. `today` is a date. */
export function productRows(
  fleet: readonly ProductUser[],
  catalogue: Catalogue,
  today: string,
): ProductRow[] {
  const products = new Map<string, Map<string, Alike>>();
  for (const { serverVersion, products: own } of fleet) {
    const kubernetes = minorOf(serverVersion) ?? "";
    for (const installed of own) {
      const groups = remembered(products, installed.name, () => new Map());
      const key = `${kubernetes} ${installed.versions.join()}`;
      remembered(groups, key, () => ({ installed, kubernetes, count: 0 })).count++;
    }
  }
  const rows = Array.from(products, ([name, all]) =>
    rowOf(name, [...all.values()], catalogue, today),
  );
  return orderBy(rows, (row) => [-Math.max(row.ended, row.incompatible), -row.clusters, row.name]);
}
