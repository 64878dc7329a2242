import { isDefined } from "../collections";
import { WORKLOADS } from "../finding/rule";
import { originOfChange } from "../report/origins";
import { unreadAmong } from "../report/verdict";
import { KINDS } from "../snapshot/kinds";
import type { Snapshot } from "../snapshot/model";
import { describeRef, isKind, refKey } from "../snapshot/refs";
import { listOf, plural } from "../text";
import { ownerOf } from "../view/owners";
import { sidesOf, type Need, type SnapshotView } from "../view/snapshot-view";
import { releaseOf } from "../snapshot/add-ons";
import {
  addedCrdRisks,
  changedCrdRisks,
  stricterCrds,
  unreadCustomKinds,
  workloadsBehind,
} from "./crds";
import type { Reversible, Rollback, RollbackRisk } from "./model";
import { platformRisks } from "./platform";
import { dataRisk, upgradedWorkloads, type Upgraded } from "./workloads";

const NEEDED: Record<string, Need[]> = {
  workloads: WORKLOADS,
  CRDs: ["crds"],
  "the control plane's version": ["version"],
};

function cautionFor(
  view: SnapshotView,
  { workload }: Upgraded,
  risks: RollbackRisk[],
  stricterCrd?: string,
): string | undefined {
  if (stricterCrd)
    return `CRD ${stricterCrd} became stricter, and may refuse what the earlier version writes. Roll it back too.`;
  const owner = ownerOf(view, workload.ref);
  if (owner) return `Change it through ${describeRef(owner)}, which would otherwise undo that.`;
  const release = workload.object && releaseOf(workload.object);
  const along = risks
    .map(({ subject }) => view.get(subject))
    .filter(isDefined)
    .filter((object) => release && releaseOf(object) === release);
  return along.length > 0
    ? `Change only its image: rolling back the Helm release ${release} would take ${listOf([...new Set(along.map(describeRef))])} back too.`
    : undefined;
}

function summaryOf({ risks, safe, notChecked }: Omit<Rollback, "summary">): string {
  const clauses = [
    risks.length > 0
      ? `Going back has ${plural(risks.length, "risk")}`
      : "No risk of going back was found",
    safe.length > 0 && `${plural(safe.length, "workload")} can go back alone`,
    notChecked.length > 0 && "not everything could be checked",
  ];
  return `${clauses.filter(Boolean).join("; ")}.`;
}

/** What going back from the later snapshot to the earlier one would risk. */
export function assessRollback(earlier: Snapshot, later: Snapshot): Rollback {
  const sides = sidesOf(earlier, later);
  const { before, after } = sides;
  // A static pod is a part of the control plane or of its node.
  const upgraded = upgradedWorkloads(sides).filter(
    ({ workload }) => !isKind(workload.ref, KINDS.pods),
  );
  const ofCrds = [...changedCrdRisks(sides)];
  const ofData = upgraded.map((item) => dataRisk(sides, item)).filter(isDefined);
  const risks = [...ofCrds, ...ofData, ...addedCrdRisks(sides), ...platformRisks(sides)];

  const unreadKinds = unreadCustomKinds(sides);
  const unread = new Set([before, after].flatMap((view) => unreadAmong(view, NEEDED)));
  const notChecked = [
    ...Array.from(unread, (name) => `One of the snapshots could not read ${name}.`),
    ...unreadKinds.map(
      (name) =>
        `The objects of ${name} could not be read, so the earlier schema was not tried on them.`,
    ),
  ];

  // A controller whose CRD cannot follow it back meets objects that it does not understand.
  const bound = workloadsBehind(after, [
    ...ofCrds.map(({ subject }) => subject.name),
    ...unreadKinds,
  ]);
  const tightened = workloadsBehind(after, stricterCrds(sides));
  const unsafe = new Set([...bound.keys(), ...ofData.map(({ subject }) => refKey(subject))]);
  const safe = upgraded
    .filter(({ workload }) => !unsafe.has(refKey(workload.ref)) && !unread.has("CRDs"))
    .map((item): Reversible => ({
      subject: item.workload.ref,
      images: item.images,
      caution: cautionFor(after, item, risks, tightened.get(refKey(item.workload.ref))),
      ...originOfChange(sides, item.workload.ref),
    }));
  return { summary: summaryOf({ risks, safe, notChecked }), risks, safe, notChecked };
}
