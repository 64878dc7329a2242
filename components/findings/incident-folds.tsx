import type { ReactNode } from "react";
import { useReport } from "@/components/report/context";
import { SET_ASIDE_LOOKS, STATUS_LOOKS } from "@/components/report/looks";
import { totalOf } from "@/components/report/select";
import { Fold } from "@/components/ui/fold";
import type { Look } from "@/components/ui/tone";
import { LISTS, type Standing } from "@/lib/core/report/lists";
import type { Incident } from "@/lib/core/report/model";
import { IncidentList } from "./incident-list";

type Folded = Exclude<Standing, "open">;

/** In the order in which they are shown. */
const FOLDS: Record<Folded, Look & { hint: string }> = {
  settling: {
    ...STATUS_LOOKS.settling,
    hint: "Too recent to judge, such as a rollout in progress",
  },
  unknown: { ...STATUS_LOOKS.unknown, hint: "The data to check it could not be read" },
  unseen: {
    tone: "unknown",
    label: "Unknown: could not be checked",
    hint: "It broke in this window, and it is not known whether it was fixed",
  },
  mended: {
    tone: "warning",
    label: "Fixed during the upgrade",
    hint: "It broke in this window, and is gone now",
  },
  hazard: { tone: "neutral", label: "Hazards", hint: "No sign of harm yet" },
  "pre-existing": { ...STATUS_LOOKS["pre-existing"], hint: "It was broken before, and still is" },
  resolved: { ...STATUS_LOOKS.resolved, hint: "It was broken before, and is not now" },
  recurring: {
    ...SET_ASIDE_LOOKS.recurring,
    hint: "No worse than before the upgrade, so not in the verdict",
  },
  "fleet-wide": {
    ...SET_ASIDE_LOOKS["fleet-wide"],
    hint: "It also began in clusters that were not upgraded, so not in the verdict",
  },
  passed: {
    ...SET_ASIDE_LOOKS.recurring,
    label: "Recurring or fleet-wide, and over",
    hint: "It came and went in this window, and the upgrade is not to blame",
  },
  unrelated: {
    ...SET_ASIDE_LOOKS.unrelated,
    hint: "An application's own release, so not in the verdict",
  },
  excluded: {
    ...SET_ASIDE_LOOKS.excluded,
    hint: "In an excluded namespace, so not in the verdict",
  },
  duplicate: {
    ...SET_ASIDE_LOOKS.duplicate,
    hint: "An Application whose incident is in the cluster that it deploys to",
  },
  muted: { ...SET_ASIDE_LOOKS.muted, hint: "Its rule is muted, so not in the verdict" },
  expected: { ...SET_ASIDE_LOOKS.expected, hint: "Marked as expected, so not in the verdict" },
};

/** The incidents that need no action now, folded away with their counts. */
export function IncidentFolds({
  incidents,
}: {
  incidents: ReadonlyMap<Standing, Incident[]>;
}): ReactNode {
  const { report } = useReport();
  return (Object.keys(FOLDS) as Folded[]).map((id) => {
    const folded = incidents.get(id);
    const list = LISTS.incidents(id);
    return (
      folded && (
        <Fold key={id} id={id} {...FOLDS[id]} count={totalOf(report, list, folded)}>
          <IncidentList id={list} incidents={folded} />
        </Fold>
      )
    );
  });
}
