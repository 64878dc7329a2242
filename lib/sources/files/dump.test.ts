import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { object } from "@/lib/core/testing/objects";
import { compare, flatten } from "@/lib/core/testing/snapshots";
import { crashedApp } from "@/lib/core/testing/traffic";
import { tarOf, under } from "../testing/archives";
import { dumpOf } from "../testing/dump";
import { scratch, scratchFile } from "../testing/scratch";
import { readSnapshotInput, readUpload } from "./read";
import { heldBytes } from "./bytes";

const uploadOf = (path) => readUpload(heldBytes(readFileSync(path)));

const listOf = (kind, ...names) =>
  JSON.stringify({
    items: names.map((name) => ({ apiVersion: "v1", kind, metadata: { name, namespace: "shop" } })),
    kind: "List",
  });

// Discovery comes after the lists, as it may in an archive.
const dump = {
  ...dumpOf([]),
  "resources/services.json": listOf("Service", "api", "web"),
  "resources/configmaps.json": listOf("ConfigMap", "settings"),
  "version.json": '{"gitVersion":"v1.30.2+k3s1"}',
  "readyz.txt": "[+]ping ok\n",
  "metrics.txt": "process_start_time_seconds 5\n",
  "captured-at.txt": "2026-01-31T12:00:00Z\r\n",
};

const changed = (changes) =>
  Object.fromEntries(Object.entries({ ...dump, ...changes }).filter(([, text]) => text !== null));
const readFolder = (changes = {}) => readSnapshotInput(scratch(changed(changes)));

async function archive(files, ...prefixes) {
  return gzipSync(
    await tarOf(Object.assign({}, ...prefixes.map((prefix) => under(prefix, files)))),
  );
}

test.each(["", "./", "My Dump/", "tmp/dumps/before/", "../"])(
  "an archive under %j equals the folder",
  async (prefix) => {
    const expected = await readFolder();
    expect(expected).toMatchObject({
      origin: "dump",
      capturedAt: "2026-01-31T12:00:00Z",
      gaps: [],
    });
    expect(expected.objects).toHaveLength(3);
    const files = { ...dump, "resources/._services.json": "\0" };
    expect(await uploadOf(scratchFile(await archive(files, prefix)))).toEqual(expected);
  },
);

test.each([
  ["absent", { "resources/services.json": null }, "not-in-dump"],
  ["empty", { "resources/services.json": "" }, "failed"],
  [
    "cut off",
    { "resources/services.json": dump["resources/services.json"].slice(0, 120) },
    "failed",
  ],
  ["of another kind", { "resources/services.json": listOf("Pod", "web") }, "failed"],
  ["no list", { "resources/services.json": "{}" }, "failed"],
  [
    "forbidden",
    {
      "resources/services.json": null,
      "resources/services.error": "Warning: old\nError from server (Forbidden): no\n",
    },
    "forbidden",
  ],
])("a list that is %s is a gap, and the rest is read", async (_, changes, reason) => {
  const snapshot = await readSnapshotInput(scratchFile(await archive(changed(changes), "")));
  expect(snapshot.gaps).toMatchObject([{ resource: "services", kind: "Service", reason }]);
  expect(snapshot.objects.map(({ name }) => name)).toEqual(["settings"]);
});

test("failing readiness checks are read from kubectl's error", async () => {
  const error = String.raw`Error from server (InternalError): an error on the server ("[+]ping ok\n[-]etcd failed: reason withheld\nreadyz check failed") has prevented the request from succeeding`;
  const snapshot = await readFolder({ "readyz.txt": null, "readyz.error": error });
  expect(snapshot).toMatchObject({ failingChecks: ["etcd"], gaps: [] });
});

test("what cannot be a gap is refused", async () => {
  const whole = await archive(dump, "a/");
  const upload = async (content) => uploadOf(scratchFile(await content));
  await expect(upload(whole.subarray(0, -20))).rejects.toThrow(/^The upload is cut off/);
  await expect(upload(archive(dump, "a/", "b/"))).rejects.toThrow(/several dumps \(a\/, b\/\)/);
  await expect(upload(listOf("Service", "web"))).rejects.toThrow(/neither a snapshot file nor/);
  await expect(readFolder({ "discovery/v1.json": null })).rejects.toThrow(/discovery\/v1\.json/);
  await expect(readFolder({ "captured-at.txt": "31/01/2026" })).rejects.toThrow(/captured-at/);
});

describe("discovery that is partial", () => {
  const crd = object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.a.test", {
    spec: { group: "a.test", names: { kind: "Widget" }, versions: [{ name: "v1", served: true }] },
    status: {
      acceptedNames: { kind: "Widget" },
      conditions: [{ type: "Established", status: "True" }],
    },
  });
  const apiService = (group, service) =>
    object("apiregistration.k8s.io/v1", "APIService", `v1.${group}`, {
      spec: { group, version: "v1", service },
    });
  const kept = [
    object("v1", "Service", "shop/web"),
    object("networking.k8s.io/v1", "NetworkPolicy", "shop/closed"),
    apiService("a.test"),
    apiService("b.test", { namespace: "shop", name: "web" }),
    object("b.test/v1", "Gizmo", "shop/g"),
  ];
  const whole = dumpOf([...kept, crd, object("a.test/v1", "Widget", "shop/w")]);
  const without = (path, field, unwanted) => {
    const answer = JSON.parse(whole[path]);
    answer[field] = answer[field].filter(({ name }) => name !== unwanted);
    return { [path]: JSON.stringify(answer) };
  };
  const withoutGroup = (group) => without("discovery/apis.json", "groups", group);
  const read = (files) => readSnapshotInput(scratch(files));

  test.each([
    ["a CRD's group", "a.test", withoutGroup("a.test")],
    ["a CRD's kind", "a.test", without("discovery/a.test_v1.json", "resources", "widgets")],
    ["an APIService's group", "b.test", withoutGroup("b.test")],
    ["a built-in group", "networking.k8s.io", withoutGroup("networking.k8s.io")],
    ["a core kind", "", without("discovery/v1.json", "resources", "services")],
  ])("is a gap, and no deletion or removed API, if it lacks %s", async (_, group, changes) => {
    const after = await read({ ...whole, ...changes });
    expect(after.gaps).toMatchObject([{ group, reason: "failed" }]);
    const report = compare(await read(whole), after, { settleMs: 0 });
    expect(report).toMatchObject({ verdict: "inconclusive", changes: [] });
    expect(JSON.stringify(report)).not.toContain("no longer serves");
  });

  test("is checked against APIServices where the list of CRDs breaks off", async () => {
    const other = { ...crd, metadata: { name: "other" }, status: {} };
    const cut = `{"items":[${JSON.stringify(other)},`;
    const path = "resources/customresourcedefinitions.apiextensions.k8s.io.json";
    const after = await read({ ...whole, ...withoutGroup("a.test"), [path]: cut });
    expect(compare(await read(whole), after).changes).toEqual([]);
  });

  test("is no gap for the APIService that outlives the last CRD", async () => {
    expect((await read(dumpOf(kept))).gaps).toEqual([]);
  });
});

test.each([
  ["log", "unable to retrieve container logs for containerd://0a1b"],
  ["log", 'failed to try resolving symlinks in path "/var/log/pods/x/0.log": no such file'],
  [
    "error",
    "Error from server (Forbidden): Forbidden (user=apiserver, verb=get, resource=nodes, subresource=proxy) ( pods/log web)\n",
  ],
])("a kubelet's complaint in a .%s is no log, and no want of our own role", async (type, text) => {
  const objects = flatten(crashedApp("shop/web", "1h"));
  const { metadata, spec } = objects.find(({ kind }) => kind === "Pod");
  const path = `logs/shop/${metadata.name}/${spec.containers[0].name}.${type}`;
  const snapshot = await readSnapshotInput(scratch({ ...dumpOf(objects), [path]: text }));
  expect(snapshot.gaps).toMatchObject([{ resource: "pods/log", reason: "failed" }]);
  expect(snapshot.observations.logs).toEqual([]);
});
