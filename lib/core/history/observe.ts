import { groupBy, keyBy } from "../collections";
import { objectsNamedBy } from "../finding/evidence";
import type { Finding } from "../finding/model";
import { compareSnapshots } from "../report/compare";
import type { Report } from "../report/model";
import { RULES, ruleById } from "../rules";
import { isKnownAbsent, runRules, type Judged } from "../rules/runner";
import { CONTROL_PLANE } from "../snapshot/kinds";
import type { Snapshot } from "../snapshot/model";
import { isKind } from "../snapshot/refs";
import { indexedEach, sidesOf, viewOf } from "../view/snapshot-view";
import { firstSights, isChange, isOpen } from "./episodes";
import type { Observation, Phase, Sighting } from "./episodes";
import { faultOf } from "./fault";
import { countedIn } from "./judgement";
import type { UpgradeRules } from "./model";
import { gapKeysOf, type Marked } from "./moments";
import { windowReport } from "./report";

const STATE_RULES = RULES.filter(({ type }) => type === "state");

/** A snapshot to compare with. It may belong to another cluster, as in a blue/green upgrade. */
export interface Reference extends Marked {
  crossCluster: boolean;
}

/** A snapshot, with all the inputs for judging it. */
export interface Scene {
  next: Marked;
  previous: Marked | null;
  pass: number;
  /** The window's baseline. Outside a window, the last snapshot before any gap that is new. */
  reference: Reference;
  window: { id: string; automatic: boolean; rules: UpgradeRules } | null;
  /** By id, those of `snapshotsNeededBy` that are still stored. */
  earlier: ReadonlyMap<string, Reference>;
  /** The ids of the findings that somebody has marked as expected. */
  accepted: ReadonlySet<string>;
  settleMs: number;
  ownerKeys?: readonly string[];
}

/** The ids of the snapshots that are needed to check whether open findings are gone. */
export function snapshotsNeededBy(phases: readonly Phase[]): string[] {
  const ids = phases
    .filter(isOpen)
    .flatMap(({ finding, reference, last }) => (isChange(finding) ? reference : (last?.id ?? [])));
  return [...new Set(ids)];
}

/** By id, what one rule finds in a snapshot by itself. */
const findingsOfRule = indexedEach((view, rule: string) => {
  const own = STATE_RULES.filter(({ id }) => id === rule);
  const { judged } = runRules(own, { before: view, after: view }, { settleMs: 0 });
  return keyBy(judged, ({ finding }) => finding.id);
});

function foundAloneIn({ snapshot }: Marked, { id, rule }: Finding): Judged | undefined {
  return findingsOfRule(viewOf(snapshot), rule).get(id);
}

/** Whether a gap hides a change rule's finding, so that its absence does not mean that it is fixed. */
export function isChangeHidden(finding: Finding, before: Snapshot, after: Snapshot): boolean {
  const { subject, evidence } = finding;
  const [then, now] = [viewOf(before), viewOf(after)];
  const rule = ruleById(finding.rule);
  return (
    (!isKind(subject, CONTROL_PLANE) && !now.coverage.sees(subject, subject.namespace)) ||
    (rule?.type === "change" && rule.isHidden?.(now, finding)) ||
    (rule?.needs ?? []).some((need) => !now.sees(need, subject.namespace)) ||
    objectsNamedBy(evidence).some(
      (ref) => now.coverage.gapFor(ref, ref.namespace) && !then.coverage.gapFor(ref, ref.namespace),
    )
  );
}

/** Only the snapshot that last showed a finding knows what must be readable to call it gone. */
function isStateHidden({ finding, last }: Phase, { next, previous, earlier }: Scene): boolean {
  const witness = last ? earlier.get(last.id) : previous;
  const then = witness && foundAloneIn(witness, finding);
  return then
    ? !isKnownAbsent(viewOf(next.snapshot), then)
    : next.snapshot.gaps.length > 0 && !witness;
}

/** Checks the findings of change rules against the baseline of the window that they began in. */
function recheckChanges(
  phases: readonly Phase[],
  { next, earlier, settleMs }: Scene,
): { found: Map<Phase, Finding>; hidden: Phase[] } {
  const found = new Map<Phase, Finding>();
  const hidden: Phase[] = [];
  for (const [id, own] of groupBy(phases, ({ reference }) => reference)) {
    const before = earlier.get(id);
    if (!before) {
      hidden.push(...own);
      continue;
    }
    const { judged, ruleErrors } = runRules(
      RULES.filter((rule) => own.some(({ finding }) => finding.rule === rule.id)),
      sidesOf(before.snapshot, next.snapshot, before.crossCluster),
      { settleMs, firstSeen: firstSights(own) },
    );
    const byId = keyBy(judged, ({ finding }) => finding.id);
    for (const phase of own) {
      const { id, rule, causedBy, link, sharedCause, owner, deployedBy } = phase.finding;
      const now = byId.get(id)?.finding;
      const isUnsure =
        ruleErrors.some((error) => error.rule === rule) ||
        isChangeHidden(phase.finding, before.snapshot, next.snapshot);
      if (!now && isUnsure) hidden.push(phase);
      // A finding that is only info now counts as fixed.
      if (now && now.severity !== "info")
        found.set(phase, { ...now, causedBy, link, sharedCause, owner, deployedBy });
    }
  }
  return { found, hidden };
}

/**
 * Some findings are harmful only because they are new, such as an error in a log. Against a later
 * snapshot they look harmless, though nothing has changed.
 */
function withHarmKept(finding: Finding, old: Phase | undefined, scene: Scene): Finding {
  if (!old || finding.severity !== "info" || old.finding.severity === "info") return finding;
  if (isChange(finding) || (old.window && old.window === scene.window?.id)) return finding;
  const witness = old.last ? scene.earlier.get(old.last.id) : scene.previous;
  const alone = witness && foundAloneIn(witness, finding)?.finding;
  if (alone?.severity !== "info") return finding;
  const { severity, title, evidence, remedy, commands } = old.finding;
  return { ...finding, severity, title, evidence, remedy, commands, status: "pre-existing" };
}

function isNew(finding: Finding, { next, previous, reference }: Scene): boolean {
  // While a blue/green successor is being filled, each workload that it lacks would look like a new fault.
  if (!previous || (reference.crossCluster && isChange(finding))) return false;
  if (finding.status !== "unknown") return finding.status !== "pre-existing";
  // The reference was blind to it. The snapshot before was not, if it read as much as this one.
  const gaps = gapKeysOf(next.snapshot);
  return (
    previous.mark.id !== reference.mark.id &&
    gapKeysOf(previous.snapshot).every((gap) => gaps.includes(gap))
  );
}

function reportOn(phases: readonly Phase[], scene: Scene): Report {
  const { reference, next, window, settleMs, ownerKeys } = scene;
  const options = { settleMs, ownerKeys, firstSeen: firstSights(phases.filter(isOpen)) };
  if (!window) {
    return compareSnapshots(reference.snapshot, next.snapshot, { ...options, rules: STATE_RULES });
  }
  return windowReport(reference.snapshot, next.snapshot, {
    ...options,
    ...window,
    crossCluster: reference.crossCluster,
    counted: countedIn(phases.filter((phase) => phase.window === window.id)),
  });
}

/** Runs the rules on a snapshot. `phases` are the cluster's open ones, and all of the window's. */
export function observe(
  phases: readonly Phase[],
  scene: Scene,
): { observation: Observation; report: Report } {
  const { next, previous, reference, pass, accepted, settleMs } = scene;
  const window = scene.window?.id ?? null;
  const report = reportOn(phases, scene);
  const present = keyBy(
    report.findings.filter((finding) => finding.present),
    ({ id }) => id,
  );
  const open = keyBy(phases.filter(isOpen), ({ finding }) => finding.id);
  const unseen = [...open.values()].filter(({ finding }) => !present.has(finding.id));
  const isOutlasting = (phase: Phase): boolean =>
    isChange(phase.finding) && (window === null || phase.reference !== reference.mark.id);
  const outlasting = recheckChanges(
    unseen.filter((phase) => isOutlasting(phase) && !accepted.has(phase.finding.id)),
    scene,
  );
  const isHidden = (phase: Phase): boolean =>
    report.ruleErrors.some(({ rule }) => rule === phase.finding.rule) ||
    (isChange(phase.finding)
      ? isChangeHidden(phase.finding, reference.snapshot, next.snapshot)
      : isStateHidden(phase, scene));
  const hidden = [
    ...outlasting.hidden,
    ...unseen.filter((phase) => !isOutlasting(phase) && isHidden(phase)),
  ];

  // The report could not link a finding to a cause that it does not have.
  const elsewhere = new Set(
    [...hidden, ...outlasting.found.keys()].map(({ finding }) => finding.id),
  );
  const withCauseKept = (finding: Finding): Finding => {
    const { causedBy = null, link = null } = open.get(finding.id)?.finding ?? {};
    if (finding.causedBy !== null || !elsewhere.has(causedBy ?? "")) return finding;
    return { ...finding, causedBy, link, sharedCause: undefined };
  };
  // An old reference may call a fault pre-existing, or be blind to it, that has only just come back.
  const isYoung = ({ status, since }: Finding): boolean =>
    status === "settling" ||
    (status !== "regression" &&
      settleMs > 0 &&
      next.snapshot.origin !== "files" &&
      since !== null &&
      viewOf(next.snapshot).ageOf(since) < settleMs);
  const sides = sidesOf(reference.snapshot, next.snapshot);
  const sightings: Sighting[] = [
    ...Array.from(present.values(), (finding) => ({
      finding: withCauseKept(withHarmKept(finding, open.get(finding.id), scene)),
      fault: faultOf(finding, sides),
      reference: reference.mark.id,
      young: isYoung(finding),
      isNew: isNew(finding, scene),
      window,
    })),
    ...Array.from(outlasting.found, ([phase, finding]) => ({
      finding,
      fault: faultOf(finding, sides),
      reference: phase.reference,
      young: finding.status === "settling",
      isNew: phase.onset !== null,
      window: null,
    })),
  ];
  const observation = {
    mark: next.mark,
    previous: previous?.mark ?? null,
    window,
    pass,
    sightings,
    hidden: new Set(hidden.map(({ finding }) => finding.id)),
  };
  return { observation, report };
}
