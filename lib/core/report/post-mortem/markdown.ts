import { capitalise } from "../../text";
import { findingSections, gapSection, noteItems, section } from "../markdown";
import { escapeText } from "../markdown/escape";
import { blocks, bullets, table } from "../markdown/finding";
import { describeTime } from "../outline";
import { FAULT_COLUMNS, faultRow, impactOf, type Fault } from "./faults";
import { factsOf, remarksOn, type PostMortem, type Remark } from "./model";
import { writtenToMarkdown } from "./written";

function remarkItem({ at, author, text }: Remark): string {
  const byline = `${describeTime(at)}${author ? `, ${escapeText(author)}` : ""}:`;
  return blocks(byline, writtenToMarkdown(text));
}

function faultTable(faults: Fault[]): string {
  const rows = faults.map((fault) =>
    faultRow(fault).map(([main, remark]) => (remark ? `${main} (${remark})` : main)),
  );
  return table(FAULT_COLUMNS, rows);
}

export function postMortemToMarkdown(postMortem: PostMortem): string {
  const { title, report, outcome, faults, notes, timeline, remarks, exportedAt } = postMortem;
  const text = blocks(
    `# ${escapeText(title)}`,
    bullets(impactOf(faults).map(([label, line]) => `**${label}:** ${escapeText(line)}`)),
    `**${capitalise(report.verdict)}.** ${escapeText(report.summary)}`,
    outcome && escapeText(outcome),
    bullets([...factsOf(postMortem).map(escapeText), ...noteItems(report)]),
    faults.length > 0 && section("Incidents", faultTable(faults)),
    section("Notes", ...notes.map(writtenToMarkdown)),
    section(
      "Timeline",
      bullets(timeline.map(({ at, text }) => `${describeTime(at)}: ${escapeText(text)}`)),
    ),
    findingSections(report, (ids) => remarksOn(ids, remarks).map(remarkItem)),
    gapSection(report.gaps),
    `Exported from Shakedown at ${describeTime(exportedAt)}.`,
  );
  return `${text}\n`;
}
