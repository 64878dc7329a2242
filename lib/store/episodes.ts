import { z } from "zod";
import type { Episode } from "@/lib/contracts/history";
import { groupBy } from "@/lib/core/collections";
import { findingSchema, severitySchema } from "@/lib/core/finding/model";
import { phaseSchema, type Phase } from "@/lib/core/history/episodes";
import { faultOf, traitsOf } from "@/lib/core/history/fault";
import { compareMarks, type Mark } from "@/lib/core/history/model";
import type { CausedEpisode } from "@/lib/core/history/timeline";
import { objectRefSchema } from "@/lib/core/snapshot/model";
import { DAY, HOUR } from "@/lib/core/time";
import { batches } from "./content/tree";
import type { Phase as PhaseRow, Prisma } from "./generated/client";
import { toMark } from "./history";
import { mapPaced } from "./paced";
import { storable, type Store, type Transaction } from "./store";

const PHASES_PER_WRITE = 500;
/** Each id is a bind parameter, and a query can have only so many. */
const MAX_FINDING_IDS = 5000;
const MAX_HARMFUL_EPISODES = 500;

function marksOf(row: Omit<PhaseRow, "body">): Pick<Phase, "first" | "from" | "last" | "until"> {
  return {
    first: toMark(row.firstId, row.firstAt),
    from: toMark(row.fromId, row.fromAt),
    last: row.lastId && row.lastAt ? toMark(row.lastId, row.lastAt) : null,
    until: row.untilId && row.untilAt ? toMark(row.untilId, row.untilAt) : null,
  };
}

const storedPhaseSchema = z.compile(phaseSchema);

function toPhase(row: PhaseRow): Phase {
  const { id, lasting, hidden, resolved, upgradeId: window, severity: worstSeverity } = row;
  const columns = { id, lasting, hidden, resolved, window, worstSeverity };
  return storedPhaseSchema.parse(Object.assign(JSON.parse(row.body), columns, marksOf(row)));
}

async function findPhases({ db }: Store, where: Prisma.PhaseWhereInput): Promise<Phase[]> {
  return mapPaced(await db.phase.findMany({ where, orderBy: { id: "asc" } }), toPhase);
}

/** The open phases, the harmful ones that were resolved shortly before `now`, and all of some windows. */
export function findCurrentPhases(
  store: Store,
  clusterId: string,
  now: Mark,
  windows: string[] = [],
): Promise<Phase[]> {
  const resolvedWithin = (ms: number): Prisma.PhaseWhereInput => ({
    resolved: true,
    severity: { not: "info" },
    untilAt: { gte: new Date(Date.parse(now.at) - ms), lte: now.at },
  });
  return findPhases(store, {
    clusterId,
    OR: [
      { untilAt: null },
      resolvedWithin(HOUR),
      { ...resolvedWithin(DAY), lasting: true },
      { upgradeId: { in: windows } },
    ],
  });
}

/** The phases that were open once a snapshot had been judged. */
export async function findPhasesAt(store: Store, clusterId: string, mark: Mark): Promise<Phase[]> {
  const later = [{ untilAt: null }, { untilAt: { gte: mark.at } }];
  const phases = await findPhases(store, { clusterId, fromAt: { lte: mark.at }, OR: later });
  return phases.filter(
    ({ from, until }) => compareMarks(from, mark) <= 0 && (!until || compareMarks(until, mark) > 0),
  );
}

export function findPhasesOfWindow(store: Store, upgradeId: string): Promise<Phase[]> {
  return findPhases(store, { upgradeId });
}

/** The open phases of some findings, and with `since` also those that have ended since then. */
export async function findPhasesOfFindings(
  store: Store,
  clusterId: string,
  findingIds: string[],
  since?: string,
): Promise<Phase[]> {
  const OR = [{ untilAt: null }, ...(since ? [{ untilAt: { gte: since } }] : [])];
  const found: Phase[][] = [];
  for (const ids of batches(findingIds, MAX_FINDING_IDS)) {
    found.push(await findPhases(store, { clusterId, findingId: { in: ids }, OR }));
  }
  return found.flat();
}

/** The keys for finding episodes of the same faults. Those from 0.2.0 have no traits, only a finding id. */
export interface Likeness {
  traits: string[];
  findingIds: string[];
}

export function likenessOf(items: readonly Pick<Phase, "finding" | "fault">[]): Likeness {
  return {
    traits: [
      ...new Set(items.flatMap(({ finding, fault }) => traitsOf(fault ?? faultOf(finding)))),
    ],
    findingIds: [...new Set(items.map(({ finding }) => finding.id))].slice(0, MAX_FINDING_IDS),
  };
}

function alike({ traits, findingIds }: Likeness): Prisma.PhaseWhereInput {
  return { OR: [{ traits: { hasSome: traits } }, { findingId: { in: findingIds } }] };
}

/** The harmful phases that ran at some time in a span, and have ended. */
export function findEndedSince(
  store: Store,
  clusterId: string,
  from: string,
  until: string,
): Promise<Phase[]> {
  const span = { untilAt: { gt: from }, fromAt: { lte: until } };
  return findPhases(store, { clusterId, severity: { not: "info" }, ...span });
}

/** The phases of some faults that ran at some time in a span, and have ended. */
export function findEndedPhases(
  store: Store,
  clusterId: string,
  likeness: Likeness,
  from: string,
  until: string,
): Promise<Phase[]> {
  const span = { untilAt: { gte: from }, fromAt: { lte: until } };
  return findPhases(store, { clusterId, ...span, ...alike(likeness) });
}

/**
 * By the cluster's id, the phases of some faults in all other clusters that ran at some time in a span.
 * They can be thousands, so they stay text until a thread calls `parsePhases`.
 */
export async function findPhasesInFleet(
  { db }: Store,
  clusterId: string,
  { traits, findingIds }: Likeness,
  from: Date,
  until: Date,
): Promise<Map<string, string>> {
  // The newest phase of an episode describes all of it.
  const rows = await db.$queryRaw<{ id: string; phases: string }[]>`
    SELECT "clusterId" AS id, json_agg(newest)::text AS phases FROM (
      SELECT id, cluster_id AS "clusterId", upgrade_id AS "upgradeId", severity, lasting, hidden,
        resolved, first_id AS "firstId", first_at AS "firstAt", from_id AS "fromId",
        from_at AS "fromAt", last_id AS "lastId", last_at AS "lastAt", until_id AS "untilId",
        until_at AS "untilAt", body
      FROM phase
      WHERE cluster_id <> ${clusterId} AND first_at <= ${until}::timestamptz
        AND (traits && ${traits}::text[] OR finding_id = ANY(${findingIds}::text[]))
        AND (until_at IS NULL OR resolved AND until_at >= ${from}::timestamptz)) AS newest
    GROUP BY "clusterId"`;
  return new Map(rows.map(({ id, phases }) => [id, phases]));
}

export function parsePhases(text: string): Phase[] {
  const rows: PhaseRow[] = JSON.parse(text, (key, value) =>
    key.endsWith("At") && value ? new Date(value) : value,
  );
  return rows.map(toPhase);
}

/** Adds the phases, or replaces those that have the same ids. */
export async function writePhases(
  transaction: Transaction,
  clusterId: string,
  phases: Phase[],
): Promise<void> {
  for (const batch of batches(phases, PHASES_PER_WRITE)) {
    await transaction.phase.deleteMany({ where: { id: { in: batch.map(({ id }) => id) } } });
    await transaction.phase.createMany({ data: batch.map((phase) => toRow(clusterId, phase)) });
  }
}

/** Records which episodes a snapshot began, changed or ended, so that other clusters' windows are reviewed. */
export async function writeFleetNews(
  transaction: Transaction,
  clusterId: string,
  { id, at }: Mark,
  phases: Phase[],
): Promise<void> {
  const changed = phases.filter(
    ({ from, resolved, worstSeverity }) => (from.id === id || resolved) && worstSeverity !== "info",
  );
  if (changed.length === 0) return;
  await transaction.fleetNews.create({
    data: { clusterId, at, traits: likenessOf(changed).traits },
  });
}

function toRow(clusterId: string, phase: Phase): Prisma.PhaseCreateManyInput {
  const { finding, fault, beforeFirst, reference, onset, first, from, last, until } = phase;
  return {
    id: phase.id,
    clusterId,
    findingId: finding.id,
    upgradeId: phase.window,
    rule: finding.rule,
    traits: fault ? traitsOf(fault) : [],
    subject: JSON.stringify(finding.subject),
    title: storable(finding.title),
    severity: phase.worstSeverity,
    lasting: phase.lasting,
    hidden: phase.hidden,
    resolved: phase.resolved,
    firstId: first.id,
    firstAt: first.at,
    fromId: from.id,
    fromAt: from.at,
    lastId: last?.id,
    lastAt: last?.at,
    untilId: until?.id,
    untilAt: until?.at,
    body: JSON.stringify({ finding, fault, beforeFirst, reference, onset }),
  };
}

const include = {
  cluster: { select: { name: true, latestSnapshot: { select: { id: true, capturedAt: true } } } },
} as const;

async function findEpisodes(
  { db }: Store,
  where: Prisma.PhaseWhereInput,
  take: number,
): Promise<(Episode & { cluster: string })[]> {
  const rows = await db.phase.findMany({
    // The newest phase of an episode describes all of it.
    where: { AND: [where, { OR: [{ untilAt: null }, { resolved: true }] }] },
    orderBy: [{ firstAt: "desc" }, { id: "desc" }],
    take,
    include,
    omit: { body: true },
  });
  return rows.map((row) => {
    const { first, last, until } = marksOf(row);
    const { name, latestSnapshot: latest } = row.cluster;
    const unresolved = row.hidden ? "unknown" : "open";
    return {
      cluster: name,
      findingId: row.findingId,
      rule: row.rule,
      subject: objectRefSchema.parse(JSON.parse(row.subject)),
      title: row.title,
      severity: severitySchema.parse(row.severity),
      first,
      last: last ?? (latest ? toMark(latest.id, latest.capturedAt) : first),
      resolved: until,
      state: until ? "resolved" : unresolved,
    };
  });
}

/** This and the next two functions return the newest episode first. */
export function findEpisodesOf(
  store: Store,
  clusterId: string,
  findingId: string,
): Promise<Episode[]> {
  return findEpisodes(store, { clusterId, findingId }, 100);
}

export function findEpisodesElsewhere(
  store: Store,
  clusterId: string,
  findingId: string,
): Promise<(Episode & { cluster: string })[]> {
  return findEpisodes(store, { findingId, lasting: true, clusterId: { not: clusterId } }, 1000);
}

const causeSchema = z.object({
  finding: findingSchema.pick({ causedBy: true, sharedCause: true }),
});

/** Each has the last cause that it had, since a symptom can outlast its cause by a poll or two. */
export async function findHarmfulEpisodes(
  store: Store,
  clusterId: string,
  since: Date,
): Promise<(Episode & CausedEpisode)[]> {
  const overlaps = [{ untilAt: null }, { untilAt: { gte: since } }];
  const where = { clusterId, lasting: true, severity: { not: "info" }, OR: overlaps };
  const episodes = await findEpisodes(store, where, MAX_HARMFUL_EPISODES);
  const phases = await store.db.phase.findMany({
    where: { ...where, firstAt: { gte: episodes.at(-1)?.first.at } },
    orderBy: [{ fromAt: "desc" }, { id: "desc" }],
    take: 3 * MAX_HARMFUL_EPISODES,
    select: { findingId: true, firstId: true, body: true },
  });
  const byEpisode = groupBy(phases, ({ findingId, firstId }) => `${findingId}/${firstId}`);
  return episodes.map((episode) => {
    const cause = byEpisode
      .get(`${episode.findingId}/${episode.first.id}`)
      ?.map(({ body }) => causeSchema.parse(JSON.parse(body)).finding)
      .find(({ causedBy, sharedCause }) => causedBy ?? sharedCause);
    return { ...episode, causedBy: null, ...cause };
  });
}
