import { defineRoute } from "@/app/api/_lib/define-route";
import { markParamsSchema, newMarkSchema } from "@/lib/contracts/triage";
import { markFinding, unmarkFinding } from "@/lib/services/triage/findings";

export const PUT = defineRoute({
  summary: "Mark a finding as acknowledged or expected",
  params: markParamsSchema,
  body: newMarkSchema,
  status: 204,
  handle: (runtime, { params, body }) => markFinding(runtime, params, body),
});

export const DELETE = defineRoute({
  summary: "Take a mark off a finding",
  params: markParamsSchema,
  status: 204,
  handle: (runtime, { params }) => unmarkFinding(runtime, params),
});
