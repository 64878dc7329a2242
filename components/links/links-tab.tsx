"use client";

import { Ban, ClockAlert } from "lucide-react";
import type { ReactNode } from "react";
import { usePages, type Paged } from "@/components/api/pages";
import { TRIAGE_REFRESH_MS } from "@/components/api/triage";
import { useCluster } from "@/components/cluster/context";
import { paths, withQuery } from "@/components/paths";
import { Byline } from "@/components/triage/byline";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Expiry } from "@/components/triage/expiry";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { LoadMore } from "@/components/ui/load-more";
import { Panel } from "@/components/ui/panel";
import { CardLabel, Table } from "@/components/ui/table";
import type { Look } from "@/components/ui/tone";
import type { Page } from "@/lib/contracts/common";
import { linkPageSchema, type Link as SavedLink } from "@/lib/contracts/links";

const SHARE_LOOKS: Record<SavedLink["state"], Look> = {
  active: { tone: "healthy", label: "Active" },
  expired: { tone: "unknown", label: "Expired", icon: ClockAlert },
  revoked: { tone: "unknown", label: "Revoked", icon: Ban },
};

function extentOf({ cluster, finding }: SavedLink): string {
  if (cluster === null) return "The clusters that matched its filter";
  return finding ? "One finding" : "The whole report";
}

export function useLinkPages(route: string, first: Page<SavedLink>): Paged<SavedLink> {
  return usePages(linkPageSchema, route, { first, scope: ["links"], refreshMs: TRIAGE_REFRESH_MS });
}

export function SharesPanel({ first }: { first: Page<SavedLink> }): ReactNode {
  const route = withQuery("/shares", { cluster: useCluster().name });
  return <ShareList list={useLinkPages(route, first)} />;
}

export function ShareList({ list }: { list: Paged<SavedLink> }): ReactNode {
  return (
    <Panel
      title="Shares"
      count={list.items.length}
      hint="Read-only, for anyone with the link"
      flush
    >
      {list.items.length === 0 ? (
        <EmptyState kind="nothing-matches" title="Nothing is shared">
          Share an upgrade, a comparison or a finding from its page.
        </EmptyState>
      ) : (
        <Table
          cards
          label="Share links"
          columns={["Shows", "State", "Created", "Expires", "Action"]}
        >
          {list.items.map((share) => (
            <tr key={share.id}>
              <td className="min-w-56 wrap-anywhere">
                {share.title}
                <p className="text-xs text-muted">{extentOf(share)}</p>
              </td>
              <td>
                <Badge plain {...SHARE_LOOKS[share.state]} />
              </td>
              <td>
                <CardLabel>Created</CardLabel>
                <Byline stacked of={share} />
              </td>
              <td>
                {share.state !== "revoked" && (
                  <>
                    <CardLabel>Expires</CardLabel>
                    <Expiry at={share.expiresAt} />
                  </>
                )}
              </td>
              <td className="sm:w-0">
                {share.state !== "revoked" && (
                  <ConfirmButton
                    label="Revoke"
                    title="Revoke this share?"
                    description="Anyone who opens the link is told that it was revoked."
                    route={`/shares/${share.id}`}
                  />
                )}
              </td>
            </tr>
          ))}
        </Table>
      )}
      <LoadMore list={list} label="Load older shares" />
    </Panel>
  );
}

export function PermalinksPanel({ first }: { first: Page<SavedLink> }): ReactNode {
  const list = useLinkPages(withQuery("/permalinks", { cluster: useCluster().name }), first);
  return (
    <Panel
      title="Permanent links"
      count={list.items.length}
      hint="Each freezes a report and keeps its snapshots"
      flush
    >
      {list.items.length === 0 ? (
        <EmptyState kind="nothing-matches" title="No permanent link">
          Press y on a report to create one.
        </EmptyState>
      ) : (
        <Table cards label="Stored reports" columns={["Report", "Created", "Action"]}>
          {list.items.map((link) => (
            <tr key={link.id}>
              <td className="min-w-56 wrap-anywhere">
                <Link href={paths.permalink(link.id)}>{link.title}</Link>
              </td>
              <td>
                <Byline stacked of={link} />
              </td>
              <td className="sm:w-0">
                <ConfirmButton
                  label="Delete"
                  title="Delete this permanent link?"
                  description="Every link into this report stops working, wherever it was pasted."
                  route={`/permalinks/${link.id}`}
                />
              </td>
            </tr>
          ))}
        </Table>
      )}
      <LoadMore list={list} label="Load older links" />
    </Panel>
  );
}
