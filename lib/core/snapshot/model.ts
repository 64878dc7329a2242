import { z } from "zod";
import { jsonObjectSchema } from "../json";

/** Raise this when the normaliser's output changes, and keep what released versions stored readable. */
export const SNAPSHOT_FORMAT_VERSION = 1;

/** Raise this when more is masked, so that what is stored is masked again. */
export const MASK_VERSION = 2;

const timestamp = z.iso.datetime();
const textMap = z.record(z.string(), z.string());

export const objectRefSchema = z.object({
  /** Empty for the core group. */
  group: z.string(),
  kind: z.string(),
  namespace: z.string().nullable(),
  name: z.string(),
});
export type ObjectRef = z.infer<typeof objectRefSchema>;

const ownerSchema = z.object({
  group: z.string(),
  kind: z.string(),
  name: z.string(),
  controller: z.boolean(),
});
export type Owner = z.infer<typeof ownerSchema>;

/** One object, normalised and redacted. It holds nothing that changes at every poll. */
export const kubeObjectSchema = objectRefSchema.extend({
  uid: z.string().optional(),
  createdAt: timestamp.optional(),
  deletedAt: timestamp.optional(),
  generation: z.number().optional(),
  labels: textMap,
  annotations: textMap,
  owners: z.array(ownerSchema),
  finalizers: z.array(z.string()),
  /** Everything beside `metadata` (`spec`, `status`, `data`), in the shape of the newest API. */
  content: jsonObjectSchema,
  /** Keys of `Snapshot.schemas` that the content refers to. */
  schemaHashes: z.array(z.string()).optional(),
});
export type KubeObject = z.infer<typeof kubeObjectSchema>;

export const gapSchema = z.object({
  group: z.string(),
  /** A plural such as `services`; `*` for a whole group; a path such as `/metrics`; `pods/log`. */
  resource: z.string(),
  kind: z.string().optional(),
  /** Null for the whole cluster. With the group and resource `*`, nothing in it was read. */
  namespace: z.string().nullable(),
  reason: z.enum(["forbidden", "failed", "too-large", "not-in-dump"]),
  /** The server's own words. */
  detail: z.string().optional(),
});
export type Gap = z.infer<typeof gapSchema>;

export const apiResourceSchema = z.object({
  group: z.string(),
  version: z.string(),
  kind: z.string(),
  resource: z.string(),
  namespaced: z.boolean(),
});
export type ApiResource = z.infer<typeof apiResourceSchema>;

/** A kind that was listed, and in which version. */
const readKindSchema = apiResourceSchema.extend({
  /** Set where the cluster-wide list is a gap but these namespaces could be read. */
  namespaces: z.array(z.string()).optional(),
});
export type ReadKind = z.infer<typeof readKindSchema>;

const servedApiSchema = z.object({ groupVersion: z.string(), kinds: z.array(z.string()) });
export type ServedApi = z.infer<typeof servedApiSchema>;

const podProblemSchema = z.object({
  pod: z.string(),
  node: z.string().optional(),
  container: z.string().optional(),
  image: z.string().optional(),
  type: z.enum([
    "crash-loop",
    "restarting",
    "image-pull",
    "configuration",
    "unschedulable",
    "not-started",
    "not-ready",
    "failed",
    "terminating",
  ]),
  /** Kubernetes' own word, such as `OOMKilled` or `ImagePullBackOff`. */
  reason: z.string().optional(),
  message: z.string().optional(),
  exitCode: z.number().optional(),
  restarts: z.number(),
  /** When the container's last finished run began and ended. */
  lastRunAt: timestamp.optional(),
  lastRestartAt: timestamp.optional(),
  ready: z.boolean(),
  /** When the grace period of a terminating pod runs out. */
  endsAt: timestamp.optional(),
  startedAt: timestamp.optional(),
  since: timestamp.optional(),
});
export type PodProblem = z.infer<typeof podProblemSchema>;

/** Pods of one workload that a selector cannot tell apart. */
const podVariantSchema = z.object({
  labels: textMap,
  /** Names of all containers, so that injected ones show. */
  containers: z.array(z.string()),
  images: z.array(z.string()),
  portNames: z.array(z.string()),
  count: z.number(),
  ready: z.number(),
  newestAt: timestamp.optional(),
});
export type PodVariant = z.infer<typeof podVariantSchema>;

/** The pods of a top workload. Finished and terminating pods are not counted. */
const podSummarySchema = z.object({
  subject: objectRefSchema,
  total: z.number(),
  ready: z.number(),
  restarts: z.number(),
  nodes: z.array(z.string()),
  /** Only while some pod is not ready, to tell whether old and new nodes differ. */
  byNode: z.record(z.string(), z.object({ total: z.number(), ready: z.number() })).optional(),
  claims: z.array(z.string()),
  /** The first few of their own IP addresses, by which other workloads name them in errors. */
  addresses: z.array(z.string()).optional(),
  variants: z.array(podVariantSchema),
  /** The worst few. */
  problems: z.array(podProblemSchema),
  problemCount: z.number(),
  /** True where a pod was saved without its status, so that `ready` tells nothing. */
  withoutStatus: z.boolean().optional(),
  /** True for a pod that no controller would bring back. */
  bare: z.boolean().optional(),
  /** True for pods that are meant to end, as those of a Job or a pipeline are. */
  runsToEnd: z.boolean().optional(),
});
export type PodSummary = z.infer<typeof podSummarySchema>;

/** What EndpointSlices, or else Endpoints, say of a Service. */
const endpointSummarySchema = z.object({
  subject: objectRefSchema,
  ready: z.number(),
  notReady: z.number(),
  changedAt: timestamp.optional(),
  source: z.enum(["slices", "endpoints"]),
});
export type EndpointSummary = z.infer<typeof endpointSummarySchema>;

const jobRunSchema = z.object({
  name: z.string(),
  outcome: z.enum(["running", "succeeded", "failed"]),
  startedAt: timestamp.optional(),
  finishedAt: timestamp.optional(),
  reason: z.string().optional(),
  message: z.string().optional(),
});
export type JobRun = z.infer<typeof jobRunSchema>;

/** The Jobs of a CronJob, newest first. */
const runHistorySchema = z.object({
  subject: objectRefSchema,
  lastSuccessAt: timestamp.optional(),
  runs: z.array(jobRunSchema),
});
export type RunHistory = z.infer<typeof runHistorySchema>;

/** Warning events of one reason and wording. Those of pods and ReplicaSets go to the workload. */
const warningEventSchema = z.object({
  subject: objectRefSchema,
  reason: z.string(),
  message: z.string(),
  count: z.number(),
  firstSeen: timestamp.optional(),
  lastSeen: timestamp.optional(),
});
export type WarningEvent = z.infer<typeof warningEventSchema>;

const logSignatureSchema = z.object({
  pod: z.string().optional(),
  /** Its pod is not the workload's newest, which is the only one that every sample reads. */
  isOtherPod: z.boolean().optional(),
  container: z.string(),
  /** The error with its numbers, ids and addresses masked. */
  signature: z.string(),
  example: z.string(),
  count: z.number(),
  /** In how many different minutes one container logged it. A burst has few. */
  activeMinutes: z.number().optional(),
  /** The longest time between two of its lines, in seconds. */
  longestPause: z.number().optional(),
  /** It is there from the top of a long log, so it may be older than `firstSeen`. */
  fillsLog: z.boolean().optional(),
  firstSeen: timestamp.optional(),
  lastSeen: timestamp.optional(),
});
export type LogSignature = z.infer<typeof logSignatureSchema>;

/** An error that is about one object, or about the configuration of the workload that logged it. */
const objectErrorSchema = z.object({
  object: objectRefSchema,
  /** A hash of the object as it was then. The workload itself has none. */
  revision: z.string().optional(),
  /** The name that the program made up for the object. */
  alias: z.string().optional(),
  pod: z.string(),
  container: z.string(),
  signature: z.string(),
  example: z.string(),
  isWarning: z.boolean().optional(),
  firstAt: timestamp,
  lastAt: timestamp,
  /** It was being retried, its object was edited since, or a later line shows that it works. */
  isOver: z.boolean().optional(),
});
export type ObjectError = z.infer<typeof objectErrorSchema>;

/** A workload's latest sample. A workload without one is unknown, not quiet. */
export const logSampleSchema = z.object({
  subject: objectRefSchema,
  sampledAt: timestamp,
  /** The time of the oldest line that was read. */
  from: timestamp.optional(),
  /** What ran when the sample was taken. */
  images: z.array(z.string()),
  containers: z.array(z.string()),
  signatures: z.array(logSignatureSchema),
  /** Warnings that configuration or data was rejected. A sample without the list did not look for them. */
  rejections: z.array(logSignatureSchema).optional(),
  /** These are carried from sample to sample while the same images run. */
  objectErrors: z.array(objectErrorSchema).optional(),
  /** The run whose first lines were asked for. They are lost if the log had been rotated. */
  start: z.object({ at: timestamp, isLost: z.boolean().optional() }).optional(),
  /** The line that best says why each failing container ended. */
  lastWords: z.array(z.object({ container: z.string(), line: z.string() })),
});
export type LogSample = z.infer<typeof logSampleSchema>;

/**
 * A write through an API version that is alpha or beta, or not the one that we read;
 * and any write to a custom resource whose generation is not yet observed.
 */
const apiWriteSchema = z.object({
  subject: objectRefSchema,
  source: z.enum(["managed-fields", "last-applied", "manifest"]),
  apiVersion: z.string(),
  /** Only each manager's newest entry is kept. */
  manager: z.string().optional(),
  at: timestamp.optional(),
});
export type ApiWrite = z.infer<typeof apiWriteSchema>;

/** A leader election's Lease that a pod holds, or that nobody renews. */
const leaseSummarySchema = z.object({
  subject: objectRefSchema,
  /** The workload whose pod renews it. */
  holder: objectRefSchema.optional(),
  /** When it was last renewed, if it has run out since. */
  lapsedAt: timestamp.optional(),
});
export type LeaseSummary = z.infer<typeof leaseSummarySchema>;

/** What changes often and still matters. Each item has a subject, so it can be kept by namespace. */
export const observationsSchema = z.object({
  pods: z.array(podSummarySchema),
  endpoints: z.array(endpointSummarySchema),
  runs: z.array(runHistorySchema),
  events: z.array(warningEventSchema),
  logs: z.array(logSampleSchema),
  writes: z.array(apiWriteSchema),
  /** Absent where there are none, or they were not read. */
  leases: z.array(leaseSummarySchema).optional(),
});
export type Observations = z.infer<typeof observationsSchema>;

const apiServerMetricsSchema = z.object({
  /** Counters can be subtracted only between samples of one process. */
  processStart: z.number().optional(),
  deprecatedRequests: z.array(
    z.object({
      group: z.string(),
      version: z.string(),
      resource: z.string(),
      removedIn: z.string().optional(),
    }),
  ),
  webhookFailures: z.array(
    z.object({ webhook: z.string(), rejected: z.number(), failedOpen: z.number() }),
  ),
  /** Objects in etcd by `resource.group`, for kinds that could not be listed. */
  storedObjects: z.record(z.string(), z.number()),
});
export type ApiServerMetrics = z.infer<typeof apiServerMetricsSchema>;

/** The most that any pod of a workload uses in one container. */
export const usageSchema = z.object({
  subject: objectRefSchema,
  container: z.string(),
  /** In bytes, in cores, and as the share of periods in which it was throttled. */
  memory: z.number().optional(),
  cpu: z.number().optional(),
  throttling: z.number().optional(),
  /** The most at the same hour on each of `EARLIER_DAYS`, where that comes near today's use. */
  earlier: z.partialRecord(z.enum(["memory", "cpu", "throttling"]), z.array(z.number())).optional(),
});
export type Usage = z.infer<typeof usageSchema>;

/** A signal's value in one step, or null where it is not known. */
export type Point = number | null;

const seriesSchema = z.object({
  name: z.string(),
  job: z.string().optional(),
  subject: objectRefSchema.optional(),
  /** The label of an alert. */
  severity: z.string().optional(),
  /** One for each step, oldest first. */
  points: z.array(z.number().nullable()).max(100),
  /** Its usual range at the same hour on each of `EARLIER_DAYS`. */
  earlier: z.array(z.tuple([z.number(), z.number()]).nullable()).max(10),
});
export type Series = z.infer<typeof seriesSchema>;

export const signalSchema = z.object({
  /** Such as `traefik/requests`. It has no spaces. */
  id: z.string(),
  /** Decides which rule judges it. `volume` is only what errors and latencies are of. */
  type: z.enum([
    "traffic",
    "volume",
    "errors",
    "latency",
    "targets",
    "samples",
    "alerts",
    "rises",
    "falls",
  ]),
  /** What it measures, as the start of a sentence. */
  what: z.string(),
  query: z.string(),
  /** The id of the signal that counts the requests which this one is about. */
  of: z.string().optional(),
  product: z.string().optional(),
  /** The query is the user's own, and may then have a threshold and a severity. */
  isOwn: z.boolean().optional(),
  threshold: z.number().optional(),
  severity: z.enum(["critical", "warning", "info"]).optional(),
  series: z.array(seriesSchema),
  /** How many series were left out. */
  cut: z.number().optional(),
});
export type Signal = z.infer<typeof signalSchema>;

/** What Prometheus said of the last steps before a snapshot. */
const signalsSchema = z.object({
  stepSeconds: z.number(),
  /** How long before the snapshot's time the last step ends. */
  lagSeconds: z.number(),
  /** Whether Prometheus was scraping in each step. */
  scraped: z.array(z.boolean()).max(100),
  read: z.array(signalSchema),
});
export type Signals = z.infer<typeof signalsSchema>;

/** A snapshot without its bulk. */
export const snapshotHeaderSchema = z.object({
  formatVersion: z.literal(SNAPSHOT_FORMAT_VERSION),
  maskVersion: z.number().optional(),
  /** The version of the masks that it was taken with, if that is an earlier one. */
  firstMaskVersion: z.number().optional(),
  capturedAt: timestamp,
  /** In plain `files` an absent kind is a gap, and nothing is settling. */
  origin: z.enum(["live", "dump", "files"]),
  /** The last object of each saved file in which nothing marks the end, so that more may be lost. */
  openEnds: z.array(objectRefSchema).optional(),
  /** The UID of `kube-system`. */
  clusterUid: z.string().nullable(),
  server: z.object({ gitVersion: z.string(), major: z.string(), minor: z.string() }).nullable(),
  /** Null where discovery is not known. */
  apis: z.array(servedApiSchema).nullable(),
  kinds: z.array(readKindSchema),
  gaps: z.array(gapSchema),
  /** Names of the API server's failing readiness checks; null where they were not read. */
  failingChecks: z.array(z.string()).nullable(),
  metrics: apiServerMetricsSchema.nullable(),
  /** Absent where no Prometheus was read. */
  signals: signalsSchema.optional(),
});
export type SnapshotHeader = z.infer<typeof snapshotHeaderSchema>;

/** Every list in it is sorted (see `inCanonicalOrder`), so equal clusters give equal snapshots. */
export const snapshotSchema = snapshotHeaderSchema.extend({
  objects: z.array(kubeObjectSchema),
  /** OpenAPI schemas of CRDs by their hash, without descriptions. */
  schemas: z.record(z.string(), jsonObjectSchema),
  observations: observationsSchema,
  /** Absent where neither the Metrics API nor Prometheus told it. */
  usage: z.array(usageSchema).optional(),
});
export type Snapshot = z.infer<typeof snapshotSchema>;
