import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
import type { Cluster } from "@/lib/contracts/clusters";
import type { PollProgress } from "@/lib/contracts/polls";

export function PollProgressBar({ progress }: { progress: PollProgress | null }): ReactNode {
  const { step = "Starting", done = 0, total = 0 } = progress ?? {};
  return (
    <span className="inline-flex items-center gap-2 align-top">
      <Badge plain tone="progress" label={total > 0 ? `${step}: ${done} of ${total}` : step} />
      <span
        role="progressbar"
        aria-label="Poll"
        aria-valuemax={total || undefined}
        aria-valuenow={total > 0 ? done : undefined}
        className="h-1.5 w-20 overflow-clip rounded-full bg-line"
      >
        <span
          className="block h-full bg-progress transition-[width]"
          style={{ width: `${total > 0 ? (100 * done) / total : 5}%` }}
        />
      </span>
    </span>
  );
}

export function PollingStatus({ cluster: { polling, interval } }: { cluster: Cluster }): ReactNode {
  switch (polling.state) {
    case "off":
      return "Uploads only, not polled";
    case "paused":
      return "Polling is paused";
    case "queued":
      return <Badge plain tone="progress" label="A poll is queued" />;
    case "running":
      return <PollProgressBar progress={polling.running?.progress ?? null} />;
    case "idle":
      return (
        <>
          Polled every {interval}
          {polling.nextAt && (
            <>
              , next <Time value={polling.nextAt} />
            </>
          )}
        </>
      );
  }
}
