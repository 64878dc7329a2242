import { defineRoute } from "@/app/api/_lib/define-route";
import { idParamsSchema } from "@/lib/contracts/common";
import { revokeShare } from "@/lib/services/links/shares";

export const DELETE = defineRoute({
  summary: "Revoke a share",
  params: idParamsSchema,
  status: 204,
  handle: (runtime, { params }) => revokeShare(runtime, params.id),
});
