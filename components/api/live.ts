import { useEffect, useState } from "react";
import type { Upgrade } from "@/lib/contracts/upgrades";
import { SECOND } from "@/lib/core/time";

/** Long enough for several refreshes of the page that refreshes least often. */
const OLD_AFTER_MS = 40 * SECOND;

/** The server's last answer, and the error that keeps it from being refreshed. */
export interface Live<Data> {
  data: Data;
  error: Error | null;
}

const OVERDUE = new Error("The Shakedown server has not answered for a while.");

/** For a query that refreshes itself. It notices old data without waiting for a request to fail. */
export function useLive<Data>(query: Live<Data> & { dataUpdatedAt: number }): Live<Data> {
  const { data, error, dataUpdatedAt } = query;
  const [overdue, setOverdue] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => setOverdue(dataUpdatedAt), OLD_AFTER_MS);
    return () => clearTimeout(timer);
  }, [dataUpdatedAt]);
  return { data, error: error ?? (overdue === dataUpdatedAt ? OVERDUE : null) };
}

/** An upgrade that is still going on may have regressed since the page last had news of it. */
export function unconfirmed(upgrade: Upgrade): Upgrade {
  if (upgrade.verdict !== "healthy" || upgrade.state === "closed") return upgrade;
  const summary = "It was healthy when last seen, but this page's data is old.";
  return { ...upgrade, verdict: "inconclusive", summary };
}
