import { groupBy } from "@/lib/core/collections";
import { describeGaps, describeSide } from "@/lib/core/report/outline";
import { describeRef } from "@/lib/core/snapshot/refs";
import type { ReadinessReport, Risk } from "@/lib/core/preflight/model";
import { riskSections, uncheckedLines } from "@/lib/core/preflight/outline";
import type { UpgradePlan } from "@/lib/core/plan/model";
import { planNotes, planTitle } from "@/lib/core/plan/outline";
import { writeAdvice, writeEvidence } from "./incident";
import { section, writeFirst, writeGaps, writeVerdict } from "./report";
import { Screen, type ScreenOptions, type Style } from "./screen";

/** How many risks of one check are written in full, and how many more by their titles. */
const MAX_IN_FULL = 5;
const MAX_TITLES = 20;

const RISK_STYLES: Record<Risk["severity"], Style> = {
  critical: "red",
  warning: "yellow",
  info: "dim",
};

export function readinessToText(
  report: ReadinessReport & { plan?: UpgradePlan },
  options: ScreenOptions,
): string {
  const screen = new Screen(options);
  writeVerdict(screen, report);
  screen.line(describeSide(report.before), { label: "  snapshot  ", labelStyle: "dim" });

  writeRiskSections(screen, report.findings);
  if (report.plan) writePlan(screen, report.plan);
  const unchecked = uncheckedLines(report);
  if (unchecked.length > 0) {
    section(screen, "What was not checked", () => unchecked.forEach((text) => screen.line(text)));
  }
  writeGaps(screen, describeGaps(report.gaps.map(({ side, ...gap }) => gap)));
  if (report.findings.length > 0) {
    screen.blank();
    writeVerdict(screen, report);
  }
  return screen.toString();
}

export function writeRiskSections(screen: Screen, findings: Risk[]): void {
  for (const { title, risks } of riskSections({ findings })) {
    section(screen, `${title} (${risks.length})`, () => {
      for (const alike of groupBy(risks, ({ rule }) => rule).values()) writeRisks(screen, alike);
    });
  }
}

function writeRisks(screen: Screen, risks: Risk[]): void {
  const writeTitle = ({ title, severity }: Risk): void =>
    screen.line(title, { label: "* ", labelStyle: RISK_STYLES[severity], style: "bold" });
  for (const risk of risks.slice(0, MAX_IN_FULL)) {
    screen.blank();
    writeTitle(risk);
    screen.indented("  ", () => {
      screen.line(`${describeRef(risk.subject)}, check ${risk.rule}`, { style: "dim" });
      writeEvidence(screen, risk.evidence);
      writeAdvice(screen, risk, risk.affects);
      if (risk.doubt && !risk.setAside)
        screen.line(`To accept this risk: --accept ${risk.id}`, { style: "dim" });
    });
  }
  const rest = risks.slice(MAX_IN_FULL);
  if (rest.length > 0) screen.blank();
  writeFirst(screen, rest, MAX_TITLES, "like these, which --format json lists", writeTitle);
}

function writePlan(screen: Screen, plan: UpgradePlan): void {
  section(screen, planTitle(plan), () => {
    plan.steps.forEach(({ title, details, sources }, index) => {
      screen.line(title, { label: `${index + 1}.`.padEnd(4), style: "bold" });
      screen.indented("    ", () => {
        for (const detail of details) screen.line(detail);
        for (const { url } of sources) screen.line(url, { style: "dim", unwrapped: true });
      });
    });
    for (const note of planNotes(plan)) screen.line(note);
  });
}
