import type { ReactNode } from "react";
import { ROLLOUT_LOOKS } from "@/components/campaign/looks";
import { paths, withQuery } from "@/components/paths";
import { VERDICT_LOOKS } from "@/components/report/looks";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { useShortList } from "@/components/ui/short-list";
import { Time } from "@/components/ui/time";
import type { Forecast } from "@/lib/contracts/forecast";
import { listOf } from "@/lib/core/text";
import { formatDuration, MINUTE } from "@/lib/core/time";

export function TrialsPanel({
  forecast,
  inProgress,
}: {
  forecast: Forecast;
  inProgress: string[];
}): ReactNode {
  const { trials, target, component } = forecast;
  const { shown, more } = useShortList("trials", trials, 8);
  return (
    <Panel
      title="How it went elsewhere"
      count={trials.length}
      actions={<Link href={withQuery(paths.rollout, { component, target })}>See the rollout</Link>}
    >
      {trials.length === 0 && (
        <p className="text-muted">No other cluster was seen to make this step.</p>
      )}
      <ul className="space-y-2 empty:hidden">
        {shown.map(
          ({ cluster, upgrade, state, verdict, from, to, at, unfinished, soakedSeconds }) => (
            <li key={upgrade}>
              <div className="flex items-start justify-between gap-2">
                <Link href={paths.upgrade({ cluster, id: upgrade })} className="wrap-anywhere">
                  {cluster}
                </Link>
                <Badge
                  {...((state === "open" || inProgress.includes(cluster)) && verdict !== "regressed"
                    ? ROLLOUT_LOOKS["in-progress"]
                    : VERDICT_LOOKS[verdict])}
                />
              </div>
              <p className="text-xs wrap-anywhere text-muted">
                <span className="font-mono">
                  {from} → {to}
                </span>
                , <Time value={at} />,{" "}
                {unfinished ??
                  (soakedSeconds < 60
                    ? "not soaked"
                    : `soaked for ${formatDuration(Math.floor(soakedSeconds / 60) * MINUTE)}`)}
              </p>
            </li>
          ),
        )}
      </ul>
      {more}
    </Panel>
  );
}

export function UntriedPanel({ forecast: { untried, target } }: { forecast: Forecast }): ReactNode {
  const { shown, more } = useShortList("untried", untried, 8);
  if (untried.length === 0) return null;
  return (
    <Panel title="What nobody has tried" count={untried.length}>
      <ul className="space-y-2">
        {shown.map(({ name, versions, triedVersions }) => (
          <li key={name} className="wrap-anywhere">
            <span className="font-mono text-xs">
              {name} {listOf(versions)}
            </span>
            <p className="text-xs text-muted">
              {triedVersions.length > 0
                ? `Has run on ${target} only at ${listOf(triedVersions)}.`
                : `Has run on ${target} nowhere in the fleet.`}
            </p>
          </li>
        ))}
      </ul>
      {more}
    </Panel>
  );
}

export function NotCheckedPanel({ forecast }: { forecast: Forecast }): ReactNode {
  const sentences = [
    ...forecast.notChecked,
    ...forecast.ruleErrors.map(({ rule, message }) => `The check ${rule} failed: ${message}`),
    ...(forecast.component === null
      ? []
      : ["For an add-on's step, only the catalogue's ranges and known breaks are checked."]),
  ];
  if (sentences.length === 0) return null;
  return (
    <Panel title="What was not checked" count={sentences.length}>
      <ul className="list-disc space-y-1 pl-4 wrap-anywhere">
        {sentences.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
    </Panel>
  );
}
