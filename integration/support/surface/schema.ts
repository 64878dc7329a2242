import { z } from "zod";
import { uniqueSorted } from "@/lib/core/collections";
import { ABSENT, type Fields } from "./file";

type Schema = z.core.JSONSchema.BaseSchema;
type Entry = [name: string, forms: string[]];

/** Lists what a schema holds, under `root`. */
export function fieldsOf(schema: z.ZodType | undefined, root: string): Fields {
  if (!schema) return new Map();
  const io = root.startsWith(">") ? "input" : "output";
  return new Map(describe([z.toJSONSchema(schema, { io, unrepresentable: "any" })], root));
}

function variantsOf(schema: unknown): Schema[] {
  if (typeof schema !== "object" || schema === null) return [];
  const { anyOf, oneOf }: Schema = { ...schema };
  return (anyOf ?? oneOf)?.flatMap(variantsOf) ?? [{ ...schema }];
}

function formsOf(schema: Schema): string[] {
  const values = schema.const === undefined ? schema.enum : [schema.const];
  // What refers to itself is JSON of any shape.
  return values?.map((value) => JSON.stringify(value)) ?? [schema.type ?? "any"].flat();
}

function describe(schemas: unknown[], name: string, mayBeAbsent = false): Entry[] {
  const variants = schemas.flatMap(variantsOf);
  if (variants.length === 0) return [];
  const forms = [...uniqueSorted(variants.flatMap(formsOf)), ...(mayBeAbsent ? [ABSENT] : [])];
  const objects = variants.filter(({ type }) => type === "object");
  const keys = uniqueSorted(objects.flatMap(({ properties }) => Object.keys(properties ?? {})));
  return [
    [name, forms],
    ...describe(
      variants.map(({ items }) => items),
      `${name}[]`,
    ),
    ...describe(
      objects.map((one) => one.additionalProperties),
      `${name}.*`,
      true,
    ),
    ...keys.flatMap((key) =>
      describe(
        objects.map(({ properties }) => properties?.[key]),
        `${name}.${key}`,
        objects.some(({ required }) => !required?.includes(key)),
      ),
    ),
  ];
}
