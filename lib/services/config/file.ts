import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { configSchema, type Config, type Reference } from "@/lib/contracts/config";
import { parseInput } from "@/lib/contracts/parse";
import { InputError, isInputError } from "@/lib/core/errors";
import { decodeWhole } from "@/lib/sources/files/text";
import { fileProblem } from "@/lib/sources/system-errors";
import { readYamlFile } from "@/lib/sources/files/yaml-file";

export interface ConfigFile {
  config: Config;
  /** The file's checksum, as `sha256sum` prints it, to match it with a commit. */
  sha256: string;
  /** The secret that a reference names. A path is relative to the file's folder. */
  reveal(reference: Reference): Promise<string>;
  /** The variables that `reveal` has read. */
  variables: Set<string>;
  /** Runs a check of one entry, such as `clusters.0`, and puts its line in any complaint. */
  check<Result>(entry: string, work: () => Promise<Result>): Promise<Result>;
}

export async function readConfigFile(path: string): Promise<ConfigFile> {
  const { text, content, placeOf, subjectOf } = await readYamlFile(path, "configuration file");
  // A file that was cut off or not mounted must not release every cluster.
  if (content === null) throw new InputError(`${path} is empty: write {} to declare nothing.`);

  const folder = resolve(dirname(path));
  const variables = new Set<string>();
  return {
    config: parseInput(configSchema, content, subjectOf),
    sha256: hash("sha256", text),
    reveal(reference) {
      if ("env" in reference) variables.add(reference.env);
      return reveal(reference, folder);
    },
    variables,
    check: (entry, work) =>
      work().catch((error: unknown) => {
        if (!isInputError(error)) throw error;
        throw new InputError(`${placeOf(entry)}: ${error.message}`);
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
