import { compact } from "../../collections";
import { describe } from "../../finding/commands";
import { counted, fact } from "../../finding/evidence";
import { objectAt } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import type { ObjectRef } from "../../snapshot/model";
import { describeRef, isSameRef } from "../../snapshot/refs";
import { listOf } from "../../text";
import { backendsOf } from "../../view/routes";
import type { SnapshotView } from "../../view/snapshot-view";
import { isSelected, workloadAt } from "../../view/workloads";
import { workloadsUnreachable } from "../suspects/messages/addresses";
import { searchedPart } from "../suspects/messages/refusals";
import { referencesOf } from "../suspects/references";
import { replacedImages, rollBack } from "../workloads/pod-commands";
import { networkPluginsOf } from "../workloads/pod-network-failing";
import type { Explanation } from "./explanation";

/** A connection that gets no answer. One that is refused, or slow once open, has reached its pod. */
const DROPPED =
  /(dial|connect).{0,80}(timed? ?out|no route|unreachable)|timed out.{0,40}connecting/i;

/** For connections that never arrive at a workload which is Ready: what lies between the two. */
export function explainBlocked(
  view: SnapshotView,
  subject: ObjectRef,
  line: string,
  earlier?: SnapshotView,
): Explanation | undefined {
  const message = searchedPart(line);
  const [ref] = DROPPED.test(message) ? workloadsUnreachable(view, subject, message) : [];
  const peer = ref && workloadAt(view, ref);
  if (!peer?.ready || peer.ready < peer.desired) return undefined;
  const policies = compact([peer, workloadAt(view, subject)]).flatMap((end) =>
    view
      .allIn(KINDS.networkPolicies, end.ref.namespace)
      .filter(({ content }) => isSelected(end, objectAt(content, "spec", "podSelector"))),
  );
  const upgraded = networkPluginsOf(view).find((plugin) => replacedImages(view, plugin, earlier));
  const names = listOf([...new Set(policies.map(describeRef))]);
  const hosts = backendsOf(view)
    .filter(
      ({ service }) =>
        service.namespace === peer.ref.namespace &&
        referencesOf(view, service, "selected").some((server) => isSameRef(server, peer.ref)),
    )
    .flatMap((backend) => backend.hosts);
  const check = names
    ? `Check that ${names} still lets this traffic through.`
    : "Check the network between their nodes.";
  return {
    title: `${describeRef(subject)} cannot reach ${describeRef(peer.ref)}, which is Ready: its connections get no answer`,
    evidence: [
      fact(`The address is that of ${describeRef(peer.ref)}, whose pods are all Ready.`, peer.ref),
      names && counted(`Their traffic is subject to ${names}.`, policies),
    ],
    remedy: upgraded
      ? `${check} The network plugin ${describeRef(upgraded)} was upgraded, so read its release notes, or go back to its previous version.`
      : check,
    commands: [
      ...policies.slice(0, 2).map((policy) => describe(policy, "See what the policy allows")),
      upgraded && rollBack(view, upgraded, earlier),
    ],
    affects: [...new Set(hosts)],
    related: [...policies, ...(upgraded ? [upgraded] : []), peer.ref],
  };
}
