import { once } from "node:events";
import { createServer } from "node:net";
import { z } from "zod";
import { formatDuration } from "@/lib/core/time";
import { blobsOf } from "@/lib/store/blobs";
import { createCluster, updateCluster } from "../fleet/clusters";
import { requireCluster } from "../clusters/find";
import { ingest } from "../ingest/ingest";
import { checkNextUpgrades } from "../overview/next-upgrades";
import { pollCluster } from "../polling/poll-cluster";
import type { Runtime } from "../runtime";
import { writeDraft } from "../ingest/draft";
import { INTERVAL_MS, type DemoCluster } from "./fleet";
import { historyOf, readFleet } from "./history";

/** Ingests the recorded fleet in `folder` through the same code as polls and uploads. */
export async function seedDemo(runtime: Runtime, folder: string): Promise<void> {
  const unguarded = { ...runtime, demo: false };
  const now = runtime.now();
  const fleet = await readFleet(folder);
  await Promise.all(fleet.map((cluster) => seedCluster(unguarded, cluster, folder, now)));
  await checkNextUpgrades(runtime);
}

async function seedCluster(
  runtime: Runtime,
  cluster: DemoCluster,
  folder: string,
  now: Date,
): Promise<void> {
  const { name, labels, lastSeen } = cluster;
  const history = await historyOf(cluster, folder, now);
  const log = runtime.log.child({}, { level: "warn" });
  const asOf = (time: string | Date): Runtime => ({ ...runtime, log, now: () => new Date(time) });

  const interval = formatDuration(INTERVAL_MS);
  await createCluster(asOf(history[0]?.capturedAt ?? now), { name, labels, interval });
  const { id } = await requireCluster(runtime, name);
  for (const snapshot of history) {
    const draft = await writeDraft(blobsOf(runtime.store), snapshot);
    await ingest(asOf(snapshot.capturedAt), id, draft);
  }
  if (!lastSeen) return;
  await updateCluster(runtime, name, { credentials: { kubeconfig: await deadKubeconfig(name) } });
  await pollCluster(runtime, id, new AbortController().signal);
}

/** Points at a loopback port that was ours a moment ago, and is closed now. */
async function deadKubeconfig(name: string): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = z.object({ port: z.number() }).parse(server.address());
  await once(server.close(), "close");
  return JSON.stringify({
    "current-context": name,
    clusters: [{ name, cluster: { server: `https://127.0.0.1:${port}` } }],
    users: [{ name, user: { token: "demo" } }],
    contexts: [{ name, context: { cluster: name, user: name } }],
  });
}
