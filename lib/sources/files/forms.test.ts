import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { groupBy } from "@/lib/core/collections";
import { namespace, object } from "@/lib/core/testing/objects";
import { compare, flatten } from "@/lib/core/testing/snapshots";
import { app, ingress } from "@/lib/core/testing/traffic";
import { workload } from "@/lib/core/testing/workloads";
import { tarOf, under, zipOf } from "../testing/archives";
import { dumpOf } from "../testing/dump";
import { scratch, scratchFile } from "../testing/scratch";
import { heldBytes } from "./bytes";
import { readSnapshotInput, readUpload } from "./read";

const common = [namespace("shop"), ingress("shop/web"), app("shop/cart")];
const BEFORE = flatten([common, app("shop/web")]);
const AFTER = flatten([common, workload("shop/web")]);

const json = (value) => `${JSON.stringify(value, null, 4)}\n`;
const yaml = (value) => stringify(value, { indentSeq: false, aliasDuplicateObjects: false });
const listOf = (items) => ({ apiVersion: "v1", items, kind: "List" });
const documents = (items) => items.map(yaml).join("---\n");
const crlf = (text) => text.replaceAll("\n", "\r\n");
const powerShell = (text) => Buffer.from(`\ufeff${crlf(text)}`, "utf16le");
const WARNINGS = "Warning: v1 Endpoints is deprecated\nW0102 03:04:05.6 1 x.go:7] slow\n";
const NOTHING = { apiVersion: "v1", items: null, kind: "List" };

const typedLists = (objects, order) =>
  Array.from(groupBy(objects, ({ kind }) => kind).values(), (same) => {
    const items = same.map(({ apiVersion, kind, ...rest }) => rest);
    const head = { kind: `${same[0].kind}List`, apiVersion: same[0].apiVersion, metadata: {} };
    return order === "kind first" ? { ...head, items } : { items, ...head };
  });

const mapFiles = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => change(name, content)));
const withTwins = (files) => ({
  ...files,
  ...mapFiles(files, (name) => [name.replace(/[^/]+$/, "._$&"), "\0\x05\x16\x07"]),
});

/** Each gives the bytes of an archive. */
const ARCHIVES = {
  "a tar": tarOf,
  "a .tar.gz without a top folder": async (files) => gzipSync(await tarOf(under("./", files))),
  "a .tar.gz of macOS": async (files) => gzipSync(await tarOf(withTwins(under("My dump/", files)))),
  "a zip without a top folder": zipOf,
  "a zip that is stored, in Zip64": (files) =>
    zipOf(under("a/b/", files), { compress: false, forceZip64Format: true }),
  "a zip of Windows PowerShell": (files) =>
    zipOf(
      mapFiles(under("before/", files), (name, text) => [
        name.replaceAll("/", "\\"),
        powerShell(text),
      ]),
    ),
  "a zip of macOS": (files) =>
    zipOf(
      {
        "résumé/": "",
        "résumé/.DS_Store": "\0",
        ...under("résumé/", files),
        ...mapFiles(files, (name) => [`__MACOSX/résumé/${name}`, "\0\x05\x16\x07"]),
      },
      { streamed: true },
    ),
};

const inFolder = (change) => (files) => scratch(mapFiles(files, change));
/** Each gives the path of a folder or an archive. */
const TREES = {
  "a folder with macOS's ._ files": (files) => scratch(withTwins(files)),
  "a folder with CRLF and BOMs": inFolder((name, text) => [name, `\ufeff${crlf(text)}`]),
  "a folder from PowerShell": inFolder((name, text) => [name, powerShell(text)]),
  "a folder with upper-case extensions": inFolder((name, text) => [
    name.replace(/\w+$/, (extension) => extension.toUpperCase()),
    text,
  ]),
  "a folder with warnings above each list": inFolder((name, text) => [
    name,
    name.endsWith(".json") ? WARNINGS + text : text,
  ]),
  "a folder of .yml files": inFolder((name, text) =>
    name.startsWith("resources/")
      ? [name.replace(/json$/, "yml"), yaml(JSON.parse(text))]
      : [name, text],
  ),
  ...mapFiles(ARCHIVES, (name, pack) => [name, async (files) => scratchFile(await pack(files))]),
};

async function reportOf(save) {
  const before = await readSnapshotInput(await save(BEFORE));
  return compare(before, await readSnapshotInput(await save(AFTER)), { settleMs: 0 });
}

async function expectSameReport(save, reference) {
  const expected = await reportOf(reference);
  expect(expected.findings).toContainEqual(
    expect.objectContaining({ status: "regression", title: expect.stringContaining("shop/web") }),
  );
  expect(await reportOf(save)).toEqual(expected);
}

describe("plain objects give the same report", () => {
  const reference = (objects) => scratchFile(json(listOf(objects)));

  test.each(
    Object.entries({
      CRLF: (objects) => crlf(documents(objects)),
      "a BOM": (objects) => `\ufeff${json(listOf(objects))}`,
      "UTF-16 JSON": (objects) => powerShell(json(listOf(objects))),
      "UTF-16 YAML": (objects) => powerShell(yaml(listOf(objects))),
      "big-endian UTF-16": (objects) => powerShell(documents(objects)).swap16(),
      "a YAML List": (objects) => yaml(listOf(objects)),
      "a YAML List with indented items and aliases": (objects) => stringify(listOf(objects)),
      "several YAML documents": documents,
      "several JSON documents": (objects) => objects.map(json).join(""),
      "JSON Lines": (objects) => objects.map((item) => JSON.stringify(item)).join("\n"),
      "empty documents and comments": (objects) =>
        `# mine\n---\n---\n${documents(objects).replaceAll("---", "--- # next")}---\n# end\n`,
      "a bare array": json,
      "a bare array in YAML": yaml,
      "items: null in JSON": (objects) => json(NOTHING) + json(listOf([NOTHING, listOf(objects)])),
      "items: null in YAML": (objects) => documents([NOTHING, listOf(objects), NOTHING]),
      "typed lists, kind first": (objects) => typedLists(objects, "kind first").map(json).join(""),
      "typed lists, kind last": (objects) => typedLists(objects, "kind last").map(json).join(""),
      "typed lists in YAML": (objects) => documents(typedLists(objects, "kind first")),
      "warnings above JSON": (objects) => WARNINGS + json(listOf(objects)),
      "warnings above YAML": (objects) => crlf(WARNINGS + yaml(listOf(objects))),
      "each object twice": (objects) => documents([...objects, listOf(objects)]),
      gzip: (objects) => gzipSync(json(objects)),
    }),
  )("with %s", (_, write) => expectSameReport((objects) => scratchFile(write(objects)), reference));

  test.each(Object.entries(TREES))("in %s", (_, save) => {
    const filesOf = (objects) =>
      Object.fromEntries(objects.map((item, index) => [`resources/${index}.json`, json(item)]));
    return expectSameReport((objects) => save(filesOf(objects)), reference);
  });
});

describe("a dump gives the same report", () => {
  const filesOf = (objects) => dumpOf(objects, json, []);

  test.each(Object.entries(TREES))("in %s", (_, save) =>
    expectSameReport(
      (objects) => save(filesOf(objects)),
      (objects) => scratch(filesOf(objects)),
    ),
  );

  test.each(Object.entries(ARCHIVES))("when it is uploaded as %s", async (_, pack) => {
    const uploaded = await readUpload(heldBytes(await pack(filesOf(BEFORE))));
    expect(uploaded).toEqual(await readSnapshotInput(scratch(filesOf(BEFORE))));
  });
});

describe.each([
  ["plain files", (objects) => scratchFile(json(objects))],
  ["dumps", (objects, time) => scratch({ ...dumpOf(objects), "captured-at.txt": time })],
])("of two %s, it is pointed out", (_, save) => {
  const side = (uid, generation) =>
    readSnapshotInput(
      save(
        [
          namespace("kube-system", { metadata: { uid } }),
          object("apps/v1", "Deployment", "kube-system/dns", { metadata: { generation } }),
        ],
        `2026-03-0${generation}T00:00:00Z`,
      ),
    );

  test("that they are swapped", async () => {
    const [earlier, later] = [await side("a", 1), await side("a", 2)];
    expect(compare(earlier, later).notes).toEqual([]);
    expect(compare(later, earlier).notes).toEqual([expect.stringContaining("swapped")]);
  });

  test("that they come from different clusters", async () => {
    expect(compare(await side("a", 1), await side("b", 2)).notes).toEqual([
      expect.stringContaining("different clusters"),
    ]);
  });
});
