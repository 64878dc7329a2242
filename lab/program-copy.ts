import { cp, mkdir, readdir, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PROGRAM_FOLDER } from "./shakedown";

export interface ProgramCopy {
  folder: string;
  program: string;
  /** Makes it a later version. */
  addMigration(sql: string): Promise<void>;
}

/** The built program in another folder, with migrations of its own. */
export async function copyProgram(folder: string): Promise<ProgramCopy> {
  await mkdir(folder, { recursive: true });
  // The program finds its migrations beside its entry point's real path.
  const copied = ["shakedown.js", "migrations"];
  for (const name of await readdir(PROGRAM_FOLDER)) {
    const [from, to] = [join(PROGRAM_FOLDER, name), join(folder, name)];
    await (copied.includes(name) ? cp(from, to, { recursive: true }) : symlink(from, to));
  }
  await writeFile(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  let added = 0;
  return {
    folder,
    program: join(folder, "shakedown.js"),
    async addMigration(sql) {
      const migration = join(folder, "migrations", `${29990101000000 + added++}_later`);
      await mkdir(migration);
      await writeFile(join(migration, "migration.sql"), sql);
    },
  };
}
