import { catalogueOf } from "../catalogue/catalogue";
import type { Catalogue } from "../catalogue/model";
import { groupBy, keyBy, oncePer, remembered } from "../collections";
import { Coverage } from "../snapshot/coverage";
import { HELM_RELEASE, KINDS, knownKind } from "../snapshot/kinds";
import type {
  EndpointSummary,
  KubeObject,
  LogSample,
  ObjectRef,
  PodSummary,
  RunHistory,
  Snapshot,
  WarningEvent,
} from "../snapshot/model";
import { kindKey, refKey, refTo, type GroupKind } from "../snapshot/refs";
import { millisecondsBetween } from "../time";

/** Something that a rule has to read. `endpoints` is met by EndpointSlices or by Endpoints. */
export type Need =
  | keyof typeof KINDS
  | "releases"
  | "logs"
  | "readiness"
  | "metrics"
  | "version"
  | "usage"
  | "signals";

type LookUp<Item> = (subject: ObjectRef) => Item | undefined;

function bySubject<Item extends { subject: ObjectRef }>(items: Item[]): LookUp<Item> {
  const index = keyBy(items, (item) => refKey(item.subject));
  return (subject) => index.get(refKey(subject));
}

const NONE: readonly KubeObject[] = [];

/** A snapshot, indexed and read-only. */
export class SnapshotView {
  readonly coverage: Coverage;
  readonly catalogue: Catalogue;
  /** Rules take the time from here, never from a clock. */
  readonly now: string;
  readonly podsOf: LookUp<PodSummary>;
  readonly endpointsOf: LookUp<EndpointSummary>;
  readonly runsOf: LookUp<RunHistory>;
  readonly logsOf: LookUp<LogSample>;
  private readonly byRef: Map<string, KubeObject>;
  private readonly byKind: Map<string, KubeObject[]>;
  private readonly byNamespace = oncePer((objects: readonly KubeObject[]) =>
    groupBy(objects, (object) => object.namespace),
  );
  private readonly events: Map<string, WarningEvent[]>;
  private readonly hasSlices: boolean;

  constructor(readonly snapshot: Snapshot) {
    const { objects, observations } = snapshot;
    this.coverage = new Coverage(snapshot);
    this.catalogue = catalogueOf(snapshot);
    this.now = snapshot.capturedAt;
    this.byRef = keyBy(objects, refKey);
    this.byKind = groupBy(objects, kindKey);
    this.podsOf = bySubject(observations.pods);
    this.endpointsOf = bySubject(observations.endpoints);
    this.runsOf = bySubject(observations.runs);
    this.logsOf = bySubject(observations.logs);
    this.events = groupBy(observations.events, (event) => refKey(event.subject));
    this.hasSlices = observations.endpoints.some(({ source }) => source === "slices");
  }

  get(ref: ObjectRef): KubeObject | undefined {
    return this.byRef.get(refKey(ref));
  }

  /** A cluster-wide object, such as a node or a volume. */
  named(kind: GroupKind, name: string | null | undefined): KubeObject | undefined {
    return name ? this.get(refTo(kind, null, name)) : undefined;
  }

  all(kind: GroupKind): readonly KubeObject[] {
    return this.byKind.get(kindKey(kind)) ?? NONE;
  }

  allIn(kind: GroupKind, namespace: string | null): readonly KubeObject[] {
    return this.byNamespace(this.all(kind)).get(namespace) ?? NONE;
  }

  /** The reference without its namespace if its kind is cluster-wide, which manifests leave open. */
  scoped(ref: ObjectRef): ObjectRef {
    const isClusterWide = (this.coverage.wasRead(ref) ?? knownKind(ref))?.namespaced === false;
    return isClusterWide ? refTo(ref, null, ref.name) : ref;
  }

  /** True only where the object is known not to exist, and not merely unseen. */
  lacks(ref: ObjectRef): boolean {
    return !this.get(ref) && this.coverage.sees(ref, ref.namespace);
  }

  eventsOf(subject: ObjectRef): readonly WarningEvent[] {
    return this.events.get(refKey(subject)) ?? [];
  }

  /** Milliseconds from a time to the snapshot's. */
  ageOf(time: string): number {
    return millisecondsBetween(time, this.now);
  }

  sees(need: Need, namespace: string | null): boolean {
    switch (need) {
      case "endpoints":
        return this.seesEndpoints(namespace);
      case "releases":
        return this.coverage.sees(HELM_RELEASE, namespace);
      case "logs":
        return this.snapshot.observations.logs.length > 0;
      case "readiness":
        return this.snapshot.failingChecks !== null;
      case "metrics":
        return this.snapshot.metrics !== null;
      case "usage":
        return this.snapshot.usage !== undefined;
      case "signals":
        return this.snapshot.signals !== undefined;
      case "version":
        return this.snapshot.server !== null;
      default:
        return this.coverage.sees(KINDS[need], namespace);
    }
  }

  private seesEndpoints(namespace: string | null): boolean {
    const { coverage } = this;
    const has = (kind: GroupKind): boolean =>
      coverage.wasRead(kind) !== undefined && coverage.sees(kind, namespace);
    if (has(KINDS.endpoints)) return true;
    // 1.17 serves EndpointSlices without filling them, so empty ones do not stand in for a gap.
    return (
      has(KINDS.endpointSlices) && (this.hasSlices || coverage.sees(KINDS.endpoints, namespace))
    );
  }
}

export const viewOf = oncePer((snapshot: Snapshot) => new SnapshotView(snapshot));

/** Makes an index that is built once for each snapshot, when a rule first asks for it. */
export function indexed<Index>(
  build: (view: SnapshotView) => Index,
): (view: SnapshotView) => Index {
  return oncePer(build);
}

/** As `indexed`, for an answer that is worked out once for each key of a question. */
export function indexedBy<Question, Answer>(
  keyOf: (question: Question) => unknown,
  answer: (view: SnapshotView, question: Question) => Answer,
): (view: SnapshotView, question: Question) => Answer {
  const answers = indexed(() => new Map<unknown, Answer>());
  return (view, question) =>
    remembered(answers(view), keyOf(question), () => answer(view, question));
}

/** As `indexedBy`, where the question is its own key, as an object of the snapshot is. */
export function indexedEach<Question, Answer>(
  answer: (view: SnapshotView, question: Question) => Answer,
): (view: SnapshotView, question: Question) => Answer {
  return indexedBy((question) => question, answer);
}

export interface Sides {
  before: SnapshotView;
  after: SnapshotView;
  /** The sides are different clusters, so addresses, nodes and volumes are bound to differ. */
  crossCluster?: boolean;
}

export function sidesOf(before: Snapshot, after: Snapshot, crossCluster = false): Sides {
  return { before: viewOf(before), after: viewOf(after), crossCluster };
}
