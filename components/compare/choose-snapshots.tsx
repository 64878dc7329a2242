"use client";

import { useQuery } from "@tanstack/react-query";
import { ArrowLeftRight, GitCompareArrows } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { routeQuery } from "@/components/api/client";
import { IncidentCounts, NodesByVersion } from "@/components/fleet/facts";
import { paths } from "@/components/paths";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorNotice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Facts, Panel } from "@/components/ui/panel";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Time } from "@/components/ui/time";
import { snapshotDetailsSchema, type SnapshotSummary } from "@/lib/contracts/snapshots";
import { SideChoice } from "./side-choice";

// Not `before` and `after`, which ask for the comparison itself.
const PARAMS = { from: parseAsString, to: parseAsString };

interface SideProps {
  title: string;
  defaults: readonly SnapshotSummary[];
  id: string;
  onChange: (id: string | null) => void;
}

function Side({ title, defaults, id, onChange }: SideProps): ReactNode {
  const newest = defaults.find((snapshot) => snapshot.id === id);
  // The URL may name a snapshot that lies beyond the pages of its cluster's list.
  const { data, error } = useQuery({
    ...routeQuery(snapshotDetailsSchema, `/snapshots/${encodeURIComponent(id)}`),
    enabled: !newest,
    staleTime: Infinity,
  });
  const chosen = newest ?? data;
  return (
    <Panel title={title}>
      <ErrorNotice error={error} />
      {error && <Button onClick={() => onChange(null)}>Choose another</Button>}
      {!chosen && !error && <SkeletonRows rows={3} />}
      {chosen && (
        <>
          <SideChoice chosen={chosen} onChange={onChange} />
          <Facts
            facts={{
              Taken: <Time value={chosen.capturedAt} />,
              Nodes: <NodesByVersion snapshot={chosen} />,
              "Open incidents": <IncidentCounts snapshot={chosen} />,
            }}
          />
        </>
      )}
    </Panel>
  );
}

/** Any two snapshots of any two clusters. */
export function ChooseSnapshots({ defaults }: { defaults: SnapshotSummary[] }): ReactNode {
  const [{ from, to }, choose] = useQueryStates(PARAMS, { history: "push" });
  const [first, second = first] = defaults.map(({ id }) => id);
  const [before, after] = [from ?? first, to ?? second];
  return (
    <>
      <PageHeader title="Compare two snapshots">
        Compare one cluster at two times, or two clusters. For two clusters, their nodes, volumes
        and assigned addresses are left out.
      </PageHeader>
      {before && after ? (
        <>
          <div className="grid gap-4 lg:grid-cols-2">
            <Side
              title="Before"
              defaults={defaults}
              id={before}
              onChange={(from) => choose({ from })}
            />
            <Side title="After" defaults={defaults} id={after} onChange={(to) => choose({ to })} />
          </div>
          <div className="flex gap-2">
            <ButtonLink
              variant="primary"
              icon={GitCompareArrows}
              href={paths.compare({ before, after })}
            >
              Compare them
            </ButtonLink>
            <Button icon={ArrowLeftRight} onClick={() => choose({ from: after, to: before })}>
              Swap the sides
            </Button>
          </div>
        </>
      ) : (
        <EmptyState
          framed
          kind="not-collected"
          title="No cluster has a snapshot yet"
          action={<ButtonLink href={paths.fleet}>See the fleet</ButtonLink>}
        />
      )}
    </>
  );
}
