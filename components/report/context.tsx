"use client";

import { createContext, use, useMemo, type ReactNode } from "react";
import { useShortList } from "@/components/ui/short-list";
import { groupBy } from "@/lib/core/collections";
import type { Finding } from "@/lib/core/finding/model";
import type { SlicedReport } from "@/lib/core/report/slice";
import type { ReportLinks } from "./links";
import { isSingle } from "./select";

export interface ReportScope {
  report: SlicedReport;
  links: ReportLinks;
}

interface IndexedReport extends ReportScope {
  findingById: ReadonlyMap<string, Finding>;
  symptomsOf: ReadonlyMap<string | null, Finding[]>;
  single: boolean;
}

const Context = createContext<IndexedReport | null>(null);

export function ReportProvider({
  report,
  links,
  children,
}: ReportScope & { children: ReactNode }): ReactNode {
  const index = useMemo(
    () => ({
      findingById: new Map(report.findings.map((finding) => [finding.id, finding])),
      symptomsOf: groupBy(report.findings, (finding) => finding.causedBy),
      single: isSingle(report),
    }),
    [report],
  );
  return <Context value={{ report, links, ...index }}>{children}</Context>;
}

export function useReport(): IndexedReport {
  const scope = use(Context);
  if (!scope) throw new Error("This component needs a ReportProvider around it.");
  return scope;
}

/** One of the report's lists, shortened. The server may have sent only one page of it. */
export function useReportList<Item extends { id: string }>(
  list: string,
  items: readonly Item[],
  limit: number,
): ReturnType<typeof useShortList<Item>> {
  const cut = useReport().report.slice?.cuts[list];
  // The report also holds the causes of this page's items, which belong to other pages.
  const own = cut ? items.filter(({ id }) => cut.ids.includes(id)) : items;
  return useShortList(list, own, limit, cut);
}
