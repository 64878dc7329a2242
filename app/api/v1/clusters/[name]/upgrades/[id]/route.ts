import { defineRoute } from "@/app/api/_lib/define-route";
import {
  linkedUpgradeSchema,
  upgradeParamsSchema,
  upgradePatchSchema,
} from "@/lib/contracts/upgrades";
import { updateUpgrade } from "@/lib/services/history/edit";
import { getUpgrade } from "@/lib/services/history/read";
import { linked } from "../link";

export const GET = defineRoute({
  summary: "Get an upgrade",
  params: upgradeParamsSchema,
  response: linkedUpgradeSchema,
  handle: async (runtime, { params, origin }) =>
    linked(origin, await getUpgrade(runtime, params.name, params.id)),
});

export const PATCH = defineRoute({
  summary: "Name, annotate or close an upgrade, or choose its baseline",
  params: upgradeParamsSchema,
  body: upgradePatchSchema,
  response: linkedUpgradeSchema,
  handle: async (runtime, { params, body, origin }) =>
    linked(origin, await updateUpgrade(runtime, params.name, params.id, body)),
});
