"use client";

import type { ReactNode } from "react";
import type { ChangeSource } from "@/components/api/changes";
import { ChangeList } from "@/components/diff/change-list";
import { FindingsPanel } from "@/components/findings/findings-panel";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { CLUSTER_WIDE } from "@/lib/contracts/compare";
import { LISTS } from "@/lib/core/report/lists";
import { findingsOfNamespace } from "@/lib/core/report/namespaces";
import { ReportFrame, type ReportViewProps } from "./frame";
import { GapsFold } from "./gaps";
import { namespaceLook } from "./namespace-grid";
import { changeCount, isSingle } from "./select";

interface Props extends ReportViewProps {
  /** As the URL names it, which is `CLUSTER_WIDE` for objects without a namespace. */
  namespace: string;
  /** This namespace's changes, with the YAML of both sides. */
  documents: ChangeSource;
}

/** Answers "what changed here?". */
export function NamespaceView({ namespace: named, documents, ...frame }: Props): ReactNode {
  const { report } = frame;
  const namespace = named === CLUSTER_WIDE ? null : named;
  const summary = report.namespaces.find(({ name }) => name === namespace);
  const { own: findings, blamed } = findingsOfNamespace(namespace, report.findings);
  const gaps = report.gaps.filter((gap) => gap.namespace === null || gap.namespace === namespace);
  const changes = summary ? changeCount(summary) : 0;
  return (
    <ReportFrame
      {...frame}
      title={namespace === null ? "Cluster-wide objects" : `Namespace ${namespace}`}
      status={summary && <Badge {...namespaceLook(summary, isSingle(report))} />}
    >
      {!summary && findings.length === 0 && (
        // A report does not name untouched namespaces, so a mistyped name must not look green.
        <EmptyState
          framed
          kind={gaps.length > 0 ? "not-collected" : "nothing-matches"}
          title="No finding and no change here"
        >
          {gaps.length > 0 && "Some resources could not be read. See the gaps below."}
        </EmptyState>
      )}
      <FindingsPanel title="Findings" findings={findings} />
      <FindingsPanel
        id={LISTS.blamed}
        title="Findings elsewhere"
        hint="A change here is likely to blame"
        findings={blamed}
      />
      <GapsFold gaps={gaps} />
      {summary && <ChangeList documents={documents} total={changes} />}
    </ReportFrame>
  );
}
