import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { GitCompareArrows } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryState, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { clusterRoute, routeQuery } from "@/components/api/client";
import { REFRESH_HISTORY_MS } from "@/components/api/upgrades";
import { paths, withQuery } from "@/components/paths";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Chevron, useOpen } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import { ErrorNotice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import { useShortList } from "@/components/ui/short-list";
import { Time } from "@/components/ui/time";
import { absoluteTime } from "@/components/ui/time-text";
import { timelineSchema, type Timeline } from "@/lib/contracts/history";
import type { SnapshotSummary } from "@/lib/contracts/snapshots";
import { sortBy } from "@/lib/core/collections";
import { plural } from "@/lib/core/text";
import { Chart } from "./chart";
import { changeRows, incidentRows, type TimelineEvent } from "./events";
import { defaultRange, RANGES } from "./layout";

const INCIDENT_ROWS = 6;
const SELECTION = { before: parseAsString, after: parseAsString };

function EventList({ events }: { events: TimelineEvent[] }): ReactNode {
  const [open, toggle] = useOpen("events");
  const { shown, more } = useShortList("all-events", events.toReversed(), 15);
  if (events.length === 0) return null;
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={toggle}
        className="flex min-h-6 items-center gap-1 text-xs font-medium"
      >
        <Chevron open={open} /> {plural(events.length, "event")} as a list
      </button>
      {open && (
        <ul className="divide-y">
          {shown.map(({ from, text, look, href }, index) => (
            <li key={index} className="row flex flex-wrap gap-x-3 py-1.5">
              <span className="min-w-24">
                <Badge plain {...look} />
              </span>
              <Link row href={href} className="min-w-0 flex-[1_1_14rem] wrap-anywhere">
                {text}
              </Link>
              <Time value={from} />
            </li>
          ))}
          {more && <li className="pt-1.5">{more}</li>}
        </ul>
      )}
    </div>
  );
}

function Body({ timeline }: { timeline: Timeline }): ReactNode {
  const { snapshots } = timeline;
  const [ids, setIds] = useQueryStates(SELECTION);
  const placeOf = (id: string | null): number => snapshots.findIndex((mark) => mark.id === id);
  const isChosen = placeOf(ids.before) >= 0 && placeOf(ids.after) > placeOf(ids.before);
  const last = snapshots.length - 1;
  const [from, to] = isChosen ? [placeOf(ids.before), placeOf(ids.after)] : [0, last];
  const select = ([before, after]: [number, number]): void =>
    void setIds({ before: snapshots[before]?.id ?? null, after: snapshots[after]?.id ?? null });
  const [before, after] = [snapshots[from], snapshots[to]];
  const [changes, incidents] = [changeRows(timeline), incidentRows(timeline)];
  const { shown, more } = useShortList("timeline-incidents", incidents, INCIDENT_ROWS);
  const events = sortBy(
    [...changes, ...incidents].flatMap((row) => row.events),
    (event) => event.from,
  );
  if (!before || !after || before === after) {
    return <p className="text-muted">A timeline needs at least two snapshots in this range.</p>;
  }

  const sliders = [
    {
      label: "Before",
      place: from,
      at: before.at,
      move: (place: number) => select([Math.min(place, to - 1), to]),
    },
    {
      label: "After",
      place: to,
      at: after.at,
      move: (place: number) => select([from, Math.max(place, from + 1)]),
    },
  ];
  return (
    <>
      <Chart
        timeline={timeline}
        rows={[...changes, ...shown]}
        selection={isChosen ? [from, to] : null}
        onSelect={select}
      />
      {more && <div>{more}</div>}
      <div className="flex flex-wrap items-end gap-x-6 gap-y-2">
        {sliders.map(({ label, place, at, move }) => (
          <div key={label} className="w-56 text-xs text-muted">
            {label} <span className="text-ink tabular-nums">{absoluteTime(at)}</span>
            <input
              type="range"
              aria-label={label}
              aria-valuetext={absoluteTime(at)}
              className="block w-full"
              min={0}
              max={last}
              value={place}
              onChange={({ target }) => move(target.valueAsNumber)}
            />
          </div>
        ))}
        <ButtonLink
          variant={isChosen ? "primary" : "secondary"}
          icon={GitCompareArrows}
          href={paths.compare({ before: before.id, after: after.id })}
        >
          Compare these times
        </ButtonLink>
      </div>
      <EventList
        events={events.filter(
          (event) => !isChosen || (event.from <= after.at && event.to > before.at),
        )}
      />
    </>
  );
}

interface Props {
  latest: SnapshotSummary;
  /** When the running upgrade's baseline was taken, or else when its window opened. */
  upgradeStart: string | undefined;
}

/** Answers "what happened when?". */
export function TimelinePanel({ latest, upgradeStart }: Props): ReactNode {
  const [chosen, setRange] = useQueryState("range", parseAsStringLiteral(RANGES));
  const range = chosen ?? defaultRange(upgradeStart, latest.capturedAt);
  const route = withQuery(clusterRoute(latest.cluster, "/timeline"), { range });
  const { data, error } = useQuery({
    // The newest snapshot is in the key, so that a new one shows at once.
    ...routeQuery(timelineSchema, route, ["clusters", latest.cluster, latest.id]),
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_HISTORY_MS,
  });
  return (
    <Panel
      title="Timeline"
      hint="Drag across it to compare two times"
      actions={
        <Segmented
          label="Range"
          options={RANGES.map((each) => [each, each] as const)}
          value={range}
          onChange={setRange}
        />
      }
    >
      {data ? (
        <Body timeline={data} />
      ) : (
        !error && (
          <div
            role="status"
            aria-label="Loading the timeline"
            className="h-56 rounded bg-sunken motion-safe:animate-pulse"
          />
        )
      )}
      <ErrorNotice error={error} />
    </Panel>
  );
}
