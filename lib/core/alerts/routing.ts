import { z } from "zod";
import type { Severity } from "../finding/model";
import { severityRank } from "../finding/ranking";
import { matchesLabels } from "../snapshot/selectors";
import type { AlertMessage } from "./message";

/** The first word of a message's type, so that a route takes an opening together with its end. */
export const eventKindSchema = z.enum(
  ["incident", "upgrade", "cluster"],
  "must be incident, upgrade or cluster",
);
export type EventKind = z.infer<typeof eventKindSchema>;

/** A message must pass every matcher. An empty list matches everything. */
export interface RouteMatch {
  labels: Record<string, string>;
  namespaces: string[];
  owners: string[];
  events: EventKind[];
  upgradesOnly: boolean;
  minSeverity: Severity;
}

function hasAny(names: readonly string[], patterns: readonly string[]): boolean {
  const fits = (name: string, pattern: string): boolean =>
    pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
  return (
    patterns.length === 0 || patterns.some((pattern) => names.some((name) => fits(name, pattern)))
  );
}

export function matchesRoute(message: AlertMessage, route: RouteMatch): boolean {
  const { type, cluster, namespaces, owners = [], severity, upgradeId } = message;
  return (
    severityRank(severity) <= severityRank(route.minSeverity) &&
    matchesLabels(route.labels, cluster?.labels ?? {}) &&
    hasAny(namespaces, route.namespaces) &&
    hasAny(owners, route.owners) &&
    hasAny(type.split(".", 1), route.events) &&
    (!route.upgradesOnly || upgradeId !== undefined)
  );
}

export function canMatch({ namespaces, owners, events }: RouteMatch): boolean {
  return namespaces.length + owners.length === 0 || hasAny(["incident"], events);
}
