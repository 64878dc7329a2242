import clsx from "clsx";
import { useId, type ReactNode } from "react";
import { Count } from "./badge";

export const PANEL = "min-w-0 overflow-clip rounded-lg border bg-surface";

interface PanelProps {
  title: string;
  count?: number;
  hint?: ReactNode;
  actions?: ReactNode;
  /** For tables and lists, which run to the panel's edges. */
  flush?: boolean;
  children: ReactNode;
}

/** A titled region of a page. */
export function Panel({ title, count, hint, actions, flush, children }: PanelProps): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className={PANEL}>
      <div className="flex min-h-11 flex-wrap items-center gap-x-2 gap-y-1 border-b px-4 py-1.5">
        <h2 id={id} className="font-semibold">
          {title}
        </h2>
        {count !== undefined && <Count value={count} />}
        {hint && <p className="text-xs text-muted">{hint}</p>}
        {actions && <div className="ml-auto flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      <div className={clsx(!flush && "space-y-3 p-4")}>{children}</div>
    </section>
  );
}

/** A few named values side by side. Those without a value are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  const known = Object.entries(facts).filter(([, value]) => value);
  return (
    <dl className="flex flex-wrap gap-x-8 gap-y-3">
      {known.map(([name, value]) => (
        <div key={name} className="min-w-0">
          <dt className="eyebrow">{name}</dt>
          <dd className="wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

interface ColumnsProps {
  /** Heads the narrow column. On a small screen it comes before the main content. */
  lead?: ReactNode;
  aside: ReactNode;
  children: ReactNode;
}

/** The main content of a page, with a narrow column beside it, or under it on a small screen. */
export function Columns({ lead, aside, children }: ColumnsProps): ReactNode {
  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_23rem] xl:grid-cols-[minmax(0,1fr)_28rem]">
      <div className="space-y-3">{children}</div>
      <div className="max-lg:contents lg:space-y-3">
        {lead && <div className="max-lg:order-first">{lead}</div>}
        <div className="space-y-3">{aside}</div>
      </div>
    </div>
  );
}
