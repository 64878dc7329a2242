import { EMPTY_CATALOGUE } from "../catalogue/catalogue";
import type { Catalogue } from "../catalogue/model";
import { productNameOf } from "../catalogue/recognition";
import { groupBy, orderBy, uniqueSorted } from "../collections";
import { wholeOf } from "../patterns";
import { compareVersions, parseVersion, sortedVersions } from "../versions";
import type { InstalledSoftware, MatrixCell, MatrixColumn } from "./model";

/** Image names that many projects use, and that only the folder above tells apart. */
const COMMON_NAME = wholeOf([
  /agent|api|apiserver|app|cli|cni|controller(-manager)?|core|daemon|driver|exporter/,
  /gateway|manager|node|operator|plugin|proxy|server|speaker|ui|webhook|worker/,
]);

/** What a piece of software is known by, whatever folders a mirror has put it in. */
export function softwareKey(repository: string): string {
  const parts = repository.split("/");
  return parts.slice(COMMON_NAME.test(parts.at(-1) ?? "") ? -2 : -1).join("/");
}

/** The id of its product, where the catalogue has one. */
export function productKey(catalogue: Catalogue, repository: string): string {
  return productNameOf(catalogue, repository) ?? softwareKey(repository);
}

/** Vendors' suffixes do not count, and a digest or a word is never behind. */
export function lagOf(version: string | undefined, newest: string | null): MatrixCell["behind"] {
  const [own, best] = [version, newest].map((text) => parseVersion(text ?? ""));
  if (!own || !best) return null;
  const part = (["major", "minor", "patch"] as const).find((each) => own[each] !== best[each]);
  return part ? { part, by: best[part] - own[part] } : null;
}

interface Use {
  cluster: string;
  repository?: string;
  versions: string[];
}

function columnOf(name: string, uses: Use[]): MatrixColumn {
  const comparable = (versions: string[]): string[] =>
    versions.filter((version) => parseVersion(version)).sort(compareVersions);
  const newest = comparable(uses.flatMap(({ versions }) => versions)).at(-1) ?? null;
  return {
    name,
    repositories: uniqueSorted(uses.flatMap(({ repository }) => repository ?? [])),
    newest,
    clusters: Array.from(
      groupBy(uses, ({ cluster }) => cluster),
      ([cluster, own]) => {
        const versions = sortedVersions(own.flatMap((use) => use.versions));
        return { cluster, versions, behind: lagOf(comparable(versions)[0], newest) };
      },
    ),
  };
}

interface ClusterSoftware extends Pick<InstalledSoftware, "addOns"> {
  cluster: string;
  serverVersion: string | null;
}

/** Kubernetes first, then the add-ons with the most laggards, then the most widespread. */
export function versionMatrix(
  fleet: readonly ClusterSoftware[],
  catalogue: Catalogue = EMPTY_CATALOGUE,
): MatrixColumn[] {
  const servers = fleet.flatMap(({ cluster, serverVersion }) =>
    serverVersion ? [{ cluster, versions: [serverVersion] }] : [],
  );
  const uses = fleet.flatMap(({ cluster, addOns }) => addOns.map((each) => ({ cluster, ...each })));
  const laggards = ({ clusters }: MatrixColumn): number =>
    clusters.filter(({ behind }) => behind).length;
  const addOns = Array.from(
    groupBy(uses, ({ repository }) => productKey(catalogue, repository)),
    ([name, own]) => columnOf(name, own),
  );
  const ordered = orderBy(addOns, (each) => [-laggards(each), -each.clusters.length, each.name]);
  return [columnOf("Kubernetes", servers), ...ordered];
}
