"use client";

import type { ReactNode } from "react";
import { IfAllowed } from "@/components/access/caller";
import { clusterRoute, send } from "@/components/api/client";
import { usePages } from "@/components/api/pages";
import { findingRoute, TRIAGE_REFRESH_MS, useClusterTriage } from "@/components/api/triage";
import { useWrite } from "@/components/api/write";
import { useCluster } from "@/components/cluster/context";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { DeclaredBadge } from "@/components/ui/declared";
import { EmptyState } from "@/components/ui/empty-state";
import { LoadMore } from "@/components/ui/load-more";
import { ErrorNotice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { CardLabel, Table } from "@/components/ui/table";
import type { Page } from "@/lib/contracts/common";
import { mutePageSchema, type Mute } from "@/lib/contracts/triage";
import { capitalise } from "@/lib/core/text";
import { describeScope } from "@/lib/core/report/triage";
import { Byline } from "./byline";
import { Expiry } from "./expiry";
import { unmute } from "./mute-dialog";

function UndoCell({ label, undo }: { label: string; undo: () => Promise<unknown> }): ReactNode {
  const write = useWrite(undo);
  return (
    <td className="sm:w-0">
      <IfAllowed to="operate">
        <Button data-row busy={write.isPending} onClick={() => write.mutate()}>
          {label}
        </Button>
      </IfAllowed>
      <ErrorNotice error={write.error} />
    </td>
  );
}

function ExpectedPanel({ cluster }: { cluster: string }): ReactNode {
  const { data, error } = useClusterTriage(cluster);
  const marks = data?.marks.filter(({ type }) => type === "expected") ?? [];
  if (marks.length === 0) return <ErrorNotice error={error} />;
  return (
    <Panel
      title="Expected findings"
      count={marks.length}
      hint="They count in no verdict, even if they come back"
      flush
    >
      <Table cards label="Findings marked as expected" columns={["Finding", "Marked", "Action"]}>
        {marks.map((mark) => (
          <tr key={mark.finding}>
            <td className="min-w-56 wrap-anywhere">{mark.title ?? mark.finding}</td>
            <td>
              <Byline stacked of={mark} />
            </td>
            <UndoCell
              label="Not expected"
              undo={() =>
                send(findingRoute(cluster, mark.finding, "/marks/expected"), { method: "DELETE" })
              }
            />
          </tr>
        ))}
      </Table>
    </Panel>
  );
}

export function MutesTab({ first }: { first: Page<Mute> }): ReactNode {
  const { name } = useCluster();
  const route = clusterRoute(name, "/mutes");
  const list = usePages(mutePageSchema, route, { first, refreshMs: TRIAGE_REFRESH_MS });
  return (
    <>
      <Panel
        title="Mutes"
        count={list.items.length}
        hint="Muted findings count in none of this cluster's verdicts"
        flush
      >
        {list.items.length === 0 ? (
          <EmptyState kind="nothing-matches" title="No rule is muted">
            Mute one from a finding&apos;s page or its row, or press m.
          </EmptyState>
        ) : (
          <Table
            cards
            label="Muted rules"
            columns={["Rule", "Scope", "Reason", "Created", "Expires", "Action"]}
          >
            {list.items.map((mute) => (
              <tr key={mute.id}>
                <td className="font-mono text-xs leading-5 whitespace-nowrap">{mute.rule}</td>
                <td className="min-w-40 wrap-anywhere">{capitalise(describeScope(mute.scope))}</td>
                <td className="min-w-48 wrap-anywhere">{mute.reason}</td>
                <td>
                  <CardLabel>Created</CardLabel>
                  <Byline stacked of={mute} />
                </td>
                <td>
                  <CardLabel>Expires</CardLabel>
                  {mute.expired && <Badge tone="unknown" label="Expired" />}{" "}
                  <Expiry at={mute.expiresAt} />
                </td>
                {mute.declared ? (
                  <td>
                    <DeclaredBadge />
                  </td>
                ) : (
                  <UndoCell
                    label={mute.expired ? "Remove" : "Unmute"}
                    undo={() => unmute(name, mute)}
                  />
                )}
              </tr>
            ))}
          </Table>
        )}
        <LoadMore list={list} label="Load older mutes" />
      </Panel>
      <ExpectedPanel cluster={name} />
    </>
  );
}
