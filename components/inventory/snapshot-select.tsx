import type { ReactNode } from "react";
import { clusterRoute } from "@/components/api/client";
import { usePages } from "@/components/api/pages";
import { Button } from "@/components/ui/button";
import { LabelledSelect } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/notice";
import { absoluteTime } from "@/components/ui/time-text";
import { snapshotPageSchema, type SnapshotSummary } from "@/lib/contracts/snapshots";

const REFRESH_MS = 5000;

/** Selects another snapshot of the same cluster. */
export function SnapshotSelect({
  label,
  chosen,
  onChange,
}: {
  label: string;
  chosen: SnapshotSummary;
  onChange: (id: string) => void;
}): ReactNode {
  const route = clusterRoute(chosen.cluster, "/snapshots");
  const list = usePages(snapshotPageSchema, route, { refreshMs: REFRESH_MS });
  const listed = list.outdated ? [] : list.items;
  const snapshots = listed.some(({ id }) => id === chosen.id) ? listed : [...listed, chosen];
  return (
    <div className="flex max-w-full min-w-0 flex-wrap items-center gap-2 *:first:flex-1">
      <LabelledSelect
        label={label}
        value={chosen.id}
        onChange={onChange}
        options={snapshots.map(({ id, capturedAt, serverVersion }) => [
          id,
          [absoluteTime(capturedAt), serverVersion, id === listed[0]?.id && "newest"]
            .filter(Boolean)
            .join(" · "),
        ])}
      />
      {list.loadMore && (
        <Button busy={list.loading} onClick={list.loadMore}>
          Load older snapshots
        </Button>
      )}
      <ErrorNotice error={list.error} />
    </div>
  );
}
