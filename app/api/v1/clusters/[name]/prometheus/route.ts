import { defineRoute } from "@/app/api/_lib/define-route";
import { clusterParamsSchema } from "@/lib/contracts/clusters";
import { prometheusSchema, prometheusStateSchema } from "@/lib/contracts/prometheus";
import { getPrometheus, setPrometheus } from "@/lib/services/clusters/prometheus";

export const GET = defineRoute({
  summary: "Get a cluster's Prometheus without its credentials, and the Services that may be one",
  params: clusterParamsSchema,
  response: prometheusStateSchema,
  handle: (runtime, { params }) => getPrometheus(runtime, params.name),
});

export const PUT = defineRoute({
  summary: "Set a cluster's Prometheus and its own queries",
  params: clusterParamsSchema,
  body: prometheusSchema,
  status: 204,
  handle: (runtime, { params, body }) => setPrometheus(runtime, params.name, body),
});

export const DELETE = defineRoute({
  summary: "Forget a cluster's Prometheus and its credentials",
  params: clusterParamsSchema,
  status: 204,
  handle: (runtime, { params }) => setPrometheus(runtime, params.name),
});
