import { defineRoute } from "@/app/api/_lib/define-route";
import { pageQuerySchema } from "@/lib/contracts/common";
import { newRolloutShareSchema } from "@/lib/contracts/forecast";
import { createdLinkSchema, linkPageSchema } from "@/lib/contracts/links";
import { shareRollout } from "@/lib/services/campaign/outbound";
import { listLinks } from "@/lib/services/links/saved";

export const GET = defineRoute({
  summary: "List the shares of rollouts",
  query: pageQuerySchema,
  response: linkPageSchema,
  handle: (runtime, { query }) => listLinks(runtime, "rollout", query),
});

export const POST = defineRoute({
  summary: "Share a rollout, with the clusters that the filter keeps",
  body: newRolloutShareSchema,
  response: createdLinkSchema,
  status: 201,
  handle: (runtime, { body, origin }) => shareRollout(runtime, body, origin),
});
