"use client";

import { RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { useCan } from "@/components/access/caller";
import { clusterRoute, send } from "@/components/api/client";
import { isPolling, useClusterMutation, useLiveCluster } from "@/components/api/clusters";
import { HealthBadges, Labels } from "@/components/fleet/facts";
import { paths } from "@/components/paths";
import { Button } from "@/components/ui/button";
import { ErrorNotice, RefreshFailure } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { PageTabs, type PageTab } from "@/components/ui/tabs";
import { Time } from "@/components/ui/time";
import type { Cluster } from "@/lib/contracts/clusters";
import { FreshnessAlert, IdentityAlert } from "./alerts";
import { ClusterContext } from "./context";
import { PollingStatus } from "./polling-status";

/** Each tab but the first is a folder of app/(dashboard)/clusters/[name]. */
function tabsOf(name: string, isAdmin: boolean): PageTab[] {
  const tab = (label: string, folder = label.toLowerCase()): PageTab => ({
    label,
    href: paths.cluster(name, folder),
  });
  const housekeeping = ["Snapshots", "Polls", "Mutes", "Links", ...(isAdmin ? ["Settings"] : [])];
  return [
    tab("Overview", ""),
    tab("Upgrades"),
    tab("Readiness"),
    tab("Inventory"),
    { ...tab("Manage", "snapshots"), pages: housekeeping.map((label) => tab(label)) },
  ];
}

/** The header, alerts and tabs above each of a cluster's pages. */
export function ClusterFrame({
  rendered,
  children,
}: {
  rendered: Cluster;
  children: ReactNode;
}): ReactNode {
  const { data: cluster, error } = useLiveCluster(rendered);
  const { name, labels, latest, polling } = cluster;
  const poll = useClusterMutation(name, () =>
    send(clusterRoute(name, "/polls"), { method: "POST" }),
  );
  const mayPoll = useCan("gate");
  const isAdmin = useCan("admin");
  return (
    <ClusterContext value={cluster}>
      <PageHeader
        crumbs={[{ label: "Fleet", href: paths.fleet }]}
        title={name}
        status={
          <>
            <HealthBadges cluster={cluster} />
            <Labels labels={labels} />
          </>
        }
        actions={
          mayPoll &&
          polling.state !== "off" && (
            <Button
              icon={RefreshCw}
              busy={poll.isPending || isPolling(cluster)}
              onClick={() => poll.mutate()}
            >
              Poll now
            </Button>
          )
        }
      >
        {latest && (
          <span>
            Data from <Time value={latest.capturedAt} />
          </span>
        )}
        <span className="h-5 max-sm:h-10 max-sm:w-full">
          <PollingStatus cluster={cluster} />
        </span>
      </PageHeader>
      <ErrorNotice error={poll.error} />
      {error ? <RefreshFailure error={error} /> : <FreshnessAlert cluster={cluster} />}
      <IdentityAlert cluster={cluster} />
      <PageTabs label="Cluster" tabs={tabsOf(name, isAdmin)} />
      {children}
    </ClusterContext>
  );
}
