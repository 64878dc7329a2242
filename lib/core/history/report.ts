import { objectsNamedBy } from "../finding/evidence";
import { compareSnapshots } from "../report/compare";
import type { Change } from "../diff/model";
import type { ComponentChange, Report } from "../report/model";
import type { Finding } from "../finding/model";
import { rootsOf } from "../report/lists";
import { setAside } from "../report/set-aside";
import { areDifferentClusters } from "../diff/changes";
import { CONTROL_PLANE, isCustomKind, KINDS } from "../snapshot/kinds";
import type { ObjectRef, Snapshot } from "../snapshot/model";
import { refKey, refTo } from "../snapshot/refs";
import { ownerChainOf } from "../view/owners";
import { sidesOf, type Sides } from "../view/snapshot-view";
import { CONTROL_PLANE_ID } from "../view/components";
import { softwareOf } from "../view/software";
import { corrected, countsAsAddOn, isExcluded, isPlatform } from "./corrections";
import type { UpgradeRules } from "./model";

export interface WindowOptions {
  /** In a window that a user opened, every incident counts. */
  automatic: boolean;
  /** The baseline belongs to another cluster. */
  crossCluster: boolean;
  rules: UpgradeRules;
  settleMs: number;
  ownerKeys?: readonly string[];
  /** When the cluster's history first saw each finding that was open then. */
  firstSeen: ReadonlyMap<string, string>;
  /** Findings that have counted against the window. A release that tries to fix one does not make it unrelated. */
  counted: readonly string[];
}

const TEMPLATE_FIELD = /^spec\.(jobTemplate\.spec\.)?template\./;

function hasNewTemplate(change: Change | undefined): boolean {
  // A restart releases nothing, and is just when an upgrade's damage shows.
  return (change?.fields ?? []).some(
    ({ path, before, after }) =>
      TEMPLATE_FIELD.test(path) && !JSON.stringify([path, before, after]).includes("restartedAt"),
  );
}

function isTiedTo(upgraded: ComponentChange[], root: Finding, { after }: Sides): boolean {
  const ids = new Set(upgraded.map(({ id }) => id));
  const workloads = new Set(upgraded.flatMap((component) => component.workloads).map(refKey));
  if (ids.has(CONTROL_PLANE_ID)) workloads.add(refKey(CONTROL_PLANE));
  return (
    // Further down the list, a blame without a subject is only what else happened at the time.
    root.blame.some(
      ({ component = "", subject }, place) => ids.has(component) && (place === 0 || subject),
    ) ||
    [root.subject, ...objectsNamedBy(root.evidence)].some((ref) => workloads.has(refKey(ref))) ||
    // An operator's workload gets its template from the operator.
    (upgraded.some(({ addOn }) => addOn) && ownerChainOf(after, root.subject).some(isCustomKind))
  );
}

/** The roots of the incidents that came with a team's own deployment. */
function unrelatedRoots(report: Report, sides: Sides, options: WindowOptions): Set<string> {
  const { before, after } = sides;
  const changes = new Map(report.changes.map((change) => [refKey(change.subject), change]));
  const findings = new Map(report.findings.map((finding) => [finding.id, finding]));
  const upgraded = report.components.filter(isPlatform);
  const addOns = new Set(
    softwareOf(after)
      .filter((use) => countsAsAddOn({ ...use, id: use.component }, options.rules.addOns))
      .map(({ workload }) => refKey(workload)),
  );
  const isDeployment = (subject: ObjectRef): boolean =>
    (subject.namespace !== null &&
      before.lacks(refTo(KINDS.namespaces, null, subject.namespace)) &&
      after.named(KINDS.namespaces, subject.namespace) !== undefined) ||
    (!addOns.has(refKey(subject)) && hasNewTemplate(changes.get(refKey(subject))));

  const counted = new Set(options.counted);
  const roots = report.incidents
    .filter(({ status }) => status !== "pre-existing" && status !== "resolved")
    .filter((incident) => !incident.findings.some((id) => counted.has(id)))
    .flatMap((incident) => rootsOf(incident, findings))
    .filter((root) => isDeployment(root.subject) && !isTiedTo(upgraded, root, sides));
  return new Set(roots.map(({ id }) => id));
}

/** The comparison of two snapshots, without what a window leaves out of its verdict. */
export function windowReport(before: Snapshot, after: Snapshot, options: WindowOptions): Report {
  const { rules, settleMs, firstSeen, ownerKeys } = options;
  const crossCluster = options.crossCluster || areDifferentClusters(before, after);
  const plain = compareSnapshots(before, after, { settleMs, firstSeen, crossCluster, ownerKeys });
  const report = { ...plain, components: plain.components.map((each) => corrected(each, rules)) };
  const sides = sidesOf(before, after);
  const unrelated =
    options.automatic && !crossCluster ? unrelatedRoots(report, sides, options) : undefined;
  return setAside(report, ({ id, subject }) => {
    if ([sides.before, sides.after].some((view) => isExcluded(view, subject.namespace, rules))) {
      return "excluded";
    }
    return unrelated?.has(id) ? "unrelated" : undefined;
  });
}
