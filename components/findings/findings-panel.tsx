import type { ReactNode } from "react";
import { useReport, useReportList } from "@/components/report/context";
import { totalOf } from "@/components/report/select";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { causesOf, LISTS } from "@/lib/core/report/lists";
import type { Finding } from "@/lib/core/finding/model";
import { FindingBadge } from "./finding-badge";
import { FindingHeadline } from "./finding-headline";

function RootCause({ finding }: { finding: Finding }): ReactNode {
  const { links, findingById } = useReport();
  const [root, ...below] = causesOf(finding, findingById);
  if (!root || below.length === 0) return null;
  const likely = below.some(({ link }) => link?.certainty === "likely");
  return (
    <p className="line-clamp-2 text-xs leading-5 wrap-anywhere text-muted">
      {likely ? "Likely root cause" : "Root cause"}:{" "}
      <Link href={links.finding(root.id)}>{root.title}</Link>
    </p>
  );
}

interface Props {
  /** Names the list in the URL and in the report's cuts. */
  id?: string;
  title: string;
  hint?: string;
  findings: readonly Finding[];
  /** Goes above the findings. */
  children?: ReactNode;
}

/** Findings apart from their incidents, so each names its root cause. */
export function FindingsPanel({
  id = LISTS.findings,
  findings,
  children,
  ...panel
}: Props): ReactNode {
  const { report } = useReport();
  const { shown, more } = useReportList(id, findings, 10);
  if (findings.length === 0) return null;
  return (
    <Panel {...panel} count={totalOf(report, id, findings)} flush>
      {children}
      <ul className="divide-y *:px-4 *:py-1.5">
        {shown.map((finding) => (
          <li key={finding.id}>
            <FindingHeadline finding={finding} badge={<FindingBadge of={finding} />}>
              <RootCause finding={finding} />
            </FindingHeadline>
          </li>
        ))}
        {more && <li>{more}</li>}
      </ul>
    </Panel>
  );
}
