import { z } from "zod";
import { groupBy } from "@/lib/core/collections";
import { severitySchema } from "@/lib/core/finding/model";
import {
  FLEET_PAST_MS,
  fleetEvidenceSchema,
  type OtherCluster,
} from "@/lib/core/history/attribution/fleet";
import { weighingSchema, type Weighing } from "@/lib/core/history/attribution/weigh";
import { markSchema, type Mark } from "@/lib/core/history/model";
import { DAY } from "@/lib/core/time";
import { findPhasesInFleet, type Likeness } from "./episodes";
import { toMark, withReview } from "./history";
import { defineMirror } from "./mirror";
import { ADDRESS_COLUMNS, addressOf, type ContentAddress } from "./snapshots";
import type { Store, Transaction } from "./store";
import { findUpgradesById } from "./upgrades";

/** A cluster that made the same step longer ago than this is a control again. */
const STEP_MEMORY_MS = 30 * DAY;

const runSchema = z.object({
  first: markSchema,
  last: markSchema,
  resolved: markSchema.nullable(),
  notBefore: z.string().nullable(),
  severity: severitySchema.optional(),
});

/** Expensive look-ups are stored, so that a poll with nothing new repeats none of them. */
const controlsSchema = z.object({
  /** By the episode's id. */
  fleet: z.record(z.string(), fleetEvidenceSchema),
  /** By `lookUpKeyOf`: when old snapshots had the same log error or the same change. */
  runs: z.record(z.string(), z.array(runSchema)),
});
export type Controls = z.infer<typeof controlsSchema>;

export interface Weighed {
  weighing: Weighing;
  controls: Controls;
  /** The traits that were looked up in other clusters. Empty when the look-up has to be repeated. */
  askedOf: string[];
}

/** Null for a window that has never been weighed. */
export async function findWeighed({ db }: Store, upgradeId: string): Promise<Weighed | null> {
  const row = await db.weighing.findUnique({ where: { upgradeId } });
  return (
    row && {
      weighing: weighingSchema.parse(JSON.parse(row.body)),
      controls: controlsSchema.parse(JSON.parse(row.controls)),
      askedOf: row.askedOf,
    }
  );
}

export async function findWeighing({ db }: Store, upgradeId: string): Promise<Weighing | null> {
  const row = await db.weighing.findUnique({ where: { upgradeId }, select: { body: true } });
  return row && weighingSchema.parse(JSON.parse(row.body));
}

export async function writeWeighed(
  transaction: Transaction,
  upgradeId: string,
  { weighing, controls, askedOf }: Weighed,
): Promise<void> {
  const data = { body: JSON.stringify(weighing), controls: JSON.stringify(controls), askedOf };
  await transaction.weighing.upsert({
    where: { upgradeId },
    create: { upgradeId, ...data },
    update: data,
    select: { upgradeId: true },
  });
}

export async function findFirstCapture({ db }: Store, clusterId: string): Promise<Date | null> {
  const { _min } = await db.snapshot.aggregate({
    where: { clusterId },
    _min: { capturedAt: true },
  });
  return _min.capturedAt;
}

/** Oldest first. */
export async function findAddressesBetween(
  { db }: Store,
  clusterId: string,
  from: string,
  until: string,
): Promise<{ mark: Mark; address: ContentAddress }[]> {
  const rows = await db.snapshot.findMany({
    where: { clusterId, capturedAt: { gte: from, lte: until } },
    select: { id: true, ...ADDRESS_COLUMNS },
    orderBy: [{ capturedAt: "asc" }, { id: "asc" }],
  });
  return rows.map((row) => ({ mark: toMark(row.id, row.capturedAt), address: addressOf(row) }));
}

type OtherWindow = OtherCluster["windows"][number] & { clusterId: string; openedAt: string };

const mirrorWindows = defineMirror<OtherWindow>("windows", {
  list: ({ db }) =>
    db.$queryRaw`SELECT string_agg(id || ' ' || xmin::text, ',') AS listing FROM upgrade`,
  async read(store, ids) {
    return (await findUpgradesById(store, ids)).map(({ id, clusterId, window, outcome }) => {
      const { opening, openedAt, baseline, changedAt, end, steps } = window;
      const changed = outcome?.components ?? [];
      const components = [...steps.flatMap(({ releases }) => releases), ...changed];
      const changingUntil = opening ? end.at : changedAt;
      const span = { from: baseline.at, changingUntil, until: end.at };
      return [id, { clusterId, openedAt, components, ...span }] as const;
    });
  },
});

export interface StoredOtherCluster extends Pick<OtherCluster, "windows"> {
  newest: Mark;
  /** For `parsePhases`. */
  phases: string;
}

/** Every other cluster, with its upgrades and its episodes of some faults around a span of time. */
export async function findOtherClusters(
  store: Store,
  clusterId: string,
  likeness: Likeness,
  { from, until }: Record<"from" | "until", string>,
): Promise<StoredOtherCluster[]> {
  const before = (ms: number): Date => new Date(Date.parse(from) - ms);
  const end = new Date(Date.parse(until) + DAY);
  const clusters = await store.db.$queryRaw<{ id: string; newest: string; at: Date }[]>`
    SELECT cluster.id, newest.id AS newest, newest.captured_at AS at
    FROM cluster JOIN snapshot newest ON newest.id = latest_snapshot_id
    WHERE cluster.id <> ${clusterId} AND ${end}::timestamptz >= (
      SELECT min(captured_at) FROM snapshot WHERE cluster_id = cluster.id)`;
  const memory = before(STEP_MEMORY_MS).getTime();
  const windows = groupBy(
    [...(await mirrorWindows(store)).values()].filter(
      (each) => Date.parse(each.until) >= memory && Date.parse(each.openedAt) <= end.getTime(),
    ),
    (each) => each.clusterId,
  );
  const phases = await findPhasesInFleet(store, clusterId, likeness, before(FLEET_PAST_MS), end);
  return clusters.map(({ id, newest, at }) => ({
    newest: toMark(newest, at),
    windows: windows.get(id) ?? [],
    phases: phases.get(id) ?? "[]",
  }));
}

/** A notice that a cluster's episodes have changed. Without traits, any episode since `at` may have. */
export interface FleetNews {
  id: string;
  traits: string[];
  at: Date;
}

export function findFleetNews(
  { db }: Store,
  of?: { clusterId: string; since: Date },
): Promise<FleetNews[]> {
  return db.fleetNews.findMany({ where: of && { clusterId: of.clusterId, at: { gte: of.since } } });
}

export async function removeFleetNews({ db }: Store, news: readonly FleetNews[]): Promise<void> {
  await db.fleetNews.deleteMany({ where: { id: { in: news.map(({ id }) => id) } } });
}

/** The windows whose comparison with the fleet these notices may affect. */
export async function findWindowsConcerned(
  { db }: Store,
  news: readonly FleetNews[],
): Promise<{ id: string; clusterId: string }[]> {
  if (news.length === 0) return [];
  const since = news.reduce((earliest, { at }) => Math.min(earliest, at.getTime()), Infinity);
  const askedOf = news.some(({ traits }) => traits.length === 0)
    ? { isEmpty: false }
    : { hasSome: [...new Set(news.flatMap(({ traits }) => traits))] };
  return db.upgrade.findMany({
    where: { endsAt: { gte: new Date(Math.max(since - DAY, 0)) }, weighing: { askedOf } },
    select: { id: true, clusterId: true },
  });
}

/** Makes the cluster's next review compare this window with the fleet again. */
export async function forgetFleetEvidence(
  store: Store,
  { id, clusterId }: { id: string; clusterId: string },
): Promise<void> {
  await withReview(store, clusterId, ({ weighing }) =>
    weighing.updateMany({ where: { upgradeId: id }, data: { askedOf: [] } }),
  );
}
