// The catalogue's types. `schema.ts` describes each field.

import type { z } from "zod";
import type { GroupKind } from "../snapshot/refs";
import type { SignalDefinition } from "../snapshot/signal-definition";
import type { VersionRange } from "./ranges";
import type { distributionFields, productFields, sourceSchema } from "./schema";

export type Source = z.infer<typeof sourceSchema>;

/** Every fact names at least one source. */
export interface Sourced {
  source: Source[];
}

type Entry<Fields extends z.ZodRawShape> = z.infer<z.ZodObject<Fields>> & {
  /** The name of its file, without the extension. */
  id: string;
  name: string;
  /** The date of its newest source. */
  asOf: string;
  signals: (SignalDefinition & Sourced)[];
};

export type Product = Entry<ReturnType<typeof productFields>>;
export type Level = Product["kubernetes"][number]["level"];
export type KnownBreak = Product["breaks"][number];
export type HealthExpression = Product["health"][number];

export type Distribution = Entry<ReturnType<typeof distributionFields>>;
export type SupportDates = Distribution["support"]["releases"][string];
export type RollbackPolicy = NonNullable<Distribution["rollback"]["nodes"]>;

/** One part of a condition. The texts are CEL, on `object` or on `server`. */
export type Clause =
  | { kind: GroupKind; quantifier: "some" | "every" | "none"; expression: string }
  | { product: string; versions: VersionRange[] | "absent" }
  | { server: string };

export type CatalogueEntry = Product | Distribution;

/** Plain JSON, so that it can be built ahead of time and sent to a thread. */
export interface Catalogue {
  products: Product[];
  distributions: Distribution[];
  /** The median of its entries' dates, which one fresh file or one archived project does not move. */
  asOf: string | null;
}
