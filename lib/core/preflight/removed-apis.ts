import type { Evidence, Severity } from "../finding/model";
import { fact } from "../finding/evidence";
import { kindIn } from "../snapshot/kinds";
import { plural } from "../text";
import { DAY } from "../time";
import { servedVersionsOf } from "../view/releases";
import type { SnapshotView } from "../view/snapshot-view";
import { NEWEST_KNOWN_MINOR, removalBy, type Removal } from "./api-lifecycle";
import { crosses, type Plan } from "./check";

/** An API version that the target does not serve. */
interface RemovedApi extends Removal {
  /** It went before this upgrade, which therefore makes nothing worse. */
  isGoneAlready: boolean;
  /** The severity for a manifest that uses it. */
  severity: Severity;
  /** "extensions/v1beta1, which 1.22 removes". */
  phrase: string;
  advice: string;
}

export function removedApi(plan: Plan, apiVersion: string, kind: string): RemovedApi | undefined {
  const removal = removalBy(plan.target, apiVersion, kind);
  if (!removal) return undefined;
  const { minor, successor } = removal;

  // A flag can keep an API on for a release or two after its removal.
  const isServed = servedVersionsOf(plan.view, kindIn(apiVersion, kind))?.includes(apiVersion);
  const isGoneAlready = !crosses(plan, minor) && (!isServed || plan.current === plan.target);
  const isPlanned = minor > NEWEST_KNOWN_MINOR;
  const verb = isPlanned ? "is planned to remove" : isGoneAlready ? "removed" : "removes";
  return {
    ...removal,
    isGoneAlready,
    severity: isGoneAlready || isPlanned ? "warning" : "critical",
    phrase: `${apiVersion}, which 1.${minor} ${verb}`,
    advice: successor ? `Move ${kind} to ${successor}` : `Stop using ${kind} in ${apiVersion}`,
  };
}

/** A sentence about a past write, which it ends with the write's age. */
export function dated(view: SnapshotView, text: string, at: string | undefined): Evidence {
  if (!at) return fact(`${text}, at an unknown time.`);
  const days = Math.floor(view.ageOf(at) / DAY);
  const age = days < 1 ? "less than a day" : plural(days, "day");
  return { ...fact(`${text}, ${age} before the snapshot.`), at };
}
