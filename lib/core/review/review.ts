import { groupBy, orderBy } from "../collections";
import type { ReadinessVerdict, Risk } from "../preflight/model";
import { worstRiskFirst } from "../preflight/verdict";
import { REPORT_FORMAT_VERSION } from "../report/model";
import { plural } from "../text";
import type { ClusterReview, Review, SharedRisk } from "./model";

const WORST_FIRST: ReadinessVerdict[] = ["blocked", "inconclusive", "ready"];

/** An add-on's risk is the same one wherever a cluster has installed it. */
function identityOf({ id, rule, key, severity, setAside }: Risk): string {
  return [rule.startsWith("add-on-") ? `${rule} ${key}` : id, severity, setAside].join(" ");
}

function summaryOf(clusters: ClusterReview[], findings: SharedRisk[]): string {
  const [only] = clusters;
  if (only && clusters.length === 1) return `${only.name}: ${only.summary}`;
  const counts = Array.from(
    groupBy(clusters, ({ verdict }) => verdict),
    ([verdict, own]) => `${own.length} ${verdict}`,
  );
  const blockers = findings.filter(({ blocks, causedBy }) => blocks && !causedBy).length;
  return `${plural(clusters.length, "cluster")}: ${counts.join(", ")}.${blockers > 0 ? ` ${plural(blockers, "blocker")} to fix.` : ""}`;
}

/** Joins what each cluster says, so that a risk is told once with all of its clusters. */
export function reviewOf(judged: ClusterReview[], target?: string): Review {
  const clusters = orderBy(judged, ({ verdict, name }) => [WORST_FIRST.indexOf(verdict), name]);
  const shared = new Map<string, SharedRisk>();
  for (const { name, findings } of clusters) {
    for (const risk of findings) {
      const known = shared.get(identityOf(risk)) ?? { ...risk, clusters: [] };
      if (known.clusters.at(-1) !== name) known.clusters.push(name);
      shared.set(identityOf(risk), known);
    }
  }
  const findings = [...shared.values()].sort(worstRiskFirst);
  return {
    formatVersion: REPORT_FORMAT_VERSION,
    verdict: clusters[0]?.verdict ?? "inconclusive",
    summary: summaryOf(clusters, findings),
    target: target ?? null,
    clusters: clusters.map(({ findings: own, ...cluster }) => cluster),
    findings,
  };
}
