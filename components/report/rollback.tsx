import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { routeQuery } from "@/components/api/client";
import { DeployedByText } from "@/components/findings/deployed-by";
import { EvidenceList } from "@/components/findings/evidence";
import { withQuery } from "@/components/paths";
import { Badge } from "@/components/ui/badge";
import { Identifier } from "@/components/ui/copy";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Columns, Panel } from "@/components/ui/panel";
import { useShortList } from "@/components/ui/short-list";
import { PanelSkeleton } from "@/components/ui/skeleton";
import type { Tab } from "@/components/ui/tabs";
import type { Look } from "@/components/ui/tone";
import type { Comparison } from "@/lib/contracts/compare";
import { rollbackSchema, type Rollback, type RollbackQuery } from "@/lib/contracts/rollback";
import { refKey } from "@/lib/core/snapshot/refs";
import type { RollbackRisk } from "@/lib/core/rollback/model";
import { plural } from "@/lib/core/text";
import { useReport } from "./context";
import { ObjectName } from "./object-name";

const MAX_SHOWN = 15;

const CERTAINTY_LOOKS: Record<RollbackRisk["certainty"], Look> = {
  certain: { tone: "broken", label: "Certain" },
  possible: { tone: "warning", label: "Possible" },
};

function Risks({ risks, notChecked }: Rollback): ReactNode {
  const { shown, more } = useShortList("rollback-risks", risks, MAX_SHOWN);
  return (
    <Panel title="Rollback risks" count={risks.length} actions={more} flush>
      {risks.length === 0 && (
        <EmptyState
          kind={notChecked.length > 0 ? "not-collected" : "nothing-wrong"}
          title="No risk was found"
        >
          Data outside the cluster, such as in a managed database, cannot be seen.
        </EmptyState>
      )}
      <div className="divide-y">
        {shown.map(({ type, subject, certainty, title, evidence, remedy }) => (
          <article
            key={`${type} ${refKey(subject)}`}
            className="py-3 [&_li]:border-0 [&_li]:py-1.5"
          >
            <div className="flex items-start gap-2 px-4">
              <Badge {...CERTAINTY_LOOKS[certainty]} />
              <h3 className="font-medium wrap-anywhere">{title}</h3>
            </div>
            <EvidenceList finding={{ subject, evidence }} />
            <p className="px-4 wrap-anywhere">
              <span className="font-medium">What to do: </span>
              {remedy}
            </p>
          </article>
        ))}
      </div>
    </Panel>
  );
}

function Safe({ safe }: Rollback): ReactNode {
  const { shown, more } = useShortList("rollback-safe", safe, MAX_SHOWN);
  return (
    <Panel title="Can be rolled back independently" count={safe.length} actions={more} flush>
      <p className="px-4 py-2.5 text-xs text-muted">
        {safe.length > 0
          ? "Their new images write to no volume and control no CRD at risk. One may still have migrated a database that it connects to."
          : "No workload with a new image is known to be safe to roll back."}
      </p>
      <ul>
        {shown.map(({ subject, images, caution, deployedBy, remedy }) => (
          <li key={refKey(subject)} className="space-y-0.5 border-t px-4 py-2.5">
            <ObjectName subject={subject} />
            {images.map(({ from, to }, index) => (
              <p key={index} title={`It runs ${from}`} className="text-xs text-muted">
                roll back to <Identifier text={to} />
              </p>
            ))}
            {deployedBy && (
              <p className="text-xs">
                <DeployedByText deployer={deployedBy} />
              </p>
            )}
            {remedy && <p className="text-xs wrap-anywhere">{remedy}</p>}
            {caution && <p className="text-xs wrap-anywhere text-warning">{caution}</p>}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function useRollback({ before, after }: RollbackQuery): UseQueryResult<Rollback> {
  const route = withQuery("/compare/rollback", { before, after });
  return useQuery({ ...routeQuery(rollbackSchema, route), staleTime: Infinity });
}

/** Goes beside a remedy that undoes a release. That leaves the control plane and the nodes as they are. */
export function RollbackWarning(query: RollbackQuery): ReactNode {
  const { overview } = useReport().links;
  const { data, error } = useRollback(query);
  const risks =
    data?.risks.filter(({ type }) => type !== "control-plane" && type !== "nodes") ?? [];
  const worst = risks.find(({ certainty }) => certainty === "certain") ?? risks[0];
  if (!worst) return <ErrorNotice error={error} />;
  return (
    <Notice
      tone={CERTAINTY_LOOKS[worst.certainty].tone}
      title={`Undoing this upgrade ${worst.certainty === "certain" ? "will" : "may"} run into a problem.`}
    >
      <p>
        {worst.title}. {worst.remedy}
      </p>
      {overview && (
        <Link href={withQuery(overview, { tab: "rollback" })}>
          See {plural(risks.length, "risk")} on the Rollback tab
        </Link>
      )}
    </Notice>
  );
}

function RollbackView(query: RollbackQuery): ReactNode {
  const { data, error } = useRollback(query);
  if (!data) return error ? <ErrorNotice error={error} /> : <PanelSkeleton />;
  return (
    <Columns aside={<Safe {...data} />}>
      {data.notChecked.map((text) => (
        <Notice key={text} tone="unknown" title={text} />
      ))}
      <Risks {...data} />
    </Columns>
  );
}

/** Answers "can we roll back?", unless both sides are one snapshot. It loads when it is opened. */
export function rollbackTabs({ before, after }: Comparison["snapshots"]): Tab[] {
  const content = <RollbackView before={before.id} after={after.id} />;
  return before.id === after.id ? [] : [{ id: "rollback", label: "Rollback", content }];
}
