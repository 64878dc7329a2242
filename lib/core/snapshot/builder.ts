import { z } from "zod";
import { POD_METRICS } from "./fold/usage";
import { uniqueBy } from "../collections";
import { InputError } from "../errors";
import { toTimestamp } from "../time";
import { Collectors } from "./collectors";
import { Coverage } from "./coverage";
import { withCountsOfUnread, withReleases, type KindsAndGaps } from "./gaps";
import { canonicalGroup, isCollected, isVersionOnly, KINDS } from "./kinds";
import { LEASES } from "./logs/leaders";
import { everyLogTarget, type LogTarget, type LogTurn } from "./logs/targets";
import { parseFailingChecks, parseMetrics } from "./metrics";
import {
  MASK_VERSION,
  SNAPSHOT_FORMAT_VERSION,
  type ApiResource,
  type Gap,
  type KubeObject,
  type LogSample,
  type ReadKind,
  type ServedApi,
  type Snapshot,
  type SnapshotHeader,
} from "./model";
import { normaliseObject } from "./normalise";
import { inCanonicalOrder } from "./order";
import { PlainFileSurvey } from "./plain-files";
import { parseRawObject } from "./raw";
import { redactMessage } from "./redact/json";
import { isKind, kindKey, refKey, refTo, type GroupKind } from "./refs";
import type { SchemaTable } from "./shapes/crd";

export type { LogTarget };

export interface BuildOptions {
  origin: Snapshot["origin"];
  /** Without it, the newest time that the objects hold. */
  capturedAt?: string;
  /** The cluster's last samples, carried over for workloads that were not sampled now. */
  previousLogs?: readonly LogSample[];
}

const serverSchema = z.object({
  gitVersion: z.string(),
  major: z.string().default(""),
  minor: z.string().default(""),
});

/** The one normaliser. Every source feeds it, in any order, and lets each page go. */
export class SnapshotBuilder {
  private readonly objects = new Map<string, KubeObject>();
  private readonly schemas: SchemaTable = new Map();
  private readonly collectors = new Collectors(this.objects);
  private readonly survey = new PlainFileSurvey();
  private readonly kinds = new Map<string, ReadKind>();
  private readonly gaps: Gap[] = [];
  private server: SnapshotHeader["server"] = null;
  private apis: SnapshotHeader["apis"] = null;
  private failingChecks: SnapshotHeader["failingChecks"] = null;
  private metrics: SnapshotHeader["metrics"] = null;

  /** A live source says what it read and when, so its objects need no survey. */
  constructor(private readonly source: { isLive?: boolean } = {}) {}

  setServer(version: unknown): void {
    const parsed = serverSchema.safeParse(version);
    if (!parsed.success) throw new InputError("The server's version has no gitVersion.");
    this.server = parsed.data;
  }

  setApis(apis: ServedApi[]): void {
    this.apis = apis.map((api) => ({ ...api, kinds: api.kinds.toSorted() }));
  }

  setReadiness(text: string): void {
    this.failingChecks = parseFailingChecks(text);
  }

  setMetrics(text: string): void {
    this.metrics = parseMetrics(text);
  }

  /** Takes one PodMetrics of the Metrics API. */
  addUsage(metrics: unknown): void {
    this.collectors.usage.add(metrics);
  }

  /** Adding an object again replaces it, so a list may be started over. */
  add(value: unknown, listedAs?: ApiResource): void {
    const raw = parseRawObject(value, listedAs);
    if (isKind(raw, POD_METRICS)) this.addUsage(value);
    if (isKind(raw, LEASES)) this.collectors.noteLease(raw);
    if (!this.source.isLive) this.survey.note(raw);
    if (!isCollected(raw) || isVersionOnly(raw) || this.collectors.fold(raw)) {
      this.collectors.noteUnstored(raw);
      return;
    }
    this.objects.set(refKey(raw), normaliseObject(raw, this.schemas));
    this.collectors.noteStored(raw);
  }

  /** For an object that is as an earlier snapshot has it. Of `value` only the metadata counts. */
  addUnchanged(
    value: unknown,
    listedAs: ApiResource,
    object: KubeObject,
    schemas: Snapshot["schemas"],
  ): void {
    this.objects.set(refKey(object), object);
    for (const hash of object.schemaHashes ?? []) {
      if (schemas[hash]) this.schemas.set(hash, schemas[hash]);
    }
    this.collectors.noteStored(parseRawObject(value, listedAs));
  }

  /** Call after a list's last page. `namespaces` is for a kind that could be read only in some. */
  markRead(resource: ApiResource, namespaces?: string[]): void {
    if (!isCollected(resource)) return;
    const kind = {
      ...resource,
      group: canonicalGroup(resource),
      namespaces: namespaces?.toSorted(),
    };
    this.kinds.set(kindKey(kind), kind);
  }

  /** The objects of a kind with a gap are dropped: half a list would look like deletions. */
  addGap(gap: Gap): void {
    const group = gap.kind ? canonicalGroup({ group: gap.group, kind: gap.kind }) : gap.group;
    this.gaps.push({ ...gap, group, detail: gap.detail && redactMessage(gap.detail) });
  }

  /** The newest time in the objects so far. */
  newestTime(): string | undefined {
    return this.survey.newestTime;
  }

  /** Call after all lists. */
  logTargets(previous: readonly LogTurn[] = []): LogTarget[] {
    return this.collectors.logs.targets(previous);
  }

  /** Call after all lists. */
  everyLogTarget(): LogTarget[] {
    return everyLogTarget(this.collectors.pods.byWorkload());
  }

  /** Call after all lists. `start` has the log's first lines, where they were asked for. */
  addLog(target: LogTarget, tail: string, start?: string): void {
    this.collectors.logs.add(target, tail, start);
  }

  build({ origin, capturedAt: givenTime, previousLogs = [] }: BuildOptions): Snapshot {
    const capturedAt = toTimestamp(givenTime ?? this.survey.newestTime) ?? "1970-01-01T00:00:00Z";
    const { releases, gaps: releaseGaps } = this.collectors.releases.summarise(this.schemas);
    const { kinds, gaps } = this.whatWasRead(origin, releaseGaps);
    const coverage = new Coverage({ kinds, gaps, apis: this.apis });
    const objects = [...this.objects.values(), ...releases].filter(
      (object) => !coverage.gapFor(object, object.namespace),
    );
    const usedSchemas = new Set(objects.flatMap((object) => object.schemaHashes ?? []));
    const usage = coverage.gapFor(POD_METRICS, null) ? [] : this.collectors.summariseUsage();

    return inCanonicalOrder({
      formatVersion: SNAPSHOT_FORMAT_VERSION,
      maskVersion: MASK_VERSION,
      capturedAt,
      origin,
      clusterUid:
        this.objects.get(refKey(refTo(KINDS.namespaces, null, "kube-system")))?.uid ?? null,
      server: this.server,
      apis: this.apis,
      kinds,
      gaps,
      failingChecks: this.failingChecks,
      metrics: withCountsOfUnread(this.metrics, gaps),
      ...(usage.length > 0 && { usage }),
      objects,
      schemas: Object.fromEntries([...this.schemas].filter(([hash]) => usedSchemas.has(hash))),
      observations: this.collectors.observe(coverage, objects, capturedAt, previousLogs),
    });
  }

  private whatWasRead(origin: Snapshot["origin"], releaseGaps: Gap[]): KindsAndGaps {
    const seen = origin === "files" ? this.survey.kinds() : [];
    const kinds = uniqueBy([...this.kinds.values(), ...seen], kindKey);
    const wasRead = (kind: GroupKind): boolean => kinds.some((read) => isKind(read, kind));
    const unseen = origin === "files" ? this.survey.gaps(wasRead) : [];
    return withReleases({ kinds, gaps: [...this.gaps, ...releaseGaps, ...unseen] });
  }
}
