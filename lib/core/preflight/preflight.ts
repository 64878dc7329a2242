import { isDefined, uniqueBy } from "../collections";
import { InputError, messageOf } from "../errors";
import { versionIn } from "../catalogue/ranges";
import { findingId } from "../finding/id";
import type { SetAside } from "../finding/model";
import { listedIn } from "../finding/rule";
import { sideOf } from "../report/compare";
import { REPORT_FORMAT_VERSION } from "../report/model";
import { findingOf, meetsNeeds } from "../rules/runner";
import { KINDS } from "../snapshot/kinds";
import type { Snapshot } from "../snapshot/model";
import { refKey } from "../snapshot/refs";
import { truncate } from "../text";
import { viewOf, type SnapshotView } from "../view/snapshot-view";
import { serverVersionOf } from "../view/version-skew";
import { isControlPlaneNode, kubeletMinorOf } from "../view/node-pools";
import type { Check, DetectedRisk, Plan, Release } from "./check";
import * as everyCheck from "./checks";
import { addOnUnsupported } from "./checks/add-on-unsupported";
import type { ReadinessReport, Risk } from "./model";
import { doubtsOf, notCheckedIn } from "./unchecked";
import { readinessVerdictOf, worstRiskFirst } from "./verdict";

export const CHECKS = listedIn(everyCheck);

export interface PreflightOptions {
  /** A version of Kubernetes, such as `1.35`. */
  target: string;
  /** Rendered manifests that are to be applied. */
  manifests?: Snapshot;
  addOn?: Plan["addOn"];
  proven?: Plan["proven"];
  /** Whether somebody has accepted a risk that has a `doubt`. A blocker cannot be accepted. */
  setAside?(risk: Risk): SetAside | undefined;
  /** What the caller is unsure of in its input. */
  doubts?: string[];
  checks?: readonly Check[];
}

/** Accepts the risks that are named by their id or their add-on. */
export function acceptedBy(names: readonly string[]): (risk: Risk) => SetAside | undefined {
  return ({ id, key }) =>
    names.some((name) => name === id || key.startsWith(`${name} `)) ? "expected" : undefined;
}

/** The minor number of a target such as `1.35` or `v1.35.2-gke.1`. */
export function parseTarget(text: string): number {
  const [, minor] = /^v?1\.(\d{1,3})(\.\d+([+-][\w.+-]+)?)?$/.exec(text) ?? [];
  if (minor) return Number(minor);
  throw new InputError(
    `The target ${JSON.stringify(truncate(text, 40))} is not a version of Kubernetes, such as 1.35.`,
  );
}

/** Plain files hold no server version, but the control plane's own nodes follow it closely. */
export function currentMinorOf(view: SnapshotView): number | undefined {
  const ofNodes = view
    .all(KINDS.nodes)
    .filter(isControlPlaneNode)
    .map(kubeletMinorOf)
    .filter(isDefined);
  return serverVersionOf(view)?.minor ?? (ofNodes.length > 0 ? Math.max(...ofNodes) : undefined);
}

function riskOf(check: Check, detection: DetectedRisk): Risk {
  const finding = findingOf(check, detection);
  const id = findingId(check.id, refKey(finding.subject), finding.key);
  const blocks = finding.severity === "critical";
  return { id, status: "risk", present: true, blocks, doubt: detection.doubt, ...finding };
}

/** What an upgrade of this cluster would break. A check that throws is reported, and the others run. */
export function preflight(snapshot: Snapshot, options: PreflightOptions): ReadinessReport {
  const { manifests, addOn, proven = [], checks = CHECKS } = options;
  const view = viewOf(snapshot);
  const [current, target] = [currentMinorOf(view), parseTarget(options.target)];
  if (current !== undefined && target < current) {
    throw new InputError(
      `The target 1.${target} is older than the cluster, which runs 1.${current}.`,
    );
  }
  const plan: Plan = {
    view,
    current,
    target,
    targetVersion: versionIn(options.target) ?? `1.${target}`,
    manifests: manifests && viewOf(manifests),
    addOn,
    proven,
  };

  const risks: Risk[] = [];
  const notChecked = addOn ? [] : notCheckedIn(plan);
  const ruleErrors: ReadinessReport["ruleErrors"] = [];
  for (const check of checks) {
    try {
      for (const detection of check.check(plan))
        if (meetsNeeds(view, check, detection)) risks.push(riskOf(check, detection));
      notChecked.push(...(check.notChecked?.(plan) ?? []));
    } catch (error) {
      ruleErrors.push({ rule: check.id, message: messageOf(error) });
    }
  }

  const findings = uniqueBy(risks.sort(worstRiskFirst), ({ id }) => id).map((risk) => ({
    ...risk,
    setAside: risk.doubt ? options.setAside?.(risk) : undefined,
  }));
  const judged = {
    target: `1.${target}`,
    doubts: [...(options.doubts ?? []), ...doubtsOf(plan, findings, ruleErrors)],
    notChecked,
    findings,
  };
  return {
    formatVersion: REPORT_FORMAT_VERSION,
    ...readinessVerdictOf(judged),
    before: sideOf(snapshot),
    ...judged,
    changes: [],
    changesNext: null,
    gaps: snapshot.gaps.map((gap) => ({ side: "before", ...gap })),
    ruleErrors,
  };
}

/** What the catalogue knows against upgrading one add-on while Kubernetes stays as it is. */
export function preflightAddOn(
  snapshot: Snapshot,
  addOn: Release,
  options: Pick<PreflightOptions, "setAside"> = {},
): ReadinessReport | undefined {
  const target = versionIn(snapshot.server?.gitVersion);
  if (target === undefined) return undefined;
  return preflight(snapshot, { ...options, target, addOn, checks: [addOnUnsupported] });
}
