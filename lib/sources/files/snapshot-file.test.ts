import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { crd, service } from "@/lab/manifests";
import { scratch, scratchFile } from "../testing/scratch";
import { checkWritable, readBothSides, readSnapshotInput, readUpload, writeSnapshotFile } from ".";
import { heldBytes } from "./bytes";

const uploadOf = (path) => readUpload(heldBytes(readFileSync(path)));

async function written() {
  const objects = [crd("a.test", "Widget"), service("shop/web")];
  const snapshot = await readSnapshotInput(scratchFile(JSON.stringify(objects)));
  const path = join(scratch(), "snapshot.json.gz");
  await writeSnapshotFile(snapshot, path);
  return { snapshot, path, text: String(gunzipSync(readFileSync(path))) };
}

test("a snapshot comes back whole, compressed or not", async () => {
  const { snapshot, path, text } = await written();
  expect(Object.keys(snapshot.schemas)).toHaveLength(1);
  expect(await uploadOf(path)).toEqual(snapshot);
  expect(await readSnapshotInput(scratchFile(text))).toEqual(snapshot);
});

test("the two sides of a comparison share the objects that are equal, and no others", async () => {
  const { snapshot, path, text } = await written();
  const edited = scratchFile(text.replace('"name":"web"', '"name":"api"'));
  const [before, after] = await readBothSides(path, edited);
  expect([before, after]).toEqual([snapshot, await readSnapshotInput(edited)]);
  const shared = after.objects.filter((object) => before.objects.includes(object));
  expect(shared.map(({ kind }) => kind)).toEqual(["CustomResourceDefinition"]);
});

test.each([
  ["no end", (text) => text.replace(/\{"end".*\n/, ""), "is cut off"],
  ["a lost record", (text) => text.replace(/\{"object".*\n/, ""), "lost some records"],
  ["a second snapshot", (text) => text + text, "goes on after the end"],
  [
    "a newer format",
    (text) => text.replace(/"formatVersion":\d+/, '"formatVersion":99'),
    "upgrade Shakedown",
  ],
  ["a wrong field", (text) => text.replace('"name":"web"', '"name":7'), "damaged at record"],
  ["an altered schema", (text) => text.replace('"type":"object"', '"type":"string"'), "altered"],
])("a file with %s is refused", async (_, damage, words) => {
  const { text } = await written();
  await expect(uploadOf(scratchFile(gzipSync(damage(text))))).rejects.toThrow(words);
});

test("a write that fails leaves the old file, and nothing beside it", async () => {
  const { snapshot, path } = await written();
  await expect(writeSnapshotFile({ ...snapshot, objects: [1n] }, path)).rejects.toThrow(/BigInt/);
  expect(await readSnapshotInput(path)).toEqual(snapshot);
  expect(readdirSync(dirname(path))).toEqual(["snapshot.json.gz"]);
});

test("a path that cannot take the file is refused beforehand", async () => {
  const input = scratchFile("x");
  await expect(checkWritable(dirname(input))).rejects.toThrow("it is a folder");
  await expect(checkWritable(join(dirname(input), "no/out"))).rejects.toThrow("does not exist");
  await expect(checkWritable(input, input)).rejects.toThrow("it is the input too");
});
