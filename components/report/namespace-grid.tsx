import clsx from "clsx";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { matchesSearch, SearchBox } from "@/components/ui/search-box";
import { useShortList } from "@/components/ui/short-list";
import { TONES, type Look } from "@/components/ui/tone";
import { plural } from "@/lib/core/text";
import { sum } from "@/lib/core/collections";
import type { NamespaceSummary } from "@/lib/core/report/model";
import { useReport } from "./context";
import { CHANGE_LOOKS, findingLook, SEVERITY_LOOKS } from "./looks";
import { changeCount } from "./select";

export function namespaceLabel(name: string | null): string {
  return name ?? "Cluster-wide";
}

export function namespaceLook(summary: NamespaceSummary, single: boolean): Look {
  const { status, severity } = summary;
  if (status && severity) return findingLook({ status, severity }, single);
  return changeCount(summary) > 0 ? CHANGE_LOOKS.changed : SEVERITY_LOOKS.info;
}

function Tile({ summary }: { summary: NamespaceSummary }): ReactNode {
  const { links, single } = useReport();
  const look = namespaceLook(summary, single);
  const counts = Object.entries({
    finding: sum(Object.values(summary.findings)),
    change: changeCount(summary),
  });
  return (
    <li
      className={clsx(
        "row rounded-md border px-2.5 py-2",
        TONES[look.tone].border,
        look.tone !== "neutral" && TONES[look.tone].soft,
      )}
    >
      <Link
        row
        href={links.namespace(summary.name)}
        className={clsx(
          "block font-semibold wrap-anywhere",
          summary.name !== null && "font-mono text-xs leading-5",
        )}
      >
        {namespaceLabel(summary.name)}
      </Link>
      <Badge plain {...look} />
      <p className="text-xs text-muted">
        {counts.flatMap(([noun, count]) => (count > 0 ? plural(count, noun) : [])).join(", ")}
      </p>
    </li>
  );
}

export function NamespaceGrid(): ReactNode {
  const { namespaces, untouchedNamespaces } = useReport().report;
  const [query, setQuery] = useQueryState("q", { defaultValue: "" });
  const matching = namespaces.filter(({ name }) => matchesSearch(query, [namespaceLabel(name)]));
  const { shown, more } = useShortList("namespaces", matching, 24);
  return (
    <Panel title="Namespaces" count={namespaces.length}>
      {namespaces.length > 0 && (
        <SearchBox label="Search namespaces" value={query} onChange={setQuery} />
      )}
      {shown.length > 0 && (
        <ul className="grid grid-cols-[repeat(auto-fill,minmax(9.25rem,1fr))] gap-2">
          {shown.map((summary) => (
            <Tile key={summary.name ?? ""} summary={summary} />
          ))}
        </ul>
      )}
      {query && shown.length === 0 && (
        <EmptyState
          kind="nothing-matches"
          title="No namespace with a finding or a change matches"
        />
      )}
      {more}
      <p className="text-xs text-muted">
        {plural(untouchedNamespaces, "namespace shows", "namespaces show")} no finding and no
        change.
      </p>
    </Panel>
  );
}
