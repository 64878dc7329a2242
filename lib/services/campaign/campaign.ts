import type { RolloutFacts, RolloutQuery } from "@/lib/contracts/forecast";
import { blockersOf } from "@/lib/core/campaign/blockers";
import { filterCampaign } from "@/lib/core/campaign/filter";
import type { Campaign, CampaignCluster } from "@/lib/core/campaign/model";
import { supportOfCluster } from "@/lib/core/campaign/support";
import { groupBy } from "@/lib/core/collections";
import { InputError } from "@/lib/core/errors";
import { compareWithTarget } from "@/lib/core/forecast/step";
import { productKey } from "@/lib/core/inventory/matrix";
import { truncate } from "@/lib/core/text";
import { DAY } from "@/lib/core/time";
import { compareVersions, parseVersion, sortedVersions } from "@/lib/core/versions";
import { removeOutlooks } from "@/lib/store/outlooks";
import { nextKubernetesTarget } from "../forecast/choices";
import { stepRecordOf, type StepRecord } from "../forecast/experience";
import { readFleetRecord, type FleetRecord } from "../forecast/fleet-record";
import { timestampOf } from "../clusters/windows";
import type { Runtime } from "../runtime";
import { findOutlooks, type Freshness, type Outlook } from "./outlooks";
import { standingOf } from "./standing";

/** Outlooks for a step that nobody has looked at for this long are deleted. */
const OUTLOOK_LIFE_MS = 7 * DAY;

/** A cluster without the add-on is left out. */
function rowsOf(
  { catalogue, now }: Runtime,
  { fleet, software, step, attempts }: StepRecord,
): CampaignCluster[] {
  const attemptsByCluster = groupBy(attempts, ({ cluster }) => cluster);
  const addOnVersion = (name: string): string | undefined =>
    sortedVersions(
      (software.get(name)?.addOns ?? [])
        .filter(({ repository }) => productKey(catalogue, repository) === step.software)
        .flatMap(({ versions }) => versions),
    )[0];
  const today = timestampOf(now());
  return fleet.flatMap((cluster) => {
    const { name, latest, stale, labels } = cluster;
    const own = attemptsByCluster.get(name) ?? [];
    // A release may break the very thing that made its software count as an add-on.
    const version =
      step.software === null
        ? latest?.serverVersion
        : (addOnVersion(name) ?? own[0]?.moves.at(-1)?.to);
    if (step.software !== null && !version) return [];
    const isOnTarget = (each: string): boolean => compareWithTarget(each, step.target) >= 0;
    const upgraded = !!version && isOnTarget(version);
    const arrival = own.find(({ moves }) =>
      moves.some(({ from, to }) => !isOnTarget(from) && isOnTarget(to)),
    );
    const trials = own.filter(({ trial }) => trial);
    return {
      name,
      labels,
      version: version ?? null,
      stale,
      upgraded,
      upgradedAt: upgraded && arrival ? arrival.window.openedAt : null,
      support: supportOfCluster(catalogue, latest, today),
      blocked: false,
      checking: false,
      ...standingOf(cluster, version, trials, step),
    };
  });
}

/** An add-on's tag may be any word, but one that is no version and that no cluster has run is likely a typo. */
function refuseUnknownTag({ step, attempts }: StepRecord, rows: CampaignCluster[]): void {
  const { software, target } = step;
  const isKnown =
    rows.some(({ version }) => version === target) || attempts.some(({ trial }) => trial);
  if (software === null || parseVersion(target) || /^v?\d/.test(target) || isKnown) return;
  throw new InputError(
    `The target ${JSON.stringify(truncate(target, 40))} is not a version, and no cluster has run ${software} with that tag.`,
  );
}

function withOutlook(row: CampaignCluster, outlook?: Outlook): CampaignCluster {
  if (!outlook) return row;
  const byType = groupBy(outlook.hindrances, ({ type }) => type);
  const [risks = [], hazards = []] = [byType.get("at-risk"), byType.get("blocks")];
  const checked = {
    ...row,
    blocked: risks.length + hazards.length > 0,
    checking: !outlook.isCurrent,
  };
  if (row.state !== "to-go" || !checked.blocked) return checked;
  const causes = risks.map(
    ({ title, lesson, lessonTitle }) => `${title}. In ${lesson?.cluster}: ${lessonTitle}`,
  );
  return risks.length > 0
    ? { ...checked, state: "at-risk", causes }
    : { ...checked, state: "blocked", causes: hazards.map(({ title }) => title) };
}

function inWaves(rows: CampaignCluster[], label: string): Campaign["waves"] {
  const waveOf = ({ labels }: CampaignCluster): string | null =>
    Object.hasOwn(labels, label) ? (labels[label] ?? null) : null;
  return Array.from(groupBy(rows, waveOf), ([name, clusters]) => ({ name, clusters })).sort(
    (left, right) =>
      Number(left.name === null) - Number(right.name === null) ||
      compareVersions(left.name ?? "", right.name ?? ""),
  );
}

/** One step across the fleet: its waves, and what stands in its way. */
export async function getRollout(
  runtime: Runtime,
  { target, component, wave, ...filter }: RolloutQuery,
  { record, ...freshness }: Freshness & { record?: FleetRecord } = { outdated: "wait" },
): Promise<Campaign> {
  record ??= await readFleetRecord(runtime);
  const ofStep = stepRecordOf(runtime, record, { target, component });
  const { step, attempts } = ofStep;
  const rows = rowsOf(runtime, ofStep).sort((left, right) =>
    compareVersions(left.name, right.name),
  );
  refuseUnknownTag(ofStep, rows);
  const behind = new Set(
    rows.filter(({ version, upgraded }) => version && !upgraded).map(({ name }) => name),
  );
  const clusters = record.fleet.filter(({ name }) => behind.has(name));
  const outlooks = await findOutlooks(runtime, step, attempts, clusters, freshness);
  const campaign = {
    target: step.target,
    component: step.software,
    wave,
    at: timestampOf(runtime.now()),
    catalogueAsOf: runtime.catalogue.asOf,
    waves: inWaves(
      rows.map((row) => withOutlook(row, outlooks.get(row.name))),
      wave,
    ),
    blockers: blockersOf(
      new Map(Array.from(behind, (name) => [name, outlooks.get(name)?.hindrances ?? []])),
    ),
  };
  return Object.values(filter).some(Boolean) ? filterCampaign(campaign, filter) : campaign;
}

/** What the rollout says of a step, so that one cluster's Readiness tab says the same. */
export function findRolloutFacts(
  runtime: Runtime,
  cluster: string,
  record: StepRecord,
): RolloutFacts {
  const rows = rowsOf(runtime, record);
  return {
    made: rows.find(({ name, upgraded }) => name === cluster && upgraded),
    inProgress: rows.filter(({ state }) => state === "in-progress").map(({ name }) => name),
  };
}

/** The campaign that the page opens on. Undefined until a cluster has told its version. */
export async function getNextRollout(
  runtime: Runtime,
  record: FleetRecord,
  freshness: Freshness,
): Promise<Campaign | undefined> {
  const target = nextKubernetesTarget(runtime, record);
  if (target === undefined) return undefined;
  return getRollout(runtime, { target, wave: "wave" }, { ...freshness, record });
}

/** Keeps the outlooks for the next step current, so that even a first visit finds them made. */
export async function prepareNextRollout(
  runtime: Runtime,
  record: FleetRecord,
  freshness: Freshness,
): Promise<void> {
  const next = await getNextRollout(runtime, record, freshness);
  // They can always be made again, so a wrong clock loses nothing here.
  const before = new Date(runtime.now().getTime() - OUTLOOK_LIFE_MS);
  await removeOutlooks(runtime.store, before, next?.target ?? "");
}
