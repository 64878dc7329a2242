import { gzipSync } from "node:zlib";
import { stringify } from "yaml";
import type { JsonObject } from "../json";
import { ago, object } from "./objects";

interface RevisionOptions {
  status?: string;
  description?: string;
  age?: string;
  manifest?: JsonObject[];
}

/** The Secret in which Helm keeps one revision of a release. */
export function releaseSecret(
  id: string,
  version: number,
  status: string,
  release: object,
): JsonObject {
  const [namespace, name] = id.split("/");
  const encoded = gzipSync(JSON.stringify(release)).toString("base64");
  return object("v1", "Secret", `${namespace}/sh.helm.release.v1.${name}.v${version}`, {
    metadata: { labels: { owner: "helm", name, status } },
    type: "helm.sh/release.v1",
    data: { release: Buffer.from(encoded).toString("base64") },
  });
}

/** A revision whose chart is version `REVISION.0.0`. */
export function revision(id: string, version: number, options: RevisionOptions = {}): JsonObject {
  const [, name] = id.split("/");
  const { status = "deployed", description = "", age = "1h", manifest = [] } = options;
  const release = {
    version,
    info: { status, description, first_deployed: ago("1d"), last_deployed: ago(age), deleted: "" },
    chart: { metadata: { name, version: `${version}.0.0` } },
    manifest: manifest.map((item) => `---\n${stringify(item)}`).join(""),
  };
  return releaseSecret(id, version, status, release);
}
