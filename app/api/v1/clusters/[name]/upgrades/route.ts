import { defineRoute } from "@/app/api/_lib/define-route";
import { clusterParamsSchema } from "@/lib/contracts/clusters";
import { pageQuerySchema } from "@/lib/contracts/common";
import { linkedUpgradeSchema, newUpgradeSchema, upgradePageSchema } from "@/lib/contracts/upgrades";
import { openUpgrade } from "@/lib/services/history/edit";
import { listUpgrades } from "@/lib/services/history/read";
import { linked } from "./link";

export const GET = defineRoute({
  summary: "List a cluster's upgrades",
  params: clusterParamsSchema,
  query: pageQuerySchema,
  response: upgradePageSchema,
  async handle(runtime, { params, query, origin }) {
    const { items, next } = await listUpgrades(runtime, params.name, query);
    return { items: items.map((upgrade) => linked(origin, upgrade)), next };
  },
});

export const POST = defineRoute({
  summary: "Open an upgrade window",
  params: clusterParamsSchema,
  body: newUpgradeSchema,
  response: linkedUpgradeSchema,
  status: 201,
  handle: async (runtime, { params, body, origin }) =>
    linked(origin, await openUpgrade(runtime, params.name, body)),
});
