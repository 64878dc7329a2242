import type { Blame } from "../../finding/model";
import type { ObjectRef } from "../../snapshot/model";
import type { SnapshotView } from "../../view/snapshot-view";
import { workloadAt } from "../../view/workloads";
import { imagesOf } from "../workloads/pod-commands";

/** Blames the control plane's upgrade for a client's fault, unless one of `clients` changed too. */
export function blameControlPlane(
  view: SnapshotView,
  earlier: SnapshotView | undefined,
  clients: readonly ObjectRef[] = [],
): Blame[] {
  const [from, to] = [earlier, view].map((side) => side?.snapshot.server?.gitVersion);
  if (!earlier || !from || !to || from === to) return [];
  const hasChanged = (ref: ObjectRef): boolean =>
    imagesOf(workloadAt(earlier, ref)) !== imagesOf(workloadAt(view, ref));
  if (clients.some(hasChanged)) return [];
  const text = `Kubernetes went from ${from} to ${to}`;
  return [{ type: "control-plane", text, component: "control-plane" }];
}
