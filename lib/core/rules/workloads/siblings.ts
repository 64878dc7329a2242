import { groupBy } from "../../collections";
import type { Evidence } from "../../finding/model";
import { isCustomKind } from "../../snapshot/kinds";
import type { ObjectRef } from "../../snapshot/model";
import { kindKey, listNames, refKey } from "../../snapshot/refs";
import { plural } from "../../text";
import { ownerOf } from "../../view/owners";
import { indexed, type SnapshotView } from "../../view/snapshot-view";
import { hooksOf, serversOf } from "../../view/webhooks";
import { workloadsOf, type Workload } from "../../view/workloads";
import { contrast } from "../../finding/evidence";

interface Siblings {
  refs: ObjectRef[];
  names: string;
  serveWebhook: boolean;
}

function healthyByOwnerKind(view: SnapshotView): Map<string | undefined, Workload[]> {
  const healthy = workloadsOf(view).filter(
    ({ desired, ready = 0 }) => desired > 0 && ready >= desired,
  );
  return groupBy(healthy, ({ ref }) => {
    const owner = ownerOf(view, ref);
    return owner && isCustomKind(owner) ? kindKey(owner) : undefined;
  });
}

const webhookServers = indexed(
  (view) =>
    new Set(
      hooksOf(view)
        .flatMap((hook) => serversOf(view, hook))
        .map(({ ref }) => refKey(ref)),
    ),
);

const healthySiblingsByKind = indexed((view) => {
  const servers = webhookServers(view);
  const describe = (workloads: Workload[]): Siblings => {
    const refs = workloads.map(({ ref }) => ref);
    const names = listNames(refs);
    return { refs, names, serveWebhook: refs.some((ref) => servers.has(refKey(ref))) };
  };
  return new Map(Array.from(healthyByOwnerKind(view), ([kind, all]) => [kind, describe(all)]));
});

/** The workloads of the same operator that still work, and what sets them apart. */
export function healthySiblings(view: SnapshotView, { ref }: Workload): Evidence | false {
  const owner = ownerOf(view, ref);
  const siblings = owner && healthySiblingsByKind(view).get(kindKey(owner));
  if (!siblings) return false;
  const { refs, names, serveWebhook } = siblings;
  const onlyThisServes = webhookServers(view).has(refKey(ref)) && !serveWebhook;
  const text = `${plural(refs.length, "workload")} of another ${owner.kind} ${refs.length === 1 ? "is" : "are"} fine: ${names}.`;
  return contrast(onlyThisServes ? `${text} Unlike this one, none serves a webhook.` : text, refs);
}
