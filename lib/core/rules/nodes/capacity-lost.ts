import { groupBy, sum, uniqueSorted } from "../../collections";
import { confirm, describe, tailLog } from "../../finding/commands";
import { counted, fact } from "../../finding/evidence";
import { defineChangeRule, type Detection } from "../../finding/rule";
import { objectAt } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject } from "../../snapshot/model";
import { describeRef, listRefs } from "../../snapshot/refs";
import { plural } from "../../text";
import { earliest, latest } from "../../time";
import {
  admits,
  allocatable,
  formatAmount,
  isDevice,
  requested,
  shortagesIn,
} from "../../view/capacity";
import { conditionIf } from "../../view/conditions";
import { poolOf } from "../../view/node-pools";
import { isDraining, isReadyNode } from "../../view/nodes";
import { unschedulableSince } from "../../view/scheduling";
import type { Sides } from "../../view/snapshot-view";
import { workloadAt, workloadsOf, type Workload } from "../../view/workloads";
import { devicePluginsOf, supplySuspects } from "../suspects/node-supply";
import { suspect } from "../suspects/references";
import { softwareOf } from "./describe-node";

/** A new node image reserves a little more or less for the system, which is no loss. */
const LEAST_LOSS = 0.01;

interface Loss {
  resource: string;
  /** The nodes that offered it, and those that stand for them now. */
  former: KubeObject[];
  present: KubeObject[];
  waiting: Workload[];
}

function total(nodes: KubeObject[], resource: string): number {
  return sum(nodes.map((node) => allocatable(node, resource)));
}

function shortagesOf(workload: Workload | undefined): string[] {
  return (workload?.pods?.problems ?? [])
    .filter(({ type }) => type === "unschedulable")
    .flatMap(({ message }) => shortagesIn(message));
}

/** Goes by the nodes that a waiting pod may use, so a pool that was renamed or replaced is no loss. */
function lossFeltBy({ before, after }: Sides, workload: Workload, resource: string): Loss[] {
  if (shortagesOf(workloadAt(before, workload.ref)).includes(resource)) return [];
  const spec = workload.template?.spec;
  const fits = (node: KubeObject): boolean =>
    admits(node, spec) &&
    allocatable(node, resource) >= Math.max(requested(spec, resource), Number.MIN_VALUE);
  const former = before.all(KINDS.nodes).filter(fits);
  const pools = new Set(former.map(poolOf));
  const names = new Set(former.map(({ name }) => name));
  // A node that only lost a label or gained a taint still counts. Other rules report those.
  const present = after
    .all(KINDS.nodes)
    .filter(
      (node) =>
        fits(node) || (pools.has(poolOf(node)) && (!before.get(node) || names.has(node.name))),
    );
  const isLess = total(present, resource) < total(former, resource) * (1 - LEAST_LOSS);
  return isLess ? [{ resource, former, present, waiting: [workload] }] : [];
}

/** A pool may mix machines, so only those of the same type are expected to have the same devices. */
function machineOf(node: KubeObject): string {
  const type = node.labels["node.kubernetes.io/instance-type"];
  return type ? `${poolOf(node)} ${type}` : node.name;
}

/** Devices that the same machines no longer offer, though no pod waits for them yet. */
function devicesGone({ before, after }: Sides): Loss[] {
  const offers = before.all(KINDS.nodes).flatMap((node) =>
    Object.keys(objectAt(node.content, "status", "allocatable") ?? {})
      .filter((resource) => isDevice(resource) && allocatable(node, resource) > 0)
      .map((resource) => ({ resource, node })),
  );
  return [...groupBy(offers, ({ resource }) => resource)].flatMap(([resource, offered]) => {
    const former = offered.map(({ node }) => node);
    const machines = new Set(former.map(machineOf));
    const present = after
      .all(KINDS.nodes)
      .filter((node) => machines.has(machineOf(node)) && isReadyNode(node) && !isDraining(node));
    const isGone = present.length > 0 && total(present, resource) === 0;
    const isWanted = (): boolean =>
      workloadsOf(after).some(({ template }) => requested(template?.spec, resource) > 0);
    return isGone && isWanted() ? [{ resource, former, present, waiting: [] }] : [];
  });
}

type Wording = Pick<Detection, "subject" | "title" | "remedy" | "commands">;

function fewerNodes({ former, present }: Loss, gone: KubeObject): Wording {
  const pool = poolOf(gone);
  return {
    subject: gone,
    title: `Pool ${pool} is ${plural(former.length - present.length, "node")} short, and pods no longer fit`,
    remedy: `Find out why pool ${pool} does not get its nodes back. If their machines run, read the kubelet's log there (journalctl -u kubelet); if not, see the provider's events and quotas. Replace no more nodes until then.`,
    commands: [
      confirm("See the nodes that have joined", "kubectl get nodes -o wide"),
      confirm("See whether a node waits for its certificate", "kubectl get csr"),
    ],
  };
}

function smallerNodes(
  { after }: Sides,
  { resource, former, present }: Loss,
  node: KubeObject,
): Wording {
  const [then, now] = [former, present].map((nodes) =>
    formatAmount(resource, total(nodes, resource)),
  );
  const plugins = devicePluginsOf(after, resource).slice(0, 2);
  const change =
    total(present, resource) === 0
      ? `no longer offer ${resource}`
      : `offer less ${resource}: ${now} in place of ${then}`;
  return {
    subject: node,
    title: `The nodes of pool ${poolOf(node)} ${change}`,
    remedy: isDevice(resource)
      ? `Get the nodes to offer ${resource} again: check ${resource.includes("/") ? "the device plugin's log, and the driver and runtime settings" : "the kernel settings"} of the node image. More nodes of this kind would lack it too.`
      : `Compare the pool's machine type and its kubelet's reservations and maxPods with what they were, and give it back the ${resource} that it lost.`,
    commands: [
      describe(node, "See what the node offers"),
      ...plugins.map((plugin) => tailLog("Read the device plugin's log", plugin)),
    ],
  };
}

function* detectionsOf(sides: Sides, loss: Loss): Iterable<Detection> {
  const { after } = sides;
  const { resource, former, present, waiting } = loss;
  const least = former.reduce((low, node) => Math.min(low, allocatable(node, resource)), Infinity);
  const gone = former.find((node) => !after.get(node));
  const shrunk = present.find((node) => allocatable(node, resource) < least * (1 - LEAST_LOSS));
  const node = shrunk ?? (present.length < former.length ? undefined : present[0]);
  const wording = node ? smallerNodes(sides, loss, node) : gone && fewerNodes(loss, gone);
  if (!wording) return;
  const refs = waiting.map(({ ref }) => ref);
  const offer = (nodes: KubeObject[]): string =>
    `${plural(nodes.length, "node")} with ${formatAmount(resource, total(nodes, resource))} ${resource} in all`;
  yield {
    ...wording,
    // Missing nodes are one fault, whichever resource runs out.
    key: node ? resource : "nodes",
    // A device plugin registers some time after its node is ready.
    since:
      earliest(waiting.map(unschedulableSince)) ??
      latest([node?.createdAt, conditionIf(node, "Ready", "True")?.since]),
    evidence: [
      counted(`Before: ${offer(former)}.`, former),
      counted(`Now: ${offer(present)}.`, present),
      node
        ? softwareOf(node)
        : fact(`${describeRef(wording.subject)} is gone, and no node has taken its place.`),
      refs.length > 0
        ? counted(`Pods wait for ${resource}: those of ${listRefs(refs)}.`, refs)
        : fact("No pod waits for it yet, but the next one that asks for it will."),
    ],
    relies: refs.map((ref) => ({ on: ref, namespace: ref.namespace })),
    affects: uniqueSorted(refs.map(describeRef)),
    related: devicePluginsOf(after, resource),
    causes: [
      {
        of: "unschedulable",
        on: () => refs,
        why: `Its pods wait for ${resource}, of which the nodes had more.`,
      },
    ],
    suspects: [
      suspect(wording.subject, "lost capacity with the failure of", wording.subject, {
        faults: ["down"],
      }),
      ...supplySuspects(after, wording.subject, [resource]),
    ],
    sharedCause: { key: `capacity ${resource}`, summary: `offer less ${resource} than before` },
  };
}

export const capacityLost = defineChangeRule({
  id: "capacity-lost",
  detects:
    "Pods that wait for a resource of which their nodes had more: nodes that left and were not replaced, smaller nodes, or a lower pod limit. Also a device, such as a GPU, that workloads ask for and the same machines no longer offer.",
  limits:
    "A pool that shrinks while no pod waits is no finding. It cannot see a machine that never registered, only that a node is missing.",
  severity: "warning",
  fault: "degraded",
  judgesDeletions: true,
  needs: ["nodes", "pods"],
  mayNeed: ["deployments", "statefulSets", "jobs", "cronJobs", "replicaSets"],
  remedy: "Give the pool back the nodes or the resources that it lost.",
  *check(sides) {
    if (sides.crossCluster) return;
    const felt = workloadsOf(sides.after).flatMap((workload) =>
      uniqueSorted(shortagesOf(workload)).flatMap((resource) =>
        lossFeltBy(sides, workload, resource),
      ),
    );
    const unfelt = devicesGone(sides).filter(
      (loss) => !felt.some(({ resource }) => resource === loss.resource),
    );
    const detections = [...felt, ...unfelt].flatMap((loss) =>
      Array.from(detectionsOf(sides, loss), ({ subject, key }) => ({
        loss,
        id: `${subject.name} ${key}`,
      })),
    );
    for (const alike of groupBy(detections, ({ id }) => id).values()) {
      const waiting = [...new Set(alike.flatMap(({ loss }) => loss.waiting))];
      yield* detectionsOf(sides, { ...alike[0].loss, waiting });
    }
  },
});
