import { compareText, groupBy, groupByEach } from "../collections";
import type { Change } from "../diff/model";
import { namespacesNamedBy } from "../finding/evidence";
import type { Finding, Status } from "../finding/model";
import { KINDS } from "../snapshot/kinds";
import { isKind } from "../snapshot/refs";
import { causesOf } from "./lists";
import type { NamespaceSummary } from "./model";
import { worstFirst } from "../finding/ranking";

/** Sorts after every namespace that has a finding. */
const CHANGED_ONLY = { status: "resolved", severity: "info" } as const;

/**
 * The namespaces that a finding hits, with null for the cluster scope. A cluster-wide finding also
 * hits the namespace that it is about, and those of the objects in its evidence.
 */
export function namespacesHitBy({
  subject,
  evidence,
}: Pick<Finding, "subject" | "evidence">): (string | null)[] {
  if (subject.namespace !== null) return [subject.namespace];
  const itself = isKind(subject, KINDS.namespaces) ? [subject.name] : [];
  return [null, ...new Set([...itself, ...namespacesNamedBy(evidence)])];
}

/** Puts each finding after its causes, and keeps those with one root cause together. */
export function causesFirst(listed: readonly Finding[], all = listed): Finding[] {
  const findingById = new Map(all.map((finding) => [finding.id, finding]));
  const chains = listed.map((finding) => causesOf(finding, findingById));
  const ordered = new Set([...groupBy(chains, ([root]) => root).values()].flat(2));
  const isListed = new Set(listed);
  return [...ordered].filter((finding) => isListed.has(finding));
}

/** The findings that hit a namespace, and other regressions that a change in it is blamed for. */
export function findingsOfNamespace(
  namespace: string | null,
  findings: readonly Finding[],
): Record<"own" | "blamed", Finding[]> {
  const hits = (finding: Finding): boolean => namespacesHitBy(finding).includes(namespace);
  const isBlamed = ({ status, blame }: Finding): boolean =>
    status === "regression" && blame[0]?.subject?.namespace === namespace;
  return {
    own: causesFirst(findings.filter(hits), findings),
    blamed: causesFirst(
      findings.filter((finding) => isBlamed(finding) && !hits(finding)),
      findings,
    ),
  };
}

function summarise(name: string | null, findings: Finding[], changes: Change[]): NamespaceSummary {
  const [worst] = findings
    .filter(({ severity, setAside }) => severity !== "info" && !setAside)
    .sort(worstFirst);
  const withStatus = (status: Status): number =>
    findings.filter((finding) => finding.status === status && !finding.setAside).length;
  const ofType = (type: Change["type"]): number =>
    changes.filter((change) => change.type === type).length;
  return {
    name,
    status: worst?.status ?? null,
    severity: worst?.severity ?? null,
    findings: {
      regression: withStatus("regression"),
      settling: withStatus("settling"),
      unknown: withStatus("unknown"),
      "pre-existing": withStatus("pre-existing"),
      resolved: withStatus("resolved"),
    },
    changes: { added: ofType("added"), removed: ofType("removed"), changed: ofType("changed") },
  };
}

/** The namespaces that have findings or changes, worst first. */
export function summariseNamespaces(
  findings: readonly Finding[],
  changes: readonly Change[],
): NamespaceSummary[] {
  const findingsIn = groupByEach(findings, namespacesHitBy);
  const changesIn = groupBy(changes, ({ subject }) => subject.namespace);
  const rankOf = ({ status, severity }: NamespaceSummary): Pick<Finding, "status" | "severity"> =>
    status && severity ? { status, severity } : CHANGED_ONLY;
  return [...new Set([...findingsIn.keys(), ...changesIn.keys()])]
    .map((name) => summarise(name, findingsIn.get(name) ?? [], changesIn.get(name) ?? []))
    .sort(
      (left, right) =>
        worstFirst(rankOf(left), rankOf(right)) || compareText(left.name ?? "", right.name ?? ""),
    );
}
