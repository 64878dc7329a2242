import { objectsAt, textAt, textMapAt, textsAt, type JsonObject } from "../json";

export type Labels = Readonly<Record<string, string>>;

function labelOf(labels: Labels, key: string): string | undefined {
  return Object.hasOwn(labels, key) ? labels[key] : undefined;
}

/** A plain map, as a Service's selector or a `nodeSelector` is. */
export function matchesLabels(wanted: Labels, labels: Labels): boolean {
  for (const key in wanted) if (labelOf(labels, key) !== wanted[key]) return false;
  return true;
}

/** One item of `matchExpressions`, in a label selector or in a node selector term. */
export function matchesExpression(expression: JsonObject, labels: Labels): boolean {
  const value = labelOf(labels, textAt(expression, "key") ?? "");
  const values = textsAt(expression, "values");
  switch (expression.operator) {
    case "In":
      return value !== undefined && values.includes(value);
    case "NotIn":
      return value === undefined || !values.includes(value);
    case "Exists":
      return value !== undefined;
    case "DoesNotExist":
      return value === undefined;
    case "Gt":
      return Number(value) > Number(values[0]);
    case "Lt":
      return Number(value) < Number(values[0]);
    default:
      return false;
  }
}

/** A label selector. An absent or empty one matches everything. */
export function matchesSelector(selector: JsonObject | undefined, labels: Labels): boolean {
  return (
    matchesLabels(textMapAt(selector, "matchLabels"), labels) &&
    objectsAt(selector, "matchExpressions").every((item) => matchesExpression(item, labels))
  );
}

export function formatLabels(labels: Labels): string {
  return Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .sort()
    .join(",");
}
