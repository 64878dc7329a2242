"use client";

import type { ReactNode } from "react";
import { IfAllowed } from "@/components/access/caller";
import { useSnapshots, useSnapshotState, type SnapshotState } from "@/components/api/clusters";
import { NodesByVersion, ServerVersion } from "@/components/fleet/facts";
import { paths } from "@/components/paths";
import { TimelinePanel } from "@/components/timeline/timeline-panel";
import { Identifier } from "@/components/ui/copy";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Columns, Facts, Panel } from "@/components/ui/panel";
import { PanelSkeleton } from "@/components/ui/skeleton";
import { LastUpgrade } from "@/components/upgrades/last-upgrade";
import type { Page } from "@/lib/contracts/common";
import type { ListedSnapshot, SnapshotSummary } from "@/lib/contracts/snapshots";
import { plural } from "@/lib/core/text";
import { CompareShortcuts } from "./compare-shortcuts";
import { useCluster } from "./context";
import { NoSnapshot } from "./no-snapshot";
import { OpenIncidents } from "./open-incidents";
import { useUploadControl } from "./upload";

interface Props {
  snapshots: Page<ListedSnapshot>;
  /** The newest snapshot and its findings, as the server rendered them. */
  state: SnapshotState | null;
}

function About({ latest }: { latest: SnapshotSummary }): ReactNode {
  const { connection, identity } = useCluster();
  const twins = identity.sharedWith.map((name) => (
    <Link key={name} href={paths.cluster(name)} className="mr-2">
      {name}
    </Link>
  ));
  return (
    <Panel title="About">
      <Facts
        facts={{
          "Control plane": <ServerVersion snapshot={latest} />,
          Nodes: <NodesByVersion snapshot={latest} />,
          Collected: `${plural(latest.objectCount, "object")} in ${plural(latest.namespaceCount, "namespace")}`,
          "API server": connection.server && <Identifier text={connection.server} />,
          "UID of kube-system": identity.uid && <Identifier text={identity.uid} />,
          "Same UID as": twins.length > 0 && twins,
        }}
      />
    </Panel>
  );
}

function Overview({ latest, snapshots, state }: Props & { latest: SnapshotSummary }): ReactNode {
  const { lastUpgrade, stale } = useCluster();
  const { items } = useSnapshots(latest.cluster, snapshots);
  const { data, error } = useSnapshotState(latest.id, state);
  const running = lastUpgrade?.state === "closed" ? null : lastUpgrade;
  const baseline = items.find(({ id }) => id === running?.before);
  return (
    <>
      <TimelinePanel latest={latest} upgradeStart={baseline?.capturedAt ?? running?.openedAt} />
      <Columns
        aside={
          <>
            {lastUpgrade && (
              <Panel title="Last upgrade">
                <LastUpgrade upgrade={lastUpgrade} isOld={stale} />
              </Panel>
            )}
            <CompareShortcuts snapshots={items} />
            <About latest={latest} />
          </>
        }
      >
        {data && <OpenIncidents state={data} />}
        {!data && !error && <PanelSkeleton />}
        {!data && error && (
          <EmptyState
            framed
            kind="collection-failed"
            title="The open incidents could not be loaded"
          >
            {error.message}
          </EmptyState>
        )}
      </Columns>
    </>
  );
}

export function OverviewTab(props: Props): ReactNode {
  const { latest, polling, lastUpgrade } = useCluster();
  const upload = useUploadControl();
  return (
    <>
      {upload.outcome}
      {latest ? (
        <>
          {polling.state === "off" && (
            <IfAllowed to="upload">
              <div className="flex flex-wrap items-center justify-between gap-2">
                <p className="text-muted">
                  {lastUpgrade
                    ? "This page changes only when a snapshot is uploaded."
                    : "To see what an upgrade did, upload another snapshot after it."}
                </p>
                {upload.button}
              </div>
            </IfAllowed>
          )}
          <Overview {...props} latest={latest} />
        </>
      ) : (
        <NoSnapshot framed upload={upload.button} />
      )}
    </>
  );
}
