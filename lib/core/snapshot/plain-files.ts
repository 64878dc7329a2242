import { objectsAt, textAt } from "../json";
import { latest } from "../time";
import { isCollected, KINDS, knownKind } from "./kinds";
import type { Gap, ReadKind } from "./model";
import { timeAt, type RawObject } from "./raw";
import { isKind, kindKey, type GroupKind } from "./refs";

function newestTimeIn({ metadata, body }: RawObject): string | undefined {
  return latest([
    timeAt(metadata, "creationTimestamp"),
    timeAt(body, "lastTimestamp"),
    timeAt(body, "eventTime"),
    timeAt(body, "series", "lastObservedTime"),
    timeAt(body, "spec", "renewTime"),
    ...objectsAt(body, "status", "conditions").map((item) => timeAt(item, "lastHeartbeatTime")),
  ]);
}

/** Plain files say neither what was read nor when, so both are worked out from their objects. */
export class PlainFileSurvey {
  newestTime: string | undefined;
  private readonly kindsSeen = new Map<string, Omit<ReadKind, "resource">>();
  private readonly plurals = new Map<string, string>();
  private readonly declaredNamespaces = new Set<string>();
  private readonly inhabitedNamespaces = new Set<string | null>();

  note(raw: RawObject): void {
    this.newestTime = latest([this.newestTime, newestTimeIn(raw)]);
    if (!isCollected(raw)) return;
    const { group, kind, version, namespace } = raw;
    // The newest version wins, so that the order of the files does not matter.
    if ((this.kindsSeen.get(kindKey(raw))?.version ?? "") < version) {
      this.kindsSeen.set(kindKey(raw), { group, kind, version, namespaced: namespace !== null });
    }
    this.inhabitedNamespaces.add(namespace);
    if (isKind(raw, KINDS.namespaces) && raw.metadata.uid && !raw.metadata.deletionTimestamp) {
      this.declaredNamespaces.add(raw.name);
    }
    if (isKind(raw, KINDS.crds)) {
      const defined = `${textAt(raw.body, "spec", "group")}/${textAt(raw.body, "spec", "names", "kind")}`;
      this.plurals.set(defined, raw.name.split(".")[0] ?? "");
    }
  }

  kinds(): ReadKind[] {
    return Array.from(this.kindsSeen, ([key, kind]) => ({
      ...kind,
      resource: knownKind(kind)?.resource ?? this.plurals.get(key) ?? kind.kind.toLowerCase(),
    }));
  }

  gaps(wasRead: (kind: GroupKind) => boolean): Gap[] {
    const absentKinds = Object.values(KINDS)
      .filter((kind) => !wasRead(kind))
      .map(({ group, resource, kind }) => ({ group, resource, kind, namespace: null }));
    // A real namespace is never empty, so one without objects was left out of the files.
    const absentNamespaces = [...this.declaredNamespaces]
      .filter((namespace) => !this.inhabitedNamespaces.has(namespace))
      .map((namespace) => ({ group: "*", resource: "*", namespace }));
    return [...absentKinds, ...absentNamespaces].map((gap) => ({ ...gap, reason: "not-in-dump" }));
  }
}
