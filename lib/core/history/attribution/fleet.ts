// The second control: did the same fault begin in clusters that did not make the step?
import { z } from "zod";
import { groupBy, groupByEach, isDefined } from "../../collections";
import { DAY, HOUR, latest, millisecondsBetween, toTimestamp } from "../../time";
import { minorOf } from "../../versions";
import { isSameTrouble, newReasonOf } from "../fault";
import { compareMarks, type Release, type Step } from "../model";
import { rollbackThatEnded, type Episode } from "./episode";

/** How far back another cluster's episodes are read, to tell an outbreak from its everyday trouble. */
export const FLEET_PAST_MS = 3 * DAY;
/** Clusters notice an outage at different times, when a workload next pulls, calls or runs. */
const SAME_TIME_MS = HOUR;
/** An outage that still runs elsewhere may have begun this much earlier there. */
const HEAD_START_MS = 3 * HOUR;
/** At least one control in this many must have the fault, since a large fleet always has some trouble. */
const CONTROLS_PER_WITNESS = 20;
const ENOUGH_WITNESSES = 3;

export type Stepped = Pick<Release, "id" | "type"> & { to: string | null };

export interface OtherCluster {
  /** The time of its newest snapshot. */
  seenAt: string;
  windows: {
    from: string;
    /** Its last change. In a window that was opened by hand, anything may change until the end. */
    changingUntil: string;
    until: string;
    components: readonly Stepped[];
  }[];
  episodes: readonly Episode[];
}

const shareSchema = z.object({ affected: z.number(), total: z.number() });

/** How many other clusters had one episode's fault, and when. */
export const fleetEvidenceSchema = z.object({
  upgraded: shareSchema,
  others: shareSchema,
  /** The number of clusters that were not upgraded and in which it began at about the same time. */
  witnesses: z.number(),
  /** When the last of those clusters recovered. */
  overAt: z.string().nullable(),
});
export type FleetEvidence = z.infer<typeof fleetEvidenceSchema>;

/** The control plane and the nodes count as one. */
function componentOf({ type, id }: Stepped): string {
  return type === "software" ? id : "kubernetes";
}

/** Kubernetes is compared by its minor version, since each cluster gets the patch of its day. */
function targetOf(stepped: Stepped): string {
  const { type, to } = stepped;
  const version = type === "software" ? to : (minorOf(to?.split(", ").at(-1)) ?? to);
  return `${componentOf(stepped)} ${version}`;
}

/** Two episodes can be the same fault only if they share one of these. */
function keysOf({ finding, fault }: Episode): string[] {
  return [finding.id, fault.object, fault.dependency].filter(isDefined);
}

interface Control extends OtherCluster {
  /** When it changed a component of the step. One that went to the same version has no end. */
  stepped: { from: string; until?: string }[];
}

/** The other clusters, prepared once for all the episodes of a window. */
interface FleetControls {
  clusters: Control[];
  episodesByKey: ReadonlyMap<string, { cluster: Control; episode: Episode }[]>;
}

/** `step` is what that window upgraded. */
export function controlsOf(
  fleet: readonly OtherCluster[],
  step: readonly Stepped[],
): FleetControls {
  const components = new Set(step.map(componentOf));
  const targets = new Set(step.map(targetOf));
  const clusters = fleet.map((cluster) => ({
    stepped: cluster.windows.flatMap(({ from, until, components: theirs }) => {
      if (!theirs.some((each) => components.has(componentOf(each)))) return [];
      return theirs.some((each) => targets.has(targetOf(each))) ? { from } : { from, until };
    }),
    ...cluster,
  }));
  const episodes = clusters.flatMap((cluster) =>
    cluster.episodes.map((episode) => ({ cluster, episode })),
  );
  return { clusters, episodesByKey: groupByEach(episodes, ({ episode }) => keysOf(episode)) };
}

/** A cluster that is changing the same component at that time is no control, whatever the version. */
function hadMadeStep({ stepped }: Control, at: string): boolean {
  return stepped.some(({ from, until = at }) => from < at && at <= until);
}

/**
 * A fault that began with a cluster's own upgrade, of whatever component, may be that upgrade's doing.
 * If it were taken for an outage, two upgrades that break the same thing would excuse each other.
 */
function beganWithOwnUpgrade(
  { windows }: OtherCluster,
  { notBefore, began, first }: Episode,
): boolean {
  return windows.some(
    ({ from, changingUntil }) =>
      from < first.at && millisecondsBetween(changingUntil, notBefore ?? began) <= SAME_TIME_MS,
  );
}

function isSameFault(ours: Episode, theirs: Episode): boolean {
  const { dependency } = ours.fault;
  if (newReasonOf(ours.fault, [theirs.fault])) return false;
  return (
    isSameTrouble(ours, theirs) ||
    (dependency !== undefined && dependency === theirs.fault.dependency)
  );
}

function beganTogether(ours: Episode, theirs: Episode): boolean {
  if (!ours.notBefore || !theirs.notBefore) return false;
  // Snapshots that are days apart cannot show that two things happened at the same time.
  if (millisecondsBetween(theirs.notBefore, theirs.began) > DAY) return false;
  if (millisecondsBetween(theirs.began, ours.began) > DAY) return false;
  const stillRan = !theirs.resolved || theirs.resolved.at >= ours.notBefore;
  return (
    millisecondsBetween(ours.began, theirs.notBefore) <= SAME_TIME_MS &&
    millisecondsBetween(theirs.began, ours.notBefore) <= (stillRan ? HEAD_START_MS : SAME_TIME_MS)
  );
}

export function compareWithFleet(
  ours: Episode,
  { clusters, episodesByKey }: FleetControls,
): FleetEvidence {
  const alike = [...new Set(keysOf(ours).flatMap((key) => episodesByKey.get(key) ?? []))]
    .filter(({ episode }) => isSameFault(ours, episode))
    .sort((left, right) => compareMarks(left.episode.first, right.episode.first));
  const alikeIn = groupBy(alike, ({ cluster }) => cluster);
  const readSince = toTimestamp(Date.parse(ours.began) - FLEET_PAST_MS) ?? "";
  const upgraded = { affected: 0, total: 0 };
  const others = { affected: 0, total: 0 };
  const outbreaks: Episode[][] = [];
  for (const cluster of clusters) {
    const same = alikeIn.get(cluster)?.map(({ episode }) => episode) ?? [];
    const together = same.filter((theirs) => beganTogether(ours, theirs));
    const at = together[0]?.first.at ?? cluster.seenAt;
    if (
      hadMadeStep(cluster, at) ||
      together.some((theirs) => beganWithOwnUpgrade(cluster, theirs))
    ) {
      const isAffected = same.some(({ first }) =>
        cluster.windows.some(({ from, until }) => from < first.at && first.at <= until),
      );
      // Episodes that ended longer ago are not read, so such a cluster is not known to have been well.
      const isRecent = cluster.windows.some(({ from }) => from >= readSince);
      if (isAffected) upgraded.affected++;
      if (isAffected || isRecent) upgraded.total++;
      continue;
    }
    // A cluster that has not been seen since says nothing, good or bad.
    if (together.length === 0 && cluster.seenAt < ours.began) continue;
    others.total++;
    const hasItToo = same.some(({ last }) => last.at >= (ours.notBefore ?? ours.began));
    if (together.length > 0 || hasItToo) others.affected++;
    const hasHadItForDays = same.some(
      (theirs) => theirs.lasting && millisecondsBetween(theirs.began, ours.began) > DAY,
    );
    if (together.length > 0 && !hasHadItForDays) outbreaks.push(together);
  }
  const ends = outbreaks.flat().map(({ resolved }) => resolved?.at);
  const overAt = ends.includes(undefined) ? null : (latest(ends) ?? null);
  return { upgraded, others, witnesses: outbreaks.length, overAt };
}

export function isOutbreak({ witnesses, others }: FleetEvidence): boolean {
  const needed = Math.min(Math.ceil(others.total / CONTROLS_PER_WITNESS), ENOUGH_WITNESSES);
  return witnesses > 0 && witnesses >= needed;
}

/** Whether the episode went on after the witnesses had recovered. */
export function outlasts({ last }: Episode, { overAt }: FleetEvidence): boolean {
  return overAt !== null && millisecondsBetween(overAt, last.at) > SAME_TIME_MS;
}

/** An outbreak explains neither what outlasts it, nor what a rollback cured while it went on elsewhere. */
export function isFleetWide(
  episode: Episode,
  evidence: FleetEvidence,
  steps: readonly Step[],
): boolean {
  const { overAt } = evidence;
  const endedFirst = episode.resolved !== null && (!overAt || episode.resolved.at < overAt);
  const wasCured = endedFirst && rollbackThatEnded(episode, steps) !== undefined;
  return isOutbreak(evidence) && !outlasts(episode, evidence) && !wasCured;
}
