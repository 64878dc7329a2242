import { defineRoute } from "@/app/api/_lib/define-route";
import { clusterParamsSchema } from "@/lib/contracts/clusters";
import { idSchema } from "@/lib/contracts/common";
import type { Mute } from "@/lib/contracts/triage";
import { unmuteRule } from "@/lib/services/triage/mutes";

export const DELETE = defineRoute<{ name: string; id: string }, undefined, undefined, Mute>({
  summary: "Remove a mute",
  params: clusterParamsSchema.extend({ id: idSchema }),
  status: 204,
  handle: (runtime, { params }) => unmuteRule(runtime, params.name, params.id),
});
