import type { ReactNode } from "react";
import { FindingsPanel } from "@/components/findings/findings-panel";
import { useReport } from "@/components/report/context";
import { CopyButton } from "@/components/ui/copy";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import type { ObjectDocument } from "@/lib/contracts/inventory";
import { describeRef, refKey } from "@/lib/core/snapshot/refs";
import { namespaceLink, type SnapshotPlace } from "./links";

/** One object as of one snapshot, with its open findings. */
export function ObjectPanel({
  document: { subject, presence, yaml },
  place,
}: {
  document: ObjectDocument;
  place: SnapshotPlace;
}): ReactNode {
  const { report } = useReport();
  const findings = report.findings.filter((finding) => refKey(finding.subject) === refKey(subject));
  return (
    <>
      <FindingsPanel title="Findings" findings={findings} />
      <Panel
        title={describeRef(subject)}
        hint={yaml && "Redacted, and without defaults and counters. Do not apply it"}
        actions={
          <>
            <Link href={namespaceLink(place, subject.namespace)}>
              {subject.namespace ? `All objects in ${subject.namespace}` : "All objects"}
            </Link>
            {yaml && <CopyButton text={yaml} what="the YAML" />}
          </>
        }
      >
        {yaml ? (
          <pre className="font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
            {yaml}
          </pre>
        ) : presence === "absent" ? (
          <EmptyState kind="nothing-matches" title="This object is not in this snapshot">
            It may be in an earlier or a later one. Pods are stored as part of their workload.
          </EmptyState>
        ) : (
          <EmptyState kind="not-collected" title="Its kind was not collected in this snapshot" />
        )}
      </Panel>
    </>
  );
}
