import type { Shakedown } from "@/lab/shakedown";
import { startReplay } from "./cluster/replay";
import { PODS_PER_DEPLOYMENT, scaled, STANDARD, type Shape } from "./cluster/shape";
import type { Bench } from "./figure";

export interface FleetPlan {
  count: number;
  /** In each cluster, with the standard cluster's other objects in proportion. */
  pods: number;
  hangingShare: number;
  intervalSeconds: number;
}

export const FLEET: FleetPlan = { count: 500, pods: 500, hangingShare: 0.1, intervalSeconds: 300 };

export interface FleetCluster {
  name: string;
  /** Its namespaces are `team-COPY-0`, `team-COPY-1` and so on. */
  copy: number;
  hanging: boolean;
  kubeconfig: string;
}

export interface Fleet {
  shape: Shape;
  clusters: FleetCluster[];
  /** Adds every cluster to the server, which starts to poll it at once. */
  register(app: Shakedown): Promise<void>;
  /** Until this is called, the hanging clusters answer like the rest. */
  startHanging(): void;
}

/** Clusters of one shape and different content, all replayed by one server on loopback. */
export async function startFleet({ parts }: Bench, plan: FleetPlan = FLEET): Promise<Fleet> {
  const { count, pods, hangingShare, intervalSeconds } = plan;
  const shape = scaled(STANDARD, pods / (STANDARD.deployments * PODS_PER_DEPLOYMENT));
  const replay = parts.add(await startReplay(shape));
  const clusters = Array.from({ length: count }, (_, copy) => ({
    name: `cluster-${copy}`,
    copy,
    hanging: Math.floor((copy + 1) * hangingShare) > Math.floor(copy * hangingShare),
    kubeconfig: replay.kubeconfig(copy),
  }));
  return {
    shape,
    clusters,
    async register(app) {
      for (const { name, kubeconfig } of clusters) {
        await app.api("POST", "/clusters", { name, kubeconfig, interval: `${intervalSeconds}s` });
      }
    },
    startHanging() {
      for (const { copy, hanging } of clusters) if (hanging) replay.hang(copy);
    },
  };
}
