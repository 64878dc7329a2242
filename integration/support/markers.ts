import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { brotliDecompressSync, gunzipSync, inflateRawSync } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";

/** Made-up words that share a beginning, so that one search finds any of them. */
export class Markers {
  private readonly places: string[] = [];

  constructor(private readonly prefix: string) {}

  /** The marker of a place. It is too plain to be masked for its looks alone. */
  at(place: string): string {
    if (!this.places.includes(place)) this.places.push(place);
    return `${this.prefix}${String(this.places.indexOf(place)).padStart(2, "0")}end`;
  }

  /** The places whose marker is in the content, plain or in base64. */
  foundIn(content: string | Buffer): string[] {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    const holds = (word: string): boolean => formsOf(word).some((form) => bytes.includes(form));
    if (!holds(this.prefix)) return [];
    const found = this.places.filter((place) => holds(this.at(place)));
    return found.length > 0 ? found : ["a marker that was cut short"];
  }
}

/** Base64 spells a word in three ways, by where it starts, and its neighbours change its ends. */
function formsOf(word: string): string[] {
  return [word, ...["", " ", "  "].map((lead) => btoa(lead + word).slice(lead ? 4 : 0, -4))];
}

/** Bytes as they are, and unpacked if they can be. */
export function unpacked(bytes: Uint8Array): Buffer {
  for (const unpack of [gunzipSync, inflateRawSync, brotliDecompressSync]) {
    try {
      return Buffer.concat([bytes, unpack(bytes)]);
    } catch {
      continue;
    }
  }
  return Buffer.from(bytes);
}

export async function* filesIn(folder: string): AsyncIterable<[string, Buffer]> {
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) yield [path, await readFile(path)];
  }
}

/** The content of every table in the data folder of a server that has stopped. */
export async function tablesIn(dataDir: string): Promise<Map<string, Buffer>> {
  const db = await PGlite.create(join(dataDir, "postgres"));
  try {
    const { rows: tables } = await db.query<{ name: string }>(
      `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
       WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`,
    );
    const contents = new Map<string, Buffer>();
    for (const { name } of tables) {
      const { rows } = await db.query<object>(`SELECT * FROM ${name}`);
      const cells = rows.flatMap(Object.values).map((cell: unknown) => {
        if (cell instanceof Uint8Array) return unpacked(cell);
        return Buffer.from(typeof cell === "object" ? JSON.stringify(cell) : String(cell));
      });
      contents.set(name, Buffer.concat(cells));
    }
    return contents;
  } finally {
    await db.close();
  }
}
