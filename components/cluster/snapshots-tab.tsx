"use client";

import { GitCompareArrows, History, Trash2 } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useCan } from "@/components/access/caller";
import { useSnapshots } from "@/components/api/clusters";
import { IncidentCounts, NodesByVersion, ServerVersion } from "@/components/fleet/facts";
import { paths } from "@/components/paths";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { CopyButton } from "@/components/ui/copy";
import { LoadMore } from "@/components/ui/load-more";
import { Panel } from "@/components/ui/panel";
import { useSteadyOrder } from "@/components/ui/steady-order";
import { CardLabel, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { absoluteTime } from "@/components/ui/time-text";
import type { Page } from "@/lib/contracts/common";
import type { ListedSnapshot } from "@/lib/contracts/snapshots";
import { capitalise } from "@/lib/core/text";
import { useCluster } from "./context";
import { NoSnapshot } from "./no-snapshot";
import { useUploadControl } from "./upload";
import { versionSteps } from "./version-steps";

const SIDES = ["before", "after"] as const;
const COLUMNS = [
  "Before",
  "After",
  "Captured",
  "Control plane",
  "Nodes",
  "Open incidents",
  "Objects",
  "Gaps",
  "Source",
  "ID",
];

function RemoveSnapshot({ snapshot }: { snapshot: ListedSnapshot }): ReactNode {
  const action = `Remove the snapshot of ${absoluteTime(snapshot.capturedAt)}`;
  return (
    <ConfirmButton
      label="Remove"
      icon={Trash2}
      aria-label={action}
      title={`${action}?`}
      description="History and upgrade windows are recalculated without it. A window that only this snapshot opened is deleted too, with its name and note. This cannot be undone."
      route={`/snapshots/${encodeURIComponent(snapshot.id)}`}
    />
  );
}

function SnapshotCells({
  snapshot,
  stepFrom,
}: {
  snapshot: ListedSnapshot;
  stepFrom?: string | null;
}): ReactNode {
  return (
    <>
      <td className="whitespace-nowrap max-sm:order-first max-sm:w-full max-sm:font-medium">
        <Time value={snapshot.capturedAt} />
      </td>
      <td>
        <CardLabel>Control plane</CardLabel>
        <ServerVersion snapshot={snapshot} />{" "}
        {stepFrom && <Badge tone="neutral" icon={History} label={`was ${stepFrom}`} />}
      </td>
      <td>
        <CardLabel>Nodes</CardLabel>
        <NodesByVersion snapshot={snapshot} />
      </td>
      <td>
        <CardLabel>Open incidents</CardLabel>
        <IncidentCounts snapshot={snapshot} />
      </td>
      <td>
        <CardLabel>Objects</CardLabel>
        {snapshot.objectCount}
      </td>
      <td>
        <CardLabel>Gaps</CardLabel>
        {snapshot.gapCount}
      </td>
      <td>
        <CardLabel>Source</CardLabel>
        {capitalise(snapshot.source)}
        {snapshot.uploadedBy && <p className="text-xs text-muted">by {snapshot.uploadedBy}</p>}
      </td>
      <td className="sm:w-0">
        <CardLabel>ID</CardLabel>
        <CopyButton text={snapshot.id} what="the snapshot's id" />
      </td>
    </>
  );
}

export function SnapshotsTab({ snapshots }: { snapshots: Page<ListedSnapshot> }): ReactNode {
  const list = useSnapshots(useCluster().name, snapshots);
  const { rows, hold } = useSteadyOrder(list.items, ({ id }) => id);
  const upload = useUploadControl();
  const mayRemove = useCan("operate");
  const [chosen, choose] = useQueryStates({ before: parseAsString, after: parseAsString });
  const pair = { before: chosen.before ?? rows[1]?.id, after: chosen.after ?? rows[0]?.id };
  const { before, after } = pair;
  const steps = new Map(
    versionSteps(list.items).map((step) => [step.after.id, step.before.serverVersion]),
  );
  return (
    <>
      {upload.outcome}
      <Panel
        title="Snapshots"
        hint={rows.length > 1 && "Choose any two"}
        flush
        actions={
          <>
            {upload.button}
            {before && after && (
              <ButtonLink
                variant="primary"
                icon={GitCompareArrows}
                href={paths.compare({ before, after })}
              >
                Compare
              </ButtonLink>
            )}
          </>
        }
      >
        {rows.length === 0 ? (
          <NoSnapshot />
        ) : (
          <div {...hold}>
            <Table
              cards
              label="Snapshot list"
              columns={mayRemove ? [...COLUMNS, "Remove"] : COLUMNS}
            >
              {rows.map((snapshot) => (
                <tr key={snapshot.id} className="hover:bg-sunken has-checked:bg-progress-soft">
                  {SIDES.map((side) => (
                    <td key={side} className="w-14">
                      <CardLabel>{capitalise(side)}</CardLabel>
                      <input
                        type="radio"
                        name={side}
                        data-row={side === "before" || undefined}
                        aria-label={`${capitalise(side)}: ${absoluteTime(snapshot.capturedAt)}`}
                        checked={pair[side] === snapshot.id}
                        onChange={() => choose({ ...pair, [side]: snapshot.id })}
                        className="size-4 align-middle"
                      />
                    </td>
                  ))}
                  <SnapshotCells snapshot={snapshot} stepFrom={steps.get(snapshot.id)} />
                  {mayRemove && (
                    <td className="sm:w-0 sm:py-0.5!">
                      <RemoveSnapshot snapshot={snapshot} />
                    </td>
                  )}
                </tr>
              ))}
            </Table>
          </div>
        )}
        <LoadMore list={list} label="Load older snapshots" />
      </Panel>
    </>
  );
}
