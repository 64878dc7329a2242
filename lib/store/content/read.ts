import { inflateRawSync } from "node:zlib";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { InputError } from "@/lib/core/errors";
import { jsonObjectSchema } from "@/lib/core/json";
import {
  observationsSchema,
  SNAPSHOT_FORMAT_VERSION,
  snapshotSchema,
  type LogSample,
  type Snapshot,
} from "@/lib/core/snapshot/model";
import { inCanonicalOrder } from "@/lib/core/snapshot/order";
import { withCurrentMasks } from "@/lib/core/snapshot/redact/snapshot";
import type { Blobs } from "../blobs";
import type { ContentAddress } from "../snapshots";
import { batches, HASHES_PER_QUERY } from "./tree";

const schemaEntriesSchema = z.array(z.tuple([z.string(), jsonObjectSchema]));

interface Decoded {
  value: unknown;
  refs: string[];
}

/**
 * Loads snapshots, and keeps their blobs up to a number of bytes of JSON. So the second side of a
 * comparison loads only what differs, and shares the rest, which a diff then skips by identity.
 */
export class ContentReader {
  private readonly cache: LRUCache<string, Decoded>;

  constructor(
    private readonly blobs: Blobs,
    cacheBytes: number,
  ) {
    this.cache = new LRUCache({ maxSize: cacheBytes });
  }

  async readSnapshot(address: ContentAddress): Promise<Snapshot> {
    if (address.formatVersion > SNAPSHOT_FORMAT_VERSION) {
      throw new InputError("That snapshot was stored by a newer Shakedown, so it cannot be read.");
    }
    const { header, objects, schemas } = await this.readParts(address.stateRoot);
    const { metrics, ...observed } = await this.readParts(address.observationsRoot);
    const observations = Object.entries(observed).map(([type, chunks]) => [type, chunks.flat()]);
    const snapshot = inCanonicalOrder(
      snapshotSchema.parse({
        ...jsonObjectSchema.parse(header?.[0]),
        capturedAt: address.capturedAt,
        metrics: metrics?.[0],
        objects,
        schemas: Object.fromEntries(schemaEntriesSchema.parse(schemas)),
        observations: Object.fromEntries(observations),
      }),
    );
    return withCurrentMasks(snapshot);
  }

  async readLogSamples({ observationsRoot }: ContentAddress): Promise<LogSample[]> {
    const { logs } = await this.readParts(observationsRoot, "logs");
    return observationsSchema.shape.logs.parse(logs?.flat());
  }

  /** The leaves under each of a root's children, or under only one of them. */
  private async readParts(rootHash: string, only?: string): Promise<Record<string, unknown[]>> {
    const [root] = await this.fetch([rootHash]);
    const parts: Record<string, unknown[]> = {};
    for (const [index, name] of z.array(z.string()).parse(root?.value).entries()) {
      if (only !== undefined && name !== only) continue;
      parts[name] = await this.readLeaves(root?.refs.slice(index, index + 1) ?? []);
    }
    return parts;
  }

  private async readLeaves(hashes: string[]): Promise<unknown[]> {
    const leaves: unknown[] = [];
    for (let level = hashes; level.length > 0;) {
      const nodes = await this.fetch(level);
      for (const { value } of nodes) if (value !== undefined) leaves.push(value);
      level = nodes.flatMap((node) => node.refs);
    }
    return leaves;
  }

  private async fetch(hashes: string[]): Promise<Decoded[]> {
    const found = new Map(hashes.map((hash) => [hash, this.cache.get(hash)]));
    const wanted = [...found.keys()].filter((hash) => !found.get(hash));
    for (const batch of batches(wanted, HASHES_PER_QUERY)) {
      for (const { hash, body, refs } of await this.blobs.read(batch)) {
        const text = body === null ? "" : inflateRawSync(Buffer.from(body, "base64")).toString();
        const decoded: Decoded = { value: text ? JSON.parse(text) : undefined, refs };
        found.set(hash, decoded);
        this.cache.set(hash, decoded, { size: text.length + hash.length * (refs.length + 1) });
      }
    }
    return hashes.map((hash) => {
      const decoded = found.get(hash);
      // A part that is left out would show as deleted objects.
      if (!decoded) throw new Error(`The stored snapshot lacks its blob ${hash}.`);
      return decoded;
    });
  }
}
