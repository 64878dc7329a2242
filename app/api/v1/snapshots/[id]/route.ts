import { defineRoute } from "@/app/api/_lib/define-route";
import { idParamsSchema } from "@/lib/contracts/common";
import { snapshotDetailsSchema } from "@/lib/contracts/snapshots";
import { removeSnapshot } from "@/lib/services/history/remove";
import { getSnapshot } from "@/lib/services/snapshots/snapshots";

export const GET = defineRoute({
  summary: "Get a snapshot's gaps, components and blind rules",
  params: idParamsSchema,
  response: snapshotDetailsSchema,
  handle: (runtime, { params }) => getSnapshot(runtime, params.id),
});

// What was removed goes into the audit log, and not into the answer.
export const DELETE = defineRoute<{ id: string }, undefined, undefined, unknown>({
  summary: "Remove a snapshot, so that history and windows are as if it had never come",
  params: idParamsSchema,
  status: 204,
  handle: (runtime, { params }) => removeSnapshot(runtime, params.id),
});
