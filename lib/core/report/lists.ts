// How pages order and group a report. The server cuts these lists, and the browser shows them.
import { groupBy, orderBy } from "../collections";
import { isExcused } from "../finding/attribution";
import type { ComponentChange, Incident, Report } from "./model";
import type { Finding, SetAside, Status } from "../finding/model";

/** The most rows of one list that a page holds at a time. */
export const LIST_PAGE = 100;

/** A snapshot compared with itself has no "before", so its findings are simply open. */
export function isSingleSnapshot({ before, after, namespaces, steps }: Report): boolean {
  return (
    // In a window that was just opened, they are what was there before the upgrade.
    steps === undefined &&
    before.capturedAt === after.capturedAt &&
    namespaces.every(({ changes }) => changes.added + changes.removed + changes.changed === 0)
  );
}

/** Where a page puts an incident. Only the `open` ones show unfolded. */
export type Standing =
  Exclude<Status, "regression"> | SetAside | "open" | "hazard" | "mended" | "unseen" | "passed";

export function byStanding(
  incidents: readonly Incident[],
  single: boolean,
): Map<Standing, Incident[]> {
  return groupBy(incidents, ({ status, severity, setAside, past }): Standing => {
    if (past && status === "resolved" && isExcused(setAside)) return "passed";
    if (past) return status === "resolved" ? "mended" : "unseen";
    if (setAside) return setAside;
    if (status !== "regression" && !(single && status === "pre-existing")) return status;
    return severity === "info" ? "hazard" : "open";
  });
}

/** The names of the lists that grow with a report. URLs hold them. */
export const LISTS = {
  incidents: (standing: Standing): string =>
    standing === "open" ? "incidents" : `all-${standing}`,
  /** All of an incident but its first root. */
  symptoms: (incident: string): string => incident,
  /** What one finding causes directly. */
  below: (finding: string): string => `below-${finding}`,
  /** The other roots of a finding's incident. */
  siblings: "siblings",
  findings: "findings",
  blamed: "findings-elsewhere",
  upgraded: "upgraded",
  versions: "versions",
};

/** Reads `incidents:3,versions:2`. A later entry wins, and invalid ones are ignored. */
export function pageNumberIn(pages: string, list: string): number {
  const entry = pages.split(",").findLast((each) => each.replace(/:\d{1,6}$/, "") === list);
  return Math.max(Number(entry?.slice(list.length + 1)) || 1, 1);
}

/** Where a page starts. A list that has shrunk shows its last page. */
export function startOfPage(number: number, total: number): number {
  return (Math.max(Math.min(number, Math.ceil(total / LIST_PAGE)), 1) - 1) * LIST_PAGE;
}

const ROLES = ["Control plane", "Node pool", "Add-on", "Application"] as const;

export function roleOf({
  type,
  addOn,
}: Pick<ComponentChange, "type" | "addOn">): (typeof ROLES)[number] {
  if (type === "software") return addOn ? "Add-on" : "Application";
  return type === "control-plane" ? "Control plane" : "Node pool";
}

export function platformFirst(components: readonly ComponentChange[]): ComponentChange[] {
  return ROLES.flatMap((role) => components.filter((component) => roleOf(component) === role));
}

/** The root cause first, and the finding itself last. */
export function causesOf<Item extends Pick<Finding, "causedBy">>(
  finding: Item,
  findingById: ReadonlyMap<string, Item>,
): Item[] {
  const cause = finding.causedBy === null ? undefined : findingById.get(finding.causedBy);
  return [...(cause ? causesOf(cause, findingById) : []), finding];
}

/** The findings of an incident that none of its others causes. Several are siblings. */
export function rootsOf(
  { findings }: Incident,
  findingById: ReadonlyMap<string, Finding>,
): Finding[] {
  return findings
    .flatMap((id) => findingById.get(id) ?? [])
    .filter(({ causedBy }) => !findingById.has(causedBy ?? ""));
}

/** The way to the current finding goes first, so that it is never folded away. */
export function pathFirst(symptoms: readonly Finding[], path: readonly Finding[]): Finding[] {
  return orderBy(symptoms, (symptom) => [!path.includes(symptom)]);
}
