"use client";

import type { ReactNode } from "react";
import { useReport } from "@/components/report/context";
import { ReportFrame, type ReportViewProps } from "@/components/report/frame";
import { SEVERITY_LOOKS } from "@/components/report/looks";
import { namespaceLabel } from "@/components/report/namespace-grid";
import { RollbackWarning } from "@/components/report/rollback";
import { CommentsPanel } from "@/components/triage/comments";
import { TriageBar } from "@/components/triage/triage-bar";
import { Identifier } from "@/components/ui/copy";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Columns, Facts, PANEL, Panel } from "@/components/ui/panel";
import { useShortList } from "@/components/ui/short-list";
import { Time } from "@/components/ui/time";
import { deployersOf } from "@/lib/core/finding/deployed-by";
import { advisesRollback } from "@/lib/core/report/advice";
import { causesOf, LISTS, rootsOf } from "@/lib/core/report/lists";
import type { Finding, Status } from "@/lib/core/finding/model";
import { AttributionPanel } from "./attribution";
import { BlameText } from "./blame";
import { CauseChain } from "./cause-chain";
import { DeployedByText } from "./deployed-by";
import { EvidenceList } from "./evidence";
import { FindingBadge } from "./finding-badge";
import { FindingsPanel } from "./findings-panel";
import { RemedyCommands } from "./remedy";

const STATUS_WORDS: Record<Status, string> = {
  regression: "new since the earlier snapshot",
  settling: "too recent to judge",
  unknown: "could not be checked",
  "pre-existing": "in both snapshots",
  resolved: "gone from the later snapshot",
};

function Summary({ finding }: { finding: Finding }): ReactNode {
  const { report, links, single } = useReport();
  const incident = report.incidents.find(({ findings }) => findings.includes(finding.id));
  const { subject, status, severity, since, rule } = finding;
  const standing = single && status === "pre-existing" ? "open" : STATUS_WORDS[status];
  return (
    <div className={`${PANEL} px-4 py-3`}>
      <Facts
        facts={{
          Status: `${SEVERITY_LOOKS[severity].label}, ${standing}`,
          "Its incident": incident && incident.severity !== severity && (
            <FindingBadge plain of={incident} />
          ),
          Subject: (
            <>
              {subject.kind} <Identifier text={subject.name} />
            </>
          ),
          [subject.namespace === null ? "Scope" : "Namespace"]: (
            <Link href={links.namespace(subject.namespace)}>
              {namespaceLabel(subject.namespace)}
            </Link>
          ),
          Owner: finding.owner,
          Began: since && <Time value={since} />,
          Rule: <Identifier text={rule} />,
        }}
      />
    </div>
  );
}

function AffectedPanel({ affects }: { affects: string[] }): ReactNode {
  const { shown, more } = useShortList("affected", affects, 8);
  if (affects.length === 0) return null;
  return (
    <Panel title="Who is affected" count={affects.length}>
      <ul className="list-disc space-y-1 pl-4 wrap-anywhere marker:text-edge">
        {shown.map((who) => (
          <li key={who}>{who}</li>
        ))}
      </ul>
      {more}
    </Panel>
  );
}

function Body({
  finding,
  snapshots,
  children,
}: Pick<Props, "finding" | "snapshots" | "children">): ReactNode {
  const { report, links, findingById, symptomsOf } = useReport();
  const [root = finding] = causesOf(finding, findingById);
  const incident = report.incidents.find(({ findings }) => findings.includes(finding.id));
  const siblings = incident
    ? rootsOf(incident, findingById).filter(({ id }) => id !== root.id)
    : [];
  const chained = root !== finding || root.blame.length > 0 || symptomsOf.has(finding.id);
  const suspects = finding.blame.filter(({ text }) => text !== root.blame[0]?.text);
  return (
    <Columns
      lead={
        <Panel title="What to do">
          {root !== finding && (
            <Notice tone="neutral" title="This is a symptom. Start with its root cause:">
              <Link href={links.finding(root.id)}>{root.title}</Link>
            </Notice>
          )}
          <p className="wrap-anywhere">{finding.remedy}</p>
          {snapshots && finding.present && advisesRollback(finding) && (
            <RollbackWarning before={snapshots.before.id} after={snapshots.after.id} />
          )}
          <RemedyCommands commands={finding.commands} />
        </Panel>
      }
      aside={
        <>
          <AffectedPanel
            affects={incident && root === finding ? incident.affects : finding.affects}
          />
          {suspects.length > 0 && (
            <Panel title="Other changes that may be to blame">
              {suspects.map((blame, index) => (
                <p key={index}>
                  <BlameText blame={blame} />
                </p>
              ))}
            </Panel>
          )}
          {children}
        </>
      }
    >
      {deployersOf(finding).map(({ label, deployer }) => (
        <Panel key={label} title={label}>
          <DeployedByText deployer={deployer} />
        </Panel>
      ))}
      <AttributionPanel finding={finding} />
      {finding.evidence.length > 0 && (
        <Panel title="Evidence" flush>
          <EvidenceList finding={finding} />
        </Panel>
      )}
      {chained && (
        <Panel title="Chain of causes">
          <CauseChain finding={finding} />
        </Panel>
      )}
      {incident && (
        <FindingsPanel id={LISTS.siblings} title="With the same cause" findings={siblings}>
          <p className="flex flex-wrap items-baseline gap-x-2.5 border-b px-4 py-2">
            <FindingBadge of={incident} />
            <span className="font-medium wrap-anywhere">{incident.title}</span>
          </p>
        </FindingsPanel>
      )}
      <CommentsPanel finding={finding} />
    </Columns>
  );
}

interface Props extends ReportViewProps {
  /** One of `report.findings`. */
  finding: Finding;
  /** Goes above the summary. */
  notice?: ReactNode;
  /** More panels, under the remedy. */
  children?: ReactNode;
}

/** Answers "why, and what now?". */
export function FindingView({ notice, children, ...frame }: Props): ReactNode {
  const { finding, snapshots } = frame;
  return (
    <ReportFrame {...frame} title={finding.title} status={<FindingBadge of={finding} />}>
      {notice}
      <Summary finding={finding} />
      <TriageBar finding={finding} />
      <Body finding={finding} snapshots={snapshots}>
        {children}
      </Body>
    </ReportFrame>
  );
}
