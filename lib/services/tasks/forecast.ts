import { LRUCache } from "lru-cache";
import { isDefined } from "@/lib/core/collections";
import { hashOf } from "@/lib/core/hash";
import type { PastIncident } from "@/lib/core/upgrades/forecast/attribution";
import {
  addOnsOf,
  forecast,
  withPreflight,
  type Experience,
} from "@/lib/core/upgrades/forecast/forecast";
import { lessonOf, type Lesson } from "@/lib/core/upgrades/forecast/lessons";
import type { Running } from "@/lib/core/upgrades/forecast/likeness";
import type { Forecast } from "@/lib/core/upgrades/forecast/model";
import type { Taught } from "@/lib/core/upgrades/forecast/risks";
import type { Step } from "@/lib/core/upgrades/forecast/step";
import { preflight } from "@/lib/core/upgrades/readiness/preflight";
import { viewOf } from "@/lib/core/view/snapshot-view";
import type { ContentAddress } from "@/lib/store/snapshots";
import type { TaskContext } from ".";

export interface LessonOrder {
  incident: PastIncident;
  baseline: ContentAddress;
  first: ContentAddress;
  mending?: [ContentAddress, ContentAddress];
}

/** Each answer takes whole snapshots to work out, and stays true for as long as its input. */
function cached<Input, Result extends object>(
  work: (input: Input, context: TaskContext) => Promise<Result>,
): (input: Input, context: TaskContext) => Promise<Result> {
  const results = new LRUCache<string, Result>({ max: 2_000 });
  return async (input, context) => {
    const key = hashOf(input);
    const result = results.get(key) ?? (await work(input, context));
    results.set(key, result);
    return result;
  };
}

export const learnLesson = cached(async (order: LessonOrder, { content }): Promise<Lesson[]> => {
  const [last, resolved] = await Promise.all(
    (order.mending ?? []).map((address) => content.readSnapshot(address)),
  );
  const lesson = lessonOf(order.incident, {
    baseline: await content.readSnapshot(order.baseline),
    first: await content.readSnapshot(order.first),
    mending: last && resolved && [last, resolved],
  });
  return [lesson].filter(isDefined);
});

export const listAddOns = cached(async (address: ContentAddress, { content }): Promise<Running[]> =>
  addOnsOf(viewOf(await content.readSnapshot(address))),
);

interface ForecastOrder {
  address: ContentAddress;
  step: Step;
  experience: Experience;
  /** Whether to add the known hazards of a Kubernetes step. */
  hazards: boolean;
  stale: boolean;
}

export const makeForecast = cached(
  async (
    { address, step, experience, hazards, stale }: ForecastOrder,
    { content },
  ): Promise<Forecast> => {
    const snapshot = await content.readSnapshot(address);
    const fromFleet = forecast(snapshot, step, experience, { stale });
    return hazards && step.software === null
      ? withPreflight(fromFleet, preflight(snapshot, step))
      : fromFleet;
  },
);

interface FleetOrder {
  /** By the cluster's name, as the answer is. */
  addresses: Map<string, ContentAddress>;
  step: Step;
  lessons: Taught[];
}

const knownCauses = new LRUCache<string, string[]>({ max: 10_000 });

/** The titles of the root causes that each cluster is at risk of. The lessons travel only once. */
export async function forecastCauses(
  { addresses, step, lessons }: FleetOrder,
  { content }: TaskContext,
): Promise<Map<string, string[]>> {
  const question = hashOf([step, lessons]);
  const experience = { lessons, trials: [], tried: [] };
  const answers = new Map<string, string[]>();
  for (const [cluster, address] of addresses) {
    const key = hashOf([question, address]);
    const causes =
      knownCauses.get(key) ??
      forecast(await content.readSnapshot(address), step, experience)
        .findings.filter(({ causedBy }) => causedBy === null)
        .map(({ title }) => title);
    knownCauses.set(key, causes);
    answers.set(cluster, causes);
  }
  return answers;
}
