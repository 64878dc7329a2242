import { orderBy } from "../../../collections";
import { supplySuspects } from "../../suspects/node-supply";
import { likely, referencesOf, suspect, suspectsAlong } from "../../suspects/references";
import { KINDS } from "../../../snapshot/kinds";
import { listOf } from "../../../text";
import { admits, isDevice, shortagesIn } from "../../../view/capacity";
import { isDraining, isReadyNode } from "../../../view/nodes";
import { indexed } from "../../../view/snapshot-view";
import type { Suspect } from "../../../finding/rule";
import { describePod } from "../pod-commands";
import { podEvidence, type Case, type Diagnosis } from "./case";

const MAX_SUSPECTED_NODES = 20;

/** A few nodes are enough, since a finding has one cause. Those that are not being drained come first. */
const nodesDown = indexed((view) => {
  const nodes = view.all(KINDS.nodes);
  const down = nodes.filter((node) => !isReadyNode(node));
  return {
    areAll: down.length === nodes.length,
    first: orderBy(down, (node) => [isDraining(node)]).slice(0, MAX_SUSPECTED_NODES),
  };
});

function nodeSuspects({ view, workload: { ref, template } }: Case, isShort: boolean): Suspect[] {
  const { areAll, first } = nodesDown(view);
  if (areAll)
    return first.map((node) =>
      suspect(ref, "finds no ready node, not even", node, { faults: ["down"] }),
    );
  return first
    .filter((node) => isShort && admits(node, template?.spec))
    .map((node) => likely(ref, "is short of the capacity of", node, { faults: ["down"] }));
}

function remedyFor(shortages: string[]): string {
  const devices = shortages.filter(isDevice);
  if (devices.length > 0)
    return `Check that the nodes which should have ${listOf(devices)} offer it, and that other pods do not hold all of it.`;
  return shortages.length > 0
    ? `Make room for its pods: the nodes that it may use are short of ${listOf(shortages)}. Get more of them to join, or lower its requests.`
    : "Bring its selector, affinity and tolerations into line with the nodes that there are now, or add nodes that fit them.";
}

export function unschedulable(pod: Case): Diagnosis {
  const { view, workload, problem } = pod;
  const { ref } = workload;
  const isStorage = /volume/i.test(problem.message ?? "");
  const shortages = shortagesIn(problem.message);
  const [shortage] = shortages.map((name) =>
    name === "pods" ? "Too many pods" : `Insufficient ${name}`,
  );
  const isShort = shortage !== undefined;
  return {
    reason: isStorage
      ? "its pods cannot be scheduled without their volumes"
      : `no node can take its pods${isShort ? ` (${shortage})` : ""}`,
    remedy: isStorage
      ? "Get its claims bound, and check that some node is where their volumes are."
      : remedyFor(shortages),
    evidence: [podEvidence(pod)],
    commands: [describePod(ref, problem)],
    suspects: [
      ...(isStorage ? suspectsAlong(view, ref, "claims") : []),
      ...nodeSuspects(pod, isShort),
      ...referencesOf(view, ref, "claims").flatMap((claim) =>
        suspectsAlong(view, claim, "storage"),
      ),
      ...(isStorage ? [] : supplySuspects(view, ref, shortages)),
    ],
    sharedCause: isShort
      ? { key: shortage, summary: `cannot schedule their pods: ${shortage}` }
      : undefined,
  };
}
