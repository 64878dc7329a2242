import type { Outcome } from "@/lib/contracts/upgrades";
import { isDefined, remembered } from "@/lib/core/collections";
import type { PastIncident } from "@/lib/core/forecast/attribution";
import { outlineTeaching, type Teaching } from "@/lib/core/forecast/teaching";
import { hashOf } from "@/lib/core/hash";
import type { Judgement } from "@/lib/core/history/judgement";
import type { Mark, Remembered } from "@/lib/core/history/model";
import { nodesBehind } from "@/lib/core/history/nodes";
import { findSnapshotsById, type StoredSnapshot } from "@/lib/store/snapshots";
import { findTeaching, type StoredUpgrade } from "@/lib/store/upgrades";
import type { Runtime } from "../runtime";

interface Judged {
  outcome: Outcome;
  /** The window's newest snapshot. */
  after: StoredSnapshot;
  mark: Mark;
  /** Its regressions have their attribution, so that what is set aside teaches nothing. */
  unmuted: Judgement & { regressions: Remembered[] };
}

/** The snapshots that first showed an incident's root, and that were on either side of its end. */
function witnessesOf({ regressions: [root] }: PastIncident): (string | undefined)[] {
  return [root?.first, root?.resolved && root.last, root?.resolved].map((mark) => mark?.id);
}

function keyOf(incident: PastIncident, baseline: string): string {
  const findings = incident.regressions.map(({ finding, worstSeverity, resolved }) => [
    finding.id,
    finding.title,
    finding.causedBy,
    worstSeverity,
    resolved,
  ]);
  return hashOf([baseline, witnessesOf(incident).join(), incident.moves, findings]);
}

/** A window's lessons for other clusters' forecasts. Snapshots are loaded only for new lessons. */
export async function teachingOf(
  { store, threads }: Runtime,
  { id, window, chosenBaseline }: StoredUpgrade,
  { outcome, after, mark, unmuted }: Judged,
): Promise<Omit<Teaching, "counted">> {
  const { incidents, ...outline } = outlineTeaching(window, outcome.components, unmuted);
  const known = await findTeaching(store, id);

  const lessons: Teaching["lessons"] = {};
  // Most incidents began in the same snapshot.
  const snapshotsByIds = new Map<string, Promise<StoredSnapshot[]>>();
  for (const incident of incidents) {
    const key = keyOf(incident, outcome.before);
    lessons[key] = known?.lessons[key] ?? null;
    if (known && key in known.lessons) continue;
    const ids = [outcome.before, ...witnessesOf(incident)];
    const snapshots = await remembered(snapshotsByIds, ids.join(), () =>
      findSnapshotsById(store, ids.filter(isDefined)),
    );
    const [before, first = after.address, last, resolved] = ids.map(
      (each) => snapshots.find(({ summary }) => summary.id === each)?.address,
    );
    lessons[key] = await threads.run("learnLesson", {
      incident,
      baseline: chosenBaseline?.address ?? before ?? first,
      first,
      mending: last && resolved && [last, resolved],
    });
  }
  if (known?.after.mark.id === mark.id) return { ...outline, lessons, after: known.after };
  const { summary, address } = after;
  const addOns = await threads.run("listAddOns", address);
  return {
    ...outline,
    lessons,
    after: {
      mark,
      serverVersion: summary.serverVersion,
      nodes: outcome.nodes ?? nodesBehind(summary),
      addOns,
    },
  };
}
