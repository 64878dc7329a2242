import type { ReactNode } from "react";
import { PANEL } from "./panel";

const BAR = "rounded bg-line motion-safe:animate-pulse";

export function SkeletonRows({ rows }: { rows: number }): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="divide-y">
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className="flex gap-6 p-4">
          <div className={`${BAR} h-3.5 w-20`} />
          <div className={`${BAR} h-3.5 flex-1`} />
          <div className={`${BAR} h-3.5 w-1/5`} />
        </div>
      ))}
    </div>
  );
}

export function PanelSkeleton(): ReactNode {
  return (
    <div className={PANEL}>
      <SkeletonRows rows={6} />
    </div>
  );
}

export function PageSkeleton(): ReactNode {
  return (
    <>
      <div className={`${BAR} h-8 w-56`} />
      <PanelSkeleton />
    </>
  );
}
