// A campaign reads each cluster's stored outlook. One is made again when the cluster, the fleet's
// lessons, the accepted risks or the build have changed.
import { setTimeout as sleep } from "node:timers/promises";
import type { Cluster } from "@/lib/contracts/clusters";
import type { Hindrance } from "@/lib/core/campaign/blockers";
import { remembered } from "@/lib/core/collections";
import type { Taught } from "@/lib/core/forecast/risks";
import { describeStep, type Step } from "@/lib/core/forecast/step";
import { hashOf } from "@/lib/core/hash";
import { distinctLessons } from "@/lib/core/plan/outlook";
import { batches } from "@/lib/store/content/tree";
import { findProspects, writeOutlook } from "@/lib/store/outlooks";
import { findSurroundingsOf } from "../clusters/surroundings";
import { findDecisions } from "../compare/decisions";
import { lessonsOf, oldestVersionOf, provenAddOns, type Attempt } from "../forecast/experience";
import type { Runtime } from "../runtime";
import { inTurn } from "../turns";
import type { OutlookOrder } from "./tasks";

/** The snapshots of one job share their memory, so each loads only what differs. */
const CLUSTERS_PER_JOB = 10;
/** A page waits this long, and only for as many outlooks as one job makes. */
const PAGE_PATIENCE_MS = 200;
/** More steps than this wait for a later visit, so that trying targets cannot swamp the server. */
const MAX_STEPS_IN_BACKGROUND = 3;

export interface Freshness {
  /**
   * What to do about outlooks that are out of date: `wait` until they are made, make them in the
   * `background`, or `leave` them.
   */
  outdated: "wait" | "background" | "leave";
  /** The names of clusters to leave alone. */
  except?: ReadonlySet<string>;
  stop?: AbortSignal;
}

export interface Outlook {
  /** The result of the last check, which may be outdated. */
  hindrances: Hindrance[];
  isCurrent: boolean;
}

interface Assessment extends Outlook {
  clusterId: string;
  key: string;
  order: OutlookOrder;
  madeAt?: Date;
}

type Candidate = Pick<Cluster, "name" | "latest">;

type Reader = (clusters: Candidate[]) => Promise<Map<string, Assessment>>;

function readerOf(runtime: Runtime, step: Step, attempts: Attempt[]): Reader {
  const byVersion = new Map<string | undefined, { lessons: Taught[]; lessonsKey: string }>();
  const learn = (oldest?: string): { lessons: Taught[]; lessonsKey: string } => {
    const lessons = distinctLessons(lessonsOf(attempts, step, oldest));
    const inputs = [runtime.build, runtime.settings.ownerKeys, lessons];
    return { lessons, lessonsKey: hashOf(JSON.stringify(inputs)) };
  };
  const provenByAll = provenAddOns(attempts);
  const provers = new Set(
    attempts.filter(({ trial }) => trial?.verdict === "healthy").map(({ cluster }) => cluster),
  );
  return async (clusters) => {
    const names = clusters.map(({ name }) => name);
    const prospects = await findProspects(runtime.store, describeStep(step), names);
    const ids = [...prospects.values()].map(({ clusterId }) => clusterId);
    const decisionsById = await findDecisions(runtime, ids);
    const assessments = new Map<string, Assessment>();
    for (const cluster of clusters) {
      const { name } = cluster;
      const prospect = prospects.get(name);
      if (!prospect) continue;
      const { clusterId, address, contentKey, outlook } = prospect;
      // An add-on's lessons are the same for every version of Kubernetes, so they are learnt once.
      const oldest = step.software === null ? oldestVersionOf(cluster) : undefined;
      const { lessons, lessonsKey } = remembered(byVersion, oldest, learn);
      // As in its Readiness, a cluster proves nothing to itself.
      const proven = provers.has(name)
        ? provenAddOns(attempts.filter((each) => each.cluster !== name))
        : provenByAll;
      const decisions = decisionsById.get(clusterId);
      const given = [
        ...proven.map(({ key, version }) => `${key} ${version}`),
        ...(decisions?.mutes.map(({ rule, scope }) => JSON.stringify([rule, scope])) ?? []),
        ...(decisions?.expected ?? []),
      ];
      const key = hashOf([lessonsKey, contentKey, given.sort().join()]);
      assessments.set(name, {
        clusterId,
        key,
        order: { address, step, lessons, assurances: { proven, decisions } },
        hindrances: outlook?.hindrances ?? [],
        isCurrent: outlook?.key === key,
        madeAt: outlook?.madeAt,
      });
    }
    return assessments;
  };
}

async function renew(runtime: Runtime, assessments: Map<string, Assessment>): Promise<void> {
  const { store, threads, log } = runtime;
  for (const [cluster, { clusterId, key, order, isCurrent }] of assessments) {
    if (isCurrent) continue;
    try {
      const { applications } = await findSurroundingsOf(runtime, clusterId);
      const { ownerKeys } = runtime.settings;
      const hindrances = await threads.run("makeOutlook", { ...order, ownerKeys, applications });
      const place = { clusterId, step: describeStep(order.step), key };
      await writeOutlook(store, place, hindrances, runtime.now());
    } catch (error) {
      log.error({ err: error, cluster }, "Could not check a cluster for a rollout");
    }
  }
}

/** Renews one cluster's outlook at a time, in the caller's job, by attempts that were read at `readAt`. */
export function renewerOf(
  runtime: Runtime,
  step: Step,
  attempts: Attempt[],
  readAt: Date,
): (cluster: Candidate) => Promise<void> {
  const read = readerOf(runtime, step, attempts);
  return async (cluster) => {
    const stored = await read([cluster]);
    // One that was made since may hold a lesson that these attempts lack.
    if ((stored.get(cluster.name)?.madeAt ?? readAt) <= readAt) await renew(runtime, stored);
  };
}

/** What stands in the step's way in each of these clusters, by name. */
export async function findOutlooks(
  runtime: Runtime,
  step: Step,
  attempts: Attempt[],
  clusters: Cluster[],
  { outdated, except, stop }: Freshness,
): Promise<Map<string, Outlook>> {
  const read = readerOf(runtime, step, attempts);
  const stored = await read(clusters);
  const due = clusters.filter(
    ({ name }) => stored.get(name)?.isCurrent === false && !except?.has(name),
  );
  const { renewals, threads, log } = runtime;
  const isBusy = renewals.has(describeStep(step)) || renewals.size >= MAX_STEPS_IN_BACKGROUND;
  if (due.length === 0 || outdated === "leave" || (outdated === "background" && isBusy)) {
    return stored;
  }
  const renewal = inTurn(renewals, describeStep(step), async () => {
    for (const batch of batches(due, CLUSTERS_PER_JOB)) {
      if (stop?.aborted) return;
      // Each batch is read again, since another process may have done it by now.
      await threads.asOneJob(async () => renew(runtime, await read(batch)));
    }
  }).catch((err: unknown) => log.error({ err }, "Could not check the clusters for a rollout"));
  if (outdated === "wait") await renewal;
  else if (due.length > CLUSTERS_PER_JOB) return stored;
  else await Promise.race([renewal, sleep(PAGE_PATIENCE_MS)]);
  return new Map([...stored, ...(await read(due))]);
}
