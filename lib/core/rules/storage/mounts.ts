import { objectsAt, objectsUnder, textAt, textsUnder } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject } from "../../snapshot/model";
import { refTo } from "../../snapshot/refs";
import type { SnapshotView } from "../../view/snapshot-view";
import type { Workload } from "../../view/workloads";

/** A directory of a workload's containers, and the claims behind it: one for each replica, or none. */
export interface Mount {
  volume: string;
  path: string;
  isReadOnly: boolean;
  /** False for an emptyDir or an ephemeral volume. */
  outlivesPod: boolean;
  claims: KubeObject[];
}

export function mountsOf(
  view: SnapshotView,
  { ref, object, template, desired }: Workload,
): Mount[] {
  const volumes = objectsAt(template?.spec, "volumes");
  const perReplica = textsUnder(object?.content, "spec.volumeClaimTemplates.metadata.name");
  const ofReplicas = (volume: string): KubeObject[] => {
    const prefix = `${volume}-${ref.name}-`;
    return view
      .allIn(KINDS.claims, ref.namespace)
      .filter(({ name }) => name.startsWith(prefix) && Number(name.slice(prefix.length)) < desired);
  };
  return objectsUnder(template?.spec, "containers.volumeMounts").map((mount) => {
    const volume = textAt(mount, "name") ?? "";
    const source = volumes.find(({ name }) => name === volume);
    const claimName = textAt(source, "persistentVolumeClaim", "claimName");
    const claim = claimName && view.get(refTo(KINDS.claims, ref.namespace, claimName));
    return {
      volume,
      path: (textAt(mount, "mountPath") ?? "").replace(/\/$/, ""),
      isReadOnly: mount.readOnly === true,
      outlivesPod: !source?.emptyDir && !source?.ephemeral,
      claims: perReplica.includes(volume) ? ofReplicas(volume) : claim ? [claim] : [],
    };
  });
}
