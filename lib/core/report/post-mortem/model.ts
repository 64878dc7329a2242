import { sortBy } from "../../collections";
import type { Report } from "../model";
import { describeSide } from "../outline";
import type { Fault } from "./faults";

export interface TimelineEntry {
  at: string;
  text: string;
}

/** A comment on a finding, or a decision about it, as a sentence. */
export interface Remark extends TimelineEntry {
  finding: string;
  author: string | null;
}

/** The content of an export, in any format. */
export interface PostMortem {
  title: string;
  cluster: string;
  exportedAt: string;
  /** For a window, how it ended. The report shows it at its worst. */
  outcome?: string;
  faults: Fault[];
  /** What people wrote about the upgrade, as they typed it. */
  notes: string[];
  /** Oldest first, as are the remarks. */
  timeline: TimelineEntry[];
  remarks: Remark[];
  report: Report;
}

export function oldestFirst<Entry extends TimelineEntry>(entries: Entry[]): Entry[] {
  return sortBy(entries, ({ at }) => new Date(at).toISOString());
}

export function snapshotEntries({ before, after }: Report): TimelineEntry[] {
  return Object.entries({ earlier: before, later: after }).map(
    ([which, { capturedAt, serverVersion }]) => ({
      at: capturedAt,
      text: `The ${which} snapshot was taken${serverVersion ? ` on ${serverVersion}` : ""}`,
    }),
  );
}

export function remarksOn(findings: readonly string[], remarks: readonly Remark[]): Remark[] {
  return remarks.filter(({ finding }) => findings.includes(finding));
}

export function factsOf({ cluster, report }: PostMortem): string[] {
  return [
    `Cluster: ${cluster}`,
    `Before: ${describeSide(report.before)}`,
    `After: ${describeSide(report.after)}`,
  ];
}
