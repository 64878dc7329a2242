import { resourceName } from "../snapshot/gaps";
import { groupBy, isDefined, orderBy } from "../collections";
import { formatRule, ruleForGap, tierOfGap } from "../snapshot/role";
import type { Gap, ObjectRef } from "../snapshot/model";
import { listNames, qualifiedName } from "../snapshot/refs";
import { listOf, plural, truncate } from "../text";
import type { Change, FieldChange } from "../diff/model";
import { byStanding, rootsOf } from "./lists";
import type { ComponentChange, Incident, Report, ReportStep } from "./model";
import { explanationOfIncident, isExcused, type Explanation } from "../finding/attribution";
import type { Evidence, Finding, SetAside } from "../finding/model";

// What the text and the Markdown renderers both say, in words that are not yet escaped.

export interface CauseTree {
  finding: Finding;
  symptoms: CauseTree[];
}

export interface IncidentOutline {
  incident: Incident;
  title: string;
  /** Its worst root, with what that caused. */
  tree: CauseTree;
  /** The other roots, where several findings share a cause that is no finding itself. */
  siblings: CauseTree[];
}

export const SHARED_CAUSE = "These share one cause. None of them causes another.";

export interface Outline {
  /** Incidents that are new, or may be, under their headings. Empty sections are left out. */
  sections: { title: string; incidents: IncidentOutline[] }[];
  /** Findings that are old, fixed or set aside, at one line each. */
  folded: { title: string; findings: Finding[] }[];
}

const VALUE_LENGTH = 60;
const OPEN = {
  open: "What broke",
  settling: "Still settling",
  unknown: "Cannot be judged",
  hazard: "New hazards without harm",
};
const FOLDED: Record<SetAside | "pre-existing" | "resolved" | "hazard", string> = {
  muted: "Muted",
  expected: "Expected",
  unrelated: "Unrelated to the upgrade",
  excluded: "In excluded namespaces",
  recurring: "Recurring, and no worse than before the upgrade",
  "fleet-wide": "Also began in clusters that were not upgraded",
  duplicate: "Symptoms of an incident in another cluster",
  "pre-existing": "Already broken before",
  resolved: "Resolved",
  hazard: "Old hazards without harm",
};

/** Gives a function from a finding to all that it caused. */
export function causeTrees(findings: readonly Finding[]): (root: Finding) => CauseTree {
  const byCause = groupBy(findings, ({ causedBy }) => causedBy);
  const treeOf = (finding: Finding): CauseTree => ({
    finding,
    symptoms: (byCause.get(finding.id) ?? []).map(treeOf),
  });
  return treeOf;
}

export function findingsOfTree({ finding, symptoms }: CauseTree): Finding[] {
  return [finding, ...symptoms.flatMap(findingsOfTree)];
}

export function explanationOfTree(tree: CauseTree): Explanation | undefined {
  return explanationOfIncident(findingsOfTree(tree));
}

/** A finding in one line, with the reason if a control has set it aside. */
export function titleWithExcuse({ title, setAside, attribution }: Finding): string {
  return isExcused(setAside) && attribution ? `${title} (${attribution.text})` : title;
}

/** A hazard that is gone did no harm, so it is not listed. */
function foldOf({ setAside, status, severity }: Finding): string | undefined {
  if (setAside || severity !== "info") return setAside ?? status;
  return status === "pre-existing" ? "hazard" : undefined;
}

export function outlineOf({ incidents, findings }: Report): Outline {
  const byId = new Map(findings.map((finding) => [finding.id, finding]));
  const treeOf = causeTrees(findings);
  const standings: Map<string, Incident[]> = byStanding(incidents, false);
  const sections = Object.entries(OPEN).map(([standing, title]) => ({
    title,
    incidents: (standings.get(standing) ?? []).flatMap((incident) => {
      const [tree, ...siblings] = rootsOf(incident, byId).map(treeOf);
      return tree
        ? [{ incident, title: incident.title ?? tree.finding.title, tree, siblings }]
        : [];
    }),
  }));
  const shown = new Set(sections.flatMap((s) => s.incidents.flatMap((i) => i.incident.findings)));
  const rest = findings.filter(({ id }) => !shown.has(id));
  const folded = Object.entries(FOLDED).map(([fold, title]) => ({
    title,
    findings: rest.filter((finding) => foldOf(finding) === fold),
  }));
  return {
    sections: sections.filter((section) => section.incidents.length > 0),
    folded: folded.filter((section) => section.findings.length > 0),
  };
}

export function describeSide({ capturedAt, serverVersion }: Report["before"]): string {
  return [describeTime(capturedAt), serverVersion].filter(isDefined).join(", ");
}

export function describeTime(timestamp: string): string {
  return timestamp.replace("T", " ").replace(/(\.\d+)?Z$/, " UTC");
}

export function describeVersions({ from, to }: ComponentChange): string {
  if (from === null) return `new at ${to}`;
  if (to === null) return `removed, was ${from}`;
  return from === to ? to : `${from} → ${to}`;
}

export function describeStep({ number, components }: ReportStep): string {
  const moves = components.map(
    ({ name, from, to, rollback }) =>
      `${name} ${from ?? "none"} → ${to ?? "none"}${rollback ? " (rolled back)" : ""}`,
  );
  return `Step ${number}: ${listOf(moves, 8)}`;
}

export function componentName({ type, name }: ComponentChange): string {
  return type === "node-pool" ? `node pool ${name}` : name;
}

/** The objects of a piece of evidence that its sentence does not name already. */
export function furtherObjects({ text, objects = [] }: Evidence): ObjectRef[] {
  const words = new Set(text.split(/[.,:;]?(?:\s|$)/));
  return objects.filter((ref) => !words.has(qualifiedName(ref)));
}

/** How a symptom hangs under its cause. */
export function describeLink({ link }: Finding): string | undefined {
  return link ? `${link.certainty === "likely" ? "Likely link" : "Link"}: ${link.why}` : undefined;
}

/** In the report's order of namespaces, which is worst first. */
export function changesByNamespace(report: Report): { title: string; changes: Change[] }[] {
  const groups = groupBy(report.changes, ({ subject }) => subject.namespace);
  const names = new Set([...report.namespaces.map(({ name }) => name), ...groups.keys()]);
  return [...names].flatMap((name) => {
    const changes = groups.get(name);
    return changes ? [{ title: name ?? "Cluster-wide", changes }] : [];
  });
}

export function countChanges(changes: Change[]): string {
  const groups = groupBy(changes, ({ type }) => type);
  return (["removed", "added", "changed"] as const)
    .flatMap((type) => (groups.has(type) ? `${groups.get(type)?.length} ${type}` : []))
    .join(", ");
}

/** Labels follow what really changed, so they come last. A rename is shown beside the name. */
export function fieldsToShow({ fields }: Change): FieldChange[] {
  const shown = fields.filter(({ path }) => path !== "metadata.name");
  return orderBy(shown, ({ path }) => [path.startsWith("metadata.")]);
}

export function describeField({ path, before, after }: FieldChange): string {
  if (before === undefined) return `${path}: set to ${describeValue(after)}`;
  if (after === undefined) return `${path}: removed, was ${describeValue(before)}`;
  const [from, to] = [JSON.stringify(before), JSON.stringify(after)];
  // Long values often differ only at the end, as images do in their tags.
  let same = 0;
  while (same < from.length && from[same] === to[same]) same++;
  const skipped = Math.max(from.length, to.length) > VALUE_LENGTH ? Math.max(same - 20, 0) : 0;
  const tail = (text: string): string =>
    truncate((skipped > 0 ? "…" : "") + text.slice(skipped), VALUE_LENGTH);
  return `${path}: ${tail(from)} → ${tail(to)}`;
}

function describeValue(value: unknown): string {
  return truncate(JSON.stringify(value ?? null), VALUE_LENGTH);
}

const REASONS = {
  forbidden: "forbidden",
  failed: "failed",
  "too-large": "too large",
  "not-in-dump": "not in the input",
};

export interface GapLine {
  text: string;
  /** The server's own words. */
  detail?: string | undefined;
  /** What closes the gap: `code` is a command or a rule. */
  fix?: { text: string; code: string } | undefined;
}

/** A gap on both sides is listed once, and kinds that the input lacks share a line. */
export function describeGaps(gaps: (Gap & { side?: string })[]): GapLine[] {
  const pairs = groupBy(
    gaps,
    (gap) => `${gap.group} ${gap.resource} ${gap.namespace} ${gap.reason}`,
  );
  const told = [...pairs.values()].map((sides) => {
    const gap = sides.at(-1) ?? sides[0];
    const kind = resourceName(gap);
    const name = gap.namespace ? `${kind} in ${gap.namespace}` : kind;
    const when = sides.some(({ side }) => side !== gap.side) ? "both sides" : gap.side;
    return { gap, name, why: REASONS[gap.reason] + (when ? ` (${when})` : "") };
  });
  const absent = told.filter(({ gap }) => gap.reason === "not-in-dump");
  // Helm releases are stored in Secrets, whose own line says that the helm tier is off.
  const unreadable = told.filter(
    ({ gap }) => gap.reason !== "not-in-dump" && !(gap.group !== "" && tierOfGap(gap)),
  );
  return [
    ...unreadable.map(({ gap, name, why }) => {
      const [tier, rule] = [tierOfGap(gap), ruleForGap(gap)];
      const fix = tier
        ? { text: `The ${tier} tier is off. Add to shakedown rbac`, code: `--with ${tier}` }
        : rule && { text: "Add to the role", code: formatRule(rule) };
      return { text: `${name}: ${why}`, detail: tier ? undefined : gap.detail, fix };
    }),
    ...[...groupBy(absent, ({ why, gap }) => `${why} ${gap.detail}`).values()].map((items) => ({
      detail: items[0].gap.detail,
      text: `${plural(items.length, "kind")} ${items[0].why}: ${listNames(items, 8)}`,
    })),
  ];
}

/** Everything that qualifies the verdict. */
export function caveatsOf({ notes, doubts, ruleErrors, summary }: Report): string[] {
  return [
    ...notes,
    ...doubts.filter((doubt) => !summary.includes(doubt.replace(/\.$/, "").slice(1))),
    ...ruleErrors.map(({ rule, message }) => `The rule ${rule} failed: ${message}`),
  ];
}

/** The first few items, rendered, and then a count of the rest. */
export function firstOf<Item, Rendered>(
  items: Item[],
  limit: number,
  render: (item: Item) => Rendered,
  renderRest: (count: number) => Rendered,
): Rendered[] {
  if (items.length <= limit + 1) return items.map((item) => render(item));
  return [...items.slice(0, limit).map((item) => render(item)), renderRest(items.length - limit)];
}
