import { defineRoute } from "@/app/api/_lib/define-route";
import {
  createdLinkSchema,
  linkQuerySchema,
  permalinkPageSchema,
  reportSourceSchema,
} from "@/lib/contracts/links";
import { createPermalink } from "@/lib/services/links/permalinks";
import { listLinks } from "@/lib/services/links/saved";

export const GET = defineRoute({
  summary: "List permanent links",
  query: linkQuerySchema,
  response: permalinkPageSchema,
  handle: async (runtime, { query }) =>
    permalinkPageSchema.parse(await listLinks(runtime, "permalink", query)),
});

export const POST = defineRoute({
  summary: "Store a report as it stands, under a permanent link",
  body: reportSourceSchema,
  response: createdLinkSchema,
  status: 201,
  handle: (runtime, { body, origin }) => createPermalink(runtime, body, origin),
});
