import { compact, isDefined } from "../collections";
import { messageOf } from "../errors";
import { describe } from "../finding/commands";
import { findingId } from "../finding/id";
import type { Finding, Status } from "../finding/model";
import { severityRank } from "../finding/ranking";
import { CONTROL_PLANE } from "../snapshot/kinds";
import type { ObjectRef } from "../snapshot/model";
import { isKind, refKey, refOf } from "../snapshot/refs";
import { earliest } from "../time";
import { counterpartOf, hasGeneratedName, identityOf } from "../view/identity";
import { isSavedWithoutStatus } from "../view/saved-status";
import type { Sides, SnapshotView } from "../view/snapshot-view";
import type {
  ChangeRule,
  Detection,
  Reliance,
  Rule,
  RuleContract,
  StateRule,
} from "../finding/rule";
import { isGoingAway } from "../view/workloads";

export interface RunOptions {
  settleMs: number;
  /** When stored history first saw each finding, by id. It dates what the cluster cannot. */
  firstSeen?: ReadonlyMap<string, string>;
}

/** A finding with what is needed to link it to its cause. */
export interface Judged {
  finding: Finding;
  detection: Detection;
  rule: Rule;
  /** The side that its detection is from. */
  view: SnapshotView;
  /** It was there before as another rule's finding, as a fault that comes and goes may be. */
  intermittent: boolean;
}

/** A finding as one side of the comparison shows it. */
interface Sighting {
  id: string;
  rule: Rule;
  detection: Detection;
  view: SnapshotView;
  severity: Finding["severity"];
  since?: string;
  young: boolean;
  problem?: string;
}

function sees(view: SnapshotView, { on, namespace }: Reliance): boolean {
  return typeof on === "string" ? view.sees(on, namespace) : view.coverage.sees(on, namespace);
}

export function meetsNeeds(
  view: SnapshotView,
  { needs }: RuleContract,
  { subject }: Pick<Detection, "subject">,
): boolean {
  return needs.every((need) => view.sees(need, subject.namespace));
}

function isApiObject(subject: ObjectRef): boolean {
  return !isKind(subject, CONTROL_PLANE);
}

type Found = Pick<Judged, "rule" | "detection" | "view">;

/** Whether a side sees as much of what a finding relies on as the side that it was found on. */
function seesAsMuch(view: SnapshotView, { detection, view: foundIn }: Found): boolean {
  return (detection.relies ?? []).every((each) => sees(view, each) || !sees(foundIn, each));
}

/** Whether a side that does not show a finding is known to be free of it. */
export function isKnownAbsent(view: SnapshotView, sighting: Found): boolean {
  const { rule, detection, view: foundIn } = sighting;
  const { subject } = detection;
  if (isApiObject(subject) && !view.coverage.sees(subject, subject.namespace)) {
    // A workload that is known only through its pods can be judged through them.
    if (foundIn.get(subject) || !foundIn.podsOf(subject)) return false;
  } else if (foundIn.get(subject) && !counterpartOf(foundIn, subject, view)) {
    return true;
  }
  if (!meetsNeeds(view, rule, detection) || !seesAsMuch(view, sighting)) return false;
  if (rule.type === "change") return true;
  if (rule.judgesStatus && isSavedWithoutStatus(view, subject)) return false;
  return rule.canSee?.(view, detection, foundIn) ?? true;
}

function statusOfPresent(
  now: Sighting,
  earlier: Sighting | undefined,
  isAbsenceKnown: boolean,
): Status {
  const isNoWorse =
    earlier &&
    (earlier.id !== now.id || severityRank(earlier.severity) <= severityRank(now.severity));
  if (isNoWorse && !earlier.young) return "pre-existing";
  // A gap can also make an old fault look young, milder than it was or worse than it is.
  if (!isAbsenceKnown) return "unknown";
  return now.young ? "settling" : "regression";
}

/** What a finding or a risk takes from its detection, before it has a status or a cause. */
export function findingOf(
  rule: RuleContract,
  detection: Detection,
): Omit<Finding, "id" | "status" | "present"> {
  const { subject } = detection;
  return {
    rule: rule.id,
    key: detection.key ?? "",
    severity: detection.severity ?? rule.severity,
    subject: refOf(subject),
    title: detection.title,
    since: null,
    evidence: compact(detection.evidence),
    remedy: detection.remedy ?? rule.remedy,
    commands: compact(detection.commands ?? [isApiObject(subject) && describe(subject)]),
    affects: detection.affects ?? [],
    causedBy: null,
    link: null,
    blame: [],
  };
}

function judged(
  sighting: Sighting,
  status: Status,
  present: boolean,
  intermittent = false,
): Judged {
  const { id, rule, detection, view, since = null } = sighting;
  const finding = { id, status, present, ...findingOf(rule, detection), since };
  return { finding, detection, rule, view, intermittent };
}

/** The findings of one side, by id and by problem. */
class Sightings {
  readonly byId = new Map<string, Sighting>();
  private readonly byProblem = new Map<string, Sighting>();

  constructor(
    private readonly view: SnapshotView,
    private readonly options: RunOptions,
  ) {}

  add(rule: Rule, detections: Detection[], subjectsIn: SnapshotView[] = [this.view]): void {
    for (const detection of detections) {
      const sighting = this.sight(
        rule,
        detection,
        subjectsIn.find((view) => view.get(detection.subject)),
      );
      const rival = this.byId.get(sighting.id);
      // Two revisions of one workload can fail at once.
      if (rival && severityRank(rival.severity) <= severityRank(sighting.severity)) continue;
      this.byId.set(sighting.id, sighting);
      if (sighting.problem) this.byProblem.set(sighting.problem, sighting);
    }
  }

  matching(sighting: Sighting): Sighting | undefined {
    const { id, problem } = sighting;
    const same = this.byId.get(id) ?? (problem ? this.byProblem.get(problem) : undefined);
    return same ?? this.underOtherName(sighting);
  }

  /** A workload that has another generated name here has another finding id, but the same fault. */
  private underOtherName({ rule, detection, view, severity }: Sighting): Sighting | undefined {
    const { subject, forerunner, key = "" } = detection;
    const renamed =
      forerunner ?? (hasGeneratedName(subject) && counterpartOf(view, subject, this.view));
    const found = renamed ? this.byId.get(findingId(rule.id, refKey(renamed), key)) : undefined;
    return found?.severity === severity ? found : undefined;
  }

  private sight(rule: Rule, detection: Detection, home = this.view): Sighting {
    const { view, options } = this;
    const identity = identityOf(home, detection.subject);
    const id = findingId(rule.id, identity, detection.key ?? "");
    const severity = detection.severity ?? rule.severity;
    // While nodes are replaced one by one, some pod is always starting. That is no lasting fault.
    const { patience = 0 } = detection;
    const isDatedByHistory = severity === "critical" || patience > 0;
    const firstSeen = isDatedByHistory ? options.firstSeen?.get(id) : undefined;
    const since = detection.since && earliest([detection.since, firstSeen]);
    const settleMs = Math.max(view.snapshot.origin === "files" ? 0 : options.settleMs, patience);
    return {
      id,
      rule,
      detection,
      view,
      severity,
      since,
      young: settleMs > 0 && isDefined(since) && view.ageOf(since) < settleMs,
      problem: detection.problem && `${identity} ${detection.problem}`,
    };
  }
}

function isNewSubject({ before, after }: Sides, subject: ObjectRef): boolean {
  if (!isApiObject(subject) || before.podsOf(subject)) return false;
  return before.lacks(subject) && !counterpartOf(after, subject, before);
}

/** Whatever is being deleted is expected to fail on its way out. */
function isExcusedByDeletion(view: SnapshotView, rule: Rule, { subject }: Detection): boolean {
  return !rule.judgesDeletions && isGoingAway(view, subject);
}

function detectionsOfState(
  rule: StateRule,
  view: SnapshotView,
  earlier?: SnapshotView,
): Detection[] {
  return [...rule.check(view, earlier)].filter(
    (detection) => meetsNeeds(view, rule, detection) && !isExcusedByDeletion(view, rule, detection),
  );
}

function detectionsOfChange(rule: ChangeRule, sides: Sides): Detection[] {
  const { before, after } = sides;
  return [...rule.check(sides)].filter(
    (detection) =>
      !isExcusedByDeletion(after, rule, detection) &&
      [before, after].every(
        (view) =>
          meetsNeeds(view, rule, detection) &&
          (detection.relies ?? []).every((item) => sees(view, item)),
      ),
  );
}

/** Runs the rules on both sides and gives each finding its status. A rule that throws is reported. */
export function runRules(
  rules: readonly Rule[],
  sides: Sides,
  options: RunOptions,
): { judged: Judged[]; ruleErrors: { rule: string; message: string }[] } {
  const { before, after } = sides;
  const earlier = new Sightings(before, options);
  const later = new Sightings(after, options);
  const ruleErrors: { rule: string; message: string }[] = [];
  for (const rule of rules) {
    try {
      if (rule.type === "change") {
        later.add(rule, detectionsOfChange(rule, sides), [after, before]);
        continue;
      }
      const then = detectionsOfState(rule, before);
      const now = after === before ? then : detectionsOfState(rule, after, before);
      earlier.add(rule, then);
      later.add(rule, now);
    } catch (error) {
      ruleErrors.push({ rule: rule.id, message: messageOf(error) });
    }
  }

  const present = Array.from(later.byId.values(), (now) => {
    const then = earlier.matching(now);
    const status = statusOfPresent(
      now,
      then,
      now.rule.type === "change" ||
        (isKnownAbsent(before, now) && (!then || seesAsMuch(after, then))),
    );
    const result = judged(now, status, true, status === "pre-existing" && then?.id !== now.id);
    if (isNewSubject(sides, now.detection.subject)) result.finding.newSubject = true;
    // A rule may know only the subject's age. The fault is younger than a snapshot without it.
    const isMisdated = !then && status === "regression" && (now.since ?? before.now) < before.now;
    if (isMisdated) result.finding.since = null;
    return result;
  });
  const continued = new Set(Array.from(later.byId.values(), (now) => earlier.matching(now)));
  const absent = [...earlier.byId.values()]
    .filter((then) => !continued.has(then) && !later.matching(then))
    .map((then) => judged(then, isKnownAbsent(after, then) ? "resolved" : "unknown", false));
  return { judged: [...present, ...absent], ruleErrors };
}
