"use client";

import { createContext, use, useSyncExternalStore, type ReactNode } from "react";
import { absoluteTime, relativeTime } from "./time-text";

/** When the server rendered the page, so that the first paint and hydration agree. */
export const RenderedAt = createContext(0);

const listeners = new Set<() => void>();
let timer: ReturnType<typeof setInterval> | undefined;
let now = Date.now();

function tick(): void {
  now = Date.now();
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  if (listeners.size === 1) {
    timer = setInterval(tick, 1000);
    tick();
  }
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) clearInterval(timer);
  };
}

/** Follows the clock, and renders again only when what `select` gives has changed. */
export function useClock<Value extends string | number | boolean>(
  select: (now: number) => Value,
): Value {
  const renderedAt = use(RenderedAt);
  return useSyncExternalStore(
    subscribe,
    () => select(now),
    () => select(renderedAt),
  );
}

/** "5m ago" with the UTC time beside it, or under it where `stacked`. */
export function Time({ value, stacked }: { value: string; stacked?: boolean }): ReactNode {
  const relative = useClock((time) => relativeTime(value, time));
  const absolute = absoluteTime(value);
  const [date, ...clock] = absolute.split(" ");
  return (
    <time dateTime={value} className="tabular-nums">
      <span className="whitespace-nowrap">{relative}</span>{" "}
      {stacked ? (
        // A table that is short of room may break the line after the date.
        <span className="block text-xs font-normal text-muted">
          <span className="whitespace-nowrap">{date}</span>{" "}
          <span className="whitespace-nowrap">{clock.join(" ")}</span>
        </span>
      ) : (
        <span className="text-xs font-normal whitespace-nowrap text-muted">({absolute})</span>
      )}
    </time>
  );
}

/** Only "5m ago", with the UTC time as its tooltip, for places that are short of room. */
export function Age({ time }: { time: string }): ReactNode {
  const age = useClock((now) => relativeTime(time, now));
  return (
    <time dateTime={time} title={absoluteTime(time)} className="relative whitespace-nowrap">
      {age}
    </time>
  );
}
