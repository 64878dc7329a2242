import type { Cluster } from "@/lib/contracts/clusters";
import type { Review, ReviewQuery } from "@/lib/contracts/review";
import { InputError } from "@/lib/core/errors";
import { isConclusive } from "@/lib/core/forecast/forecast";
import { formatLabels, parseLabels } from "@/lib/core/labels";
import { withoutSnapshot, type Change } from "@/lib/core/review/judge";
import { reviewOf } from "@/lib/core/review/review";
import { matchesLabels } from "@/lib/core/snapshot/selectors";
import { batches } from "@/lib/store/content/tree";
import { findSurroundingsOf } from "../clusters/surroundings";
import { Refusal } from "../errors";
import { getCluster } from "../fleet/clusters";
import { findAttempts, lessonsOf, stepRecordOf } from "../forecast/experience";
import { readFleetRecord, type FleetRecord } from "../forecast/fleet-record";
import { knowledgeFor } from "../forecast/forecast";
import type { Runtime } from "../runtime";
import { requireSnapshot } from "../snapshots/snapshots";
import type { ReviewOrder } from "./tasks";

/** Clusters are judged in batches: the manifests are unpacked once for each, and other work runs in between. */
const BATCH_SIZE = 20;
const MAX_IMAGES = 500;

async function selectClusters(
  runtime: Runtime,
  fleet: Cluster[],
  { cluster, selector }: ReviewQuery,
): Promise<Cluster[]> {
  if ((cluster === undefined) === (selector === undefined))
    throw new InputError("Give either a cluster or a selector.");
  if (cluster !== undefined) return [await getCluster(runtime, cluster)];
  const wanted = parseLabels(selector ?? "");
  if (Object.keys(wanted).length === 0) throw new InputError("The selector names no label.");
  const selected = fleet.filter(({ labels }) => matchesLabels(wanted, labels));
  if (selected.length > 0) return selected;
  throw new Refusal(
    404,
    `No cluster has the labels ${formatLabels(wanted)}, so nothing was judged.`,
  );
}

async function forecastImages(
  runtime: Runtime,
  record: FleetRecord,
  packed: Uint8Array,
): Promise<Change["images"]> {
  const steps = await runtime.threads.run("listManifestSteps", {
    packed,
    catalogue: runtime.catalogue,
  });
  if (steps.length > MAX_IMAGES)
    throw new InputError(`The manifests hold more than ${MAX_IMAGES} images: judge them in parts.`);
  return steps.map((step) => {
    const attempts = findAttempts(runtime, record, step);
    const isTried = attempts.some(({ trial }) => trial && isConclusive(trial));
    return { step, lessons: lessonsOf(attempts, step), isTried };
  });
}

/** Judges a step, packed manifests or both against the newest snapshots. Nothing is stored. */
export async function reviewChange(
  runtime: Runtime,
  query: ReviewQuery,
  packed?: Uint8Array,
  signal?: AbortSignal,
): Promise<Review> {
  const { target, component, namespace } = query;
  if (target === undefined && !packed) throw new InputError("Give a target, manifests or both.");
  if (component !== undefined && packed)
    throw new InputError("Give either a component or manifests, which name their own images.");
  const record = await readFleetRecord(runtime);
  const ofStep =
    target === undefined ? undefined : stepRecordOf(runtime, record, { target, component });
  const step = ofStep?.step;
  const selected = await selectClusters(runtime, record.fleet, query);
  const images = packed && (await forecastImages(runtime, record, packed));
  const change = { step, namespace, images, accept: query.accept?.split(",") ?? [] };

  const reviews = selected.flatMap(({ name, latest }) => (latest ? [] : withoutSnapshot(name)));
  for (const batch of batches(selected, BATCH_SIZE)) {
    const clusters: ReviewOrder["clusters"] = [];
    for (const cluster of batch) {
      const { name, latest, stale } = cluster;
      if (!latest) continue;
      const { address, clusterId } = await requireSnapshot(runtime, latest.id);
      const known = ofStep && (await knowledgeFor(runtime, cluster, clusterId, ofStep));
      const surroundings = await findSurroundingsOf(runtime, clusterId);
      clusters.push({ name, stale, address, surroundings, ...known });
    }
    const order = { change, packed, clusters, ownerKeys: runtime.settings.ownerKeys };
    reviews.push(...(await runtime.threads.run("reviewClusters", order, { signal })));
  }
  return reviewOf(reviews, step?.target);
}
