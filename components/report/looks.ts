import {
  BellOff,
  CalendarCheck,
  Copy,
  EyeOff,
  FileDiff,
  FileMinus,
  FilePlus,
  Globe,
  History,
  Repeat,
  Unlink,
} from "lucide-react";
import type { Look } from "@/components/ui/tone";
import type { Finding, SetAside, Severity } from "@/lib/core/finding/model";
import type { ReadinessVerdict } from "@/lib/core/preflight/model";
import type { Verdict } from "@/lib/core/report/model";

export const VERDICT_LOOKS: Record<Verdict | ReadinessVerdict, Look> = {
  regressed: { tone: "broken", label: "Regressed" },
  inconclusive: { tone: "unknown", label: "Inconclusive" },
  healthy: { tone: "healthy", label: "Healthy" },
  blocked: { tone: "broken", label: "Blocked" },
  ready: { tone: "healthy", label: "Ready" },
};

export const SEVERITY_LOOKS: Record<Severity, Look> = {
  critical: { tone: "broken", label: "Critical" },
  warning: { tone: "warning", label: "Warning" },
  info: { tone: "neutral", label: "Hazard" },
};

export const STATUS_LOOKS = {
  settling: { tone: "progress", label: "Settling" },
  unknown: { tone: "unknown", label: "Unknown" },
  "pre-existing": { tone: "neutral", label: "Already broken", icon: History },
  resolved: { tone: "healthy", label: "Fixed" },
} satisfies Record<string, Look>;

export const SET_ASIDE_LOOKS: Record<SetAside, Look> = {
  muted: { tone: "neutral", label: "Muted", icon: BellOff },
  expected: { tone: "neutral", label: "Expected", icon: CalendarCheck },
  unrelated: { tone: "neutral", label: "Unrelated", icon: Unlink },
  excluded: { tone: "neutral", label: "Excluded", icon: EyeOff },
  recurring: { tone: "neutral", label: "Recurring", icon: Repeat },
  "fleet-wide": { tone: "neutral", label: "Fleet-wide", icon: Globe },
  duplicate: { tone: "neutral", label: "Duplicate", icon: Copy },
};

/** A change is neither good nor bad, so it has no colour. */
export const CHANGE_LOOKS = {
  added: { tone: "neutral", label: "Added", icon: FilePlus },
  removed: { tone: "neutral", label: "Removed", icon: FileMinus },
  changed: { tone: "neutral", label: "Changed", icon: FileDiff },
} satisfies Record<string, Look>;

/** Only a regression is coloured by its severity, or any open finding in a single snapshot. */
export function findingLook(
  { status, severity, setAside }: Pick<Finding, "status" | "severity" | "setAside">,
  single: boolean,
): Look {
  if (setAside) return SET_ASIDE_LOOKS[setAside];
  const showsSeverity = status === "regression" || (single && status === "pre-existing");
  return showsSeverity ? SEVERITY_LOOKS[severity] : STATUS_LOOKS[status];
}
