import { defineRoute } from "@/app/api/_lib/define-route";
import { clusterParamsSchema, clusterPatchSchema, clusterSchema } from "@/lib/contracts/clusters";
import { deleteCluster, getCluster, updateCluster } from "@/lib/services/fleet/clusters";

export const GET = defineRoute({
  summary: "Get a cluster",
  params: clusterParamsSchema,
  response: clusterSchema,
  handle: (runtime, { params }) => getCluster(runtime, params.name),
});

export const PATCH = defineRoute({
  summary: "Change a cluster",
  params: clusterParamsSchema,
  body: clusterPatchSchema,
  response: clusterSchema,
  handle: (runtime, { params, body }) => updateCluster(runtime, params.name, body),
});

export const DELETE = defineRoute({
  summary: "Delete a cluster with its snapshots and polls",
  params: clusterParamsSchema,
  status: 204,
  handle: (runtime, { params }) => deleteCluster(runtime, params.name),
});
