"use client";

import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { usePages } from "@/components/api/pages";
import { withQuery } from "@/components/paths";
import { EmptyState } from "@/components/ui/empty-state";
import { FilterSelect } from "@/components/ui/field";
import { LoadMore } from "@/components/ui/load-more";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { auditPageSchema, type AuditEntry } from "@/lib/contracts/audit";
import type { Page } from "@/lib/contracts/common";

interface AuditTabProps {
  first: Page<AuditEntry>;
  /** The filter that `first` was loaded with. */
  action: string;
  actions: string[];
}

function nameOf({ kind, name }: AuditEntry["actor"]): string {
  if (kind === "token") return `token ${name}`;
  return name ?? (kind === "local" ? "On the server" : "Not signed in");
}

export function AuditTab({ first, action, actions }: AuditTabProps): ReactNode {
  const [chosen, choose] = useQueryState("action", { shallow: false, history: "push" });
  const list = usePages(auditPageSchema, withQuery("/audit", { action }), { first });
  return (
    <Panel
      title="Audit log"
      flush
      actions={
        <FilterSelect
          label="Action"
          any="Any action"
          options={actions}
          value={chosen}
          onChange={choose}
        />
      }
    >
      {list.items.length === 0 ? (
        <EmptyState
          kind="nothing-matches"
          title={action ? "No entry has that action" : "Nothing has been done yet"}
        />
      ) : (
        <Table label="Audit log" columns={["When", "Who", "Action", "Details"]} cards>
          {list.items.map(({ id, at, actor, address, action, details }) => (
            <tr key={id}>
              <td>
                <Time stacked value={at} />
              </td>
              <td>
                <p className="font-medium">{nameOf(actor)}</p>
                <p className="font-mono text-xs text-muted">{address}</p>
              </td>
              <td className="font-mono text-xs">{action}</td>
              <td>
                <dl className="flex flex-wrap gap-x-4 text-xs">
                  {Object.entries(details).map(([name, value]) => (
                    <div key={name} className="flex gap-1">
                      <dt className="text-muted">{name}</dt>
                      <dd className="font-mono wrap-anywhere">{value}</dd>
                    </div>
                  ))}
                </dl>
              </td>
            </tr>
          ))}
        </Table>
      )}
      <LoadMore list={list} label="Show older entries" />
    </Panel>
  );
}
