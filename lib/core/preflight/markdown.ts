import { gapSection, section } from "../report/markdown";
import { code, escapeText } from "../report/markdown/escape";
import {
  blocks,
  bullets,
  commandBlock,
  evidenceItem,
  labelled,
  originBlocks,
} from "../report/markdown/finding";
import { describeSide } from "../report/outline";
import { describeRef } from "../snapshot/refs";
import { listOf } from "../text";
import type { ReadinessReport, Risk } from "./model";
import { riskSections, uncheckedLines } from "./outline";

function riskSection(risk: Risk): string {
  const { title, subject, rule, evidence, affects, remedy, commands } = risk;
  return blocks(
    `### ${escapeText(title)}`,
    `${code(describeRef(subject))} · check ${code(rule)}`,
    labelled("Evidence", evidence.map(evidenceItem)),
    affects.length > 0 && `**Affects:** ${escapeText(listOf(affects, 20))}`,
    ...originBlocks(risk),
    `**Before upgrading:** ${escapeText(remedy)}`,
    ...commands.map(commandBlock),
  );
}

/** `plan` is Markdown already, and goes before the risks. */
export function readinessToMarkdown(report: ReadinessReport, plan?: string): string {
  const text = blocks(
    `# Shakedown preflight: ${report.verdict}`,
    escapeText(report.summary),
    bullets([`Snapshot: ${escapeText(describeSide(report.before))}`]),
    plan?.trimEnd(),
    ...riskSections(report).map(({ title, risks }) =>
      section(title, blocks(...risks.map(riskSection))),
    ),
    section("What was not checked", bullets(uncheckedLines(report).map(escapeText))),
    gapSection(report.gaps.map(({ side, ...gap }) => gap)),
  );
  return `${text}\n`;
}
