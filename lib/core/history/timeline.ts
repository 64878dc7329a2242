import { z } from "zod";
import { groupBy, sortBy, uniqueBy } from "../collections";
import { severitySchema, type Finding } from "../finding/model";
import { severityRank } from "../finding/ranking";
import { incidentTitle } from "../report/incidents";
import type { Mark } from "./model";

/** An unbroken stretch of time in which any of an incident's findings was present. */
const occurrenceSchema = z.object({
  from: z.string(),
  /** Null while it goes on. */
  to: z.string().nullable(),
  severity: severitySchema,
  /** Its root cause, and the last snapshot that showed it. */
  findingId: z.string(),
  snapshot: z.string(),
});
type Occurrence = z.infer<typeof occurrenceSchema>;

export const timelineIncidentSchema = z.object({
  id: z.string(),
  title: z.string(),
  /** `unknown` while a gap hides whether it is fixed. */
  state: z.enum(["open", "unknown", "resolved"]),
  findingCount: z.number(),
  /** Oldest first. They never overlap. */
  occurrences: z.array(occurrenceSchema),
});
export type TimelineIncident = z.infer<typeof timelineIncidentSchema>;

export interface CausedEpisode extends Pick<
  Finding,
  "title" | "subject" | "severity" | "causedBy" | "sharedCause"
> {
  findingId: string;
  first: Mark;
  last: Mark;
  resolved: Mark | null;
  state: TimelineIncident["state"];
}

interface Member {
  episode: CausedEpisode;
  root: CausedEpisode;
}

function rootOf(
  episode: CausedEpisode,
  byFinding: ReadonlyMap<string, CausedEpisode[]>,
  path: readonly CausedEpisode[] = [],
): CausedEpisode {
  // Findings can name each other as their cause at different times. The oldest is then the root.
  if (path.includes(episode)) {
    const ring = path.slice(path.indexOf(episode));
    return sortBy(ring, ({ first, findingId }) => first.at + findingId)[0] ?? episode;
  }
  const cause = byFinding
    .get(episode.causedBy ?? "")
    ?.find(({ first, last }) => first.at <= episode.last.at && episode.first.at <= last.at);
  return cause ? rootOf(cause, byFinding, [...path, episode]) : episode;
}

function occurrencesOf(members: readonly Member[]): Occurrence[] {
  const occurrences: Occurrence[] = [];
  for (const { episode, root } of sortBy(members, ({ episode }) => episode.first.at)) {
    const { first, last, resolved, state, severity } = episode;
    const to = state === "open" ? null : (resolved ?? last).at;
    const current = occurrences.at(-1);
    if (!current || (current.to !== null && current.to < first.at)) {
      const { findingId, last: seen } = root;
      occurrences.push({ from: first.at, to, severity, findingId, snapshot: seen.id });
      continue;
    }
    if (current.to !== null && (to === null || to > current.to)) current.to = to;
    if (severityRank(severity) < severityRank(current.severity)) current.severity = severity;
  }
  return occurrences;
}

function incidentOf(id: string, members: readonly Member[]): TimelineIncident[] {
  const newestFirst = sortBy(members, ({ root }) => root.first.at).reverse();
  const [root, ...siblings] = uniqueBy(
    newestFirst.map((member) => member.root),
    ({ findingId }) => findingId,
  );
  if (!root) return [];
  const has = (state: CausedEpisode["state"]): boolean =>
    members.some(({ episode }) => episode.state === state);
  return [
    {
      id,
      title: incidentTitle([root, ...siblings]),
      state: (["open", "unknown"] as const).find(has) ?? "resolved",
      findingCount: new Set(members.map(({ episode }) => episode.findingId)).size,
      occurrences: occurrencesOf(members),
    },
  ];
}

/** Files episodes under their root causes, oldest first. A cause that returns is the same incident. */
export function incidentsOverTime(episodes: readonly CausedEpisode[]): TimelineIncident[] {
  const byFinding = groupBy(episodes, ({ findingId }) => findingId);
  const members = episodes.map((episode) => ({ episode, root: rootOf(episode, byFinding) }));
  // A root still has a cause if that is only a hazard, which the timeline leaves out.
  const groups = groupBy(
    members,
    ({ root }) => root.sharedCause?.id ?? root.causedBy ?? root.findingId,
  );
  const incidents = [...groups].flatMap(([id, own]) => incidentOf(id, own));
  return sortBy(incidents, ({ occurrences }) => occurrences[0]?.from ?? "");
}
