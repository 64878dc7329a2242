import { groupBy, orderBy, sum, uniqueBy } from "../collections";
import type { Gap, Snapshot } from "../snapshot/model";
import { DAY, HOUR, millisecondsBetween } from "../time";
import { viewOf } from "../view/snapshot-view";
import { listPlatform, seesVersion } from "../view/components";
import type { Component } from "../view/component-model";
import { softwareOf } from "../view/software";
import { sortedVersions } from "../versions";
import { corrected, isExcluded, isPlatform } from "./corrections";
import type { Mark, Moment, Release, Running, Trail, UpgradeRules } from "./model";

const POOL_MEMORY_MS = 7 * DAY;
const CONTROL_PLANE_MEMORY_MS = 2 * HOUR;
const GAP_MEMORY_MS = 3 * DAY;

export interface Marked {
  mark: Mark;
  snapshot: Snapshot;
}

function runningIn({ snapshot, mark: seen }: Marked, rules: UpgradeRules): Running[] {
  const view = viewOf(snapshot);
  const platform = listPlatform(snapshot).flatMap(({ id, type, name, versions }) =>
    versions.map((version) => ({ id, type, name, addOn: false, slot: id, version, seen })),
  );
  const software = softwareOf(view)
    .filter(({ workload }) => !isExcluded(view, workload.namespace, rules))
    .map(({ component, image, ...use }) => ({
      ...use,
      id: component,
      type: "software" as const,
      seen,
    }));
  return [...platform, ...software];
}

function releaseOf(now: Running, earlier: Running[], before: Mark): Release {
  const { id, type, name, repositories, version, chart } = now;
  const onlyChart = earlier.some((old) => old.version === version);
  const from = sortedVersions(earlier.map((old) => (onlyChart && old.chart) || old.version));
  return {
    id,
    type,
    name,
    ...(repositories && { repositories }),
    from: from.join(", ") || null,
    to: (onlyChart && chart) || version,
    addOn: now.addOn || earlier.some((old) => old.addOn),
    familiar: false,
    before: earlier[0]?.seen ?? before,
  };
}

/** New versions of the control plane and of software. An install or a removal is not one. */
function replacements(known: Running[], current: Running[], previous: Mark): Release[] {
  const placeOf = ({ id, workload }: Running): string => `${id} ${workload?.namespace}`;
  const bySlot = groupBy(known, ({ slot }) => slot);
  const byPlace = groupBy(known, placeOf);
  return current.flatMap((now) => {
    // A workload may be replaced by one of another name, as a revision of a service mesh is.
    const sameSlot = bySlot.get(now.slot);
    const earlier = sameSlot ?? byPlace.get(placeOf(now)) ?? [];
    const isSame = ({ version, chart }: Running): boolean =>
      version === now.version && (!sameSlot || !chart || !now.chart || chart === now.chart);
    return earlier.length === 0 || earlier.some(isSame) ? [] : [releaseOf(now, earlier, previous)];
  });
}

function isSameVersion(left: Running, right: Running): boolean {
  return left.id === right.id && left.version === right.version;
}

function poolReleases(
  known: Running[],
  departed: Running[],
  current: Running[],
  previous: Mark,
): Release[] {
  return current
    .filter((now) => !known.some((old) => isSameVersion(old, now)))
    .map((now) => {
      const had = known.filter(({ id }) => id === now.id);
      const hadLately = departed.filter(({ id }) => id === now.id);
      // A pool that grows from nothing, at the one version that all nodes run, is only more nodes.
      const onlyGrows =
        had.length + hadLately.length === 0 &&
        known.every(({ version }) => version === now.version);
      return {
        ...releaseOf(now, had, previous),
        familiar: onlyGrows || hadLately.some(({ version }) => version === now.version),
      };
    });
}

/** The versions that the control plane left in the last two hours, once for each time. */
function formerControlPlanes(all: Running[], now: Mark): Running[] {
  return all.filter(
    ({ type, seen }) =>
      type === "control-plane" && millisecondsBetween(seen.at, now.at) <= CONTROL_PLANE_MEMORY_MS,
  );
}

/** Old and new API servers behind one address answer in turn. A single return is a rollback. */
function isFlapping({ type, from, to }: Release, former: Running[]): boolean {
  const hasEnded = (version: string | null): boolean =>
    former.some((old) => old.version === version);
  return type === "control-plane" && hasEnded(from) && hasEnded(to);
}

/** Pools of several versions in which the older nodes became fewer. */
function rollingPools(before: Snapshot, after: Snapshot): string[] {
  const pools = (snapshot: Snapshot): Component[] =>
    listPlatform(snapshot).filter(({ type }) => type === "node-pool");
  const later = pools(after);
  return pools(before)
    .filter(({ id, versions, nodesByVersion = {} }) => {
      const now = later.find((pool) => pool.id === id)?.nodesByVersion;
      if (!now || new Set([...versions, ...Object.keys(now)]).size < 2) return false;
      const older = versions.length > 1 ? versions.slice(0, -1) : versions;
      const count = (nodes: Record<string, number>): number =>
        sum(older.map((version) => nodes[version] ?? 0));
      return count(now) < count(nodesByVersion);
    })
    .map(({ id }) => id);
}

function gapsOf({ gaps }: Snapshot): Gap[] {
  return gaps.map(({ detail, ...gap }) => gap);
}

export function gapKeysOf({ gaps }: Snapshot): string[] {
  return gaps.map(({ group, resource, namespace }) => [group, resource, namespace].join("/"));
}

function beforeGapOf(previous: Marked & { trail: Trail }, next: Marked): Trail["beforeGap"] {
  const now = gapKeysOf(next.snapshot);
  return [
    previous.trail.beforeGap,
    { mark: previous.mark, gaps: gapKeysOf(previous.snapshot) },
  ].find(
    (earlier) =>
      earlier &&
      millisecondsBetween(earlier.mark.at, next.mark.at) < GAP_MEMORY_MS &&
      now.some((gap) => !earlier.gaps.includes(gap)),
  );
}

/** What changed since the previous snapshot, if anything, and the state to carry to the next. */
export function momentOf(
  previous: (Marked & { trail: Trail }) | undefined,
  next: Marked,
  rules: UpgradeRules,
): { moment: Moment | null; trail: Trail } {
  const { mark, snapshot } = next;
  const isPool = ({ type }: Running): boolean => type === "node-pool";
  const known = previous ? [...runningIn(previous, rules), ...previous.trail.hidden] : [];
  const current = runningIn(next, rules);
  const slots = new Set(current.map(({ slot }) => slot));
  const hidden = known.filter(
    (old) => !slots.has(old.slot) && !seesVersion(viewOf(snapshot), old.workload ?? old.type),
  );
  const departed = previous?.trail.departed ?? [];
  const lately = departed.filter(
    (old) => isPool(old) && millisecondsBetween(old.seen.at, mark.at) <= POOL_MEMORY_MS,
  );
  const former = formerControlPlanes(departed, mark);
  const isGone = (old: Running): boolean =>
    !hidden.includes(old) && !current.some((now) => isSameVersion(old, now));
  const trail = {
    hidden: hidden.filter((old) => isPlatform(corrected(old, rules))),
    departed: [
      ...[...known.filter(isPool), ...lately, ...formerControlPlanes(known, mark)].filter(isGone),
      ...former,
    ],
    beforeGap: previous && beforeGapOf(previous, next),
  };

  const others = (all: Running[]): Running[] => all.filter((each) => !isPool(each));
  const found = previous && [
    ...replacements(others(known), others(current), previous.mark).map((release) => ({
      ...release,
      familiar: isFlapping(release, former),
    })),
    ...poolReleases(known.filter(isPool), lately, current.filter(isPool), previous.mark),
  ];
  // Where an add-on and an application share an image, the add-on's release is the one to keep.
  const releases = uniqueBy(
    orderBy(found ?? [], (release) => [!isPlatform(release)]),
    ({ id, to }) => `${id} ${to}`,
  );
  const rolling = previous ? rollingPools(previous.snapshot, snapshot) : [];
  const gaps = gapsOf(snapshot);
  const hasNewGaps =
    JSON.stringify(gaps) !== JSON.stringify(previous ? gapsOf(previous.snapshot) : []);
  if (releases.length + rolling.length === 0 && !hasNewGaps) return { moment: null, trail };
  const moment = { mark, previous: previous?.mark ?? null, releases, rolling };
  return { moment: { ...moment, gaps: hasNewGaps ? gaps : null }, trail };
}
