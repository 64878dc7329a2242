import clsx from "clsx";
import type { ReactNode } from "react";
import { SupportEnd } from "@/components/campaign/support";
import { paths, withQuery } from "@/components/paths";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Age } from "@/components/ui/time";
import type { ClusterState } from "@/lib/contracts/cluster-states";
import type { FleetRow } from "@/lib/contracts/fleet";
import { plural } from "@/lib/core/text";
import { shortVersions } from "@/lib/core/versions";
import { STATE_LOOKS } from "./health";

interface Props {
  cluster: FleetRow;
}

const SECOND_LINE = "relative text-xs text-muted max-sm:line-clamp-2 sm:truncate";
const QUIET_LINK = "text-muted no-underline hover:underline";
/** Other columns show these. */
const SHOWN_ELSEWHERE: ClusterState[] = ["blocked", "critical", "warning"];

function State({ cluster: { name, states, reason, upgrade } }: Props): ReactNode {
  const shown = states.filter((state) => !SHOWN_ELSEWHERE.includes(state));
  const finding =
    reason?.finding &&
    paths.upgrade({ cluster: name, id: reason.finding.upgrade }, `/findings/${reason.finding.id}`);
  return (
    <>
      <div className="flex gap-x-2 text-xs leading-5 max-sm:flex-wrap">
        {shown.length === 0 && <span className="whitespace-nowrap">No regression</span>}
        {shown.map((state, index) => (
          <Badge key={state} plain={index > 0 || state === "healthy"} {...STATE_LOOKS[state]} />
        ))}
        {upgrade && (
          <span className="truncate text-muted">
            <Link href={paths.upgrade({ cluster: name, id: upgrade.id })}>{upgrade.title}</Link>{" "}
            <Age time={upgrade.openedAt} />
          </span>
        )}
      </div>
      {reason && (
        <p title={reason.text} className={SECOND_LINE}>
          <Link
            href={finding ?? null}
            className={finding && "text-ink no-underline hover:underline"}
          >
            {reason.text}
          </Link>
        </p>
      )}
    </>
  );
}

/** It is never green: only the cluster's Readiness tab weighs what could not be checked. */
function NextUpgrade({ cluster: { name, next } }: Props): ReactNode {
  if (!next) return null;
  const { target, blockers, first } = next;
  const href = withQuery(paths.cluster(name, "readiness"), { target });
  if (!blockers) {
    return (
      <Link href={href} className={`text-xs ${QUIET_LINK}`}>
        {target}: {blockers === null ? "not checked yet" : "no blocker found"}
      </Link>
    );
  }
  return (
    <>
      <Link href={href} className="block w-fit">
        <Badge plain {...STATE_LOOKS.blocked} label={`${target}: ${plural(blockers, "blocker")}`} />
      </Link>
      <p title={first ?? undefined} className={SECOND_LINE}>
        {first}
      </p>
    </>
  );
}

function incidentLines(incidents: FleetRow["incidents"]): string[] {
  if (!incidents) return [];
  const { critical, warning, setAside } = incidents;
  const counts = [
    critical && `${critical} critical`,
    warning && plural(warning, "warning"),
    setAside && `${setAside} set aside`,
  ].filter((text) => typeof text === "string");
  const [first = "No incidents", ...others] = counts;
  return others.length > 0 ? [first, others.join(", ")] : [first];
}

export function ClusterRow({ cluster }: Props): ReactNode {
  const { name, labels, states, version, nodes, support, incidents, capturedAt } = cluster;
  const isOld = states.includes("old-data") || states.includes("poll-failing");
  return (
    <tr className="row">
      <th scope="row" className="max-sm:w-full">
        <Link
          row
          href={paths.cluster(name)}
          className="block font-mono text-[0.8125rem] font-semibold wrap-anywhere"
        >
          {name}
        </Link>
        <p title={labels.join("\n")} className={`${SECOND_LINE} font-normal`}>
          {labels.join(" ")}
        </p>
      </th>
      <td className="max-sm:w-full">
        <State cluster={cluster} />
      </td>
      <td className="max-sm:w-full">
        <NextUpgrade cluster={cluster} />
      </td>
      <td className="text-xs">
        <p title={version ?? undefined} className="relative truncate font-mono leading-5">
          {version ? shortVersions([version]) : capturedAt && "Unknown"}
        </p>
        {nodes && (
          <p className="truncate text-muted">{plural(nodes.total - nodes.upgraded, "old node")}</p>
        )}
      </td>
      <td className="max-sm:order-last max-sm:w-full">
        {support && <SupportEnd brief support={support} />}
      </td>
      <td className="text-xs text-muted">
        {incidentLines(incidents).map((line) => (
          <p key={line} className="truncate first:leading-5">
            {line}
          </p>
        ))}
      </td>
      <td className={clsx("text-xs leading-5", isOld ? "font-medium text-warning" : "text-muted")}>
        {capturedAt && <Age time={capturedAt} />}
      </td>
    </tr>
  );
}
