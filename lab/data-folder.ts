import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import manifest from "@/package.json" with { type: "json" };
import { cacheFolder } from "./tools";

/** The files of an embedded database without tables. Making them is most of a first start. */
async function emptyDatabase(): Promise<string> {
  const files = join(cacheFolder(), `pglite-${manifest.dependencies["@electric-sql/pglite"]}`);
  if (existsSync(files)) return files;
  await mkdir(cacheFolder(), { recursive: true });
  const attempt = await mkdtemp(`${files}_`);
  const { PGlite } = await import("@electric-sql/pglite");
  await (await PGlite.create(attempt)).close();
  await rename(attempt, files).catch(async (error: unknown) => {
    await rm(attempt, { recursive: true });
    // Another test may have been first.
    if (!existsSync(files)) throw error;
  });
  return files;
}

/** Makes a data folder whose embedded database has only its migrations left to do. */
export async function prepareDataFolder(dataDir: string): Promise<void> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await cp(await emptyDatabase(), join(dataDir, "postgres"), { recursive: true });
}
