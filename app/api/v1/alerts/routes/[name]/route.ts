import { defineRoute } from "@/app/api/_lib/define-route";
import {
  alertParamsSchema,
  alertPutQuerySchema,
  routePatchSchema,
  alertRouteSchema,
  routeSettingsSchema,
} from "@/lib/contracts/alerts";
import { deleteRoute, setRoute, updateRoute } from "@/lib/services/alerts/routes";

export const PUT = defineRoute({
  summary: "Make or replace a route of alerts",
  params: alertParamsSchema,
  query: alertPutQuerySchema,
  body: routeSettingsSchema,
  response: alertRouteSchema,
  handle: (runtime, { params, query, body }) => setRoute(runtime, params.name, body, query),
});

export const PATCH = defineRoute({
  summary: "Change a route of alerts",
  params: alertParamsSchema,
  body: routePatchSchema,
  response: alertRouteSchema,
  handle: (runtime, { params, body }) => updateRoute(runtime, params.name, body),
});

export const DELETE = defineRoute({
  summary: "Delete a route of alerts",
  params: alertParamsSchema,
  status: 204,
  handle: (runtime, { params }) => deleteRoute(runtime, params.name),
});
