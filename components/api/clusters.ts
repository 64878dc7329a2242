import {
  useMutation,
  useMutationState,
  useQuery,
  useQueryClient,
  type UseMutationResult,
} from "@tanstack/react-query";
import type { z } from "zod";
import { clusterSchema, type Cluster, type ClusterPatch } from "@/lib/contracts/clusters";
import type { Page } from "@/lib/contracts/common";
import { comparisonSchema, type Comparison } from "@/lib/contracts/compare";
import {
  snapshotDetailsSchema,
  snapshotPageSchema,
  type SnapshotDetails,
  type ListedSnapshot,
} from "@/lib/contracts/snapshots";
import { clusterRoute, request, routeQuery } from "./client";
import { comparisonRoute } from "./comparisons";
import { unconfirmed, useLive, type Live } from "./live";
import { usePages, type Paged } from "./pages";

const REFRESH_MS = 5000;
const REFRESH_WHILE_POLLING_MS = 1000;

export function isPolling({ polling }: Cluster): boolean {
  return polling.state === "running" || polling.state === "queued";
}

/** A cluster that can no longer be refreshed must not stay green. */
function distrusted(cluster: Cluster): Cluster {
  return {
    ...cluster,
    stale: true,
    lastUpgrade: cluster.lastUpgrade && unconfirmed(cluster.lastUpgrade),
  };
}

export function deletionKey(name: string): string[] {
  return ["delete", name];
}

export function useLiveCluster(initialData: Cluster): Live<Cluster> {
  const { name } = initialData;
  // Fetching a cluster that is being deleted would only flash an error.
  const deletions = useMutationState({ filters: { mutationKey: deletionKey(name) } });
  const { data, error } = useLive(
    useQuery({
      ...routeQuery(clusterSchema, clusterRoute(name), ["clusters", name]),
      initialData,
      enabled: deletions.every(({ status }) => status === "error"),
      refetchInterval: ({ state }) =>
        state.data && isPolling(state.data) ? REFRESH_WHILE_POLLING_MS : REFRESH_MS,
    }),
  );
  return { data: error ? distrusted(data) : data, error };
}

export function useClusterList<Item>(
  name: string,
  list: string,
  schema: z.ZodType<Page<Item>>,
  first: Page<Item>,
): Paged<Item> {
  const route = clusterRoute(name, `/${list}`);
  return usePages(schema, route, { first, scope: ["clusters", name], refreshMs: REFRESH_MS });
}

export function useSnapshots(name: string, first: Page<ListedSnapshot>): Paged<ListedSnapshot> {
  return useClusterList(name, "snapshots", snapshotPageSchema, first);
}

/** One snapshot by itself. Compared with itself, it gives the findings that are open in it. */
export interface SnapshotState {
  details: SnapshotDetails;
  report: Comparison;
}

/** It keeps the previous snapshot while a newer one loads, so that the page does not blink. */
export function useSnapshotState(
  id: string,
  rendered: SnapshotState | null,
): Live<SnapshotState | undefined> {
  const { pages, owner } = rendered?.report.slice ?? {};
  const route = comparisonRoute({ before: id, after: id, focus: "overview", pages, owner });
  const { data, error } = useQuery<SnapshotState>({
    queryKey: ["compare", id, route],
    queryFn: async ({ signal }) => {
      const [details, report] = await Promise.all([
        request(snapshotDetailsSchema, `/snapshots/${encodeURIComponent(id)}`, { signal }),
        request(comparisonSchema, route, { signal }),
      ]);
      return { details, report };
    },
    initialData: rendered?.details.id === id ? rendered : undefined,
    placeholderData: (previous) => previous,
    staleTime: Infinity,
  });
  return { data, error };
}

/** A write that counts as done once the page shows what it did to the cluster. */
export function useClusterMutation<Input = void, Result = unknown>(
  name: string,
  mutationFn: (input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  const client = useQueryClient();
  return useMutation({
    mutationFn,
    onSettled: () => client.invalidateQueries({ queryKey: ["clusters", name] }),
  });
}

export function useClusterPatch(name: string): UseMutationResult<Cluster, Error, ClusterPatch> {
  return useClusterMutation(name, (body) =>
    request(clusterSchema, clusterRoute(name), { method: "PATCH", body }),
  );
}
