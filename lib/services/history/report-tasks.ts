import { createHash } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { LRUCache } from "lru-cache";
import type { Page } from "@/lib/contracts/common";
import type { ChangesQuery, PagedReport } from "@/lib/contracts/compare";
import type { Regression, UpgradeDigest, UpgradeView } from "@/lib/contracts/upgrades";
import type { Change } from "@/lib/core/diff/model";
import type { Finding } from "@/lib/core/finding/model";
import { withRemedy, type Surroundings } from "@/lib/core/report/advice";
import { withHub } from "@/lib/core/report/hub";
import type { Report } from "@/lib/core/report/model";
import { sliceReport, type SliceQuery } from "@/lib/core/report/slice";
import { reasonsOf, type Decisions } from "@/lib/core/report/triage";
import { qualifiedName } from "@/lib/core/snapshot/refs";
import { listOf } from "@/lib/core/text";
import { withAttribution } from "@/lib/core/history/attribution/apply";
import type { Weighing } from "@/lib/core/history/attribution/weigh";
import { judgeWindow, type Judgement } from "@/lib/core/history/judgement";
import type { Remembered, UpgradeWindow } from "@/lib/core/history/model";
import { stepAt } from "@/lib/core/history/plan";
import { windowReport, type WindowOptions } from "@/lib/core/history/report";
import type { ContentAddress } from "@/lib/store/snapshots";
import type { TaskContext } from "../threads";
import { pageOfChanges, withPageOfChanges } from "../pagination";

/** How much of the opened reports stays in memory, measured as JSON text. */
const CACHED_BYTES = 64 * 2 ** 20;

interface Kept {
  report: Report;
  regressions: Remembered[];
}

/** Which report of which window, with the triage of its findings. */
interface Subject {
  window: UpgradeWindow;
  step?: number;
  decisions?: Decisions;
  weighing: Weighing | null;
  surroundings: Surroundings;
}

export type PackedWindow = Subject & { packed: Uint8Array };
type Judged = Judgement & { regressions: Regression[] };
type ViewQuery = ChangesQuery & SliceQuery;
type View = Pick<UpgradeView, "past" | "regressions" | "digest"> & { report: PagedReport };

function withHubs({ report, regressions }: Kept, { applications }: Surroundings): Kept {
  const at = report.after.capturedAt;
  return {
    report: { ...report, findings: report.findings.map((each) => withHub(each, applications, at)) },
    regressions: regressions.map((each) => ({
      ...each,
      finding: withHub(each.finding, applications, each.last.at),
    })),
  };
}

/** This comes last, since a page shows few of a large report's findings. */
function withRemedies<Shown extends View | Judged>(
  shown: Shown,
  { surroundings, decisions }: Subject,
): Shown {
  const known = { ...surroundings, incidentsIn: decisions?.incidentsIn };
  const within = <Holder extends { findings: Finding[] }>(holder: Holder): Holder => ({
    ...holder,
    findings: holder.findings.map((each) => withRemedy(each, known)),
  });
  return {
    ...shown,
    report: within(shown.report),
    past: within(shown.past),
    ...("worst" in shown && { worst: within(shown.worst) }),
    regressions: shown.regressions.map((each) => ({
      ...each,
      finding: withRemedy(each.finding, known),
    })),
  };
}

function judge(stored: Kept, { window, step, decisions, weighing, surroundings }: Subject): Judged {
  // What has worsened by now had not yet in an earlier step.
  const isEarlierStep = step !== undefined && step < window.steps.length;
  const then = weighing && isEarlierStep ? { ...weighing, worsened: [] } : weighing;
  const kept = withAttribution(withHubs(stored, surroundings), then, decisions);
  const regressions = kept.regressions.map((each) => ({
    ...each,
    step: stepAt(window, each.first),
  }));
  const own = regressions.filter((each) => step === undefined || each.step === step);
  const steps = window.steps
    .map(({ first, releases }, index) => ({
      number: index + 1,
      at: first.at,
      components: releases.map(({ name, from, to, rollback }) => ({ name, from, to, rollback })),
    }))
    .filter(({ number }) => step === undefined || number === step);
  return { ...judgeWindow({ ...kept.report, steps }, own, reasonsOf(decisions)), regressions };
}

/** A window's report with its regressions, as compressed JSON. */
export function pack(kept: Kept): Uint8Array {
  return deflateRawSync(JSON.stringify(kept), { level: 3 });
}

interface PackOrder extends Record<"before" | "after", ContentAddress> {
  options: WindowOptions;
  regressions: Remembered[];
}

export async function packWindow(
  { before, after, options, regressions }: PackOrder,
  { content }: TaskContext,
): Promise<Uint8Array> {
  const earlier = await content.readSnapshot(before);
  const report = windowReport(earlier, await content.readSnapshot(after), options);
  return pack({ report, regressions });
}

/** An open window's page asks again every few seconds. */
const judged = new LRUCache<string, Judged>({ max: 50, maxSize: CACHED_BYTES });

function unpack({ packed, ...subject }: PackedWindow): Judged {
  const { window, step, decisions, weighing, surroundings } = subject;
  const marked = [decisions?.expected, decisions?.counted, decisions?.incidentsIn].map((ids) => [
    ...(ids ?? []),
  ]);
  const key = createHash("sha256")
    .update(packed)
    .update(JSON.stringify([window, step, decisions?.mutes, marked, weighing, surroundings]))
    .digest("hex");
  const known = judged.get(key);
  if (known) return known;

  // Only the build that packed it is ever given it, so there is no other shape to expect.
  const text = inflateRawSync(packed).toString();
  const result = judge(JSON.parse(text), subject);
  judged.set(key, result, { size: Math.min(text.length, CACHED_BYTES) });
  return result;
}

function digestOf({ report, regressions }: Judged, { steps }: UpgradeWindow): UpgradeDigest {
  const settling = report.findings
    .filter(({ status, setAside }) => status === "settling" && !setAside)
    .map(({ subject }) => qualifiedName(subject));
  const harmful = regressions.filter(
    ({ worstSeverity, finding }) => worstSeverity !== "info" && !finding.setAside,
  );
  return {
    settling: listOf([...new Set(settling)], 2),
    regressionsByStep: steps.map(
      (_, index) => harmful.filter(({ step }) => step === index + 1).length,
    ),
  };
}

function viewOf(whole: Judged, window: UpgradeWindow, query: ViewQuery): View {
  const { report, past } = sliceReport(withPageOfChanges(whole.report, query), query, whole.past);
  if (query.focus === undefined) return { report, past, regressions: whole.regressions };
  return {
    report,
    past,
    regressions: whole.regressions.filter(({ finding }) => query.focus === `finding:${finding.id}`),
    digest: digestOf(whole, window),
  };
}

export function openWindow(input: PackedWindow): Judged {
  return withRemedies(unpack(input), input);
}

export function viewWindow({ query, ...input }: PackedWindow & { query: ViewQuery }): View {
  return withRemedies(viewOf(unpack(input), input.window, query), input);
}

export function listWindowChanges({
  query,
  ...input
}: PackedWindow & { query: ChangesQuery }): Page<Change> {
  return pageOfChanges(unpack(input).report, query);
}
