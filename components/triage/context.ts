import { createContext, use } from "react";
import type { MenuItem } from "@/components/ui/menu";
import type { ReportSource } from "@/lib/contracts/links";
import type { Mark, Mute, Triage } from "@/lib/contracts/triage";
import { isCoveredBy } from "@/lib/core/report/triage";
import type { Finding } from "@/lib/core/finding/model";

interface FindingTriage {
  acknowledged: Mark | undefined;
  expected: Mark | undefined;
  counted: Mark | undefined;
  mutes: Mute[];
  comments: number;
}

export function triageOf(finding: Finding, triage: Triage | undefined): FindingTriage {
  const marks = triage?.marks.filter((mark) => mark.finding === finding.id) ?? [];
  return {
    acknowledged: marks.find(({ type }) => type === "acknowledged"),
    expected: marks.find(({ type }) => type === "expected"),
    counted: marks.find(({ type }) => type === "counted"),
    mutes: triage?.mutes.filter((mute) => isCoveredBy(finding, mute)) ?? [],
    comments: triage?.commentCounts[finding.id] ?? 0,
  };
}

export type FindingAction =
  "acknowledge" | "comment" | "count" | "expect" | "mute" | "ticket" | "share";

interface TriageControls {
  cluster: string;
  source: ReportSource;
  triage: Triage | undefined;
  /** The finding that the whole page is about. */
  pageFinding: Finding | undefined;
  actionsOn: (finding: Finding) => Partial<Record<FindingAction, MenuItem>>;
  sharePage: () => void;
  copyPermalink: () => void;
}

export const TriageContext = createContext<TriageControls | null>(null);

/** Null on a page that is read-only. */
export function useTriage(): TriageControls | null {
  return use(TriageContext);
}
