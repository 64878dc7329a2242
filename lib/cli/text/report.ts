import type { Change } from "@/lib/core/diff/model";
import type { ReadinessVerdict } from "@/lib/core/preflight/model";
import type { Report, Verdict } from "@/lib/core/report/model";
import {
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
  type GapLine,
} from "@/lib/core/report/outline";
import { describeRef } from "@/lib/core/snapshot/refs";
import { capitalise, plural } from "@/lib/core/text";
import { writeIncident } from "./incident";
import { Screen, type ScreenOptions, type Style } from "./screen";

const MAX_COMPONENTS = 20;
const MAX_FOLDED = 20;
const MAX_NAMESPACES = 30;
const MAX_CHANGES_PER_NAMESPACE = 8;
const MAX_FIELDS = 2;
const MAX_GAPS = 15;
const IN_JSON = ", which --format json lists";

const VERDICT_STYLES: Record<Verdict | ReadinessVerdict, Style> = {
  regressed: "red",
  blocked: "red",
  inconclusive: "yellow",
  healthy: "green",
  ready: "green",
};
const CHANGE_MARKS: Record<Change["type"], { label: string; labelStyle: Style }> = {
  removed: { label: "- ", labelStyle: "red" },
  added: { label: "+ ", labelStyle: "green" },
  changed: { label: "~ ", labelStyle: "yellow" },
};

export function reportToText(report: Report, options: ScreenOptions): string {
  const screen = new Screen(options);
  writeVerdict(screen, report);
  screen.line(describeSide(report.before), { label: "  before  ", labelStyle: "dim" });
  screen.line(describeSide(report.after), { label: "  after   ", labelStyle: "dim" });
  for (const caveat of caveatsOf(report)) {
    screen.line(capitalise(caveat), { label: "  note    ", labelStyle: "yellow" });
  }

  writeComponents(screen, report);
  const hasIncidents = writeFindings(screen, report);
  writeChanges(screen, report);
  writeGaps(screen, describeGaps(report.gaps));
  if (hasIncidents) {
    // The first line of a long report has scrolled off the screen.
    screen.blank();
    writeVerdict(screen, report);
  }
  return screen.toString();
}

export function writeVerdict(
  screen: Screen,
  { verdict, summary }: { verdict: Verdict | ReadinessVerdict; summary: string },
): void {
  const label = `${verdict.toUpperCase()}  `;
  screen.line(summary, { label, labelStyle: VERDICT_STYLES[verdict], style: "bold" });
}

export function section(screen: Screen, title: string, write: () => void): void {
  screen.blank();
  screen.line(title, { style: "bold" });
  screen.indented("  ", write);
}

/** Writes the first few items, and then how many more `noun` there are. */
export function writeFirst<Item>(
  screen: Screen,
  items: Item[],
  limit: number,
  noun: string,
  write: (item: Item) => void,
): void {
  firstOf(items, limit, write, (count) =>
    screen.line(`and ${count} more ${noun}`, { style: "dim" }),
  );
}

function writeComponents(screen: Screen, { components }: Report): void {
  if (components.length === 0) return;
  const names = components.slice(0, MAX_COMPONENTS + 1).map(componentName);
  const width = Math.min(Math.max(...names.map((name) => name.length)), 40);
  section(screen, "What was upgraded", () =>
    writeFirst(screen, components, MAX_COMPONENTS, "components", (component) => {
      const details = component.details.length > 0 ? ` (${component.details.join("; ")})` : "";
      const label = `${componentName(component).padEnd(width)}  `;
      screen.line(describeVersions(component) + details, { label });
    }),
  );
}

/** Returns whether any incident was written in full. */
function writeFindings(screen: Screen, report: Report): boolean {
  const { sections, folded } = outlineOf(report);
  let number = 0;
  for (const { title, incidents } of sections) {
    section(screen, `${title} (${plural(incidents.length, "incident")})`, () => {
      for (const incident of incidents) {
        screen.blank();
        writeIncident(screen, ++number, incident);
      }
    });
  }
  for (const { title, findings } of folded) {
    section(screen, `${title} (${findings.length})`, () =>
      writeFirst(
        screen,
        findings,
        MAX_FOLDED,
        "findings",
        ({ severity, subject, owner, title: text }) =>
          screen.line(`${describeRef(subject)}${owner ? ` (owner ${owner})` : ""}: ${text}`, {
            label: severity.padEnd(10),
            labelStyle: "dim",
          }),
      ),
    );
  }
  return number > 0;
}

function writeChanges(screen: Screen, report: Report): void {
  const untouched = report.untouchedNamespaces;
  const counts = countChanges(report.changes) || "none";
  const rest = untouched > 0 ? `; ${plural(untouched, "namespace")} untouched` : "";
  const namespaces = changesByNamespace(report);
  section(screen, `Changes (${counts}${rest})`, () =>
    writeFirst(screen, namespaces, MAX_NAMESPACES, `namespaces${IN_JSON}`, ({ title, changes }) => {
      screen.line(countChanges(changes), { label: `${title}: `, labelStyle: "bold" });
      screen.indented("  ", () =>
        writeFirst(screen, changes, MAX_CHANGES_PER_NAMESPACE, `changes${IN_JSON}`, (change) =>
          writeChange(screen, change),
        ),
      );
    }),
  );
}

function writeChange(screen: Screen, change: Change): void {
  const { type, subject, renamedFrom } = change;
  const was = renamedFrom ? ` (was ${renamedFrom})` : "";
  screen.line(`${subject.kind} ${subject.name}${was}`, CHANGE_MARKS[type]);
  screen.indented("    ", () =>
    writeFirst(screen, fieldsToShow(change), MAX_FIELDS, "fields", (field) =>
      screen.line(describeField(field), { style: "dim" }),
    ),
  );
}

export function writeGaps(screen: Screen, gaps: GapLine[]): void {
  if (gaps.length === 0) return;
  const writeGap = ({ text, detail, fix }: GapLine): void => {
    screen.line(text);
    if (detail) screen.line(detail, { label: "  > ", style: "dim" });
    if (fix) screen.line(fix.code, { label: `  ${fix.text}: `, style: "cyan", unwrapped: true });
  };
  section(screen, "What could not be read", () =>
    writeFirst(screen, gaps, MAX_GAPS, "gaps", writeGap),
  );
}
