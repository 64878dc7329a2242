import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { routeQuery } from "@/components/api/client";
import { withQuery } from "@/components/paths";
import { Notice } from "@/components/ui/notice";
import { linkPageSchema } from "@/lib/contracts/links";
import { listOf, plural } from "@/lib/core/text";

/** What deleting a cluster does to the links that people have pasted elsewhere. */
export function LostLinks({ cluster }: { cluster: string }): ReactNode {
  const query = { cluster, limit: 1000 };
  const permalinks = useQuery(routeQuery(linkPageSchema, withQuery("/permalinks", query))).data;
  const shares = useQuery(routeQuery(linkPageSchema, withQuery("/shares", query))).data;
  if (!permalinks || !shares) return <p>Its permanent links and shares will stop working.</p>;
  const open = shares.items.filter(({ state }) => state === "active").length;
  const lost = [
    ...(permalinks.items.length > 0 ? [plural(permalinks.items.length, "permanent link")] : []),
    ...(open > 0 ? [plural(open, "share")] : []),
  ];
  if (lost.length === 0) return <p>No permanent link or share leads to it.</p>;
  return (
    <Notice tone="warning" title={`${listOf(lost)} will stop working.`}>
      <p>Export any report that a post-mortem needs first.</p>
    </Notice>
  );
}
