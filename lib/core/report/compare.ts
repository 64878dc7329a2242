import { wasTrafficChecked } from "../signals/coverage";
import { BlameFinder } from "./blame";
import { groupIncidents } from "./incidents";
import { withKnownBreaks } from "./known-breaks";
import { linkCauses } from "./link";
import { originOf } from "./origins";
import { areDifferentClusters, diffSnapshots } from "../diff/changes";
import { RULES } from "../rules";
import type { Rule } from "../finding/rule";
import { runRules, type Judged } from "../rules/runner";
import type { Snapshot } from "../snapshot/model";
import { KINDS } from "../snapshot/kinds";
import { MINUTE, SECOND } from "../time";
import { diffComponents } from "./component-changes";
import { sidesOf } from "../view/snapshot-view";
import { REPORT_FORMAT_VERSION, type Incident, type Report } from "./model";
import { summariseNamespaces } from "./namespaces";
import { worstFindingFirst } from "../finding/ranking";
import { blindSpotsOf, verdictOf } from "./verdict";

export const DEFAULT_SETTLE_MS = 5 * MINUTE;

export interface CompareOptions {
  settleMs?: number;
  /** When stored history first saw each finding, by id. */
  firstSeen?: ReadonlyMap<string, string>;
  /** The later cluster replaces the earlier one, as in a blue/green upgrade. */
  crossCluster?: boolean;
  /** The labels and annotations that name a subject's owner. */
  ownerKeys?: readonly string[];
  rules?: readonly Rule[];
}

/** Plain files hold no time of their own, but an object's generation never goes down. */
function looksSwapped(before: Snapshot, after: Snapshot): boolean {
  if (after.origin !== "files") return before.capturedAt > after.capturedAt;
  const generations = new Map(before.objects.map(({ uid, generation }) => [uid, generation]));
  return after.objects.some(
    ({ uid, generation = Infinity }) => uid && generation < (generations.get(uid) ?? 0),
  );
}

function notesOn(before: Snapshot, after: Snapshot): string[] {
  if (areDifferentClusters(before, after)) {
    return [
      "The snapshots come from different clusters, so nodes, volumes and assigned addresses are not compared.",
    ];
  }
  return looksSwapped(before, after)
    ? ["The “before” snapshot is newer than the “after” one. They may be swapped."]
    : [];
}

/** Every finding of a new incident shares the blame of the first new finding in its chain. */
function assignBlame(incidents: Incident[], judged: Judged[], finder: BlameFinder): void {
  const byId = new Map(judged.map((item) => [item.finding.id, item]));
  for (const id of incidents.flatMap((incident) => incident.findings)) {
    const item = byId.get(id);
    if (!item?.finding.present || item.finding.status === "pre-existing") continue;
    const inherited = byId.get(item.finding.causedBy ?? "")?.finding.blame ?? [];
    item.finding.blame = inherited.length > 0 ? inherited : finder.blame(item.detection);
  }
}

export function sideOf({ capturedAt, server }: Snapshot): Report["before"] {
  return { capturedAt, serverVersion: server?.gitVersion ?? null };
}

/** What changed between two snapshots, what broke, and why. */
export function compareSnapshots(
  before: Snapshot,
  after: Snapshot,
  options: CompareOptions = {},
): Report {
  const { settleMs = DEFAULT_SETTLE_MS, firstSeen, rules = RULES } = options;
  const crossCluster = options.crossCluster || areDifferentClusters(before, after);
  const sides = sidesOf(before, after, crossCluster);

  const changes = diffSnapshots(sides);
  const components = diffComponents(sides);
  const { judged: found, ruleErrors } = runRules(rules, sides, { settleMs, firstSeen });
  const judged = withKnownBreaks(found, sides);
  linkCauses(judged);
  for (const { finding, view } of judged) {
    // What a change rule finds deleted is only in the earlier snapshot.
    const home =
      !view.get(finding.subject) && sides.before.get(finding.subject) ? sides.before : view;
    Object.assign(finding, originOf(home, finding.subject, options.ownerKeys));
  }
  const findings = judged.map(({ finding }) => finding).sort(worstFindingFirst);
  const incidents = groupIncidents(findings);
  assignBlame(incidents, judged, new BlameFinder(sides, changes, components));

  const gaps = [
    ...before.gaps.map((gap) => ({ side: "before" as const, ...gap })),
    ...after.gaps.map((gap) => ({ side: "after" as const, ...gap })),
  ];
  const blindSpots = blindSpotsOf(sides, ruleErrors);
  const trafficChecked = wasTrafficChecked(sides);
  const namespaces = summariseNamespaces(findings, changes);
  const touched = new Set(namespaces.map(({ name }) => name));
  return {
    formatVersion: REPORT_FORMAT_VERSION,
    ...verdictOf({ findings, incidents, gaps, blindSpots, trafficChecked }),
    trafficChecked,
    signalStepSeconds: before.signals && after.signals?.stepSeconds,
    blindSpots,
    before: sideOf(before),
    after: sideOf(after),
    settleSeconds: settleMs / SECOND,
    components,
    incidents,
    findings,
    namespaces,
    untouchedNamespaces: sides.after.all(KINDS.namespaces).filter(({ name }) => !touched.has(name))
      .length,
    changes,
    changesNext: null,
    gaps,
    ruleErrors,
    notes: notesOn(before, after),
  };
}
