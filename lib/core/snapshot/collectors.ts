import { append } from "../collections";
import type { Coverage } from "./coverage";
import { EndpointCollector } from "./fold/endpoints";
import { EventCollector } from "./fold/events";
import { Ownership } from "./fold/ownership";
import { PodCollector, summarisePods } from "./fold/pods";
import { ReleaseCollector } from "./fold/releases";
import { RunCollector } from "./fold/runs";
import { isHelmStorage } from "./helm";
import { isCustomKind, isVersionOnly, KINDS } from "./kinds";
import { digestLog, sampleOf, type LogDigest } from "./logs/sample";
import type { LogTarget } from "./logs/targets";
import type { ApiWrite, KubeObject, LogSample, ObjectRef, Observations } from "./model";
import type { RawObject } from "./raw";
import { isKind, refKey, type GroupKind } from "./refs";
import { writesOf } from "./writes";

/** Takes what a snapshot does not store as it came: pods, events, logs and their like. */
export class Collectors {
  private readonly writes = new Map<string, ApiWrite[]>();
  private readonly unstoredWrites = new Map<string, ApiWrite[]>();
  private readonly logs = new Map<string, LogDigest[]>();
  private readonly ownership = new Ownership((ref) => this.isStored(ref));
  readonly pods = new PodCollector(this.ownership);
  private readonly events = new EventCollector(this.ownership);
  private readonly endpoints = new EndpointCollector();
  private readonly runs = new RunCollector();
  readonly releases = new ReleaseCollector();

  constructor(private readonly isStored: (ref: ObjectRef) => boolean) {}

  noteStored(raw: RawObject): void {
    this.writes.set(refKey(raw), writesOf(raw));
  }

  /** What is not stored may still have a manifest in an API that is to be removed. */
  noteUnstored(raw: RawObject): void {
    if (isCustomKind(raw) || isKind(raw, KINDS.pods) || isKind(raw, KINDS.events)) return;
    const writes = writesOf(raw).filter(
      ({ source }) => source !== "managed-fields" || isVersionOnly(raw),
    );
    if (writes.length > 0) this.unstoredWrites.set(refKey(raw), writes);
  }

  /** Hands an object to its collector. True if nothing of it is to be stored by itself. */
  fold(raw: RawObject): boolean {
    if (isKind(raw, KINDS.pods)) this.pods.add(raw);
    else if (isKind(raw, KINDS.events)) this.events.add(raw);
    else if (isKind(raw, KINDS.endpoints) || isKind(raw, KINDS.endpointSlices))
      this.endpoints.add(raw);
    else if (isHelmStorage(raw)) this.releases.add(raw);
    else {
      if (isKind(raw, KINDS.cronJobs)) this.runs.addCronJob(raw);
      const parent = this.ownership.fold(raw);
      if (parent && isKind(raw, KINDS.jobs)) this.runs.addJob(raw, parent);
      return parent !== undefined;
    }
    return true;
  }

  addLog({ namespace, pod: name, container, previous }: LogTarget, text: string): void {
    const pod = this.pods.get(namespace, name);
    if (!pod) return;
    const hasFailed = pod.problem?.container === container && pod.problem.exitCode !== undefined;
    const source = { pod: name, container, previous, images: pod.shape.images };
    append(this.logs, refKey(this.ownership.top(pod.owner)), digestLog(source, text, hasFailed));
  }

  observe(
    coverage: Coverage,
    objects: KubeObject[],
    capturedAt: string,
    previousLogs: readonly LogSample[],
  ): Observations {
    const isWhole = (kind: GroupKind, { namespace }: ObjectRef): boolean =>
      !coverage.gapFor(kind, namespace);
    const workloads = this.pods
      .byWorkload()
      .filter(({ workload }) => isWhole(KINDS.pods, workload));
    const carried = new Map(previousLogs.map((sample) => [refKey(sample.subject), sample]));
    return {
      pods: workloads.map(summarisePods),
      endpoints: this.endpoints.summarise(({ source, subject }) =>
        isWhole(source === "slices" ? KINDS.endpointSlices : KINDS.endpoints, subject),
      ),
      runs: this.runs.summarise().filter(({ subject }) => isWhole(KINDS.jobs, subject)),
      events: this.events.summarise((pod, uid) => this.pods.has(pod, uid)),
      logs: workloads.flatMap(({ workload }) => {
        const digests = this.logs.get(refKey(workload));
        return digests
          ? sampleOf(workload, digests, capturedAt)
          : (carried.get(refKey(workload)) ?? []);
      }),
      writes: [
        ...objects.flatMap((object) => this.writes.get(refKey(object)) ?? []),
        ...[...this.unstoredWrites.values()].flat(),
      ],
    };
  }
}
