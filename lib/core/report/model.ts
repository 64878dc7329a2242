import { z } from "zod";
import { gapSchema, objectRefSchema } from "../snapshot/model";

export const REPORT_FORMAT_VERSION = 1;

export const severitySchema = z.enum(["critical", "warning", "info"]);
export type Severity = z.infer<typeof severitySchema>;

export const statusSchema = z.enum([
  "regression",
  "settling",
  "unknown",
  "pre-existing",
  "resolved",
]);
export type Status = z.infer<typeof statusSchema>;

export const verdictSchema = z.enum(["regressed", "inconclusive", "healthy"]);
export type Verdict = z.infer<typeof verdictSchema>;

export const evidenceSchema = z.object({
  type: z.enum(["fact", "missing", "field", "condition", "pod", "event", "log", "contrast"]),
  /** One sentence in our words. */
  text: z.string(),
  /** The cluster's own words: a message or a log line, redacted. */
  quote: z.string().optional(),
  subject: objectRefSchema.optional(),
  /** A few of the objects that the sentence counts. */
  objects: z.array(objectRefSchema).optional(),
  path: z.string().optional(),
  count: z.number().optional(),
  at: z.string().optional(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

const commandSchema = z.object({
  purpose: z.enum(["confirm", "mend"]),
  description: z.string(),
  /** Quoted for a POSIX shell. */
  command: z.string(),
  /** What the command destroys or puts at risk. */
  warning: z.string().optional(),
});
export type Command = z.infer<typeof commandSchema>;

/** The change that is likely to blame. It is a judgement, so pages say "likely". */
const blameSchema = z.object({
  type: z.enum(["image", "chart", "field", "added", "removed", "node-pool", "control-plane"]),
  text: z.string(),
  subject: objectRefSchema.optional(),
  path: z.string().optional(),
  /** The `id` of one of the report's components. */
  component: z.string().optional(),
  /** The versions of an image that was replaced. */
  versions: z.object({ from: z.string(), to: z.string() }).optional(),
});
export type Blame = z.infer<typeof blameSchema>;

/** Why a finding is shown but stays out of the verdict. */
const setAsideSchema = z.enum(["muted", "expected", "unrelated", "excluded"]);
export type SetAside = z.infer<typeof setAsideSchema>;

export const findingSchema = z.object({
  id: z.string(),
  rule: z.string(),
  /** Tells apart the findings of one rule on one subject. */
  key: z.string(),
  status: statusSchema,
  severity: severitySchema,
  /** Whether the later snapshot shows it. An `unknown` finding may be either. */
  present: z.boolean(),
  subject: objectRefSchema,
  /** True where the earlier snapshot does not have the subject at all. */
  newSubject: z.boolean().optional(),
  setAside: setAsideSchema.optional(),
  title: z.string(),
  since: z.string().nullable(),
  evidence: z.array(evidenceSchema),
  remedy: z.string(),
  commands: z.array(commandSchema),
  /** Who feels it: hosts, requests, objects. */
  affects: z.array(z.string()),
  causedBy: z.string().nullable(),
  /** Why it hangs under `causedBy`. */
  link: z.object({ why: z.string(), certainty: z.enum(["certain", "likely"]) }).nullable(),
  /** Likeliest first. Empty for what was there before. */
  blame: z.array(blameSchema),
});
export type Finding = z.infer<typeof findingSchema>;

/** A finding without a cause of its own, with all that it caused. */
export const incidentSchema = z.object({
  /** The id of the root finding. */
  id: z.string(),
  /** The worst among its findings that count. */
  status: statusSchema,
  severity: severitySchema,
  /** Set where none of its findings counts. */
  setAside: setAsideSchema.optional(),
  /** The root first, and each cause before its symptoms. */
  findings: z.array(z.string()),
  affects: z.array(z.string()),
});
export type Incident = z.infer<typeof incidentSchema>;

const fieldChangeSchema = z.object({
  /** Lists go by their keys: `spec.template.spec.containers[web].image`. */
  path: z.string(),
  before: z.unknown().optional(),
  after: z.unknown().optional(),
});
export type FieldChange = z.infer<typeof fieldChangeSchema>;

export const changeSchema = z.object({
  subject: objectRefSchema,
  type: z.enum(["added", "removed", "changed"]),
  /** The earlier name, where only the revision in it differs. */
  renamedFrom: z.string().optional(),
  /** Empty unless `changed`. */
  fields: z.array(fieldChangeSchema),
  /** How many other fields differ that are only noise, such as counters and assigned values. */
  hidden: z.number(),
});
export type Change = z.infer<typeof changeSchema>;

export const componentTypeSchema = z.enum(["control-plane", "node-pool", "software"]);

export const componentChangeSchema = z.object({
  id: z.string(),
  type: componentTypeSchema,
  name: z.string(),
  /** Null where it was not there. Several versions at once are joined by ", ". */
  from: z.string().nullable(),
  to: z.string().nullable(),
  /** False for the control plane, node pools and ordinary applications. */
  addOn: z.boolean(),
  /** What else moved with it: a chart, an OS image, a runtime. */
  details: z.array(z.string()),
  workloads: z.array(objectRefSchema),
});
export type ComponentChange = z.infer<typeof componentChangeSchema>;

/** A namespace with findings or changes. Untouched ones are only counted. */
const namespaceSummarySchema = z.object({
  /** Null for what is cluster-wide. */
  name: z.string().nullable(),
  /** The worst status among its critical and warning findings. */
  status: statusSchema.nullable(),
  severity: severitySchema.nullable(),
  findings: z.record(statusSchema, z.number()),
  changes: z.object({ added: z.number(), removed: z.number(), changed: z.number() }),
});
export type NamespaceSummary = z.infer<typeof namespaceSummarySchema>;

const reportGapSchema = gapSchema.extend({ side: z.enum(["before", "after"]) });
export type ReportGap = z.infer<typeof reportGapSchema>;

const sideSchema = z.object({ capturedAt: z.string(), serverVersion: z.string().nullable() });

export const reportSchema = z.object({
  formatVersion: z.literal(REPORT_FORMAT_VERSION),
  verdict: verdictSchema,
  /** The verdict in one sentence. */
  summary: z.string(),
  /** Why it is not `healthy` for certain; these decide the verdict where nothing regressed. */
  doubts: z.array(z.string()),
  /** Those of the doubts that come from gaps and failed rules, not from findings. */
  blindSpots: z.array(z.string()).optional(),
  before: sideSchema,
  after: sideSchema,
  settleSeconds: z.number(),
  components: z.array(componentChangeSchema),
  /** Worst first, as are findings and namespaces. */
  incidents: z.array(incidentSchema),
  findings: z.array(findingSchema),
  namespaces: z.array(namespaceSummarySchema),
  untouchedNamespaces: z.number(),
  changes: z.array(changeSchema),
  changesNext: z.string().nullable(),
  gaps: z.array(reportGapSchema),
  /** Rules that threw. The others still ran. */
  ruleErrors: z.array(z.object({ rule: z.string(), message: z.string() })),
  /** Oddities of the input: sides that look swapped, or that come from different clusters. */
  notes: z.array(z.string()),
});
export type Report = z.infer<typeof reportSchema>;
