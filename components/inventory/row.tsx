import type { ReactNode } from "react";
import { FindingBadge } from "@/components/findings/finding-badge";
import { useReport } from "@/components/report/context";
import { diffLink } from "@/components/report/links";
import { CHANGE_LOOKS } from "@/components/report/looks";
import { sideBySideLink } from "@/components/siblings/links";
import { Badge, Chip } from "@/components/ui/badge";
import { CopyButton } from "@/components/ui/copy";
import { Link } from "@/components/ui/link";
import { useShortList } from "@/components/ui/short-list";
import type { Look } from "@/components/ui/tone";
import type { ListedRow } from "@/lib/contracts/inventory";
import { plural } from "@/lib/core/text";
import type { CrdChange } from "@/lib/core/diff/schema/model";
import type { InventoryRow, Section } from "@/lib/core/inventory/model";
import { FactLine, FactTable } from "./facts";
import { namespaceLink, objectLink, type SnapshotPlace } from "./links";

const CHANGES: Record<Exclude<InventoryRow["change"], "same">, Look> = {
  ...CHANGE_LOOKS,
  unknown: { tone: "unknown", label: "One side not collected" },
};

const DIRECTIONS: Record<CrdChange["direction"], Look> = {
  stricter: { tone: "warning", label: "Stricter" },
  pruning: { tone: "warning", label: "Drops data" },
  looser: { tone: "neutral", label: "Looser" },
  neutral: { tone: "neutral", label: "Other" },
};

function SchemaChanges({ row }: { row: InventoryRow }): ReactNode {
  const { shown, more } = useShortList(`schema:${row.id}`, row.schemaChanges, 5);
  return (
    <ul aria-label="Schema changes" className="space-y-0.5 empty:hidden">
      {shown.map(({ direction, text, versions }) => (
        <li key={text} className="flex gap-2.5">
          <span className="w-22.5 shrink-0">
            <Badge plain {...DIRECTIONS[direction]} />
          </span>
          <span className="wrap-anywhere">
            {text} {versions.length > 0 && <Chip>{versions.join(", ")}</Chip>}
          </span>
        </li>
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}

function RowFindings({ row, section }: Omit<RowProps, "places">): ReactNode {
  const { report, findingById, links } = useReport();
  // The page's own report has the best status of each finding, but a long one is paged.
  const isCut = Object.keys(report.slice?.cuts ?? {}).length > 0;
  const findings = isCut
    ? (row.headlines ?? []).map((headline) => findingById.get(headline.id) ?? headline)
    : row.findings.flatMap((id) => findingById.get(id) ?? []);
  const unlisted = isCut ? row.findings.length - findings.length : 0;
  const { shown, more } = useShortList(`findings:${row.id}`, findings, 3);
  return (
    <ul aria-label="Findings" className="space-y-1 empty:hidden">
      {shown.map((finding) => (
        <li key={finding.id} className="flex gap-x-2.5 max-sm:flex-col">
          <span className="min-w-22.5 shrink-0">
            <FindingBadge of={finding} />
          </span>
          <Link href={links.finding(finding.id)} className="wrap-anywhere">
            {finding.title}
          </Link>
        </li>
      ))}
      {more && <li>{more}</li>}
      {unlisted > 0 && (
        <li className="text-xs">
          <Link href={links.namespace(section === "namespaces" ? row.name : row.subject.namespace)}>
            {plural(unlisted, "more finding")} on the namespace’s page
          </Link>
        </li>
      )}
    </ul>
  );
}

export type Places = Record<"before" | "after", Required<SnapshotPlace>>;

interface RowProps {
  row: ListedRow;
  section: Section;
  places: Places | null;
}

export function Row({ row, section, places }: RowProps): ReactNode {
  const { links } = useReport();
  const { name, subject, change, before, after } = row;
  const place = after.presence === "present" ? places?.after : places?.before;
  const isNamespace = section === "namespaces";
  const page = place && (isNamespace ? namespaceLink(place, name) : objectLink(place, subject));
  const diff = row.hasDiff ? diffLink(links, subject) : null;
  return (
    <article aria-label={name} className="space-y-2 px-4 py-2">
      <div className="flex flex-wrap items-start gap-x-2.5 gap-y-1">
        {change !== "same" && <Badge {...CHANGES[change]} />}
        <h3 className="flex min-w-0 gap-0.5">
          <Link
            row
            href={page ?? null}
            className="font-mono text-xs leading-5 font-semibold wrap-anywhere"
          >
            {name}
          </Link>
          <CopyButton text={subject.name} what={`the name ${subject.name}`} />
        </h3>
        <span className="text-xs leading-5 wrap-anywhere text-muted">{row.type}</span>
        <span className="ml-auto flex gap-3 text-xs leading-5">
          {diff && <Link href={diff}>See the diff</Link>}
          {isNamespace && place && (
            <Link href={sideBySideLink(place.snapshot, name)}>Compare with…</Link>
          )}
        </span>
      </div>
      <RowFindings row={row} section={section} />
      {change === "same" ? (
        <FactLine facts={after.facts} chain={section === "webhooks"} />
      ) : (
        <FactTable before={before} after={after} />
      )}
      <SchemaChanges row={row} />
    </article>
  );
}
