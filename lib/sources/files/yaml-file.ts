import { readFile } from "node:fs/promises";
import { isCollection, isNode, LineCounter, parseDocument } from "yaml";
import { InputError, messageOf } from "@/lib/core/errors";
import { fileProblem } from "../system-errors";
import { tidyYaml } from "./pasted";
import { decodeWhole } from "./text";

/** One document that a person wrote, whose faults are reported by line. */
export interface YamlFile {
  text: string;
  content: unknown;
  /** The file and line of a field such as `clusters.0.name`, or of the nearest one that exists. */
  placeOf(field: string): string;
  /** The start of a sentence about a field. */
  subjectOf(field: string): string;
}

/** Keys may have dots of their own, as versions do. */
function nearestNode(node: unknown, keys: string[]): unknown {
  if (!isCollection(node)) return node;
  for (let length = keys.length; length > 0; length--) {
    const child: unknown = node.get(keys.slice(0, length).join("."), true);
    if (child) return nearestNode(child, keys.slice(length));
  }
  return node;
}

/** With the schema `failsafe`, every value is text. */
export async function readYamlFile(
  path: string,
  description: string,
  schema: "core" | "failsafe" = "core",
): Promise<YamlFile> {
  const text = await readFile(path)
    .then(decodeWhole)
    .catch((error: unknown) => {
      throw new InputError(`Cannot read the ${description} ${path}: ${fileProblem(error)}.`);
    });
  const lineCounter = new LineCounter();
  const document = parseDocument(tidyYaml(text, path), {
    lineCounter,
    schema,
    prettyErrors: false,
    merge: true,
  });
  const placeAt = (offset = 0): string => `${path}, line ${lineCounter.linePos(offset).line}`;
  const placeOf = (field: string): string => {
    const node = nearestNode(document.contents, field.split("."));
    return isNode(node) ? placeAt(node.range?.[0]) : path;
  };
  const subjectOf = (field: string): string =>
    field ? `${placeOf(field)}: ${field.replace(/(?<=\D)\.(\d+)(?!\d|\.\d)/g, "[$1]")}` : path;

  const [fault] = document.errors;
  if (fault) {
    const problem = fault.code === "MULTIPLE_DOCS" ? "Only one document is read" : fault.message;
    throw new InputError(`${placeAt(fault.pos[0])}: ${problem}.`);
  }
  try {
    return { text, content: document.toJS(), placeOf, subjectOf };
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}.`);
  }
}
