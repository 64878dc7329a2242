import { compact, groupBy, orderBy } from "../collections";
import type { Finding, Status } from "../finding/model";
import { worstFindingFirst } from "../finding/ranking";
import type { Effect, Fault, Suspect } from "../finding/rule";
import type { Judged } from "../rules/runner";
import { refKey } from "../snapshot/refs";
import { hashOf } from "../hash";
import { causesOf } from "./lists";

const DEFAULT_FAULTS: Fault[] = ["down", "degraded"];
const FAULT_ORDER: Fault[] = ["down", "degraded", "schema", "address", "errors", "hazard"];

/** What is new cannot have caused what was there before it. */
const POSSIBLE_CAUSES: Record<Status, Status[]> = {
  regression: ["regression", "settling", "unknown", "pre-existing"],
  settling: ["regression", "settling", "unknown", "pre-existing"],
  unknown: ["regression", "settling", "unknown", "pre-existing"],
  "pre-existing": ["pre-existing", "unknown"],
  resolved: ["resolved"],
};

function canPrecede(cause: Finding, effect: Finding): boolean {
  return cause.present === effect.present && POSSIBLE_CAUSES[effect.status].includes(cause.status);
}

function canCause(cause: Judged, effect: Judged, suspect: Suspect): boolean {
  const { finding } = cause;
  if (!canPrecede(finding, effect.finding)) return false;
  // A guess must not file a new fault under an old one, where nobody would look for it.
  const isOlder = finding.status === "pre-existing" && effect.finding.status !== "pre-existing";
  const isDoubtful = (isOlder && !suspect.canLieDormant) || finding.severity === "info";
  if (suspect.certainty === "likely" && isDoubtful) return false;
  return (
    (suspect.faults ?? DEFAULT_FAULTS).includes(cause.rule.fault) &&
    (suspect.where?.(finding) ?? true)
  );
}

/** The findings by id, whose `causedBy` holds the links that were made so far. */
type Linked = ReadonlyMap<string, Finding>;

/** Refuses a link that would close a circle, as in a webhook that blocks its own pods. */
function tryLink(byId: Linked, effect: Judged, cause: Judged, link: Finding["link"]): boolean {
  if (causesOf(cause.finding, byId).includes(effect.finding)) return false;
  effect.finding.causedBy = cause.finding.id;
  effect.finding.link = link;
  return true;
}

function isEffect({ rule, detection }: Judged, { of }: Effect): boolean {
  return typeof of === "string" ? detection.podProblem === of : of.some(({ id }) => id === rule.id);
}

function linkDeclaredEffects(all: Judged[], byId: Linked): void {
  const bySubject = groupBy(all, ({ finding }) => refKey(finding.subject));
  for (const cause of all) {
    const { subject } = cause.finding;
    for (const declared of [...(cause.rule.causes ?? []), ...(cause.detection.causes ?? [])]) {
      const subjects = declared.on?.(subject, cause.view) ?? [subject];
      for (const effect of subjects.flatMap((each) => bySubject.get(refKey(each)) ?? [])) {
        if (effect.finding.causedBy || !isEffect(effect, declared)) continue;
        if (canPrecede(cause.finding, effect.finding))
          tryLink(byId, effect, cause, { why: declared.why, certainty: "certain" });
      }
    }
  }
}

function linkToSuspects(all: Judged[], byId: Linked): void {
  const likeliestFirst = orderBy(all, ({ rule }) => [FAULT_ORDER.indexOf(rule.fault)]);
  const bySubject = groupBy(likeliestFirst, ({ finding }) => refKey(finding.subject));
  // Certain links go first, so that a guess never takes the place of one.
  for (const round of ["certain", "likely", "last"]) {
    for (const effect of all) {
      for (const suspect of compact(effect.detection.suspects ?? [])) {
        const { certainty, isLastResort } = suspect;
        if ((isLastResort ? "last" : certainty) !== round || effect.finding.causedBy) continue;
        bySubject
          .get(refKey(suspect.subject))
          ?.some(
            (cause) =>
              canCause(cause, effect, suspect) &&
              tryLink(byId, effect, cause, { why: suspect.why, certainty }),
          );
      }
    }
  }
}

function markSharedCauses(all: Judged[]): void {
  for (const { finding, detection } of all) {
    if (finding.causedBy !== null || !detection.sharedCause) continue;
    const { key, summary } = detection.sharedCause;
    finding.sharedCause = { id: hashOf(key).slice(0, 16), summary };
  }
}

/** The symptoms of an old fault that comes and goes are not new because one poll missed them. */
function inheritFromIntermittent(all: Judged[], byId: Linked): void {
  const intermittent = new Set(all.flatMap((each) => (each.intermittent ? each.finding : [])));
  for (const { finding } of all) {
    if (causesOf(finding, byId).some((each) => intermittent.has(each)))
      finding.status = "pre-existing";
  }
}

/** Sets `causedBy` and `link` on the findings that another one causes, and `sharedCause` on the rest. */
export function linkCauses(judged: readonly Judged[]): void {
  const all = judged.toSorted((left, right) => worstFindingFirst(left.finding, right.finding));
  const byId = new Map(all.map(({ finding }) => [finding.id, finding]));
  linkDeclaredEffects(all, byId);
  linkToSuspects(all, byId);
  markSharedCauses(all);
  inheritFromIntermittent(all, byId);
}
