import { compact, groupBy } from "../collections";
import { softwareKey } from "../inventory/matrix";
import { sideOf } from "../report/compare";
import { REPORT_FORMAT_VERSION } from "../report/model";
import type { Snapshot } from "../snapshot/model";
import { listOf, plural } from "../text";
import { viewOf, type Need, type SnapshotView } from "../view/snapshot-view";
import type { ReadinessReport } from "../preflight/model";
import { readinessVerdictOf, worstRiskFirst } from "../preflight/verdict";
import { softwareOf } from "../view/software";
import { sortedVersions } from "../versions";
import type { Running } from "./likeness";
import type { Forecast, Trial } from "./model";
import { renamedSoftware } from "./renamed";
import { currentVersion, risksFor, type Taught } from "./risks";
import { compareWithTarget, describeStep, isPartOfKubernetes, type Step } from "./step";

/** What the other clusters know of a step. */
export interface Experience {
  lessons: Taught[];
  trials: Trial[];
  /** The add-ons that have run on the target version of Kubernetes. */
  tried: Running[];
}

const NEEDED: Need[] = ["deployments", "statefulSets", "daemonSets", "services", "crds"];

export function addOnsOf(view: SnapshotView): Running[] {
  return softwareOf(view)
    .filter(({ addOn }) => addOn)
    .map(({ name, version }) => ({ key: softwareKey(name), version }));
}

function untriedAddOns(view: SnapshotView, tried: Running[]): Forecast["untried"] {
  const triedByKey = groupBy(tried, ({ key }) => key);
  const versionsOf = (running: Running[] = []): string[] =>
    sortedVersions(running.map(({ version }) => version));
  return Array.from(
    groupBy(addOnsOf(view), ({ key }) => key),
    ([name, own]) => ({
      name,
      versions: versionsOf(own),
      triedVersions: versionsOf(triedByKey.get(name)),
    }),
  )
    .filter(
      ({ name, versions, triedVersions }) =>
        !isPartOfKubernetes(name) && versions.some((version) => !triedVersions.includes(version)),
    )
    .sort((left, right) => left.name.localeCompare(right.name, "en"));
}

export function isConclusive({ state, verdict, unfinished }: Trial): boolean {
  return state !== "open" && verdict !== "inconclusive" && !unfinished;
}

/** A step is never called safe without evidence, so each missing piece is a doubt. */
function doubtsOf(
  view: SnapshotView,
  step: Step,
  trials: Trial[],
  untried: Forecast["untried"],
): string[] {
  const nowhere = untried
    .filter(({ triedVersions }) => triedVersions.length === 0)
    .map(({ name }) => name);
  const reasons = trials.flatMap(({ cluster, unfinished }) =>
    unfinished ? `${cluster}: ${unfinished}` : [],
  );
  return compact([
    trials.length === 0 && `no other cluster has been upgraded to ${describeStep(step)}`,
    trials.length > 0 &&
      !trials.some(isConclusive) &&
      `no upgrade to ${describeStep(step)} has a certain verdict yet${reasons.length > 0 ? ` (${listOf(reasons, 2)})` : ""}`,
    nowhere.length > 0 &&
      `${plural(nowhere.length, "add-on has", "add-ons have")} run on ${step.target} nowhere in the fleet (${listOf(nowhere, 6)})`,
    NEEDED.some((need) => !view.sees(need, null)) &&
      "some of this cluster's workloads, Services or CRDs could not be read",
  ]);
}

/** Why the step is not one that this cluster is known to have ahead of it. */
function mismatchOf(view: SnapshotView, { software, target }: Step): string | undefined {
  const current = currentVersion(
    view,
    software === null ? { type: "control-plane", name: "" } : { type: "software", name: software },
  );
  if (current === undefined) {
    return software === null
      ? "the cluster's version is not known"
      : `this cluster is not seen to run ${software}`;
  }
  return compareWithTarget(current, target) > 0
    ? `this cluster already runs ${current}, and going back is not forecast`
    : undefined;
}

function judged(report: Omit<Forecast, "verdict" | "summary">, step: Step): Forecast {
  const findings = report.findings.toSorted(worstRiskFirst);
  // Symptoms are listed, and counted with their cause.
  const roots = findings.filter(({ causedBy }) => causedBy === null);
  return {
    ...report,
    findings,
    ...readinessVerdictOf({ ...report, findings: roots, target: describeStep(step) }),
  };
}

/** What a step broke in other clusters, as far as it concerns this one. */
export function forecast(
  snapshot: Snapshot,
  step: Step,
  { lessons, trials, tried }: Experience,
  { stale = false } = {},
): Forecast {
  const view = viewOf(snapshot);
  const mismatch = mismatchOf(view, step);
  const untried = step.software === null ? untriedAddOns(view, tried) : [];
  const renamed = renamedSoftware(view, lessons, step);
  return judged(
    {
      formatVersion: REPORT_FORMAT_VERSION,
      target: step.target,
      component: step.software,
      before: sideOf(snapshot),
      findings: risksFor(view, lessons, step),
      trials,
      untried,
      doubts: compact([
        mismatch,
        stale && "this cluster's newest snapshot is old",
        ...doubtsOf(view, step, trials, untried),
        ...renamed.doubts,
      ]),
      notChecked: untried
        .filter(({ triedVersions }) => triedVersions.length > 0)
        .map(
          ({ name, versions, triedVersions }) =>
            `${name} has run on ${step.target} only at ${listOf(triedVersions)}, and not at ${listOf(versions)}.`,
        )
        .concat(renamed.notChecked),
      changes: [],
      changesNext: null,
      gaps: snapshot.gaps.map((gap) => ({ side: "before", ...gap })),
      ruleErrors: [],
    },
    step,
  );
}

/** The forecast and the known hazards under one verdict. */
export function withPreflight(fromFleet: Forecast, hazards: ReadinessReport): Forecast {
  return judged(
    {
      ...fromFleet,
      findings: [...fromFleet.findings, ...hazards.findings],
      doubts: [...hazards.doubts, ...fromFleet.doubts],
      notChecked: [...hazards.notChecked, ...fromFleet.notChecked],
      ruleErrors: hazards.ruleErrors,
    },
    { software: fromFleet.component, target: fromFleet.target },
  );
}
