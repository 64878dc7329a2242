import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { InputError } from "@/lib/core/errors";
import { preflight } from "@/lib/core/preflight/preflight";
import { scratch, scratchFile } from "../testing/scratch";
import { readBothSides, readSnapshotInput } from "./read";
import { packSnapshot } from "./write";

const untyped = ["café", "b"].map((note, index) => ({
  metadata: { name: `web-${index}`, namespace: "shop", labels: { note } },
  spec: { ports: [{ port: 80 }] },
}));
const items = untyped.map((item) => ({ apiVersion: "v1", kind: "Service", ...item }));
const list = { apiVersion: "v1", items, kind: "List" };
const json = JSON.stringify(list, null, 2);
const yaml = items.map((item) => stringify(item)).join("---\n");
const changed = stringify({ ...items[0], spec: {} });
const saved = yaml.replace("metadata:", "metadata:\n  creationTimestamp: 2026-01-31T12:00:00Z");
const read = (content) => readSnapshotInput(scratchFile(content));

test("a folder may hold other things beside its manifests", async () => {
  const folder = scratch({
    "a.YAML": stringify(items[0]),
    "deep/b.yml": stringify(items[1]),
    "deep/._b.yml": "\0\x05",
    "values.yaml": "replicas: 2",
    "values-dev.yaml": "",
    "Chart.yaml": "apiVersion: v2\nname: web",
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
  ["YAML cut before a kind", `${yaml}---\napiVersion: v1\ndata:\n  a: b\n`, "is cut off"],
  ["YAML cut in a kind", `${yaml}---\napiVersion: v1\nkind: Serv`, "is cut off"],
  ["YAML cut in its first word", `${yaml}---\napiVer`, "is cut off"],
  ["kubectl's YAML cut in a line", saved.slice(0, -2), "is cut off in the middle of a line"],
  ["a comma after the last item", json.replace("}\n  ],", "},\n  ],"), "is not valid JSON"],
  ["`items` twice", json.replace('"kind": "List"', '"items": []'), "a second time"],
  [
    "two copies that differ",
    `${yaml}---\n${changed}`,
    "two different copies of Service shop/web-0",
  ],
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

test.each([
  ["is cut off", json.slice(0, 50)],
  ["is empty", ""],
  ["holds another copy of Service shop/web-0 than a.json does", changed],
])("a file in a folder that %s is named, and not read as deletions", async (words, content) => {
  const folder = scratch({ "a.json": json, "b.json": content });
  await expect(readSnapshotInput(folder)).rejects.toThrow(`b.json in ${folder} ${words}`);
});

test("a link in a folder that leads nowhere is named", async () => {
  const folder = scratch({ "a.json": json });
  symlinkSync("gone.json", join(folder, "b.json"));
  await expect(readSnapshotInput(folder)).rejects.toThrow(/^b\.json in .* is a link/);
});

test("a link to a folder is followed, and a loop of links ends", async () => {
  const folder = scratch({ "own/a.yaml": stringify(items[0]) });
  const shared = scratch({ "b.yaml": stringify(items[1]) });
  symlinkSync(shared, join(folder, "shared"));
  symlinkSync(folder, join(shared, "back"));
  symlinkSync(shared, join(shared, "again"));
  symlinkSync("own", join(folder, "latest"));
  const { objects } = await readSnapshotInput(folder);
  expect(objects.map(({ name }) => name)).toEqual(["web-0", "web-1"]);
});

test("one state of an object may come in two APIs, and two states may not", async () => {
  const copies = (...versions) =>
    ["autoscaling/v1", "autoscaling/v2"].map((apiVersion, index) => ({
      apiVersion,
      kind: "HorizontalPodAutoscaler",
      metadata: { name: "web", resourceVersion: versions[index] },
    }));
  expect((await read(JSON.stringify(copies("7", "7")))).objects).toHaveLength(1);
  await expect(read(JSON.stringify(copies("7", "8")))).rejects.toThrow("two different copies");
});

test("of an object that was saved twice, the newer copy counts in either order", async () => {
  const [older, newer] = ["9", "10"].map((resourceVersion) => ({
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { name: "flags", namespace: "shop", uid: "one", resourceVersion },
    data: { saved: resourceVersion },
  }));
  for (const copies of [
    [older, newer],
    [newer, older],
  ]) {
    const { objects } = await read(JSON.stringify(copies));
    expect(objects).toMatchObject([{ content: { data: { saved: "10" } } }]);
  }
});

test("a repository with overlays and placeholders can be read leniently", async () => {
  const folder = scratch({ "base.json": json, "overlay.yaml": changed, "todo.yaml": "" });
  const { objects } = await readSnapshotInput(folder, { lenient: true });
  expect(objects).toHaveLength((await read(json)).objects.length);
});

describe("documents from an API server that are cut at the end of a line", () => {
  const served = (apiVersion, kind, name, fields) => ({
    apiVersion,
    kind,
    metadata: { name, namespace: "shop", resourceVersion: "7", uid: `${kind}-${name}` },
    ...fields,
  });
  const pod = { containers: [{ name: "a", image: "a" }], terminationGracePeriodSeconds: 30 };
  const objects = ["a", "b"].flatMap((name) => [
    served("v1", "Service", name, {
      spec: { ports: [{ port: 80 }], selector: { app: name }, type: "ClusterIP" },
      status: { loadBalancer: {} },
    }),
    served("apps/v1", "Deployment", name, {
      spec: { replicas: 2, template: { spec: pod } },
      status: { availableReplicas: 2, observedGeneration: 1, readyReplicas: 2, replicas: 2 },
    }),
  ]);
  const write = (some) =>
    some.map((item) => stringify(item, { sortMapEntries: true })).join("---\n");
  const whole = write(objects);
  const cutsOf = (text) =>
    Array.from(text.matchAll(/\n(?=.)/g), ({ index }) => text.slice(0, index + 1));

  test("are refused on either side of a comparison", async () => {
    for (const cut of cutsOf(whole).filter((text) => text.includes("uid"))) {
      const sides = [scratchFile(whole), scratchFile(cut)];
      await expect(readBothSides(...sides), cut).rejects.toThrow(InputError);
      await expect(readBothSides(...sides.toReversed()), cut).rejects.toThrow(InputError);
    }
  });

  test("are refused alone, if the cut is inside an object", async () => {
    for (const cut of cutsOf(write(objects.slice(2))).filter(
      (text) => !/(\{\}|---)\n$/.test(text),
    )) {
      await expect(read(`${write(objects.slice(0, 2))}---\n${cut}`), cut).rejects.toThrow(
        InputError,
      );
    }
  });

  test("are refused beside another form, and after they were made a snapshot file", async () => {
    const list = scratchFile(JSON.stringify(objects));
    const converted = async (text) => scratchFile(await packSnapshot(await read(text)));
    const cut = write([objects[0], objects[2], objects[1]]);
    for (const sides of [
      [await converted(whole), scratchFile(cut)],
      [list, await converted(cut)],
    ]) {
      await expect(readBothSides(...sides)).rejects.toThrow("goes on with Deployment shop/b");
      await expect(readBothSides(...sides.toReversed())).rejects.toThrow("may be cut off");
    }
    await readBothSides(list, await converted(`${cut}...\n`));
    await readBothSides(list, await converted(write(objects.toSpliced(1, 1))));
  });

  test("leave preflight in doubt until their end is marked", async () => {
    const doubtsOf = async (text) => preflight(await read(text), { target: "1.35" }).doubts.join();
    expect(await doubtsOf(whole)).toContain("may be cut off after Deployment shop/b");
    expect(await doubtsOf(`${whole}...\n`)).not.toContain("cut off");
  });

  test("and so are JSON Lines", async () => {
    const lines = (some) => some.map((item) => `${JSON.stringify(item)}\n`).join("");
    const [all, cut] = [lines(objects), lines(objects.slice(0, 3))];
    await expect(readBothSides(scratchFile(all), scratchFile(cut))).rejects.toThrow(
      /may be cut off.*goes on with Deployment shop\/b/,
    );
    await readBothSides(scratchFile(all), scratchFile(`${cut}[]`));
  });

  test.each([
    ["an object is gone from the middle", write(objects.toSpliced(1, 1)), 3],
    ["the end is marked", `${write(objects.slice(0, 3))}...\n`, 3],
    ["a kind is left out", write(objects.filter(({ kind }) => kind === "Service")), 2],
    ["no object has a status", write(objects.map(({ status, ...rest }) => rest)), 4],
  ])("but a file is whole where %s", async (_, text, count) => {
    const [, after] = await readBothSides(scratchFile(whole), scratchFile(text));
    expect(after.objects).toHaveLength(count);
  });
});
