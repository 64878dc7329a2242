// Change rules run only in a window. To learn whether a change is routine, such as scaling down for the
// night, its rule compares the window's baseline with snapshots from before it.
import type { Finding, Severity } from "../../finding/model";
import { RULES, ruleById } from "../../rules";
import { runRules } from "../../rules/runner";
import { KINDS } from "../../snapshot/kinds";
import type { Snapshot } from "../../snapshot/model";
import { isKind } from "../../snapshot/refs";
import { DAY, millisecondsBetween } from "../../time";
import { counterpartOf } from "../../view/identity";
import { sidesOf, type Sides } from "../../view/snapshot-view";
import { faultOf, isSameTrouble } from "../fault";
import type { Mark } from "../model";
import { isChangeHidden } from "../observe";
import type { Episode } from "./episode";
import { runsOf, spread, type Run } from "./old-snapshots";
import { PAST_MS } from "./own-past";
import type { Suspect } from "./weigh";

/** The larger a cluster is, the fewer of its snapshots are read: from one an hour to one in seven hours. */
const OBJECTS_TO_READ = 500_000;
const MOST_SNAPSHOTS = 336;
const FEWEST_SNAPSHOTS = 48;

export type Change = Pick<Episode, "finding" | "fault">;

/** Whether an old snapshot had the change, and how severe it was there. */
type Sight = Severity | "absent" | "unknown";

export function mayBeRoutine({ newest, isNew }: Suspect): boolean {
  const rule = ruleById(newest.finding.rule);
  // Rules on measurements follow a series forward in time, so an older snapshot tells them nothing.
  const isMeasured = rule?.needs.some((need) => need === "signals" || need === "usage");
  return rule?.type === "change" && !isMeasured && isNew && newest.lasting;
}

/** An even selection could miss a short routine, so each day's snapshot at the time of `now` is added. */
export function snapshotsToRead<Old extends { mark: Mark }>(
  all: readonly Old[],
  objectCount: number,
  now: string,
): Old[] {
  const affordable = Math.floor(OBJECTS_TO_READ / objectCount);
  const chosen = new Set(
    spread(all, Math.min(Math.max(affordable, FEWEST_SNAPSHOTS), MOST_SNAPSHOTS)),
  );
  const daysAgo = ({ mark }: Old): number => Math.floor(millisecondsBetween(mark.at, now) / DAY);
  const days = new Set<number>();
  for (const old of all.toReversed()) {
    if (days.size > PAST_MS / DAY) break;
    if (!days.has(daysAgo(old))) chosen.add(old);
    days.add(daysAgo(old));
  }
  return all.filter((old) => chosen.has(old));
}

/** That an object did not exist yet does not show that it was well. Nodes count by their pool. */
function lacksSubject({ before, after }: Sides, { subject }: Finding): boolean {
  if (isKind(subject, KINDS.nodes) || !before.get(subject)) return false;
  return !counterpartOf(before, subject, after);
}

function sightsIn(
  old: Snapshot,
  baseline: Snapshot,
  changes: readonly Change[],
  settleMs: number,
): Sight[] {
  const sides = sidesOf(baseline, old);
  const rules = RULES.filter(({ id }) => changes.some(({ finding }) => finding.rule === id));
  const { judged, ruleErrors } = runRules(rules, sides, { settleMs });
  const found = judged
    .filter(({ finding }) => finding.status === "regression" && finding.severity !== "info")
    .map(({ finding }) => ({ finding, fault: faultOf(finding, sides) }));
  return changes.map((change) => {
    const { finding } = change;
    // The remedy tells a controller that was scaled down from one that hangs or was deleted.
    const same = found.find(
      (other) => other.finding.remedy === finding.remedy && isSameTrouble(change, other),
    );
    if (same) return same.finding.severity;
    const isUnknown =
      ruleErrors.some(({ rule }) => rule === finding.rule) ||
      isChangeHidden(finding, baseline, old) ||
      lacksSubject(sides, finding);
    return isUnknown ? "unknown" : "absent";
  });
}

function routineOf(seen: readonly { mark: Mark; sight?: Sight }[]): Run[] {
  const known = seen.filter(({ sight }) => sight !== "unknown");
  const runs = runsOf(
    known.map(({ mark }) => mark),
    known.map(({ sight }) => sight !== "absent"),
  );
  // What was so from the start, such as a controller that was not installed yet, never came and went.
  return runs
    .filter(({ notBefore }) => notBefore !== null)
    .map((run) => {
      const wasCritical = known.some(
        ({ mark, sight }) =>
          sight === "critical" && run.first.at <= mark.at && mark.at <= run.last.at,
      );
      return { ...run, severity: wasCritical ? "critical" : "warning" };
    });
}

/** For each change, the times when it came and went. It takes old snapshots one by one, oldest first. */
export class RoutineSearch {
  private readonly seen: { mark: Mark; sights: Sight[] }[] = [];

  constructor(
    private readonly baseline: Snapshot,
    private readonly changes: readonly Change[],
    private readonly settleMs: number,
  ) {}

  read(mark: Mark, old: Snapshot): void {
    this.seen.push({ mark, sights: sightsIn(old, this.baseline, this.changes, this.settleMs) });
  }

  runs(): Run[][] {
    return this.changes.map((_, index) =>
      routineOf(this.seen.map(({ mark, sights }) => ({ mark, sight: sights[index] }))),
    );
  }
}
