import clsx from "clsx";
import type { ReactNode } from "react";
import { paths } from "@/components/paths";
import { Link } from "@/components/ui/link";
import { useShortList } from "@/components/ui/short-list";
import { useSteadyOrder } from "@/components/ui/steady-order";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { LastUpgrade } from "@/components/upgrades/last-upgrade";
import type { Cluster } from "@/lib/contracts/clusters";
import { HealthBadges, IncidentCounts, Labels, NodesByVersion, ServerVersion } from "./facts";
import { isTrusted, pollFailure } from "./health";

const COLUMNS = [
  "Cluster",
  "State",
  "Last upgrade",
  "Open incidents",
  "Control plane",
  "Nodes",
  "Data from",
];

function Row({ cluster }: { cluster: Cluster }): ReactNode {
  const { name, labels, latest, lastUpgrade, polling } = cluster;
  const failure = pollFailure(cluster);
  return (
    <tr className="row">
      <th scope="row" className="min-w-44 space-y-0.5 max-sm:w-full">
        <Link row href={paths.cluster(name)} className="block font-mono font-semibold">
          {name}
        </Link>
        <Labels labels={labels} />
      </th>
      <td className="max-sm:w-full sm:max-w-sm">
        <div className="flex flex-wrap gap-x-2.5">
          <HealthBadges cluster={cluster} />
        </div>
        {failure && (
          <p className="mt-0.5 min-w-48 text-xs wrap-anywhere text-muted">{failure.message}</p>
        )}
      </td>
      {latest ? (
        <>
          <td className="max-sm:w-full sm:max-w-sm sm:min-w-56">
            {lastUpgrade ? (
              <LastUpgrade upgrade={lastUpgrade} />
            ) : (
              <span className="text-muted">No upgrade seen</span>
            )}
          </td>
          <td>
            <IncidentCounts snapshot={latest} />
          </td>
          <td>
            <ServerVersion snapshot={latest} />
          </td>
          <td className="max-sm:hidden">
            <NodesByVersion snapshot={latest} />
          </td>
          <td className={clsx(!isTrusted(cluster) && "font-medium text-warning")}>
            <Time stacked value={latest.capturedAt} />
          </td>
        </>
      ) : (
        <td colSpan={5} className="text-muted">
          {polling.state === "off" ? "Waiting for the first upload" : "No poll has succeeded yet"}
        </td>
      )}
    </tr>
  );
}

export function FleetTable({ clusters }: { clusters: readonly Cluster[] }): ReactNode {
  const { rows, hold } = useSteadyOrder(clusters, ({ name }) => name);
  const { shown, more } = useShortList("clusters", rows, 50);
  return (
    <div {...hold}>
      <Table cards label="Clusters" columns={COLUMNS}>
        {shown.map((cluster) => (
          <Row key={cluster.name} cluster={cluster} />
        ))}
      </Table>
      {more && <div className="border-t px-4 py-2">{more}</div>}
    </div>
  );
}
