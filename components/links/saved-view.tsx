"use client";

import { ClipboardCopy, Link2, Lock } from "lucide-react";
import type { ReactNode } from "react";
import { FindingView } from "@/components/findings/finding-view";
import { sharedInventoryTabs } from "@/components/inventory/tabs";
import { withQuery } from "@/components/paths";
import { linksBelow } from "@/components/report/links";
import { NamespaceView } from "@/components/report/namespace-view";
import { ReportView } from "@/components/report/report-view";
import { ticketOf } from "@/components/report/select";
import { PERMALINK_KEY } from "@/components/triage/keys";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Crumb } from "@/components/ui/page-header";
import { Panel } from "@/components/ui/panel";
import { useShortcut } from "@/components/ui/shortcuts";
import { Time } from "@/components/ui/time";
import { useToast } from "@/components/ui/toast";
import { ROLLBACK_LOOK } from "@/components/upgrades/badges";
import type { Page } from "@/lib/contracts/common";
import type { ChangeDocument, Comparison } from "@/lib/contracts/compare";
import type { SavedReport } from "@/lib/contracts/links";
import type { Finding } from "@/lib/core/finding/model";
import { describeStep } from "@/lib/core/report/outline";

export type SavedPart =
  | { type: "overview" }
  | { type: "finding"; finding: Finding }
  | { type: "namespace"; namespace: string; documents: Page<ChangeDocument> };

interface Props {
  saved: SavedReport;
  part: SavedPart;
  /** The address of the link's first page. */
  base: string;
  /** The link's address in the API, below which its diffs are, and a share's inventory. */
  route: string;
  /** The pages above it. A share has none. */
  crumbs?: readonly Crumb[];
  /** For the tabs that read the snapshots themselves. A share has none. */
  snapshots?: Comparison["snapshots"];
  /** Follows the sentence that says when it was stored. */
  children?: ReactNode;
}

/** A page of a permanent link or of a share. Nothing on it can be changed. */
export function SavedView({
  saved,
  part,
  base,
  route,
  crumbs = [],
  snapshots,
  children,
}: Props): ReactNode {
  const { report, title, cluster, createdAt, expiresAt } = saved;
  const toast = useToast();
  const copyLink = (): void => void toast.copy("the link", location.href);
  useShortcut({ ...PERMALINK_KEY, description: "Copy the link to this view", run: copyLink });

  const { steps = [] } = report;
  const rolledBack = steps.some(({ components }) => components.some(({ rollback }) => rollback));
  const wasFixed = ({ id, status }: Finding): boolean =>
    status === "resolved" &&
    report.incidents.some(({ past, findings }) => past && findings.includes(id));
  const whole = saved.finding === null;
  const links = linksBelow((below) => base + below, snapshots?.before.id);
  const scope = {
    report,
    snapshots,
    links: whole ? links : { ...links, overview: null, namespace: () => null },
    crumbs: whole && part.type !== "overview" ? [...crumbs, { label: title, href: base }] : crumbs,
    actions: (
      <>
        {part.type === "finding" && (
          <Button
            icon={ClipboardCopy}
            onClick={() => toast.copy("the finding as Markdown", ticketOf(part.finding, report))}
          >
            Copy as Markdown
          </Button>
        )}
        <Button icon={Link2} onClick={copyLink}>
          Copy the link
        </Button>
      </>
    ),
  };
  return (
    <>
      <p className="rounded-lg border border-dashed border-edge/60 px-3 py-1.5 text-muted">
        <Lock aria-hidden className="mr-1.5 inline size-3.5 align-[-2px]" />
        From the cluster <strong className="font-semibold text-ink">{cluster}</strong>, saved{" "}
        <Time value={createdAt} />.{" "}
        {expiresAt && (
          <>
            This link expires <Time value={expiresAt} />.{" "}
          </>
        )}
        {children}
      </p>
      {part.type === "overview" && (
        <ReportView
          {...scope}
          title={title}
          status={rolledBack && <Badge {...ROLLBACK_LOOK} />}
          shareTabs={sharedInventoryTabs(`${route}/inventory`)}
        >
          {steps.length > 1 && (
            <Panel title="Steps" count={steps.length}>
              <ol className="space-y-1">
                {steps.map((step) => (
                  <li key={step.number} className="wrap-anywhere">
                    {describeStep(step)}{" "}
                    <span className="text-muted">
                      <Time value={step.at} />
                    </span>
                  </li>
                ))}
              </ol>
            </Panel>
          )}
        </ReportView>
      )}
      {part.type === "finding" && (
        <FindingView
          {...scope}
          finding={part.finding}
          notice={
            wasFixed(part.finding) && (
              <Notice
                tone="healthy"
                title="This broke during the upgrade, and was fixed. It is shown as it was last seen."
              />
            )
          }
        />
      )}
      {part.type === "namespace" && (
        <NamespaceView
          {...scope}
          namespace={part.namespace}
          documents={{
            route: withQuery(`${route}/documents`, { namespace: part.namespace }),
            first: part.documents,
          }}
        />
      )}
      {toast.outlet}
    </>
  );
}
