import { keyBy, uniqueSorted } from "@/lib/core/collections";
import type { Episode } from "@/lib/core/history/attribution/episode";
import type { Stepped } from "@/lib/core/history/attribution/fleet";
import {
  lookUpKeyOf,
  needsOldSamples,
  runsOf,
  spread,
  withRuns,
  type Run,
} from "@/lib/core/history/attribution/old-snapshots";
import { PAST_MS } from "@/lib/core/history/attribution/own-past";
import { mayBeRoutine } from "@/lib/core/history/attribution/routines";
import {
  suspectsIn,
  unexplained,
  weigh,
  type Scales,
  type Suspect,
} from "@/lib/core/history/attribution/weigh";
import type { Phase } from "@/lib/core/history/episodes";
import { traitsOf } from "@/lib/core/history/fault";
import type { Mark } from "@/lib/core/history/model";
import { earliest } from "@/lib/core/time";
import {
  findAddressesBetween,
  findFirstCapture,
  findOtherClusters,
  type Controls,
  type Weighed,
} from "@/lib/store/attribution";
import { findEndedPhases, findEndedSince, likenessOf } from "@/lib/store/episodes";
import { findMarks } from "@/lib/store/history";
import type { StoredUpgrade } from "@/lib/store/upgrades";
import type { Runtime } from "../runtime";
import { baselineOf, timestampOf } from "../clusters/windows";

/** The most old snapshots whose logs are searched. If there are more, they are sampled evenly. */
const MAX_OLD_SAMPLES = 400;

const NOTHING: Weighed = {
  weighing: { attributions: {}, worsened: [] },
  controls: { fleet: {}, runs: {} },
  askedOf: [],
};

/** Whether other clusters' episodes have changed since the window was compared with them. */
export function isOutdated({ controls, askedOf }: Weighed): boolean {
  return askedOf.length === 0 && Object.keys(controls.fleet).length > 0;
}

function baselineTimeOf({ chosenBaseline, clusterId, window }: StoredUpgrade): string {
  const isOwn = chosenBaseline?.clusterId === clusterId;
  return isOwn ? chosenBaseline.summary.capturedAt : window.baseline.at;
}

type OldSnapshots = Awaited<ReturnType<typeof findAddressesBetween>>;

async function searchLogs(
  { threads }: Runtime,
  suspects: Suspect[],
  past: OldSnapshots,
): Promise<Run[][]> {
  if (suspects.length === 0) return [];
  const read = spread(past, MAX_OLD_SAMPLES);
  const shown = await threads.run("searchLogs", {
    addresses: read.map(({ address }) => address),
    errors: suspects.map(({ newest: { finding } }) => ({
      subject: finding.subject,
      key: finding.key,
    })),
  });
  const marks = read.map(({ mark }) => mark);
  return shown.map((each) => runsOf(marks, each));
}

async function searchOldSnapshots(
  runtime: Runtime,
  upgrade: StoredUpgrade,
  suspects: Suspect[],
  { from, baselineAt, after }: Scales,
): Promise<Controls["runs"]> {
  const [errors, changes] = [suspects.filter(needsOldSamples), suspects.filter(mayBeRoutine)];
  if (errors.length + changes.length === 0) return {};
  const past = await findAddressesBetween(runtime.store, upgrade.clusterId, from, baselineAt);
  const logged = await searchLogs(runtime, errors, past);
  // A baseline in another cluster is not among them, and this cluster's past says nothing about it.
  const baseline = past.find(({ mark }) => mark.id === baselineOf(upgrade))?.address;
  const routines =
    baseline && changes.length > 0
      ? await runtime.threads.run("searchRoutines", {
          baseline,
          past,
          changes: changes.map(({ newest: { finding, fault } }) => ({ finding, fault })),
          now: after.at,
          settleMs: runtime.settings.settleMs,
        })
      : [];
  const runs = [...logged, ...routines];
  return Object.fromEntries(
    [...errors, ...changes].map((each, index) => [lookUpKeyOf(each), runs[index] ?? []]),
  );
}

async function askFleet(
  { store, threads }: Runtime,
  clusterId: string,
  episodes: Episode[],
  step: readonly Stepped[],
  after: Mark,
): Promise<Controls["fleet"]> {
  const from = earliest(episodes.map(({ began }) => began));
  if (!from) return {};
  const span = { from, until: after.at };
  const fleet = await findOtherClusters(store, clusterId, likenessOf(episodes), span);
  return threads.run("compareEpisodes", { episodes, step, fleet });
}

interface Evidence {
  /** The window's newest snapshot, and what the window has upgraded. */
  after: Mark;
  step: readonly Stepped[];
  /** The cluster's open phases, and any that are newer than what is stored. */
  phases: readonly Phase[];
  /** The last weighing. What it looked up is not looked up again. */
  known: Weighed | null;
}

/** Weighs what has gone wrong in a window against the cluster's own past and the other clusters. */
export async function weighWindow(
  runtime: Runtime,
  upgrade: StoredUpgrade,
  { after, step, phases, known }: Evidence,
): Promise<Weighed> {
  const { store } = runtime;
  const { id, clusterId, window } = upgrade;
  const baselineAt = baselineTimeOf(upgrade);
  const harmful = [
    ...phases.filter(({ worstSeverity }) => worstSeverity !== "info"),
    ...(await findEndedSince(store, clusterId, baselineAt, after.at)),
  ];
  if (harmful.length === 0) return NOTHING;

  const firstCapture = (await findFirstCapture(store, clusterId))?.getTime() ?? 0;
  const from = timestampOf(new Date(Math.max(Date.parse(baselineAt) - PAST_MS, firstCapture)));
  const marks = await findMarks(store, clusterId, new Date(baselineAt), new Date(after.at));
  const scales = { from, baselineAt, marks, after, window: { ...window, id } };
  const ended = await findEndedPhases(store, clusterId, likenessOf(harmful), from, after.at);
  const found = suspectsIn([...keyBy([...ended, ...phases], (each) => each.id).values()], scales);

  const unread = found.filter((each) => !known?.controls.runs[lookUpKeyOf(each)]);
  const runs = {
    ...known?.controls.runs,
    ...(await searchOldSnapshots(runtime, upgrade, unread, scales)),
  };
  const suspects = found.map((each) => withRuns(each, scales, runs[lookUpKeyOf(each)]));

  const open = unexplained(suspects, scales);
  const answered = known && !isOutdated(known) ? known.controls.fleet : {};
  const unasked = open.filter((episode) => !answered[episode.id]);
  const evidence = { ...answered, ...(await askFleet(runtime, clusterId, unasked, step, after)) };
  const fleet = new Map(
    open.flatMap(({ id }) => (evidence[id] ? [[id, evidence[id]] as const] : [])),
  );
  return {
    weighing: weigh(suspects, fleet, scales),
    controls: { fleet: Object.fromEntries(fleet), runs },
    askedOf: uniqueSorted(open.flatMap(({ fault }) => traitsOf(fault))),
  };
}
