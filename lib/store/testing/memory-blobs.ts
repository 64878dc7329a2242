import type { Blob, Blobs } from "../blobs";

export interface MemoryBlobs extends Blobs {
  stored: Map<string, Blob>;
  /** How many blobs were asked for. */
  reads: number;
}

/** Refuses a blob that comes before one of its children, as a crash between them would show. */
export function memoryBlobs(): MemoryBlobs {
  const stored = new Map<string, Blob>();
  const blobs: MemoryBlobs = {
    stored,
    reads: 0,
    missing: async (hashes) => hashes.filter((hash) => !stored.has(hash)),
    async read(hashes) {
      blobs.reads += hashes.length;
      return hashes.flatMap((hash) => stored.get(hash) ?? []);
    },
    async write(batch) {
      for (const blob of batch) {
        if (!blob.refs.every((ref) => stored.has(ref))) throw new Error("A child is missing.");
        stored.set(blob.hash, blob);
      }
    },
  };
  return blobs;
}
