import pLimit from "p-limit";
import { z } from "zod";
import {
  buildCatalog,
  groupListSchema,
  groupVersionsOf,
  resourceListSchema,
  type Catalog,
  type Discovered,
  type ResourceList,
  type ServerVersion,
} from "../catalog";
import { SECOND } from "@/lib/core/time";
import { ACCEPT_AGGREGATED, aggregatedSchema } from "./aggregated-discovery";
import { failureOf } from "./failures";
import { MAX_CONCURRENT_REQUESTS, type Session } from "./session";

/** An aggregated API whose backend hangs must not use up the poll. */
const TIMEOUT_MS = 15 * SECOND;

const apisSchema: z.ZodType<{ groupVersion: string; list?: ResourceList }[]> = z.union([
  aggregatedSchema.transform((groups) => [{ groupVersion: "v1" }, ...groups]),
  groupListSchema.transform((groups) =>
    groupVersionsOf(groups).map((groupVersion) => ({ groupVersion })),
  ),
]);

export function apiPath(groupVersion: string): string {
  return groupVersion === "v1" ? "/api/v1" : `/apis/${groupVersion}`;
}

/**
 * Takes every version, since a group's preferred one may lack some of its kinds. One that
 * aggregated discovery does not vouch for is asked by itself, which also tells why it fails.
 */
export async function discover(session: Session, version: ServerVersion): Promise<Catalog> {
  const { client, essential } = session;
  const options = { signal: session.signal, timeoutMs: TIMEOUT_MS };
  const read = async (groupVersion: string): Promise<Discovered> => ({
    groupVersion,
    list: await client.json(apiPath(groupVersion), resourceListSchema, options),
  });
  const apis = await essential(() =>
    client.json("/apis", apisSchema, { ...options, accept: ACCEPT_AGGREGATED }),
  );
  const discovered = await pLimit(MAX_CONCURRENT_REQUESTS).map(apis, ({ groupVersion, list }) => {
    if (list) return { groupVersion, list };
    if (groupVersion === "v1") return essential(() => read(groupVersion));
    return read(groupVersion).catch((error: unknown) => ({
      groupVersion,
      failure: failureOf(error),
    }));
  });
  await essential(async () => session.signal.throwIfAborted());
  return buildCatalog(discovered, version);
}
