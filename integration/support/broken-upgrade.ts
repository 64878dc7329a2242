import type { Shakedown } from "@/lab/shakedown";
import { ago } from "@/lib/core/testing/objects";
import { snapshotOf } from "@/lib/core/testing/snapshots";
import { app, ingress } from "@/lib/core/testing/traffic";
import { workload } from "@/lib/core/testing/workloads";
import { packSnapshot } from "@/lib/sources/files";

/** Gives the snapshot's id. */
export async function uploadObjects(
  server: Shakedown,
  cluster: string,
  ...parts: Parameters<typeof snapshotOf>
): Promise<string> {
  return (await server.upload(cluster, await packSnapshot(snapshotOf(...parts)))).id;
}

/** Registers a cluster with two snapshots, between which an Ingress loses its Service. */
export async function uploadBrokenUpgrade(
  server: Shakedown,
  name: string,
): Promise<{ before: string; after: string }> {
  await server.api("POST", "/clusters", { name });
  const upload = (...parts: Parameters<typeof snapshotOf>): Promise<string> =>
    uploadObjects(server, name, ...parts);
  return {
    before: await upload([app("shop/web"), ingress("shop/web")], { capturedAt: ago("1h") }),
    after: await upload([workload("shop/web"), ingress("shop/web")], { version: "v1.34.1" }),
  };
}
