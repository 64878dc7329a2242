import type { Gap } from "../../snapshot/model";
import { capitalise } from "../../text";
import { type Change, type FieldChange } from "../../diff/model";
import type { ComponentChange, Report } from "../model";
import type { Finding } from "../../finding/model";
import {
  causeTrees,
  caveatsOf,
  changesByNamespace,
  componentName,
  countChanges,
  describeField,
  describeGaps,
  describeSide,
  describeVersions,
  fieldsToShow,
  firstOf,
  outlineOf,
  type IncidentOutline,
} from "../outline";
import { code, escapeText } from "./escape";
import {
  blocks,
  bullets,
  findingLine,
  findingSection,
  incidentSection,
  labelled,
  withBullets,
} from "./finding";

/** A report gets pasted into a ticket, and those have limits of their own. */
const MAX_CHANGES_PER_NAMESPACE = 50;
const MAX_FIELDS = 10;

export function reportToMarkdown(report: Report): string {
  const text = blocks(
    `# Shakedown: ${report.verdict}`,
    escapeText(report.summary),
    bullets([
      `Before: ${escapeText(describeSide(report.before))}`,
      `After: ${escapeText(describeSide(report.after))}`,
      ...noteItems(report),
    ]),
    findingSections(report),
    section("Changes", ...changesByNamespace(report).map(namespaceBlock)),
    report.changesNext !== null && "There are more changes than this page of the report holds.",
    gapSection(report.gaps),
  );
  return `${text}\n`;
}

export function noteItems(report: Report): string[] {
  return caveatsOf(report).map((caveat) => `**Note:** ${escapeText(capitalise(caveat))}`);
}

/** What was upgraded and what was found. `commentsOn` gives list items about some findings. */
export function findingSections(
  report: Report,
  commentsOn: (ids: string[]) => string[] = () => [],
): string {
  const { sections, folded } = outlineOf(report);
  const inFull = (item: IncidentOutline): string =>
    blocks(incidentSection(item), labelled("Comments", commentsOn(item.incident.findings)));
  const inBrief = (finding: Finding): string =>
    withBullets(findingLine(finding), commentsOn([finding.id]));
  return blocks(
    section("What was upgraded", bullets(report.components.map(componentItem))),
    ...sections.map(({ title, incidents }) => section(title, ...incidents.map(inFull))),
    ...folded.map(({ title, findings }) => section(title, bullets(findings.map(inBrief)))),
  );
}

/** One finding with its cause and its symptoms, which are looked up among `findings`. */
export function findingToMarkdown(finding: Finding, findings: readonly Finding[]): string {
  const cause = findings.find(({ id }) => id === finding.causedBy);
  const tree = causeTrees(findings)(finding);
  return `${findingSection(tree, { level: 1, affects: finding.affects, cause })}\n`;
}

export function section(title: string, ...parts: string[]): string | false {
  return parts.some(Boolean) && blocks(`## ${title}`, ...parts);
}

function componentItem(component: ComponentChange): string {
  const details = component.details.length > 0 ? ` (${component.details.join("; ")})` : "";
  return `${code(componentName(component))}: ${escapeText(describeVersions(component) + details)}`;
}

function namespaceBlock({ title, changes }: { title: string; changes: Change[] }): string {
  const items = firstOf(changes, MAX_CHANGES_PER_NAMESPACE, changeItem, andMore);
  return blocks(`### ${escapeText(title)}: ${countChanges(changes)}`, bullets(items));
}

function changeItem(change: Change): string {
  const { type, subject, renamedFrom } = change;
  const was = renamedFrom ? `, was ${code(renamedFrom)}` : "";
  const head = `${type} ${code(`${subject.kind} ${subject.name}`)}${was}`;
  const fieldItem = (field: FieldChange): string => code(describeField(field));
  return withBullets(head, firstOf(fieldsToShow(change), MAX_FIELDS, fieldItem, andMore));
}

function andMore(count: number): string {
  return `and ${count} more`;
}

export function gapSection(gaps: Gap[]): string | false {
  const items = describeGaps(gaps).map(({ text, detail, fix }) =>
    withBullets(escapeText(text), [
      detail && code(detail),
      fix && `${fix.text}: ${code(fix.code)}`,
    ]),
  );
  return section("What could not be read", bullets(items));
}
