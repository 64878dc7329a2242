import { z } from "zod";
import type { KubeObject, Snapshot } from "./model";

/** What a poll notes beside its snapshot, so that the next can tell which CRDs are unchanged. */
export const crdVersionsSchema = z.object({
  /** All else that decides a CRD's stored form: who served it, in which API, and who read it. */
  readAs: z.string(),
  /** The name of each CRD, with its UID and resource version. */
  versions: z.array(z.tuple([z.string(), z.string()])),
});
export type CrdVersions = z.infer<typeof crdVersionsSchema>;

export interface KnownCrds extends CrdVersions {
  objects: KubeObject[];
  schemas: Snapshot["schemas"];
}
