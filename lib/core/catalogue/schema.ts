import { z } from "zod";
import { compileCel } from "../cel";
import { signalSchema } from "../snapshot/model";
import type { GroupKind } from "../snapshot/refs";
import { parseSubject, SUBJECT_FORMAT, USAGE_TYPES } from "../snapshot/signal-definition";
import type { CatalogueEntry, Clause, Source, Sourced } from "./model";
import { parseRange } from "./ranges";

// Files are read with YAML's failsafe schema, in which every value is text: 1.20 must not be 1.2.
const text = z.string().trim().min(1, "must not be empty");
const flag = z.stringbool({ error: "must be true or false" });
const count = z
  .string()
  .regex(/^\d{1,4}$/, "must be a whole number")
  .transform(Number);
const date = z.iso.date("must be a date such as 2026-03-31");
const id = z.string().regex(/^[a-z\d]+(-[a-z\d]+)*$/, "must be lower-case words with hyphens");
const release = z.string().regex(/^\d{1,9}\.\d{1,9}(\.\d{1,9})?$/, "must be a version such as 1.4");

const range = z.string().transform((value, context) => {
  const parsed = parseRange(value.trim());
  if (!parsed) context.addIssue("must be a range such as 1.30, 1.30-1.33 or 1.30+");
  return parsed ?? z.NEVER;
});

const cel = text.superRefine((source, context) => {
  const program = compileCel(source);
  if (typeof program !== "function") context.addIssue(`is not CEL: ${program.cannotEvaluate}`);
});

const kind = z
  .string()
  .regex(/^[A-Z]\w*(\.[a-z\d.-]+)?$/, "must be a kind such as Service or Deployment.apps")
  .transform((value): GroupKind => {
    const [name = "", ...group] = value.split(".");
    return { kind: name, group: group.join(".") };
  });

const image = z
  .string()
  .regex(
    /^[a-z\d][a-z\d_-]*(\/[a-z\d][a-z\d._-]*)*\*?$/,
    "must be the end of a repository's path, such as acme/operator, without a registry or a tag",
  );

function list<Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> {
  return z.array(item).default([]);
}

function oneOrMore<Item>(item: z.ZodType<Item>, whenEmpty: string): z.ZodType<Item[]> {
  return z.preprocess(
    (value) => (typeof value === "string" ? [value] : value),
    z.array(item).min(1, whenEmpty),
  );
}

function byRelease<Row extends z.ZodType>(row: Row): z.ZodRecord<typeof release, Row> {
  return z.record(release, row, {
    error: ({ code }) => (code === "invalid_key" ? "must be a version such as 1.4" : undefined),
  });
}

const QUANTIFIERS = ["some", "every", "none"] as const;

const clause = z
  .strictObject({
    kind: kind.optional(),
    some: cel.optional(),
    every: cel.optional(),
    none: cel.optional(),
    product: id.optional(),
    versions: oneOrMore(range, "must not be empty").optional(),
    absent: flag.optional(),
    server: cel.optional(),
  })
  .transform((fields, context): Clause => {
    const { kind, product, versions, absent, server } = fields;
    const size = Object.keys(fields).length;
    if (server && size === 1) return { server };
    if (product && size === 2 && (versions || absent)) {
      return { product, versions: versions ?? "absent" };
    }
    for (const quantifier of QUANTIFIERS) {
      const expression = fields[quantifier];
      if (kind && expression && size === 2) return { kind, quantifier, expression };
    }
    context.addIssue(
      "must be a kind with one of some, every and none; a product with versions or absent: true; or server",
    );
    return z.NEVER;
  });

export const sourceSchema = z.strictObject({
  url: z.url({ protocol: /^https?$/, error: "must be an http or https URL" }),
  /** The date of the copy that was read, such as that of its commit. */
  date,
  /** The copy bore no date, so `date` is only the day on which it was read. */
  undated: flag.optional(),
});

/** The first pass over a file: what it describes, and the sources that its facts may name. */
export const headSchema = z.object({
  type: z.enum(["product", "distribution"]).default("product"),
  sources: z.record(z.string(), sourceSchema),
});

type Citation = z.ZodType<Sourced["source"]>;

function citation(sources: Record<string, Source>): Citation {
  const one = z.string().transform((name, context) => {
    const found = Object.hasOwn(sources, name) ? sources[name] : undefined;
    if (!found) context.addIssue(`names ${name}, which is not under sources`);
    return found ?? z.NEVER;
  });
  return oneOrMore(one, "must name a source");
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- The model is inferred from it.
export function productFields(source: Citation) {
  const affected = z
    .strictObject({ versions: range.optional(), kubernetes: range.optional() })
    .refine((each) => each.versions ?? each.kubernetes, "must have versions, kubernetes or both");
  const knownBreak = z.strictObject({
    id,
    title: text,
    /** A step runs into the break when it ends in one of these and began in none. */
    affects: z.array(affected).min(1, "must not be empty"),
    /** `warns` where a snapshot cannot show whether harm follows, as with an IAM policy. */
    severity: z.enum(["blocks", "warns"]).default("blocks"),
    /** All clauses must hold. Without any, the break applies to every cluster. */
    condition: list(clause),
    happens: text,
    /** What to do before the upgrade. */
    first: text,
    source,
  });
  const end = z.union(
    [date, z.literal("not announced").transform(() => null)],
    "must be a date such as 2026-03-31, or the words: not announced",
  );
  return {
    type: z.literal("product").default("product"),
    recognise: z
      .strictObject({
        /** Ends of repository paths, whose tag is the product's version. A last `*` stands for any name. */
        images: list(image),
        /** Images that belong to the product but have versions of their own. */
        otherImages: list(image),
        charts: list(text),
        /** API groups, or whole names of CRDs where products share a group. */
        crds: list(text),
        /** The label of its workloads that has the version, where no image does. */
        versionLabel: text.optional(),
        /** The annotation of its CRDs that has the version, for a product that is only CRDs. */
        versionAnnotation: text.optional(),
        source,
      })
      .refine(
        ({ images, otherImages, charts, crds }) =>
          [images, otherImages, charts, crds].some(({ length }) => length > 0),
        "must name an image, a chart or a CRD",
      ),
    kubernetes: list(
      z.strictObject({
        /** `required` is a hard limit. `supported` is what the project promises, and `tested` what it runs. */
        level: z.enum(["required", "supported", "tested"]),
        /** By minor release, or by the patch from which a row holds. */
        releases: byRelease(range),
        source,
      }),
    ),
    endOfLife: z.strictObject({ releases: byRelease(end), source }).optional(),
    retired: z.strictObject({ date, advice: text, source }).optional(),
    upgrade: z
      .strictObject({
        /** How many minor releases one upgrade may leave out. Absent where there is no limit. */
        maySkip: count.optional(),
        /** Releases that no upgrade may leave out. */
        through: list(release),
        /** Whether the product refuses a longer step, or its makers advise against it. */
        enforced: flag.default(false),
        note: text.optional(),
        source,
      })
      .optional(),
    breaks: list(knownBreak).refine(
      (all) => new Set(all.map((each) => each.id)).size === all.length,
      "must each have an id of their own",
    ),
    /** `means` says in a sentence what a failure means. */
    health: list(z.strictObject({ kind, failed: cel, healthy: cel, means: text, source })),
  };
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- As above.
export function distributionFields(source: Citation) {
  const dates = z.strictObject({
    /** The distribution's own number for this minor version of Kubernetes. */
    release: text.optional(),
    standard: date,
    extended: date.optional(),
  });
  // `withinDays` is counted from the end of the upgrade.
  const rollback = z
    .strictObject({ possible: flag, withinDays: count.optional(), note: text, source })
    .optional();
  return {
    type: z.literal("distribution"),
    /** Any one sign is enough. Upstream Kubernetes has none, and stands for all other clusters. */
    recognise: z
      .strictObject({
        versionContains: text.optional(),
        nodeLabel: text.optional(),
        apiGroup: text.optional(),
        source,
      })
      .optional(),
    /** By minor version of Kubernetes. */
    support: z.strictObject({ releases: byRelease(dates), note: text.optional(), source }),
    rollback: z.strictObject({ controlPlane: rollback, nodes: rollback }).default({}),
  };
}

function signalsSchema(entryId: string, source: Citation): z.ZodType<CatalogueEntry["signals"]> {
  const subject = text.transform((value, context) => {
    const parsed = parseSubject(value);
    if (!parsed) context.addIssue(SUBJECT_FORMAT);
    return parsed ?? z.NEVER;
  });
  const signal = z.strictObject({
    id,
    type: z.enum([...signalSchema.shape.type.options, ...USAGE_TYPES]),
    what: text,
    query: text.includes("$match", "must have $match in each selector"),
    of: id.optional(),
    names: list(text),
    subjects: list(subject),
    source,
  });
  return list(signal).transform((all, context) =>
    all.map((each, index) => {
      const earlier = all.slice(0, index);
      const total = earlier.find(
        (other) => other.id === each.of && ["traffic", "volume"].includes(other.type),
      );
      if (earlier.some((other) => other.id === each.id))
        context.addIssue("must each have an id of their own");
      if (["errors", "latency"].includes(each.type) !== Boolean(total)) {
        context.addIssue(
          `must give errors and latency, and only those, an earlier signal of traffic or volume in "of" (see ${each.id})`,
        );
      }
      const { names, subjects } = total ?? each;
      const of = total && `${entryId}/${total.id}`;
      return { ...each, id: `${entryId}/${each.id}`, of, names, subjects, product: entryId };
    }),
  );
}

function newestDate(sources: Source[]): string {
  const dated = sources.filter(({ undated }) => !undated);
  const dates = (dated.length > 0 ? dated : sources).map((source) => source.date);
  return dates.sort().at(-1) ?? "";
}

/** The second pass, which puts the sources themselves in place of their names. */
export function entrySchema(
  entryId: string,
  { type, sources }: z.infer<typeof headSchema>,
): z.ZodType<CatalogueEntry> {
  const source = citation(sources);
  const common = {
    name: text,
    signals: signalsSchema(entryId, source),
    sources: z.unknown().transform(() => undefined),
  };
  const schema =
    type === "product"
      ? z.strictObject({ ...common, ...productFields(source) })
      : z.strictObject({ ...common, ...distributionFields(source) });
  const asOf = newestDate(Object.values(sources));
  return schema.transform((entry) => ({ ...entry, id: entryId, asOf }));
}
