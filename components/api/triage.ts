import { useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { triageSchema, type Triage } from "@/lib/contracts/triage";
import { clusterRoute, routeQuery } from "./client";

/** Often enough to see what a colleague does meanwhile. */
export const TRIAGE_REFRESH_MS = 15_000;

export function findingRoute(cluster: string, finding: string, below: string): string {
  return clusterRoute(cluster, `/triage/${encodeURIComponent(finding)}${below}`);
}

/** A colleague's mute or mark can change a verdict, so the page's reports are fetched again. */
export function useClusterTriage(cluster: string): UseQueryResult<Triage> {
  const client = useQueryClient();
  const query = useQuery({
    ...routeQuery(triageSchema, clusterRoute(cluster, "/triage")),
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
