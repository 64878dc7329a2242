import type { Cluster } from "@/lib/contracts/clusters";
import type { Forecast, Readiness, StepQuery } from "@/lib/contracts/forecast";
import { groupBy, isDefined, uniqueSorted } from "@/lib/core/collections";
import type { ForecastRisk, Sighting } from "@/lib/core/forecast/model";
import type { Experience } from "@/lib/core/forecast/forecast";
import type { Assurances } from "@/lib/core/plan/readiness";
import { withAdvice } from "@/lib/core/report/advice";
import { findFleetComments } from "@/lib/store/triage";
import { findDecisions } from "../compare/decisions";
import { findSurroundingsOf } from "../clusters/surroundings";
import { getCluster } from "../fleet/clusters";
import { Refusal } from "../errors";
import type { Runtime } from "../runtime";
import { requireSnapshot } from "../snapshots/snapshots";
import {
  lessonsOf,
  oldestVersionOf,
  provenAddOns,
  stepRecordOf,
  triedAddOns,
  type StepRecord,
} from "./experience";
import { readFleetRecord } from "./fleet-record";

const MAX_COMMENTS = 10;

/** What the step broke in other clusters, where this one has the thing that broke. */
export async function getForecast(
  runtime: Runtime,
  name: string,
  query: StepQuery,
): Promise<Forecast> {
  const record = stepRecordOf(runtime, await readFleetRecord(runtime), query);
  return judgeReadiness(runtime, name, record, { hazards: false });
}

/** The forecast together with the preflight of the cluster's newest snapshot. */
export async function getReadiness(
  runtime: Runtime,
  name: string,
  query: StepQuery,
): Promise<Readiness> {
  return judgeReadiness(
    runtime,
    name,
    stepRecordOf(runtime, await readFleetRecord(runtime), query),
  );
}

export async function judgeReadiness(
  runtime: Runtime,
  name: string,
  record: StepRecord,
  { hazards = true } = {},
): Promise<Readiness> {
  const own = await getCluster(runtime, name);
  const { latest, stale } = own;
  if (!latest) throw new Refusal(409, `The cluster "${name}" has no snapshot to judge yet.`);
  const { address, clusterId } = await requireSnapshot(runtime, latest.id);
  const { experience, assurances } = await knowledgeFor(runtime, own, clusterId, record);
  const report = await runtime.threads.run("makeForecast", {
    address,
    step: record.step,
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
  own: Cluster,
  clusterId: string,
  record: StepRecord,
): Promise<{ experience: Experience; assurances: Assurances }> {
  const fleet = record.fleet.filter(({ name }) => name !== own.name);
  const attempts = record.attempts.filter(({ cluster }) => cluster !== own.name);
  return {
    experience: {
      // Its own attempts count too: one that was rolled back is the best warning of all.
      lessons: lessonsOf(record.attempts, record.step, oldestVersionOf(own)),
      trials: attempts.map(({ trial }) => trial).filter(isDefined),
      tried: triedAddOns({ ...record, fleet, attempts }),
    },
    assurances: {
      proven: provenAddOns(attempts),
      decisions: (await findDecisions(runtime, [clusterId])).get(clusterId),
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
