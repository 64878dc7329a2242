import { sortBy, type Sparse } from "../collections";
import type { Blame, Command, Evidence, Severity } from "./model";
import type { ObjectRef, PodProblem } from "../snapshot/model";
import type { GroupKind } from "../snapshot/refs";
import type { Need, Sides, SnapshotView } from "../view/snapshot-view";

/** What a fault does to whatever depends on its subject. Findings are linked to their causes by it. */
export type Fault =
  /** It does not do its job, or is gone. */
  | "down"
  /** It does its job in part, or only until the next restart. */
  | "degraded"
  /** It cannot be reached from outside, or not where it was. */
  | "address"
  /** It refuses or drops what it used to take. */
  | "schema"
  /** It reports errors of its own. */
  | "errors"
  /** It causes nothing further. */
  | "hazard";

/** An object whose own finding, if it has one, is the cause of this finding. */
export interface Suspect {
  subject: ObjectRef;
  /** One sentence: how the two are connected. */
  why: string;
  /** `certain` only where the cluster's own structure or words prove it. */
  certainty: "certain" | "likely";
  /** Which of its findings can be the cause. By default those that are `down` or `degraded`. */
  faults?: Fault[];
  /** Its fault does no harm until something uses it, so a pre-existing fault can be the cause. */
  canLieDormant?: boolean;
  /** It is tried only after every finding's other suspects, since it may as well be a symptom. */
  isLastResort?: boolean;
  /** Narrows them further, such as to one webhook of a configuration. */
  where?: (finding: { rule: string; key: string }) => boolean;
}

/** Something beyond the rule's `needs` that one finding rests on. */
export interface Reliance {
  on: Need | GroupKind;
  namespace: string | null;
}

/** The kinds that run most add-ons and applications. */
export const WORKLOADS: Need[] = ["deployments", "statefulSets", "daemonSets"];

export function needsIn(namespace: string | null, ...needs: Reliance["on"][]): Reliance[] {
  return needs.map((on) => ({ on, namespace }));
}

/** A cause that is no finding itself, such as one registry or one operator. */
export interface SharedCause {
  /** Findings with the same key and no other cause are siblings in one incident. */
  key: string;
  /** Completes the incident's title, "3 Deployments in shop …": "cannot pull from ghcr.io". */
  summary: string;
}

/** What a rule or a check yields. The runner adds the identity, the status and the links. */
export interface Detection {
  subject: ObjectRef;
  /** Tells apart several findings on one subject. Never a message or an API version. */
  key?: string;
  /** Defaults to the rule's. */
  severity?: Severity;
  /** When it began. Leave it out for a fault that time does not heal. */
  since?: string;
  /**
   * For work in progress: the milliseconds after `since` for which it is only settling. History
   * dates such a finding too, since a controller may reset its own time at each retry.
   */
  patience?: number;
  /** The fact, in the user's words. */
  title: string;
  /** This and the other sparse lists take conditional items: `[first, isWanted && second]`. */
  evidence: Sparse<Evidence>;
  /** Replaces the rule's general remedy by one for this subject. */
  remedy?: string;
  /** By default, the command that describes the subject. */
  commands?: Sparse<Command>;
  affects?: string[];
  /** The other side counts as free of this finding only if it read as much of these. */
  relies?: Reliance[];
  /** Likeliest first. */
  suspects?: Sparse<Suspect>;
  /** What this finding causes, where only its own evidence tells. It adds to the rule's `causes`. */
  causes?: Effect[];
  sharedCause?: SharedCause;
  /** How the subject's pods fail, where that is what the finding is about. */
  podProblem?: PodProblem["type"];
  /** Objects whose changes may be to blame, beside the subject and its owners. */
  related?: ObjectRef[];
  /** What the rule itself knows to be to blame. It goes before what is worked out. */
  blame?: Blame[];
  /**
   * A fault that comes and goes can show under one rule now and another later. Findings on one
   * subject with the same `problem` are the same fault.
   */
  problem?: string;
  /** An object of the earlier snapshot that had this same fault under another name. */
  forerunner?: ObjectRef;
}

/** Findings of other rules that a rule's own finding causes. */
export interface Effect {
  /** The findings of these rules, or those of any rule about pods that fail in this way. */
  of: readonly Rule[] | PodProblem["type"];
  /** The subjects of those findings. By default, the subject of the cause. */
  on?(subject: ObjectRef, view: SnapshotView): ObjectRef[];
  /** One sentence: how the one leads to the other. */
  why: string;
}

/**
 * For a fault that lies in how something is set up, whichever software it is. The forecast warns
 * the clusters that are set up in the same way.
 */
export interface ForecastCondition {
  /** What matters in the setup of a finding's subject. It is stored, so it is plain text. */
  of(view: SnapshotView, subject: ObjectRef): Record<string, string> | undefined;
  /** The objects of another cluster with that setup. `how` completes "It too …". */
  find(view: SnapshotView, setup: Record<string, string>): { subjects: ObjectRef[]; how: string };
}

/** What state rules, change rules and preflight checks all declare. */
export interface RuleContract<Id extends string = string> {
  /** Also the name of its file. It is part of each finding's id, so it never changes. */
  id: Id;
  /** For the catalogue: what it detects, and what it cannot see or leaves alone. */
  detects: string;
  limits: string;
  severity: Severity;
  /** What it cannot judge without, in the subject's namespace. The subject's kind is implied. */
  needs: Need[];
  /**
   * What only some of its findings need. Without one of these the rule still runs, and is listed as
   * partly blind. A finding names those that it rests on in `relies`.
   */
  mayNeed?: Need[];
  remedy: string;
}

interface FindingRule<Id extends string> extends RuleContract<Id> {
  /** The findings that name its subject as a suspect are linked to it by this. */
  fault: Fault;
  /** Findings on an object that is being deleted, itself or with its namespace, are dropped unless this is set. */
  judgesDeletions?: true;
  causes?: Effect[];
  forecast?: ForecastCondition;
}

/** Judges one snapshot, and runs on both sides. */
export interface StateRule<Id extends string = string> extends FindingRule<Id> {
  type: "state";
  /** It reads its subject's status, so it cannot judge one that was saved without it. */
  judgesStatus?: true;
  /**
   * `earlier` is given on the later side. It may add evidence, or set a finding's time, severity
   * or `problem`, but never decides whether there is one.
   */
  check(view: SnapshotView, earlier?: SnapshotView): Iterable<Detection>;
  /** For a rule whose blind spots `needs` cannot express, such as one workload's log. */
  canSee?(view: SnapshotView, detection: Detection, foundIn: SnapshotView): boolean;
}

/** Sees both sides. */
export interface ChangeRule<Id extends string = string> extends FindingRule<Id> {
  type: "change";
  check(sides: Sides): Iterable<Detection>;
  /** Whether a snapshot that meets `needs` still cannot tell if an earlier finding is gone. */
  isHidden?(view: SnapshotView, finding: { key: string }): boolean;
}

export type Rule<Id extends string = string> = StateRule<Id> | ChangeRule<Id>;

/** A rule as its file writes it. Without `needs` it reads only its subject's kind. */
export type Declared<Full> = Omit<Full, "type" | "needs"> & { needs?: Need[] };

export function defineRule<Id extends string>(rule: Declared<StateRule<Id>>): StateRule<Id> {
  return { needs: [], ...rule, type: "state" };
}

export function defineChangeRule<Id extends string>(
  rule: Declared<ChangeRule<Id>>,
): ChangeRule<Id> {
  return { needs: [], ...rule, type: "change" };
}

/** The rules that an `index.ts` exports, by id, since bundlers differ in the order of exports. */
export function listedIn<Listed extends RuleContract>(index: Record<string, Listed>): Listed[] {
  return sortBy(Object.values(index), ({ id }) => id);
}
