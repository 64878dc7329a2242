import { useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { withQuery } from "@/components/paths";
import type { Page } from "@/lib/contracts/common";
import { linkPageSchema, type Link } from "@/lib/contracts/links";
import { commentPageSchema, triageSchema, type Comment, type Triage } from "@/lib/contracts/triage";
import { clusterRoute, request } from "./client";

/** Often enough to see what a colleague does meanwhile. */
export const TRIAGE_REFRESH_MS = 15_000;

export function findingRoute(cluster: string, finding: string, below: string): string {
  return clusterRoute(cluster, `/triage/${encodeURIComponent(finding)}${below}`);
}

/** A colleague's mute or mark can change a verdict, so the page's reports are fetched again. */
export function useClusterTriage(cluster: string): UseQueryResult<Triage> {
  const client = useQueryClient();
  const query = useQuery({
    queryKey: ["triage", cluster],
    queryFn: ({ signal }) => request(triageSchema, clusterRoute(cluster, "/triage"), { signal }),
    refetchInterval: TRIAGE_REFRESH_MS,
  });
  const decisions = query.data && JSON.stringify([query.data.mutes, query.data.marks]);
  const known = useRef(decisions);
  useEffect(() => {
    if (known.current && known.current !== decisions) {
      void client.invalidateQueries({ queryKey: ["compare"] }, { cancelRefetch: false });
    }
    known.current = decisions;
  }, [client, decisions]);
  return query;
}

export function useComments(cluster: string, finding: string): UseQueryResult<Page<Comment>> {
  const route = withQuery(findingRoute(cluster, finding, "/comments"), { limit: 1000 });
  return useQuery({
    queryKey: ["triage", cluster, finding],
    queryFn: ({ signal }) => request(commentPageSchema, route, { signal }),
    refetchInterval: TRIAGE_REFRESH_MS,
  });
}

export function useLinks(
  list: "shares" | "permalinks",
  cluster: string,
): UseQueryResult<Page<Link>> {
  const route = withQuery(`/${list}`, { cluster, limit: 1000 });
  return useQuery({
    queryKey: ["links", route],
    queryFn: ({ signal }) => request(linkPageSchema, route, { signal }),
  });
}
