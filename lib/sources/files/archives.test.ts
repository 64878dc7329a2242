import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { describe, expect, test } from "vitest";
import { object } from "@/lib/core/testing/objects";
import { tarOf, under, zipOf } from "../testing/archives";
import { dumpOf } from "../testing/dump";
import { scratch, scratchFile } from "../testing/scratch";
import { readSnapshotInput, readUpload } from "./read";
import { openSpool, writeSpool } from "./spool";

const settings = object("v1", "ConfigMap", "shop/settings");
const web = object("v1", "Service", "shop/web");
const dump = dumpOf([settings, web]);
const read = (content) => readSnapshotInput(scratchFile(content));
const namesIn = ({ objects }) => objects.map(({ name }) => name);

describe.each([
  ["tar", tarOf],
  ["zip", zipOf],
])("in a %s", (_, pack) => {
  test("names with .. or a leading slash write nothing, and are no part of the dump", async () => {
    const outside = scratch();
    const stray = JSON.stringify([object("v1", "Service", "shop/stray")]);
    const path = scratchFile(
      await pack({
        ...under("dump/", dump),
        "dump/../resources/services.json": stray,
        [`dump/${"../".repeat(12)}${outside.slice(1)}/climbed.json`]: stray,
        [`${outside}/absolute.json`]: stray,
        "dump/door": { link: outside },
        "dump/door/through.json": stray,
      }),
    );
    expect(await readSnapshotInput(path)).toEqual(await readSnapshotInput(scratch(dump)));
    expect([readdirSync(outside), readdirSync(dirname(path))]).toEqual([[], ["input"]]);
  });

  test("a link is not followed, and is a gap or an error", async () => {
    const link = { link: join(scratch(dump), "resources/services.json") };
    const snapshot = await read(await pack({ ...dump, "resources/services.json": link }));
    expect(namesIn(snapshot)).toEqual(["settings"]);
    expect(snapshot.gaps).toMatchObject([
      { kind: "Service", detail: expect.stringContaining("is a link") },
    ]);
    const plain = await pack({ "one.json": JSON.stringify(settings), "two.json": link });
    await expect(read(plain)).rejects.toThrow(/^two\.json in .* is a link/);
  });

  test("a list that is there twice is a gap", async () => {
    const snapshot = await read(await pack({ ...dump, "resources/services.yaml": "items: []" }));
    expect(snapshot.gaps).toMatchObject([
      { kind: "Service", detail: expect.stringContaining("twice") },
    ]);
  });
});

test("a tar that is cut between two entries is refused", async () => {
  const tar = await tarOf({ "a.json": JSON.stringify(settings), "b.json": JSON.stringify(web) });
  await expect(read(tar.subarray(0, 1024))).rejects.toThrow("is cut off");
});

test("a changed byte in a zip's entry is a gap", async () => {
  const zip = await zipOf(dump, { compress: false });
  zip.write("w3b", zip.indexOf('"web"') + 1);
  const snapshot = await read(zip);
  expect(namesIn(snapshot)).toEqual(["settings"]);
  expect(snapshot.gaps).toMatchObject([
    { kind: "Service", detail: expect.stringContaining("damaged") },
  ]);
});

test.each([
  ["a password", 8, 1, "is a zip with a password"],
  ["Deflate64", 10, 9, "another compression than Deflate"],
])("a zip with %s is refused", async (_, field, value, words) => {
  const zip = await zipOf(dump);
  zip.writeUInt16LE(value, zip.indexOf("PK\x01\x02") + field);
  await expect(read(zip)).rejects.toThrow(words);
});

test("a zip of many blocks is read from an upload's encrypted file", async () => {
  const notes = Array.from({ length: 300 }, (_, index) =>
    object("v1", "Secret", `shop/s${index}`, { data: { a: randomBytes(3000).toString("hex") } }),
  );
  const files = dumpOf([web, ...notes]);
  const spool = await writeSpool(scratchFile(""), Readable.from([await zipOf(files)]));
  expect(spool.size).toBeGreaterThan(800_000);
  expect(await readUpload(openSpool(spool))).toEqual(await readSnapshotInput(scratch(files)));
});
