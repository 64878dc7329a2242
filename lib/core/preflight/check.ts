import type { Declared, Detection, RuleContract } from "../finding/rule";
import type { SnapshotView } from "../view/snapshot-view";

/** `key` is the id of a product in the catalogue. */
export interface Release {
  key: string;
  version: string;
}

/** The upgrade that is being judged. Versions are the minor numbers of Kubernetes 1. */
export interface Plan {
  view: SnapshotView;
  /** Absent where the input does not tell. */
  current?: number;
  target: number;
  /** The target as it was given, which may name a patch: `1.35` or `1.35.6`. */
  targetVersion: string;
  /** A release of one product that is to be installed, where there are no manifests to show it. */
  addOn?: Release;
  /** The add-ons that the fleet has run on the target through a finished, healthy upgrade. */
  proven: readonly Release[];
  /** What is to be applied with it. */
  manifests?: SnapshotView;
}

/** A risk has not happened yet, so it has no start time and no causes. */
export type DetectedRisk = Pick<
  Detection,
  "subject" | "key" | "severity" | "title" | "evidence" | "remedy" | "commands" | "affects"
> & {
  /** For a warning that rules out `ready` until somebody accepts it: a clause that says why. */
  doubt?: string;
};

/** Judges an upgrade that is still ahead. A critical risk blocks it. */
export interface Check<Id extends string = string> extends RuleContract<Id> {
  type: "preflight";
  check(plan: Plan): Iterable<DetectedRisk>;
  /** Sentences on what it could not judge. They do not change the verdict. */
  notChecked?(plan: Plan): Iterable<string>;
}

export function defineCheck<Id extends string>(check: Declared<Check<Id>>): Check<Id> {
  return { needs: [], ...check, type: "preflight" };
}

/** Whether the change that came with a minor version is still ahead, and within this upgrade. */
export function crosses(
  { current = 0, target }: Pick<Plan, "current" | "target">,
  minor: number,
): boolean {
  return current < minor && minor <= target;
}

/** Each minor version that the control plane reaches on its way, the target last. */
export function minorsAhead({ current, target }: Pick<Plan, "current" | "target">): number[] {
  const count = target - (current ?? target - 1);
  return Array.from({ length: count }, (_, index) => target - count + index + 1);
}
