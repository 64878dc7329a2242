import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.js";

const IMPORTED_PACKAGE = /(?:from|import) ?\(?"((?:@[\w.-]+\/)?\w[\w.-]*)[/"]/g;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;
const RULE = `\n\n${"-".repeat(80)}\n\n`;

const read = (...path) => readFileSync(join(root, ...path), "utf8");

/** As Node.js looks for it: beside the package that asks, then further up. */
function locate(packages, name, from) {
  const path = `${from}${from && "/"}node_modules/${name}`;
  if (path in packages) return path;
  return from
    ? locate(packages, name, from.replace(/\/?node_modules\/(@[^/]+\/)?[^/]+$/, ""))
    : null;
}

/** The folders of the packages that these files import, and of all that those depend on. */
function packagesUsedBy(files, packages) {
  const names = files.flatMap((file) => [...read(file).matchAll(IMPORTED_PACKAGE)]);
  const used = new Set(names.flatMap(([, name]) => locate(packages, name, "") ?? []));
  for (const path of used) {
    const { dependencies, peerDependencies, peerDependenciesMeta } = packages[path];
    for (const name of Object.keys({ ...dependencies, ...peerDependencies })) {
      const isOptional = !dependencies?.[name] && peerDependenciesMeta?.[name]?.optional;
      if (!isOptional) used.add(locate(packages, name, path));
    }
  }
  return [...used].sort();
}

function noticeOf(path, { version, license = "see below" }) {
  const texts = readdirSync(join(root, path), { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => read(path, entry.name).trim());
  return [`${path.split("node_modules/").at(-1)}@${version} (${license})`, ...texts].join("\n\n");
}

/** The bundles keep no licence, so this file does. It may name a package that was shaken out. */
export function writeNotices(sources, target) {
  const { packages } = JSON.parse(read("package-lock.json"));
  const notices = packagesUsedBy(sources, packages).map((path) => noticeOf(path, packages[path]));
  const head = "Shakedown's build may hold code or fonts of these packages.";
  writeFileSync(join(root, target), `${[head, ...notices].join(RULE)}\n`);
}
