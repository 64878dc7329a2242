import { z } from "zod";
import { hashOf } from "@/lib/core/hash";
import { jsonObjectSchema } from "@/lib/core/json";
import { isNestedTooDeeply } from "@/lib/core/snapshot/limits";
import {
  kubeObjectSchema,
  observationsSchema,
  SNAPSHOT_FORMAT_VERSION,
  snapshotHeaderSchema,
  usageSchema,
  type Snapshot,
} from "@/lib/core/snapshot/model";
import { ContentError, splitLines, type Chunks } from "../streams";
import { LIMITS, nestedTooDeeply } from "./limits";
import { decodeText } from "./text";

// A snapshot file is JSON Lines: a header, then one record a line, then `{"end": RECORDS}`.

const FORMAT = "shakedown-snapshot";
const { pods, endpoints, runs, events, logs, writes, leases } = observationsSchema.shape;

const recordSchema = z.compile(
  z
    .strictObject({
      object: kubeObjectSchema,
      schema: z.object({ hash: z.string(), content: jsonObjectSchema }),
      pods: pods.element,
      endpoints: endpoints.element,
      runs: runs.element,
      events: events.element,
      logs: logs.element,
      writes: writes.element,
      usage: usageSchema,
      leases: leases.unwrap().element,
      end: z.number(),
    })
    .partial(),
);

type SnapshotRecord = z.infer<typeof recordSchema>;

/** Records by their line. Two files that are read with one table share all that is equal in them. */
export type KnownRecords = Map<string, SnapshotRecord>;

export function isSnapshotFile(head: string): boolean {
  return new RegExp(`^\\{\\s*"format":\\s*"${FORMAT}"`).test(head);
}

export function* snapshotLines(snapshot: Snapshot): Iterable<string> {
  const { objects, schemas, observations, usage = [], formatVersion, ...header } = snapshot;
  let records = 0;
  const record = (type: string, value: unknown): string => {
    records++;
    return `${JSON.stringify({ [type]: value })}\n`;
  };
  yield `${JSON.stringify({ format: FORMAT, formatVersion, ...header })}\n`;
  for (const hash of Object.keys(schemas).sort()) {
    yield record("schema", { hash, content: schemas[hash] });
  }
  for (const object of objects) yield record("object", object);
  for (const [type, items] of Object.entries(observations)) {
    for (const item of items) yield record(type, item);
  }
  for (const item of usage) yield record("usage", item);
  yield record("end", records);
}

export async function readSnapshotFile(chunks: Chunks, known?: KnownRecords): Promise<Snapshot> {
  let snapshot: Snapshot | undefined;
  let number = 0;
  let hasEnded = false;
  for await (const lines of splitLines(decodeText(chunks), LIMITS.objectBytes)) {
    for (const line of lines) {
      if (line.trim() === "") continue;
      number++;
      if (hasEnded) throw new ContentError("goes on after the end of its snapshot");
      if (!snapshot) {
        snapshot = emptySnapshot(line);
        continue;
      }
      const record = known?.get(line) ?? parseRecord(line, number);
      known?.set(line, record);
      hasEnded = record.end !== undefined;
      if (hasEnded && record.end !== number - 2) throw new ContentError("has lost some records");
      addRecord(snapshot, record);
    }
  }
  if (!snapshot || !hasEnded) throw new ContentError("is cut off");
  checkSchemas(snapshot);
  return snapshot;
}

function emptySnapshot(headerLine: string): Snapshot {
  const { formatVersion } = parseLine(headerLine, 1, z.object({ formatVersion: z.number() }));
  if (formatVersion > SNAPSHOT_FORMAT_VERSION) {
    throw new ContentError(
      `has snapshot format ${formatVersion}, and this Shakedown reads up to ${SNAPSHOT_FORMAT_VERSION}: upgrade Shakedown`,
    );
  }
  return {
    ...parseLine(headerLine, 1, snapshotHeaderSchema),
    objects: [],
    schemas: {},
    observations: { pods: [], endpoints: [], runs: [], events: [], logs: [], writes: [] },
  };
}

function parseLine<Value>(line: string, number: number, schema: z.ZodType<Value>): Value {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    throw new ContentError(`is cut off or damaged at record ${number}`);
  }
}

function parseRecord(line: string, number: number): SnapshotRecord {
  const record = parseLine(line, number, recordSchema);
  if (isNestedTooDeeply(record.object?.content ?? record.schema?.content)) throw nestedTooDeeply();
  // The store shares schemas between clusters by this hash, so a file may not choose it.
  if (record.schema && hashOf(record.schema.content) !== record.schema.hash) {
    throw new ContentError("has a schema that was altered");
  }
  return record;
}

function addRecord(snapshot: Snapshot, record: SnapshotRecord): void {
  const { observations } = snapshot;
  if (record.object) snapshot.objects.push(record.object);
  if (record.pods) observations.pods.push(record.pods);
  if (record.endpoints) observations.endpoints.push(record.endpoints);
  if (record.runs) observations.runs.push(record.runs);
  if (record.events) observations.events.push(record.events);
  if (record.logs) observations.logs.push(record.logs);
  if (record.writes) observations.writes.push(record.writes);
  if (record.usage) (snapshot.usage ??= []).push(record.usage);
  if (record.leases) (observations.leases ??= []).push(record.leases);
  if (record.schema) snapshot.schemas[record.schema.hash] = record.schema.content;
}

function checkSchemas({ objects, schemas }: Snapshot): void {
  const isKnown = (hash: string): boolean => Object.hasOwn(schemas, hash);
  const orphan = objects.find(({ schemaHashes = [] }) => !schemaHashes.every(isKnown));
  if (orphan) throw new ContentError(`lacks a schema of ${orphan.name}`);
}
