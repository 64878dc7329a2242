import { streamBody } from "@/app/api/_lib/body";
import { defineRoute } from "@/app/api/_lib/define-route";
import { clusterParamsSchema } from "@/lib/contracts/clusters";
import { pageQuerySchema } from "@/lib/contracts/common";
import {
  snapshotPageSchema,
  uploadQuerySchema,
  uploadResultSchema,
} from "@/lib/contracts/snapshots";
import { listSnapshots } from "@/lib/services/snapshots/snapshots";
import { uploadSnapshot } from "@/lib/services/ingest/uploads";

export const GET = defineRoute({
  summary: "List a cluster's snapshots",
  params: clusterParamsSchema,
  query: pageQuerySchema,
  response: snapshotPageSchema,
  handle: (runtime, { params, query }) => listSnapshots(runtime, params.name, query),
});

export const POST = defineRoute({
  summary: "Upload a snapshot file or a dump",
  params: clusterParamsSchema,
  query: uploadQuerySchema,
  upload: "application/octet-stream",
  response: uploadResultSchema,
  status: 201,
  handle: (runtime, { params, query, request }) =>
    uploadSnapshot(
      runtime,
      params.name,
      streamBody(request, runtime.settings.uploadLimitMib),
      query,
      // Browsers send this with every POST, and other clients do not.
      request.headers.has("origin"),
    ),
});
