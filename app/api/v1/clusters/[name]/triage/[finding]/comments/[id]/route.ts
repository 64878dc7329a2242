import { defineRoute } from "@/app/api/_lib/define-route";
import { idSchema } from "@/lib/contracts/common";
import { findingParamsSchema } from "@/lib/contracts/triage";
import { deleteComment } from "@/lib/services/triage/findings";

export const DELETE = defineRoute({
  summary: "Delete a comment",
  params: findingParamsSchema.extend({ id: idSchema }),
  status: 204,
  handle: (runtime, { params }) => deleteComment(runtime, params),
});
