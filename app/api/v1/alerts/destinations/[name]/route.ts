import { defineRoute } from "@/app/api/_lib/define-route";
import {
  alertParamsSchema,
  alertPutQuerySchema,
  destinationPatchSchema,
  destinationSchema,
  destinationSettingsSchema,
} from "@/lib/contracts/alerts";
import {
  deleteDestination,
  setDestination,
  updateDestination,
} from "@/lib/services/alerts/destinations";

export const PUT = defineRoute({
  summary: "Make or replace a destination of alerts",
  params: alertParamsSchema,
  query: alertPutQuerySchema,
  body: destinationSettingsSchema,
  response: destinationSchema,
  handle: (runtime, { params, query, body }) => setDestination(runtime, params.name, body, query),
});

export const PATCH = defineRoute({
  summary: "Change a destination of alerts",
  params: alertParamsSchema,
  body: destinationPatchSchema,
  response: destinationSchema,
  handle: (runtime, { params, body }) => updateDestination(runtime, params.name, body),
});

export const DELETE = defineRoute({
  summary: "Delete a destination with its routes and deliveries",
  params: alertParamsSchema,
  status: 204,
  handle: (runtime, { params }) => deleteDestination(runtime, params.name),
});
