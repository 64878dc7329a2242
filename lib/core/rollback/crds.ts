import { compact } from "../collections";
import { crdChanges } from "../diff/schema/crd-changes";
import { isBreaking } from "../diff/schema/model";
import { textsAt } from "../json";
import { controllersOf } from "../rules/crds/maintainers";
import { changedCrds } from "../rules/crds/shared";
import { harmTo, violationEvidence, violationsUnder } from "../rules/crds/stored-objects";
import { counted, fact, field } from "../finding/evidence";
import { KINDS } from "../snapshot/kinds";
import { refKey, refOf } from "../snapshot/refs";
import { listOf, plural } from "../text";
import { definedKind } from "../view/crds";
import { selectedWorkloads } from "../view/services";
import type { Sides, SnapshotView } from "../view/snapshot-view";
import { conversionHooksOf } from "../view/webhooks";
import type { RollbackRisk } from "./model";

/** What applying the earlier CRDs again would do to the objects that are stored now. */
export function* changedCrdRisks(sides: Sides): Iterable<RollbackRisk> {
  const { after } = sides;
  for (const [crd, old, now] of changedCrds(sides)) {
    const kind = definedKind(crd);
    const controllers = controllersOf(after, crd).map((ref) =>
      fact("The earlier version of its controller may not cope with these objects.", ref),
    );
    const unknown = textsAt(crd.content, "status", "storedVersions").filter(
      (stored) => !old.versions.some(({ name }) => name === stored),
    );
    if (unknown.length > 0) {
      const objects = after.all(kind);
      const versions = listOf(unknown);
      yield {
        type: "stored-version",
        subject: refOf(crd),
        certainty: "certain",
        title: `CRD ${crd.name} now stores objects in ${versions}, which the earlier CRD does not have`,
        evidence: compact([
          field(
            crd,
            "status.storedVersions",
            `The API server refuses a CRD that leaves out ${versions}.`,
          ),
          objects.length > 0 &&
            counted(
              `Any of its ${plural(objects.length, "object")} that was written since is stored in that version.`,
              objects,
            ),
          ...controllers,
        ]),
        remedy: `Keep the new CRD. Or make the earlier version the stored one again, write every object once, and take ${versions} out of status.storedVersions first.`,
      };
    }
    const { violations, unchecked } = violationsUnder(after, kind, [now, old]);
    if (violations.length > 0) {
      yield {
        type: "old-schema",
        subject: refOf(crd),
        certainty: "certain",
        title: `The earlier schema of CRD ${crd.name} ${harmTo(kind.kind, violations)}`,
        evidence: [...violationEvidence(violations), ...controllers],
        remedy:
          "Keep the new CRD, or back the objects up and take the new fields and values out of them first.",
      };
    } else if (unchecked.length > 0) {
      yield {
        type: "old-schema",
        subject: refOf(crd),
        certainty: "possible",
        title: `The earlier schema of CRD ${crd.name} has CEL rules that were not checked`,
        evidence: violationEvidence(unchecked),
        remedy: "Keep the new CRD, or check the objects against those rules first.",
      };
    }
  }
}

export function* addedCrdRisks({ before, after }: Sides): Iterable<RollbackRisk> {
  for (const crd of after.all(KINDS.crds).filter((item) => before.lacks(item))) {
    const { kind, group } = definedKind(crd);
    const objects = after.all({ kind, group });
    if (objects.length === 0) continue;
    yield {
      type: "new-crd",
      subject: refOf(crd),
      certainty: "possible",
      title: `CRD ${crd.name} is new, and going back may delete its ${plural(objects.length, `${kind} object`)}`,
      evidence: [counted("A rollback that removes the CRD removes these with it.", objects)],
      remedy:
        "Back the objects up, and mark the CRD to be kept. The earlier software will not act on them.",
    };
  }
}

export function unreadCustomKinds(sides: Sides): string[] {
  return [...changedCrds(sides)]
    .filter(([crd]) => !sides.after.coverage.sees(definedKind(crd), null))
    .map(([crd]) => crd.name);
}

export function stricterCrds(sides: Sides): string[] {
  return [...changedCrds(sides)]
    .filter(([, was, is]) => crdChanges(was, is).some(isBreaking))
    .map(([crd]) => crd.name);
}

/** The workloads that control these CRDs or convert their objects, by key, each with one CRD's name. */
export function workloadsBehind(view: SnapshotView, crdNames: string[]): Map<string, string> {
  const converters = new Map(
    conversionHooksOf(view).map(({ owner, service }) => [owner.name, service && view.get(service)]),
  );
  return new Map(
    crdNames.flatMap((name) => {
      const [crd, service] = [view.named(KINDS.crds, name), converters.get(name)];
      const refs = [
        ...(crd ? controllersOf(view, crd) : []),
        ...(service ? selectedWorkloads(view, service).map(({ ref }) => ref) : []),
      ];
      return refs.map((ref): [string, string] => [refKey(ref), name]);
    }),
  );
}
