import { groupBy } from "@/lib/core/collections";
import { isCustomKind, KINDS } from "@/lib/core/snapshot/kinds";
import type { ApiResource } from "@/lib/core/snapshot/model";
import { isKind, type GroupKind } from "@/lib/core/snapshot/refs";
import { GATEWAY, GATEWAY_CLASS } from "@/lib/core/view/routes";

/** A poll lasts at least as long as its longest list, so these start first. */
const LONGEST_KINDS = [KINDS.pods, KINDS.crds, KINDS.replicaSets, KINDS.deployments];

/** Each names or selects kinds of an earlier stage. Other custom kinds come after them all. */
const LATER_STAGES: GroupKind[][] = [
  [
    KINDS.services,
    KINDS.autoscalers,
    KINDS.budgets,
    KINDS.claims,
    KINDS.roleBindings,
    KINDS.clusterRoleBindings,
    // Helm's releases name CRDs.
    KINDS.secrets,
    GATEWAY_CLASS,
  ],
  [
    KINDS.endpoints,
    KINDS.endpointSlices,
    KINDS.ingresses,
    KINDS.mutatingWebhooks,
    KINDS.validatingWebhooks,
    KINDS.apiServices,
    // A namespace that is being emptied must show as such, for whatever it has lost already.
    KINDS.namespaces,
    GATEWAY,
  ],
];

/**
 * A list shows the moment of its first page, and what is named is read before what names it. So a
 * pair that is deleted between two lists leaves only its harmless half, and one that is made
 * between them leaves a half so young that rules let it settle.
 */
export function inStages(resources: ApiResource[]): ApiResource[][] {
  const longest = LONGEST_KINDS.flatMap((kind) => resources.filter((item) => isKind(item, kind)));
  return [...groupBy(new Set([...longest, ...resources]), stageOf)]
    .sort(([left], [right]) => left - right)
    .map(([, stage]) => stage);
}

function stageOf(resource: ApiResource): number {
  const stage = 1 + LATER_STAGES.findIndex((kinds) => kinds.some((kind) => isKind(resource, kind)));
  return stage === 0 && isCustomKind(resource) ? LATER_STAGES.length + 1 : stage;
}
