import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Route } from "@/app/api/_lib/define-route";

const APP = fileURLToPath(new URL("../../app", import.meta.url));
const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];
const ADDRESSABLE = /^(.*?)\/?\b(page|route|opengraph-image|twitter-image|robots|sitemap)\.tsx?$/;

export interface Endpoint {
  method: string;
  /** As in app/, without groups. */
  path: string;
  kind: "page" | "route";
  route?: Partial<Route>;
}

/** Every page, and every method of every route, as Next.js finds them. */
export async function listEndpoints(): Promise<Endpoint[]> {
  const endpoints: Endpoint[] = [];
  for (const file of readdirSync(APP, { recursive: true, encoding: "utf8" }).sort()) {
    const [, folder, name] = ADDRESSABLE.exec(file) ?? [];
    if (folder === undefined || !name) continue;
    const path = `/${folder.replace(/\([^/]*\)\/?/g, "")}`.replace(/(.)\/$/, "$1");
    if (name === "route") {
      const exported = await import(join(APP, file));
      for (const method of METHODS.filter((one) => one in exported)) {
        endpoints.push({ method, path, kind: "route", route: exported[method] });
      }
    } else if (name === "page") {
      endpoints.push({ method: "GET", path, kind: "page" });
    } else {
      endpoints.push({ method: "GET", path: join(path, name), kind: "route" });
    }
  }
  return endpoints;
}
