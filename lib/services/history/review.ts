import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Outcome, Upgraded } from "@/lib/contracts/upgrades";
import type { ClusterState, Told } from "@/lib/core/alerts/incidents";
import { groupBy, uniqueBy } from "@/lib/core/collections";
import { isExcused } from "@/lib/core/finding/attribution";
import { isHarmfulRegression } from "@/lib/core/finding/ranking";
import { withAttribution } from "@/lib/core/history/attribution/apply";
import { isPlatform } from "@/lib/core/history/corrections";
import { isOpen, type Phase } from "@/lib/core/history/episodes";
import {
  judgeWindow,
  regressionsOf,
  type Digest,
  type Judgement,
} from "@/lib/core/history/judgement";
import {
  compareMarks,
  type Mark,
  type Remembered,
  type UpgradeWindow,
} from "@/lib/core/history/model";
import { nodesLeft } from "@/lib/core/history/nodes";
import { openFindings, tallyOf, tallySchema, type Tally } from "@/lib/core/history/open";
import { advised } from "@/lib/core/report/advice";
import type { Report } from "@/lib/core/report/model";
import { reasonsOf, type Decisions } from "@/lib/core/report/triage";
import { minorOf } from "@/lib/core/versions";
import { findWatch } from "@/lib/store/alerts/watches";
import { findWeighed, writeWeighed, type Weighed } from "@/lib/store/attribution";
import type { ClusterRow } from "@/lib/store/clusters";
import { findCurrentPhases, findPhasesOfWindow } from "@/lib/store/episodes";
import { commitHistory, markOf, type HistoryWrite } from "@/lib/store/history";
import { findSnapshot, type StoredSnapshot } from "@/lib/store/snapshots";
import type { Transaction } from "@/lib/store/store";
import {
  changeUpgrade,
  findDigest,
  findUpgradesSince,
  type StoredUpgrade,
  type UpgradeChanges,
} from "@/lib/store/upgrades";
import { prepareAlerts } from "../alerts/incidents";
import { findSurroundings, type StoredSurroundings } from "../clusters/surroundings";
import { findDecisions, type DecisionsInForce } from "../compare/decisions";
import type { Runtime } from "../runtime";
import { isOutdated, weighWindow } from "./attribution";
import { baselineOf, timestampOf } from "../clusters/windows";
import { markApplications } from "./hub-incidents";
import { teachingOf } from "./teaching";

/** `until` is when the first of the mutes that it rests on expires. */
const storedTallySchema = tallySchema.extend({ until: z.string().nullable() });

export function isDueForReview({ reviewAt }: ClusterRow, now: Date): boolean {
  return reviewAt !== null && reviewAt <= now;
}

/** A cluster's open episodes in numbers. Null until its first snapshot has been judged. */
export async function getTally(runtime: Runtime, cluster: ClusterRow): Promise<Tally | null> {
  const tally = storedTallySchema.nullable().parse(cluster.tally);
  if (!tally?.until || new Date(tally.until) > runtime.now()) return tally;
  const now = { id: "", at: timestampOf(runtime.now()) };
  const { phases, decisions } = await findRecords(runtime, cluster, now);
  return tallyOf(openFindings(phases.filter(isOpen), reasonsOf(decisions)));
}

/** A cluster's stored phases, triage and alert state at one snapshot. */
export interface Records {
  phases: Phase[];
  decisions: DecisionsInForce | undefined;
  told: Told | null;
  surroundings: StoredSurroundings;
}

export async function findRecords(
  runtime: Runtime,
  cluster: ClusterRow,
  mark: Mark,
  windows: string[] = [],
): Promise<Records> {
  const { id } = cluster;
  const { told } = await findWatch(runtime.store.db, id);
  const phases = await findCurrentPhases(runtime.store, id, mark, windows);
  // A fault that only an old dump shows must not make its return look like an old fault that flaps.
  const isFromBefore = ({ until, window }: Phase): boolean =>
    told !== null && until !== null && window === null && compareMarks(until, told.since) <= 0;
  return {
    phases: phases.filter((phase) => !isFromBefore(phase)),
    decisions: (await findDecisions(runtime, [id])).get(id),
    told,
    surroundings: await findSurroundings(runtime, cluster),
  };
}

/** Prepares the write of a cluster's counts and alerts, from its episodes as of its newest snapshot. */
export function conclude(
  runtime: Runtime,
  cluster: ClusterRow,
  newest: StoredSnapshot,
  { phases, decisions, told, surroundings }: Records,
  windows: readonly Assessment[],
): HistoryWrite {
  const current = windows.findLast(({ changes }) => changes.outcome.after === newest.summary.id);
  const stored = openFindings(phases.filter(isOpen), reasonsOf(decisions));
  const at = newest.summary.capturedAt;
  const findings = stored.map((finding) => {
    const attribution = current?.weighed?.weighing.attributions[finding.id];
    // As on the window's page, what would have happened anyway has no change to blame or revert.
    const isBlameless = isExcused(attribution?.outcome) && !decisions?.counted?.has(finding.id);
    const blame = isBlameless ? [] : finding.blame;
    return advised({ ...finding, attribution, blame }, at, surroundings);
  });
  const upgrade = current?.blame;
  const sendAlerts = prepareAlerts(runtime, cluster, newest, { phases, findings, upgrade, told });
  const until = decisions?.until ?? null;
  const changes = {
    tally: { ...tallyOf(findings), until },
    reviewAt: until ? new Date(until) : null,
  };
  const isUnchanged = isDeepStrictEqual(changes, {
    tally: cluster.tally,
    reviewAt: cluster.reviewAt,
  });
  return async (transaction) => {
    await sendAlerts(transaction);
    await markApplications(transaction, cluster.id, surroundings, { findings: stored, at });
    return isUnchanged ? undefined : changes;
  };
}

/** Recomputes every verdict and count of a cluster from its episodes. No rule runs. */
export async function review(
  runtime: Runtime,
  cluster: ClusterRow,
  newest: StoredSnapshot | null,
): Promise<boolean> {
  const { store } = runtime;
  if (!newest) return commitHistory(store, cluster, async () => ({ reviewAt: null }));
  const records = await findRecords(runtime, cluster, markOf(newest));
  const outcomes = new Map<string, Assessment>();
  for (const upgrade of await findUpgradesSince(store, cluster.id, new Date(0))) {
    const digest = await findDigest(store, upgrade.id);
    const after = digest && (await findSnapshot(store, digest.after.id));
    if (!after) continue;
    const own = await findPhasesOfWindow(store, upgrade.id);
    const phases = uniqueBy([...own, ...records.phases], ({ id }) => id);
    outcomes.set(
      upgrade.id,
      await assessWindow(runtime, upgrade, { digest, after, isNew: false }, { ...records, phases }),
    );
  }
  const conclusion = conclude(runtime, cluster, newest, records, [...outcomes.values()]);
  return commitHistory(store, cluster, async (transaction) => {
    for (const [id, assessment] of outcomes) await writeAssessment(transaction, id, assessment);
    return conclusion(transaction);
  });
}

/** What differs from the baseline, and what a step changed and another changed back. */
function componentsOf({ opening, steps }: UpgradeWindow, { components }: Report): Upgraded[] {
  const changed = components.filter((component) => opening !== null || isPlatform(component));
  const released = groupBy(
    steps.flatMap(({ releases }) => releases),
    ({ id }) => id,
  );
  const others = [...released.values()].flatMap(([first, ...later]) =>
    first && !changed.some(({ id }) => id === first.id)
      ? [{ ...first, to: (later.at(-1) ?? first).to }]
      : [],
  );
  return [...changed, ...others].map(({ id, type, name, from, to }) => ({
    id,
    type,
    name,
    from,
    to,
  }));
}

export interface Assessment {
  changes: UpgradeChanges & { outcome: Outcome };
  weighed: Weighed | null;
  /** The findings that count against the upgrade now, for routes that want only those. */
  blame: ClusterState["upgrade"];
}

export async function writeAssessment(
  transaction: Transaction,
  id: string,
  { changes, weighed }: Assessment,
): Promise<void> {
  await changeUpgrade(transaction, id, changes);
  if (weighed) await writeWeighed(transaction, id, weighed);
}

/**
 * A window's verdict, and what it teaches. `after` is its newest snapshot. Unless that is new, the
 * window is weighed again only if other clusters have had news.
 */
export async function assessWindow(
  runtime: Runtime,
  upgrade: StoredUpgrade,
  { digest, after, isNew }: { digest: Digest; after: StoredSnapshot; isNew: boolean },
  { phases, decisions }: Pick<Records, "phases" | "decisions">,
): Promise<Assessment> {
  const known = await findWeighed(runtime.store, upgrade.id);
  const step = componentsOf(upgrade.window, digest.report);
  const weighed =
    isNew || (known && isOutdated(known))
      ? await weighWindow(runtime, upgrade, { after: digest.after, step, phases, known })
      : known;
  const own = phases.filter(({ window }) => window === upgrade.id);
  const seen = {
    report: digest.report,
    regressions: regressionsOf(own, upgrade.window.start, digest.after),
  };
  const weighing = weighed?.weighing ?? null;
  const judgeWith = (given?: Decisions): Judgement & { regressions: Remembered[] } => {
    const { report, regressions } = withAttribution(seen, weighing, given);
    return { regressions, ...judgeWindow(report, regressions, reasonsOf(given)) };
  };
  const judgement = judgeWith(decisions);
  const unmuted = decisions?.mutes.length ? judgeWith({ ...decisions, mutes: [] }) : judgement;
  const outcome = outcomeOf(upgrade, digest.after, judgement);
  const hasNewMinor = outcome.components.some(
    ({ type, from, to }) => type === "control-plane" && minorOf(from) !== minorOf(to),
  );
  outcome.nodes = hasNewMinor ? nodesLeft(after.summary, digest.report.gaps) : undefined;
  const judged = { outcome, after, mark: digest.after, unmuted };
  const teaching = {
    ...(await teachingOf(runtime, upgrade, judged)),
    counted: harmfulIn(judgement.worst),
  };
  const blame = { id: upgrade.id, blamed: new Set(harmfulIn(judgement.report)) };
  return { changes: { outcome, teaching }, weighed, blame };
}

function harmfulIn({ findings }: Report): string[] {
  return findings.filter(isHarmfulRegression).map(({ id }) => id);
}

function outcomeOf(
  upgrade: StoredUpgrade,
  after: Mark,
  { report, worstVerdict }: Judgement,
): Outcome {
  const incident = report.incidents.find(isHarmfulRegression);
  return {
    verdict: report.verdict,
    worstVerdict,
    summary: report.summary,
    before: baselineOf(upgrade),
    after: after.id,
    components: componentsOf(upgrade.window, report),
    rootCause: incident ? { id: incident.id, title: incident.title ?? "" } : null,
  };
}
