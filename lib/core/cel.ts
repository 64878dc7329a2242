import { Environment, serialize, type ASTNode } from "@marcbachmann/cel-js";
import { LRUCache } from "lru-cache";
import { remembered } from "./collections";
import { messageOf } from "./errors";
import { matchesPattern } from "./re2";

const MAX_SOURCE_LENGTH = 20_000;
const MAX_REMEMBERED = 2000;
/** One unit is a list item, a map entry or a character that an operation has to go through. */
const MAX_COST = 1_000_000;
/** A turn of a loop costs this much more than reading an item. */
const LOOP_COST = 10;
const LOOPS = new Set(["all", "exists", "exists_one", "map", "filter"]);
const NAMESPACES = new Set(["cel", "optional"]);

/** The reason is one line, such as "No such key: status". It never means true or false. */
export interface CannotEvaluate {
  cannotEvaluate: string;
}
/** An `int` comes back as a bigint. */
export type CelResult = { value: unknown } | CannotEvaluate;
/** Variables are JSON, in which a whole number is an `int`. A Date is a `timestamp`. */
export type CelProgram = (variables: Record<string, unknown>) => CelResult;

/** Evaluation is synchronous, so one counter serves every program. */
let costLeft = 0;

function spend(cost: number): void {
  costLeft -= cost;
  if (costLeft < 0) throw new Error("The expression costs too much to evaluate");
}

/** Charges for the whole of a value, which is what comparing or copying it may read. */
function metered<Value>(value: Value): Value {
  spend(typeof value === "string" ? 1 + value.length : 1);
  if (value instanceof Map || Array.isArray(value))
    for (const item of value.values()) metered(item);
  else if (isPlainObject(value)) Object.values(value).forEach(metered);
  return value;
}

function looped(items: object): object {
  spend(LOOP_COST * (items instanceof Map ? items.size : Object.keys(items).length));
  return items;
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  return [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

function matches(text: string, pattern: string): boolean {
  const isMatch = matchesPattern(pattern, text);
  if (isMatch === undefined) throw new Error("The pattern is invalid or too large");
  return isMatch;
}

function replace(text: string, old: string, next: string): string {
  const parts = text.split(old);
  spend(parts.length * next.length);
  return parts.join(next);
}

let environment: Environment | undefined;

/** Made on first use, because most comparisons evaluate nothing. */
function getEnvironment(): Environment {
  return (environment ??= new Environment({
    unlistedVariablesAreDyn: true,
    homogeneousAggregateLiterals: false,
    enableOptionalTypes: true,
  })
    .registerFunction("metered(dyn): dyn", metered)
    .registerFunction("looped(dyn): dyn", looped)
    .registerFunction("string.matchesRe2(string): bool", matches)
    .registerFunction("string.replace(string, string): string", replace));
}

function printMethodCall(name: string, receiver: ASTNode, args: ASTNode[]): string {
  if (LOOPS.has(name)) return `looped(${print(receiver)}).${name}(${args.map(print).join(", ")})`;
  if (receiver.op === "id" && NAMESPACES.has(receiver.args)) {
    return `${receiver.args}.${name}(${args.map(print).join(", ")})`;
  }
  // The library's own `matches` is JavaScript's, which differs from Go's and can take for ever.
  const method = name === "matches" ? "matchesRe2" : name;
  const isOnOptional = /^(hasValue|value|or|orValue)$/.test(name);
  const target = isOnOptional ? print(receiver) : printMetered(receiver);
  return `${target}.${method}(${args.map(print).join(", ")})`;
}

function printMetered(node: ASTNode): string {
  return `metered(${print(node)})`;
}

/** The library sets no limit on work, so the expression is written again with calls that count it. */
function print(node: ASTNode): string {
  switch (node.op) {
    case "value":
      return typeof node.args === "number" ? node.args.toExponential() : serialize(node);
    case "id":
      return node.args;
    case ".":
    case ".?":
      return `${print(node.args[0])}${node.op}${node.args[1]}`;
    case "[]":
    case "[?]":
      return `${print(node.args[0])}${node.op.slice(0, -1)}${print(node.args[1])}]`;
    case "call": {
      const [name, args] = node.args;
      const [field] = args;
      // The library's `has` takes no index in its path.
      if (name === "has" && field?.op === "." && !serialize(field).includes(".?")) {
        return `("${field.args[1]}" in ${print(field.args[0])})`;
      }
      return `${name}(${args.map(name === "has" ? print : printMetered).join(", ")})`;
    }
    case "rcall":
      return printMethodCall(...node.args);
    case "list":
      return `[${node.args.map(print).join(", ")}]`;
    case "map":
      return `{${node.args.map((entry) => entry.map(print).join(": ")).join(", ")}}`;
    case "?:":
      return `(${print(node.args[0])} ? ${print(node.args[1])} : ${print(node.args[2])})`;
    case "!_":
    case "-_":
      return `(${node.op.charAt(0)}${print(node.args)})`;
    case "&&":
    case "||":
      return `(${node.args.map(print).join(` ${node.op} `)})`;
    default:
      return `(${node.args.map(printMetered).join(` ${node.op} `)})`;
  }
}

function toCel(value: unknown): unknown {
  if (typeof value === "number") return Number.isSafeInteger(value) ? BigInt(value) : value;
  if (Array.isArray(value)) return value.map(toCel);
  if (!isPlainObject(value)) return value;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return new Map(entries.map(([key, item]) => [key, toCel(item)]));
}

function cannotEvaluate(error: unknown): CannotEvaluate {
  return { cannotEvaluate: messageOf(error).split("\n", 1).join("") };
}

function compile(source: string): CelProgram | CannotEvaluate {
  if (source.length > MAX_SOURCE_LENGTH) return { cannotEvaluate: "The expression is too long" };
  try {
    const run = getEnvironment().parse(print(getEnvironment().parse(source).ast));
    const { error } = run.check();
    if (error) return cannotEvaluate(error);
    return (variables) => {
      costLeft = MAX_COST;
      try {
        const context = Object.entries(variables).map(([name, value]) => [name, toCel(value)]);
        return { value: run(Object.fromEntries(context)) };
      } catch (failure) {
        return cannotEvaluate(failure);
      }
    };
  } catch (error) {
    return cannotEvaluate(error);
  }
}

const programs = new LRUCache<string, CelProgram | CannotEvaluate>({ max: MAX_REMEMBERED });

/** It cannot compile bad syntax, or a function that only Kubernetes has, such as `quantity`. */
export function compileCel(source: string): CelProgram | CannotEvaluate {
  return remembered<string, CelProgram | CannotEvaluate>(programs, source, compile);
}

/** The answer of an expression that should be true or false. It never throws, and gives up on one that costs too much. */
export function testCel(
  source: string,
  variables: Record<string, unknown>,
): boolean | CannotEvaluate {
  const program = compileCel(source);
  const result = typeof program === "function" ? program(variables) : program;
  if ("cannotEvaluate" in result) return result;
  if (typeof result.value === "boolean") return result.value;
  return { cannotEvaluate: "The expression is neither true nor false" };
}
