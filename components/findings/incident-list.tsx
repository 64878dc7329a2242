import clsx from "clsx";
import type { ReactNode } from "react";
import { useReport, useReportList } from "@/components/report/context";
import { SubjectOf } from "@/components/report/object-name";
import { FindingMenu, TriageMarks } from "@/components/triage/finding-controls";
import { Link } from "@/components/ui/link";
import { useSteadyOrder } from "@/components/ui/steady-order";
import { explanationOfIncident } from "@/lib/core/finding/attribution";
import { changeToRevert } from "@/lib/core/finding/deployed-by";
import { causesOf, LISTS } from "@/lib/core/report/lists";
import { listOf } from "@/lib/core/text";
import type { Finding } from "@/lib/core/finding/model";
import type { Incident } from "@/lib/core/report/model";
import { AttributionText } from "./attribution";
import { BlameText } from "./blame";
import { DeployedByText } from "./deployed-by";
import { Quote } from "./evidence";
import { FindingBadge } from "./finding-badge";
import { FindingHeadline } from "./finding-headline";

const DEEPEST_INDENT = 3;

export function Detail({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="gap-x-3 sm:flex">
      <dt className="w-22 shrink-0 text-xs leading-5 text-muted">{label}</dt>
      <dd className="min-w-0 flex-1 wrap-anywhere">{children}</dd>
    </div>
  );
}

function Member({ finding, depth }: { finding: Finding; depth: number }): ReactNode {
  const { links, findingById } = useReport();
  const isRoot = finding.causedBy === null;
  const owner =
    finding.owner === findingById.get(finding.causedBy ?? "")?.owner ? undefined : finding.owner;
  return (
    <li
      data-finding={finding.id}
      style={{ marginLeft: `${Math.min(depth, DEEPEST_INDENT) * 0.75}rem` }}
      className={clsx("row flex items-start gap-2 py-0.5", !isRoot && "border-l-2 pl-2")}
    >
      <FindingBadge plain of={finding} />
      <span className="min-w-0 flex-1">
        <Link
          row
          href={links.finding(finding.id)}
          className={clsx("mr-1", isRoot && "font-medium")}
        >
          {finding.title}
        </Link>{" "}
        <SubjectOf finding={finding} />
        {owner && <span className="text-xs text-muted"> Owner: {owner}</span>}
        {finding.link?.certainty === "likely" && (
          <span className="text-xs text-muted italic"> (likely)</span>
        )}{" "}
        <TriageMarks finding={finding} />
      </span>
      {isRoot && <FindingMenu finding={finding} />}
    </li>
  );
}

interface MembersProps {
  incident: Incident;
  /** Its first root, if that is listed like its siblings. */
  first?: Finding;
  rest: Finding[];
}

function Members({ incident, first, rest }: MembersProps): ReactNode {
  const { findingById } = useReport();
  const { shown, more } = useReportList(LISTS.symptoms(incident.id), rest, first ? 6 : 3);
  return (
    <>
      <ul>
        {[...(first ? [first] : []), ...shown].map((finding) => (
          <Member
            key={finding.id}
            finding={finding}
            depth={causesOf(finding, findingById).length - (first ? 1 : 2)}
          />
        ))}
      </ul>
      {more}
    </>
  );
}

function IncidentItem({ incident }: { incident: Incident }): ReactNode {
  const { findingById } = useReport();
  const [root, ...rest] = incident.findings.flatMap((id) => findingById.get(id) ?? []);
  if (!root) return null;
  const quote = root.evidence.find((evidence) => evidence.quote)?.quote;
  const [blame] = root.blame;
  const change = changeToRevert(root);
  const explanation = explanationOfIncident([root, ...rest]);
  // The titles are compared because this page of a long incident may hold none of its other roots.
  const sharedTitle = incident.title === root.title ? undefined : incident.title;
  return (
    <li className="space-y-1 px-4 py-2.5">
      <FindingHeadline
        finding={root}
        sharedTitle={sharedTitle}
        badge={<FindingBadge of={incident} />}
      />
      <dl className="space-y-1.5 pb-1 empty:hidden">
        {!sharedTitle && root.status !== incident.status && (
          <Detail label="This cause">
            <FindingBadge plain of={root} />
          </Detail>
        )}
        {quote && (
          <Detail label="Evidence">
            <Quote brief text={quote} />
          </Detail>
        )}
        {blame && (
          <Detail label="Likely blame">
            <BlameText blame={blame} />
          </Detail>
        )}
        {change && (
          <Detail label="Changed by">
            <DeployedByText deployer={change} />
          </Detail>
        )}
        {explanation && (
          <Detail label={explanation.label}>
            <AttributionText attribution={explanation} />
          </Detail>
        )}
        {incident.affects.length > 0 && <Detail label="Affects">{listOf(incident.affects)}</Detail>}
        {rest.length > 0 && (
          <Detail label={sharedTitle ? "Findings" : "Symptoms"}>
            <Members incident={incident} first={sharedTitle ? root : undefined} rest={rest} />
          </Detail>
        )}
      </dl>
    </li>
  );
}

/** `id` names the list in the URL and in the report's cuts. */
export function IncidentList({
  id,
  incidents,
}: {
  id: string;
  incidents: readonly Incident[];
}): ReactNode {
  const { rows, hold } = useSteadyOrder(incidents, (incident) => incident.id);
  const { shown, more } = useReportList(id, rows, 25);
  return (
    <ul {...hold} className="divide-y">
      {shown.map((incident) => (
        <IncidentItem key={incident.id} incident={incident} />
      ))}
      {more && <li className="px-4 py-2">{more}</li>}
    </ul>
  );
}
