import type { ReactNode } from "react";
import { useReport } from "@/components/report/context";
import { SET_ASIDE_LOOKS, STATUS_LOOKS } from "@/components/report/looks";
import { totalOf } from "@/components/report/select";
import { Fold } from "@/components/ui/fold";
import type { Look } from "@/components/ui/tone";
import { LISTS, type Standing } from "@/lib/core/report/lists";
import type { Incident } from "@/lib/core/report/model";
import { IncidentList } from "./incident-list";

const FOLDS: (Look & { id: Standing; hint: string })[] = [
  {
    id: "settling",
    ...STATUS_LOOKS.settling,
    hint: "Too recent to judge, such as a rollout in progress",
  },
  { id: "unknown", ...STATUS_LOOKS.unknown, hint: "The data to check it could not be read" },
  {
    id: "unseen",
    tone: "unknown",
    label: "Unknown: could not be checked",
    hint: "It broke in this window, and it is not known whether it was fixed",
  },
  {
    id: "mended",
    tone: "warning",
    label: "Fixed during the upgrade",
    hint: "It broke in this window, and is gone now",
  },
  { id: "hazard", tone: "neutral", label: "Hazards", hint: "No sign of harm yet" },
  {
    id: "pre-existing",
    ...STATUS_LOOKS["pre-existing"],
    hint: "It was broken before, and still is",
  },
  { id: "resolved", ...STATUS_LOOKS.resolved, hint: "It was broken before, and is not now" },
  {
    id: "recurring",
    ...SET_ASIDE_LOOKS.recurring,
    hint: "No worse than before the upgrade, so not in the verdict",
  },
  {
    id: "fleet-wide",
    ...SET_ASIDE_LOOKS["fleet-wide"],
    hint: "It also began in clusters that were not upgraded, so not in the verdict",
  },
  {
    id: "passed",
    ...SET_ASIDE_LOOKS.recurring,
    label: "Recurring or fleet-wide, and over",
    hint: "It came and went in this window, and the upgrade is not to blame",
  },
  {
    id: "unrelated",
    ...SET_ASIDE_LOOKS.unrelated,
    hint: "An application's own release, so not in the verdict",
  },
  {
    id: "excluded",
    ...SET_ASIDE_LOOKS.excluded,
    hint: "In an excluded namespace, so not in the verdict",
  },
  {
    id: "duplicate",
    ...SET_ASIDE_LOOKS.duplicate,
    hint: "An Application whose incident is in the cluster that it deploys to",
  },
  { id: "muted", ...SET_ASIDE_LOOKS.muted, hint: "Its rule is muted, so not in the verdict" },
  {
    id: "expected",
    ...SET_ASIDE_LOOKS.expected,
    hint: "Marked as expected, so not in the verdict",
  },
];

/** The incidents that need no action now, folded away with their counts. */
export function IncidentFolds({
  incidents,
}: {
  incidents: ReadonlyMap<Standing, Incident[]>;
}): ReactNode {
  const { report } = useReport();
  return FOLDS.map((fold) => {
    const folded = incidents.get(fold.id);
    const list = LISTS.incidents(fold.id);
    return (
      folded && (
        <Fold key={fold.id} {...fold} count={totalOf(report, list, folded)}>
          <IncidentList id={list} incidents={folded} />
        </Fold>
      )
    );
  });
}
