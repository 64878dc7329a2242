import clsx from "clsx";
import { useSearchParams } from "next/navigation";
import { parseAsString, useQueryStates } from "nuqs";
import { useEffect, useRef, type ReactNode } from "react";
import { withQuery } from "@/components/paths";
import { CHANGE_LOOKS } from "@/components/report/looks";
import { Badge } from "@/components/ui/badge";
import { CopyButton } from "@/components/ui/copy";
import { PANEL } from "@/components/ui/panel";
import type { Look } from "@/components/ui/tone";
import type { ChangeDocument } from "@/lib/contracts/compare";
import { describeRef } from "@/lib/core/snapshot/refs";
import { objectAnchor } from "@/lib/core/report/change-filter";
import { plural } from "@/lib/core/text";
import type { Change } from "@/lib/core/diff/model";
import type { DiffLayout, LineAnchors } from "./diff-rows";
import { YamlDiff } from "./yaml-diff";

function lookOf(type: Change["type"], sides?: Record<"before" | "after", string>): Look {
  const look = CHANGE_LOOKS[type];
  if (!sides) return look;
  if (type === "changed") return { ...look, label: "Differs" };
  return { ...look, label: `Only in ${type === "added" ? sides.after : sides.before}` };
}

export function ObjectDiff({
  document,
  layout,
  sides,
  onArrival,
}: {
  document: ChangeDocument;
  layout: DiffLayout;
  /** The names of the two sides, when they are namespaces and not points in time. */
  sides?: { before: string; after: string };
  /** If set, the page scrolls here and then calls it. */
  onArrival: (() => void) | null;
}): ReactNode {
  const { change, before, after } = document;
  const object = objectAnchor(change.subject);
  const search = useSearchParams().toString();
  const [target, setTarget] = useQueryStates({ object: parseAsString, line: parseAsString });
  const targeted = target.object === object;
  const anchors: LineAnchors = {
    selected: targeted ? target.line : null,
    hrefOf: (line) => withQuery(`?${search}`, { object, line }),
    select: (line) => void setTarget({ object, line }),
  };

  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!onArrival) return;
    const line = element.current?.querySelector("[aria-current=location]");
    if (line) line.scrollIntoView({ block: "center" });
    else element.current?.scrollIntoView();
    onArrival();
  }, [onArrival]);

  return (
    <article
      ref={element}
      aria-label={describeRef(change.subject)}
      className={clsx(PANEL, "scroll-mt-4", targeted && "border-accent ring ring-accent")}
    >
      <div className="sticky top-0 z-10 flex flex-wrap items-center gap-x-2.5 border-b bg-surface px-4 py-2">
        <Badge {...lookOf(change.type, sides)} />
        <h3 className="wrap-anywhere">
          <button
            type="button"
            data-row
            title="Link to this object"
            onClick={() => setTarget({ object, line: null })}
            className="text-left hover:underline"
          >
            <span className="text-muted">{change.subject.kind}</span>{" "}
            <span className="font-mono text-xs font-semibold">{change.subject.name}</span>
          </button>
        </h3>
        <CopyButton text={change.subject.name} what={`the name ${change.subject.name}`} />
        <p className="ml-auto text-xs wrap-anywhere text-muted">
          {[
            change.renamedFrom &&
              (sides ? `${change.renamedFrom} in ${sides.before}` : `was ${change.renamedFrom}`),
            change.fields.length > 0 && `${plural(change.fields.length, "field")} changed`,
            change.hidden > 0 && `${plural(change.hidden, "field")} of noise hidden`,
          ]
            .filter(Boolean)
            .join(" · ")}
        </p>
      </div>
      <YamlDiff
        id={object}
        before={before}
        after={after}
        layout={before && after ? layout : "unified"}
        anchors={anchors}
      />
    </article>
  );
}
