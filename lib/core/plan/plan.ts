import { supportIn } from "../campaign/support";
import { compatibilityOf } from "../catalogue/releases";
import { groupBy, orderBy } from "../collections";
import { installedAddOns, nameOf, type AddOn } from "../preflight/add-ons";
import { minorsAhead } from "../preflight/check";
import { isAboutRange } from "../preflight/checks/add-on-unsupported";
import { minorVersionSkipped } from "../preflight/checks/minor-version-skipped";
import type { ReadinessReport, Risk } from "../preflight/model";
import { CHECKS, currentMinorOf, parseTarget, preflight } from "../preflight/preflight";
import type { Snapshot } from "../snapshot/model";
import { distributionOf } from "../view/products";
import { viewOf, type SnapshotView } from "../view/snapshot-view";
import { addOnStep, type AddOnStep, type Hop } from "./add-on-steps";
import { planAddOn } from "./add-ons";
import type { PlanStep, UpgradePlan } from "./model";

/** The plan's own steps answer a skipped version and an add-on's range. */
function needsFix(risk: Risk): boolean {
  const { blocks, doubt, setAside, causedBy, rule } = risk;
  if (rule === minorVersionSkipped.id || isAboutRange(risk)) return false;
  return (blocks || doubt !== undefined) && !setAside && causedBy === null;
}

/** Groups blockers by the first minor version that they block. A fix may not be possible sooner. */
function blockersByMinor(
  snapshot: Snapshot,
  blockers: Risk[],
  minors: string[],
): Map<string | undefined, Risk[]> {
  const checks = CHECKS.filter(({ id }) => blockers.some(({ rule }) => rule === id));
  const earlier = minors.slice(0, -1).map((target) => ({
    target,
    ids: new Set(
      preflight(snapshot, { target, checks })
        .findings.filter(needsFix)
        .map(({ id }) => id),
    ),
  }));
  return groupBy(
    blockers,
    ({ id }) => earlier.find(({ ids }) => ids.has(id))?.target ?? minors.at(-1),
  );
}

function fixStep({ id, title, remedy }: Risk, minor: string): PlanStep {
  return {
    id: `fix ${id}`,
    type: "fix",
    minor,
    title: `Fix: ${title}`,
    details: [remedy],
    sources: [],
  };
}

function kubernetesStep(type: "control-plane" | "nodes", { now, next }: Hop): PlanStep {
  const goal = now === next ? `the new patch of ${next}` : next;
  const title = `Upgrade the ${type === "nodes" ? "nodes" : "control plane"} to ${goal}`;
  return { id: `${type} ${next}`, type, minor: next, title, details: [], sources: [] };
}

function addOnSteps(view: SnapshotView, addOns: AddOn[], hop: Hop): PlanStep[] {
  const steps = addOns.flatMap(({ product, to }) =>
    (to ? planAddOn(product, to, hop.now, hop.next) : []).map((move) =>
      addOnStep(view, product, move, hop),
    ),
  );
  const awaited = new Set(steps.flatMap(({ waitsFor }) => waitsFor));
  const isAwaited = ({ step }: AddOnStep): boolean => awaited.has(step.addOn?.product ?? "");
  return orderBy(steps, (each) => [!isAwaited(each)]).map(({ step }) => step);
}

/** The steps that take a cluster to the target of its readiness report, one minor version at a time. */
export function planFor(
  snapshot: Snapshot,
  report: Pick<ReadinessReport, "target" | "findings">,
): UpgradePlan {
  const view = viewOf(snapshot);
  const [current, target] = [currentMinorOf(view), parseTarget(report.target)];
  const minors = current === target ? [target] : minorsAhead({ current, target });
  const hops = minors.map((minor) => ({
    now: `1.${current === target ? minor : minor - 1}`,
    next: `1.${minor}`,
  }));
  const blockers = blockersByMinor(
    snapshot,
    report.findings.filter(needsFix),
    hops.map(({ next }) => next),
  );

  let addOns = installedAddOns(view);
  const steps: PlanStep[] = [];
  for (const hop of hops) {
    const own = addOnSteps(view, addOns, hop);
    steps.push(
      ...(blockers.get(hop.next) ?? []).map((risk) => fixStep(risk, hop.next)),
      ...own.filter(({ addOn }) => addOn?.when === "before"),
      kubernetesStep("control-plane", hop),
      ...own.filter(({ addOn }) => addOn?.when === "after"),
      kubernetesStep("nodes", hop),
    );
    addOns = addOns.map((each) => ({
      ...each,
      to: own.findLast(({ addOn }) => addOn?.product === each.product.id)?.addOn?.to ?? each.to,
    }));
  }
  const from = current === undefined ? null : `1.${current}`;
  return {
    from,
    target: `1.${target}`,
    steps,
    notPlanned: addOns
      .filter(({ product, to }) => compatibilityOf(product, to, `1.${target}`).fit === "unknown")
      .map(nameOf),
    support: from === null ? null : supportIn(distributionOf(view), from, view.now),
    catalogueAsOf: view.catalogue.asOf,
  };
}
