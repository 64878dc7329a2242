import { execFileSync } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { postgresProgram } from "../tools";

/** It has a folder for each release. */
export const RELEASES = fileURLToPath(new URL("../../integration/releases", import.meta.url));

const WHOLE_OUTPUT = { maxBuffer: Infinity };

/** A database's folder repeats itself over long distances, which gzip does not see. */
export function writePacked(file: string, content: Buffer | string): Promise<void> {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  return writeFile(file, brotliCompressSync(content, { params }));
}

export async function readPacked(file: string): Promise<Buffer> {
  return brotliDecompressSync(await readFile(file));
}

export function packEmbedded(dataDir: string, file: string): Promise<void> {
  const args = ["-c", "--numeric-owner", "--sort=name", "-C", dataDir, "postgres"];
  return writePacked(file, execFileSync("tar", args, WHOLE_OUTPUT));
}

export async function unpackEmbedded(file: string, dataDir: string): Promise<void> {
  await mkdir(dataDir, { recursive: true });
  execFileSync("tar", ["-x", "--no-same-owner", "-C", dataDir], { input: await readPacked(file) });
}

/** The same database gives the same text. */
export async function dumpPostgres(url: string): Promise<string> {
  const dump = execFileSync(await postgresProgram("pg_dump"), ["--no-owner", url], WHOLE_OUTPUT);
  return dump.toString().replace(/^\\(un)?restrict .*\n/gm, "");
}

export async function loadPostgres(file: string, url: string): Promise<void> {
  const args = ["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", url];
  execFileSync(await postgresProgram("psql"), args, { input: await readPacked(file) });
}
