"use client";

import type { ReactNode } from "react";
import { usePages } from "@/components/api/pages";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Badge, Chip } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { LoadMore } from "@/components/ui/load-more";
import { Panel } from "@/components/ui/panel";
import { CardLabel, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Look } from "@/components/ui/tone";
import { tokenPageSchema, type Token } from "@/lib/contracts/access";
import type { Page } from "@/lib/contracts/common";
import { NewTokenButton } from "./new-token";

const STATES: Record<Token["state"], Look> = {
  active: { tone: "healthy", label: "Active" },
  expired: { tone: "warning", label: "Expired" },
  revoked: { tone: "unknown", label: "Revoked" },
};

export function TokensTab({ first }: { first: Page<Token> }): ReactNode {
  const list = usePages(tokenPageSchema, "/tokens", { first });

  return (
    <Panel title="API tokens" flush actions={<NewTokenButton />}>
      {list.items.length === 0 ? (
        <EmptyState kind="not-collected" title="No token yet">
          A token lets a pipeline, a CronJob or Prometheus use the API.
        </EmptyState>
      ) : (
        <Table
          cards
          label="API tokens"
          columns={["Name", "Scope", "State", "Expires", "Last used", "Created", "Action"]}
        >
          {list.items.map((token) => (
            <tr key={token.id}>
              <td className="font-medium">{token.name}</td>
              <td className="whitespace-nowrap">
                {token.scope} {token.cluster && <Chip>{token.cluster}</Chip>}
              </td>
              <td>
                <Badge plain {...STATES[token.state]} />
              </td>
              <td>
                <CardLabel>Expires</CardLabel>
                <Time stacked value={token.expiresAt} />
              </td>
              <td>
                <CardLabel>Last used</CardLabel>
                {token.lastUsedAt ? (
                  <Time stacked value={token.lastUsedAt} />
                ) : (
                  <span className="text-muted">Never</span>
                )}
              </td>
              <td>
                <CardLabel>Created</CardLabel>
                <Time stacked value={token.createdAt} />
                <span className="text-xs text-muted">by {token.createdBy}</span>
              </td>
              <td>
                {token.state === "active" && (
                  <ConfirmButton
                    label="Revoke"
                    variant="danger"
                    aria-label={`Revoke ${token.name}`}
                    title={`Revoke ${token.name}?`}
                    description="Every later request with this token is refused. This cannot be undone."
                    route={`/tokens/${encodeURIComponent(token.id)}`}
                  />
                )}
              </td>
            </tr>
          ))}
        </Table>
      )}
      <LoadMore list={list} label="Show older tokens" />
    </Panel>
  );
}
