import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { tarOf, under } from "../testing/archives";
import { scratch, scratchFile } from "../testing/scratch";
import { readSnapshotInput, readUpload } from "./read";
import { heldBytes } from "./bytes";

const uploadOf = (path) => readUpload(heldBytes(readFileSync(path)));

const served = (name, kind) => ({ name, kind, namespaced: true, verbs: ["list"] });
const listOf = (kind, ...names) =>
  JSON.stringify({
    items: names.map((name) => ({ apiVersion: "v1", kind, metadata: { name, namespace: "shop" } })),
    kind: "List",
  });

// Discovery comes last, as it may in an archive.
const dump = {
  "resources/services.json": listOf("Service", "api", "web"),
  "resources/configmaps.json": listOf("ConfigMap", "settings"),
  "version.json": '{"gitVersion":"v1.30.2+k3s1"}',
  "readyz.txt": "[+]ping ok\n",
  "metrics.txt": "process_start_time_seconds 5\n",
  "captured-at.txt": "2026-01-31T12:00:00Z\r\n",
  "discovery/apis.json": '{"groups":[]}',
  "discovery/v1.json": JSON.stringify({
    groupVersion: "v1",
    resources: [served("services", "Service"), served("configmaps", "ConfigMap")],
  }),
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
