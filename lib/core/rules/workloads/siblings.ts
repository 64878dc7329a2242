import { groupBy } from "../../collections";
import type { Evidence } from "../../report/model";
import { isCustomKind } from "../../snapshot/kinds";
import { kindKey, refKey } from "../../snapshot/refs";
import { listOf, plural } from "../../text";
import { ownerOf } from "../../view/owners";
import { selectedWorkloads } from "../../view/services";
import { indexed, type SnapshotView } from "../../view/snapshot-view";
import { hooksOf } from "../../view/webhooks";
import { workloadsOf, type Workload } from "../../view/workloads";
import { contrast } from "../evidence";

const healthyByOwnerKind = indexed((view) => {
  const healthy = workloadsOf(view).filter(
    ({ desired, ready = 0 }) => desired > 0 && ready >= desired,
  );
  return groupBy(healthy, ({ ref }) => {
    const owner = ownerOf(view, ref);
    return owner && isCustomKind(owner) ? kindKey(owner) : undefined;
  });
});

const webhookServers = indexed((view) => {
  const services = new Set(
    hooksOf(view).flatMap(({ service }) => (service && view.get(service)) ?? []),
  );
  return new Set(
    [...services]
      .flatMap((service) => selectedWorkloads(view, service))
      .map(({ ref }) => refKey(ref)),
  );
});

/** The workloads of the same operator that still work, and what sets them apart. */
export function healthySiblings(view: SnapshotView, { ref }: Workload): Evidence[] {
  const owner = ownerOf(view, ref);
  const siblings = ((owner && healthyByOwnerKind(view).get(kindKey(owner))) ?? []).map(
    (sibling) => sibling.ref,
  );
  if (!owner || siblings.length === 0) return [];
  const servers = webhookServers(view);
  const onlyThisServes =
    servers.has(refKey(ref)) && !siblings.some((sibling) => servers.has(refKey(sibling)));
  const names = listOf(siblings.map(({ name }) => name));
  const text = `${plural(siblings.length, "workload")} of another ${owner.kind} ${siblings.length === 1 ? "is" : "are"} fine: ${names}.`;
  return [
    contrast(onlyThisServes ? `${text} Unlike this one, none serves a webhook.` : text, siblings),
  ];
}
