import type { Forecast, Readiness, StepQuery } from "@/lib/contracts/forecast";
import { groupBy, isDefined, uniqueSorted } from "@/lib/core/collections";
import type { ForecastRisk, Sighting } from "@/lib/core/forecast/model";
import { parseStep, type Step } from "@/lib/core/forecast/step";
import type { Experience } from "@/lib/core/forecast/forecast";
import type { Assurances } from "@/lib/core/plan/readiness";
import { withAdvice } from "@/lib/core/report/advice";
import { findFleetComments } from "@/lib/store/triage";
import { findDecisions } from "../compare/decisions";
import { requireCluster } from "../clusters/find";
import { findSurroundingsOf } from "../clusters/surroundings";
import { getCluster } from "../fleet/clusters";
import { Refusal } from "../errors";
import type { Runtime } from "../runtime";
import { requireSnapshot } from "../snapshots/snapshots";
import {
  findAttempts,
  lessonsOf,
  oldestVersionOf,
  provenAddOns,
  triedAddOns,
  type Attempt,
} from "./experience";
import { readFleetRecord, type FleetRecord } from "./fleet-record";

const MAX_COMMENTS = 10;

/** What the step broke in other clusters, where this one has the thing that broke. */
export function getForecast(runtime: Runtime, name: string, query: StepQuery): Promise<Forecast> {
  return getReadiness(runtime, name, query, undefined, { hazards: false });
}

/** The forecast together with the preflight of the cluster's newest snapshot. */
export async function getReadiness(
  runtime: Runtime,
  name: string,
  query: StepQuery,
  record?: FleetRecord,
  { hazards = true } = {},
): Promise<Readiness> {
  const step = parseStep(query.target, query.component, runtime.catalogue);
  const own = await getCluster(runtime, name);
  const { latest, stale } = own;
  if (!latest) throw new Refusal(409, `The cluster "${name}" has no snapshot to judge yet.`);
  record ??= await readFleetRecord(runtime);
  const attempts = findAttempts(runtime, record, step);
  const { experience, assurances } = await knowledgeFor(runtime, name, step, { record, attempts });
  const { address, clusterId } = await requireSnapshot(runtime, latest.id);
  const report = await runtime.threads.run("makeForecast", {
    address,
    step,
    experience,
    hazards: hazards ? assurances : undefined,
    stale,
    ownerKeys: runtime.settings.ownerKeys,
  });
  const { findings } = withAdvice(
    report,
    latest.capturedAt,
    await findSurroundingsOf(runtime, clusterId),
  );
  return { ...report, findings: await withComments(runtime, findings) };
}

/** The inputs of one cluster's forecast: the fleet's attempts at the step, and its own triage. */
export async function knowledgeFor(
  runtime: Runtime,
  name: string,
  step: Step,
  { record, attempts }: { record: FleetRecord; attempts: Attempt[] },
): Promise<{ experience: Experience; assurances: Assurances }> {
  const { id } = await requireCluster(runtime, name);
  const own = record.fleet.find((cluster) => cluster.name === name);
  const others = record.fleet.filter((cluster) => cluster.name !== name);
  const elsewhere = attempts.filter(({ cluster }) => cluster !== name);
  return {
    experience: {
      // Its own attempts count too: one that was rolled back is the best warning of all.
      lessons: lessonsOf(attempts, step, own && oldestVersionOf(own)),
      trials: elsewhere.map(({ trial }) => trial).filter(isDefined),
      tried: triedAddOns(record, others, elsewhere, step),
    },
    assurances: {
      proven: provenAddOns(elsewhere),
      decisions: (await findDecisions(runtime, [id])).get(id),
    },
  };
}

/** Many risks rest on one finding elsewhere, whose comments are read once. */
async function withComments(runtime: Runtime, risks: ForecastRisk[]): Promise<ForecastRisk[]> {
  const keyOf = ({ cluster, finding }: Pick<Sighting, "cluster" | "finding">): string =>
    `${cluster} ${finding}`;
  const ids = risks.flatMap((risk) => risk.sightings ?? []).map(({ finding }) => finding);
  const comments = groupBy(await findFleetComments(runtime.store, uniqueSorted(ids)), keyOf);
  return risks.map((risk) => ({
    ...risk,
    sightings: risk.sightings?.map((each) => ({
      ...each,
      comments: (comments.get(keyOf(each)) ?? [])
        .slice(0, MAX_COMMENTS)
        .map(({ author, createdAt, text }) => ({ author, createdAt, text })),
    })),
  }));
}
