"use client";

import type { ReactNode } from "react";
import { useClusterList } from "@/components/api/clusters";
import { Badge } from "@/components/ui/badge";
import { formatBytes } from "@/components/ui/bytes";
import { EmptyState } from "@/components/ui/empty-state";
import { LoadMore } from "@/components/ui/load-more";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Page } from "@/lib/contracts/common";
import { pollPageSchema, type Poll } from "@/lib/contracts/polls";
import { plural } from "@/lib/core/text";
import { useCluster } from "./context";
import { PollProgressBar } from "./polling-status";

const COLUMNS = ["Started", "Outcome", "Trigger", "Duration", "Requests", "Received"];

function Outcome({ poll }: { poll: Poll }): ReactNode {
  if (poll.state === "running") return <PollProgressBar progress={poll.progress} />;
  if (poll.state === "succeeded") return <Badge plain tone="healthy" label="Succeeded" />;
  return (
    <>
      <Badge plain tone="broken" label="Failed" />
      <p className="min-w-56 text-xs wrap-anywhere text-muted">{poll.failure?.message}</p>
    </>
  );
}

function took({ startedAt, finishedAt }: Poll): string {
  return finishedAt
    ? `${((Date.parse(finishedAt) - Date.parse(startedAt)) / 1000).toFixed(1)} s`
    : "";
}

export function PollsTab({ polls }: { polls: Page<Poll> }): ReactNode {
  const { name, polling } = useCluster();
  const list = useClusterList(name, "polls", pollPageSchema, polls);
  return (
    <Panel title="Polls" flush>
      {list.items.length === 0 ? (
        <EmptyState kind="not-collected" title="No poll yet">
          {polling.state === "off" &&
            "This cluster only receives uploads. To poll it, add credentials in its settings."}
        </EmptyState>
      ) : (
        <Table cards label="Poll history" columns={COLUMNS}>
          {list.items.map((poll) => (
            <tr key={poll.id} className="whitespace-nowrap">
              <td>
                <Time value={poll.startedAt} />
              </td>
              <td className="w-full whitespace-normal sm:w-2/5">
                <Outcome poll={poll} />
              </td>
              <td>{poll.trigger === "schedule" ? "Schedule" : "On request"}</td>
              <td>{took(poll)}</td>
              <td>{plural(poll.requests, "request")}</td>
              <td>{formatBytes(poll.bytes)}</td>
            </tr>
          ))}
        </Table>
      )}
      <LoadMore list={list} label="Load older polls" />
    </Panel>
  );
}
