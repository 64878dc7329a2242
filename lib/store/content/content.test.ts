import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "@/lib/core/collections";
import { hashOf } from "@/lib/core/hash";
import { canonicalJson } from "@/lib/core/json";
import { snapshotOf } from "@/lib/core/testing/snapshots";
import { app } from "@/lib/core/testing/traffic";
import { memoryBlobs } from "../testing/memory-blobs";
import { layOut } from "./layout";
import { ContentReader } from "./read";
import { leaf, textOf } from "./tree";
import { writeContent } from "./write";

const fleetOfApps = (changed) =>
  snapshotOf(
    Array.from({ length: 300 }, (_, index) =>
      app(`all/app-${index}`, { image: `example.com/app:${index === changed ? 2 : 1}` }),
    ),
  );

async function write(blobs, snapshot) {
  const { capturedAt, formatVersion } = snapshot;
  return { capturedAt, formatVersion, ...(await writeContent(blobs, layOut(snapshot))) };
}

test("one changed object among hundreds writes and reads only a few blobs", async () => {
  const blobs = memoryBlobs();
  const reader = new ContentReader(blobs, 1e8);
  await reader.readSnapshot(await write(blobs, fleetOfApps()));
  const [size, reads] = [blobs.stored.size, blobs.reads];

  const changed = fleetOfApps(150);
  expect(await reader.readSnapshot(await write(blobs, changed))).toEqual(changed);
  expect(size).toBeGreaterThan(600);
  expect(blobs.stored.size - size).toBeLessThan(20);
  expect(blobs.reads - reads).toBe(blobs.stored.size - size);
});

function sampledAt(time) {
  const snapshot = fleetOfApps();
  const logs = snapshot.observations.pods.map(({ subject }) => ({
    subject,
    sampledAt: time,
    images: [`example.com/app@sha256:${hashOf(subject.name)}`],
    containers: ["main"],
    signatures: [],
    lastWords: [],
  }));
  return { ...snapshot, observations: { ...snapshot.observations, logs } };
}

test("logs that are sampled again store only what was read", async () => {
  const blobs = memoryBlobs();
  const bytes = () => sum([...blobs.stored.values()].map(({ body }) => body?.length ?? 0));
  await write(blobs, fleetOfApps());
  const withoutLogs = bytes();
  await write(blobs, sampledAt("2026-01-01T00:00:00Z"));
  const first = bytes();

  const later = sampledAt("2026-01-01T00:05:00Z");
  const address = await write(blobs, later);
  expect(bytes() - first).toBeLessThan((first - withoutLogs) / 5);
  const reader = new ContentReader(blobs, 0);
  expect(await reader.readLogSamples(address)).toEqual(later.observations.logs);
  expect(await reader.readSnapshot(address)).toEqual(later);
});

test("a lost blob is an error, never a deleted object", async () => {
  const blobs = memoryBlobs();
  const address = await write(blobs, snapshotOf(app("shop/web")));
  blobs.stored.delete([...blobs.stored.keys()][1]);
  await expect(new ContentReader(blobs, 1).readSnapshot(address)).rejects.toThrow("lacks its blob");
});

test("a snapshot of a newer format is refused", async () => {
  const blobs = memoryBlobs();
  const address = { ...(await write(blobs, snapshotOf([]))), formatVersion: 99 };
  await expect(new ContentReader(blobs, 1).readSnapshot(address)).rejects.toThrow("newer");
});

test("a snapshot that was just written is read without the database, in its stored form", async () => {
  const blobs = memoryBlobs();
  const snapshot = fleetOfApps();
  const address = await write(blobs, snapshot);
  const written = await new ContentReader(blobs, 0).readSnapshot(address, layOut(snapshot));
  expect(blobs.reads).toBe(0);
  const stored = await new ContentReader(blobs, 0).readSnapshot(address);
  expect(JSON.stringify(written)).toBe(JSON.stringify(stored));
});

test("a leaf has the canonical text, and the value that parsing it gives", () => {
  const key = fc.constantFrom("9", "10", "-", "$ref", "b", "a", "__proto__", "toJSON", "\ud800");
  const values = [fc.double(), fc.boolean(), fc.constantFrom(null, undefined, "", '{"1":')];
  fc.assert(
    fc.property(fc.anything({ key, values }), (original) => {
      const { value } = leaf(original);
      const parsed = JSON.parse(canonicalJson(original));
      expect(textOf(value)).toBe(canonicalJson(original));
      expect(value).toEqual(parsed);
      expect(JSON.stringify(value)).toBe(JSON.stringify(parsed));
    }),
    { numRuns: 1000 },
  );
});

test("two snapshots larger than the cache share their objects, and older ones are let go", async () => {
  const blobs = memoryBlobs();
  const reader = new ContentReader(blobs, 1);
  const read = async (snapshot) => reader.readSnapshot(await write(blobs, snapshot));
  const first = await read(fleetOfApps());
  const bytes = reader.keptBytes;
  const known = new Set(first.objects);
  const { objects } = await read(fleetOfApps(150));
  expect(objects.filter((object) => !known.has(object))).toMatchObject([{ name: "app-150" }]);
  expect(await read(fleetOfApps())).toBe(first);

  await read(snapshotOf(app("shop/web")));
  await read(snapshotOf(app("shop/till")));
  expect(reader.keptBytes).toBeLessThan(bytes / 20);
});
