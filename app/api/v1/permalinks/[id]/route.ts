import { defineRoute } from "@/app/api/_lib/define-route";
import { idParamsSchema } from "@/lib/contracts/common";
import { deletePermalink } from "@/lib/services/links/permalinks";

export const DELETE = defineRoute({
  summary: "Delete a permanent link, which frees its snapshots",
  params: idParamsSchema,
  status: 204,
  handle: (runtime, { params }) => deletePermalink(runtime, params.id),
});
