import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { InputError } from "@/lib/core/errors";
import { scratch, scratchFile } from "../testing/scratch";
import { readSnapshotInput } from "./read";

const untyped = ["café", "b"].map((note, index) => ({
  metadata: { name: `web-${index}`, namespace: "shop", labels: { note } },
  spec: { ports: [{ port: 80 }] },
}));
const items = untyped.map((item) => ({ apiVersion: "v1", kind: "Service", ...item }));
const list = { apiVersion: "v1", items, kind: "List" };
const json = JSON.stringify(list, null, 2);
const yaml = items.map((item) => stringify(item)).join("---\n");
const warnings = "Warning: v1 Endpoints is deprecated\nW0102 03:04:05.6 1 x.go:7] slow\n";
const read = (content) => readSnapshotInput(scratchFile(content));

test.each(
  Object.entries({
    "CRLF and a BOM": `\ufeff${json.replaceAll("\n", "\r\n")}`,
    "UTF-16": Buffer.from(`\ufeff${yaml}`, "utf16le"),
    "big-endian UTF-16": Buffer.from(`\ufeff${json}`, "utf16le").swap16(),
    "a YAML list": stringify(list),
    "empty documents and comments": `# mine\n---\n---\n${yaml}---\n# end\n`,
    "a bare array": JSON.stringify(items),
    "JSON Lines": items.map((item) => JSON.stringify(item)).join("\n"),
    "a typed list": JSON.stringify({ apiVersion: "v1", items: untyped, kind: "ServiceList" }),
    "a list in a list": JSON.stringify({
      kind: "List",
      items: [list, { kind: "List", items: null }],
    }),
    "warnings above JSON": warnings + json,
    "warnings above YAML": warnings + yaml,
    gzip: gzipSync(json),
  }),
)("%s gives the same snapshot", async (_, content) => {
  const expected = await read(json);
  expect(expected.objects.map(({ labels }) => labels.note)).toEqual(["café", "b"]);
  expect(await read(content)).toEqual(expected);
});

test("a folder may hold other things beside its manifests", async () => {
  const folder = scratch({
    "a.YAML": stringify(items[0]),
    "deep/b.yml": stringify(items[1]),
    "deep/._b.yml": "\0\x05",
    "values.yaml": "replicas: 2",
    "kustomization.yaml": "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization",
    "README.md": "{",
  });
  expect(await readSnapshotInput(folder)).toEqual(await read(json));
});

test("an absent kind is a gap, and an empty typed list is not", async () => {
  const { gaps } = await read('{"apiVersion":"v1","kind":"ServiceList","items":null}');
  expect(gaps.map((gap) => gap.resource)).toContain("pods");
  expect(gaps.map((gap) => gap.resource)).not.toContain("services");
});

test("a custom resource keeps its own items, and reads a file mode as octal", async () => {
  const head = { apiVersion: "a.test/v1", kind: "AllowList", metadata: { name: "x" } };
  const fromJson = await read(JSON.stringify({ ...head, items: [420] }));
  const fromYaml = await read(`${stringify(head)}items: [0644]`);
  expect(fromJson.objects[0].content).toEqual({ items: [420] });
  expect(fromYaml).toEqual(fromJson);
});

test.each([
  ["nothing", "", "is empty"],
  ["prose", "hello", "holds no Kubernetes objects"],
  ["cut-off JSON", json.slice(0, -30), "is cut off"],
  ["a cut-off YAML list", stringify(list).replace("kind: List\n", ""), "is cut off"],
  ["cut-off gzip", gzipSync(json).subarray(0, 60), "is cut off"],
  ["one page", JSON.stringify({ ...list, metadata: { continue: "x" } }), "only one page"],
  ["joined YAML", yaml.replace("---\n", ""), "is `---` missing?"],
  ["no kind", JSON.stringify(untyped), 'the object "web-0" without apiVersion'],
  ["kubectl's error", `Error from server (Forbidden): no\n${json}`, "an error of kubectl"],
  ["a mistyped kind", yaml.replace("Service", "service"), 'the kind "service" of v1'],
  ["a tab", yaml.replace("  name", "\tname"), "indented with a tab"],
  ["Latin-1", Buffer.from(json, "latin1"), "is not UTF-8"],
  ["a cut-off zip", "PK\x03\x04", "is cut off"],
  ["deep JSON", "[".repeat(300), "nested more than"],
  ["an alias in itself", "&a { x: *a }".replace("&a", "a: &a"), "nested more than"],
])("%s is refused in one sentence", async (_, content, words) => {
  const error = await read(content).catch((caught) => caught);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(words);
});

test("a broken file in a folder is named, and not read as deletions", async () => {
  const folder = scratch({ "a.json": json, "b.json": json.slice(0, 50) });
  await expect(readSnapshotInput(folder)).rejects.toThrow(/^b\.json in .* is cut off/);
});
