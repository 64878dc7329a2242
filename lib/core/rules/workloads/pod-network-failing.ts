import { KINDS } from "../../snapshot/kinds";
import { pointOf } from "../../snapshot/logs/point";
import type { KubeObject, WarningEvent } from "../../snapshot/model";
import { describeRef } from "../../snapshot/refs";
import { indexed, type SnapshotView } from "../../view/snapshot-view";
import { notStartedSince, workloadAt, workloadsOf } from "../../view/workloads";
import { tailLog } from "../../finding/commands";
import { event, waitingPods } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { replacedImages, rollBack } from "./pod-commands";

const REMEDY =
  "Read the plugin's log on a node with a waiting pod, and check its free addresses and its permissions.";
const NETWORK_PLUGIN =
  /cni|calico|cilium|flannel|weave|multus|antrea|canal|kube-ovn|kube-router|^aws-node$/;
/** How containerd, CRI-O and dockershim say that the plugin failed. */
const PLUGIN_FAILURE = /failed to set ?up (network|pod)|failed to create pod network/;
/** One workload alone may have asked for a network or an address that does not exist. */
const MIN_WORKLOADS = 2;

export const networkPluginsOf = indexed((view) =>
  view.all(KINDS.daemonSets).filter(({ name }) => NETWORK_PLUGIN.test(name)),
);

function starvedPods(view: SnapshotView): { warning: WarningEvent; since: string }[] {
  return workloadsOf(view).flatMap((workload) => {
    const since = notStartedSince(workload);
    const warning = view.eventsOf(workload.ref).find(({ message }) => PLUGIN_FAILURE.test(message));
    return since && warning ? [{ warning, since }] : [];
  });
}

/** The only plugin, or the one that the message names. None while one has a finding of its own. */
function pluginBehind(view: SnapshotView, message: string): KubeObject | undefined {
  const plugins = networkPluginsOf(view);
  if (plugins.some((plugin) => workloadAt(view, plugin)?.pods?.problemCount)) return undefined;
  const type = /type="([a-z]+)/.exec(message)?.[1];
  return plugins.length === 1
    ? plugins[0]
    : plugins.find(({ name }) => type && name.includes(type));
}

export const podNetworkFailing = defineRule({
  id: "pod-network-failing",
  detects:
    "A network plugin that is Ready, while the pods of several workloads get no network from it.",
  limits:
    "It knows the common plugins by the names of their DaemonSets. It does not test traffic between pods that have started.",
  severity: "critical",
  fault: "down",
  needs: ["pods", "events"],
  remedy: REMEDY,
  *check(view, earlier) {
    const starved = starvedPods(view);
    const [first] = starved;
    const plugin = first && pluginBehind(view, first.warning.message);
    if (!plugin || starved.length < MIN_WORKLOADS) return;
    const workloads = starved.map(({ warning }) => warning.subject);
    const replaced = replacedImages(view, plugin, earlier);
    yield {
      subject: plugin,
      since: starved.map(({ since }) => since).sort()[MIN_WORKLOADS - 1],
      title: `${describeRef(plugin)} is Ready, but new pods get no network from it: ${pointOf(first.warning.message)}`,
      remedy:
        replaced && `${REMEDY} The plugin was upgraded, so you can also go back to ${replaced}.`,
      evidence: [event(first.warning), waitingPods(workloads)],
      commands: [tailLog("Read the plugin's log", plugin), rollBack(view, plugin, earlier)],
      affects: ["new pods"],
    };
  },
});
