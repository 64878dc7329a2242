import type { ReactNode } from "react";
import { Panel } from "@/components/ui/panel";
import { useShortList } from "@/components/ui/short-list";
import { Time } from "@/components/ui/time";
import type { Campaign } from "@/lib/core/campaign/model";
import { clustersOf, deadlinesOf, describeProgress, progressOf } from "@/lib/core/campaign/outline";
import { listOf, plural } from "@/lib/core/text";
import { SupportEnd } from "./support";

/** In hundredths of the chart's width: the room before the first upgrade, and after the present. */
const MARGIN = 3;

function ProgressChart({ campaign }: { campaign: Campaign }): ReactNode {
  const { before, times } = progressOf(campaign);
  const [first] = times;
  if (first === undefined) {
    return <p className="text-muted">No cluster was seen to make this step yet.</p>;
  }
  const total = clustersOf(campaign).length;
  const start = Date.parse(first);
  const span = Math.max(Date.parse(campaign.at) - start, 1);
  const x = (time: string): string =>
    (MARGIN + Math.min((Date.parse(time) - start) / span, 1) * (100 - 2 * MARGIN)).toFixed(1);
  const y = (count: number): string => (100 - (100 * count) / total).toFixed(1);
  const steps = times.map((time, index) => `H${x(time)}V${y(before + index + 1)}`);
  const line = `M0,${y(before)}${steps.join("")}H100`;
  return (
    <figure className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-2 gap-y-1 text-xs text-muted">
      <div
        aria-hidden
        className="flex flex-col justify-between text-right leading-none tabular-nums"
      >
        <span>{total}</span>
        <span>0</span>
      </div>
      <svg
        role="img"
        aria-label={`Upgraded clusters over time: from ${before} to ${before + times.length} of ${total}`}
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        className="h-24 w-full overflow-visible border-y text-progress"
      >
        <path d={`${line}V100H0Z`} fill="currentColor" opacity={0.15} />
        <path
          d={line}
          fill="none"
          stroke="currentColor"
          strokeWidth={2}
          vectorEffect="non-scaling-stroke"
        />
      </svg>
      <figcaption className="col-start-2 flex justify-between gap-4">
        <span>
          First upgrade <Time value={first} />
        </span>
        <span className="whitespace-nowrap">{campaign.at.slice(0, "2026-01-01".length)}</span>
      </figcaption>
    </figure>
  );
}

export function ProgressPanel({ campaign }: { campaign: Campaign }): ReactNode {
  return (
    <Panel title="Progress" hint={describeProgress(campaign)}>
      <ProgressChart campaign={campaign} />
    </Panel>
  );
}

export function DeadlinesPanel({ campaign }: { campaign: Campaign }): ReactNode {
  const deadlines = deadlinesOf(campaign);
  const { shown, more } = useShortList("deadlines", deadlines, 4);
  const behind = clustersOf(campaign).filter(({ upgraded }) => !upgraded);
  const unknown = behind.filter(({ support }) => !support).map(({ name }) => name);
  return (
    <Panel title="Support deadlines" hint="For the clusters that are not upgraded">
      <ul className="space-y-1.5 empty:hidden">
        {shown.map(({ release, support, clusters }) => (
          <li key={release} className="flex flex-wrap justify-between gap-x-4">
            <span className="wrap-anywhere">
              <span className="font-medium">{release}</span>{" "}
              <span className="text-muted">({plural(clusters.length, "cluster")})</span>
            </span>
            <SupportEnd support={support} />
          </li>
        ))}
      </ul>
      {more}
      {unknown.length > 0 && (
        <p className="wrap-anywhere text-muted">
          The end of support is unknown for {listOf(unknown)}.
        </p>
      )}
      {behind.length === 0 && <p className="text-muted">Every cluster is upgraded.</p>}
    </Panel>
  );
}
