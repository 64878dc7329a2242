import { defineRoute } from "@/app/api/_lib/define-route";
import {
  createdLinkSchema,
  linkPageSchema,
  linkQuerySchema,
  newShareSchema,
} from "@/lib/contracts/links";
import { listLinks } from "@/lib/services/links/saved";
import { createShare } from "@/lib/services/links/shares";

export const GET = defineRoute({
  summary: "List shares",
  query: linkQuerySchema,
  response: linkPageSchema,
  handle: (runtime, { query }) => listLinks(runtime, "share", query),
});

export const POST = defineRoute({
  summary: "Share one comparison or one finding",
  body: newShareSchema,
  response: createdLinkSchema,
  status: 201,
  handle: (runtime, { body, origin }) => createShare(runtime, body, origin),
});
