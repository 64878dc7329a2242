import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { isNode, LineCounter, parseDocument } from "yaml";
import { configSchema, type Config, type Reference } from "@/lib/contracts/config";
import { parseInput } from "@/lib/contracts/parse";
import { InputError, isInputError, messageOf } from "@/lib/core/errors";
import { decodeWhole } from "@/lib/sources/files/text";
import { fileProblem } from "@/lib/sources/system-errors";

export interface ConfigFile {
  config: Config;
  /** Of its text, as `sha256sum` gives it, so that it can be told from other commits' files. */
  sha256: string;
  /** The secret that a reference names. A path is relative to the file's folder. */
  reveal(reference: Reference): Promise<string>;
  /** Runs a check of one entry, such as `clusters.0`, and puts its line in any complaint. */
  check<Result>(entry: string, work: () => Promise<Result>): Promise<Result>;
}

export async function readConfigFile(path: string): Promise<ConfigFile> {
  const text = await readFile(path)
    .then(decodeWhole)
    .catch((error: unknown) => {
      throw new InputError(`Cannot read the configuration file ${path}: ${fileProblem(error)}.`);
    });
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, merge: true });
  const placeAt = (offset = 0): string => `${path}, line ${lines.linePos(offset).line}`;
  const placeOf = (keys: string[]): string => {
    const node: unknown = document.getIn(keys, true);
    if (isNode(node)) return placeAt(node.range?.[0]);
    return keys.length > 0 ? placeOf(keys.slice(0, -1)) : path;
  };

  const [fault] = document.errors;
  if (fault) {
    const problem = fault.code === "MULTIPLE_DOCS" ? "Only one document is read" : fault.message;
    throw new InputError(`${placeAt(fault.pos[0])}: ${problem}.`);
  }
  let content: unknown;
  try {
    content = document.toJS();
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}.`);
  }
  // A file that was cut off or not mounted must not release every cluster.
  if (content === null) throw new InputError(`${path} is empty: write {} to declare nothing.`);

  const folder = resolve(dirname(path));
  return {
    config: parseInput(configSchema, content, (field) =>
      field ? `${placeOf(field.split("."))}: ${field.replace(/\.(\d+)/g, "[$1]")}` : path,
    ),
    sha256: createHash("sha256").update(text).digest("hex"),
    reveal: (reference) => reveal(reference, folder),
    check: (entry, work) =>
      work().catch((error: unknown) => {
        if (!isInputError(error)) throw error;
        throw new InputError(`${placeOf(entry.split("."))}: ${error.message}`);
      }),
  };
}

async function reveal(reference: Reference, folder: string): Promise<string> {
  if ("env" in reference) {
    const value = process.env[reference.env]?.trimEnd();
    if (value) return value;
    throw new InputError(`The variable ${reference.env} is not set.`);
  }
  const file = resolve(folder, reference.file);
  const text = await readFile(file)
    .then(decodeWhole)
    .catch((error: unknown) => {
      throw new InputError(`Cannot read ${file}: ${fileProblem(error)}.`);
    });
  if (!text.trim()) throw new InputError(`The file ${file} is empty.`);
  return text.trimEnd();
}
