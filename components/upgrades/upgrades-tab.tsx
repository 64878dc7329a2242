"use client";

import type { ReactNode } from "react";
import { useClusterList } from "@/components/api/clusters";
import { unconfirmed } from "@/components/api/live";
import { useCluster } from "@/components/cluster/context";
import { paths } from "@/components/paths";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { LoadMore } from "@/components/ui/load-more";
import { Columns, Panel } from "@/components/ui/panel";
import { useSteadyOrder } from "@/components/ui/steady-order";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Page } from "@/lib/contracts/common";
import { upgradePageSchema, type Upgrade } from "@/lib/contracts/upgrades";
import { UpgradeBadges } from "./badges";
import { OpenUpgrade } from "./edit";
import { RulesPanel, type RulesProps } from "./rules-panel";

function Row({ upgrade }: { upgrade: Upgrade }): ReactNode {
  return (
    <tr className="row">
      <th scope="row" className="font-normal wrap-anywhere max-sm:w-full">
        <Link row href={paths.upgrade(upgrade)} className="font-semibold">
          {upgrade.title}
        </Link>
        <p className="text-xs text-muted">{upgrade.summary}</p>
      </th>
      <td>
        <UpgradeBadges upgrade={upgrade} />
      </td>
      <td className="max-sm:hidden">{upgrade.stepCount}</td>
      <td>
        <Time stacked value={upgrade.openedAt} />
      </td>
    </tr>
  );
}

export function UpgradesTab({
  upgrades,
  ...rules
}: RulesProps & { upgrades: Page<Upgrade> }): ReactNode {
  const { name, latest, lastUpgrade, stale } = useCluster();
  const list = useClusterList(name, "upgrades", upgradePageSchema, upgrades);
  const { rows, hold } = useSteadyOrder(list.items, ({ id }) => id);
  return (
    <Columns aside={<RulesPanel cluster={name} {...rules} />}>
      <Panel
        title="Upgrades"
        actions={
          latest && (
            <OpenUpgrade
              cluster={name}
              running={lastUpgrade !== null && lastUpgrade.state !== "closed"}
            />
          )
        }
        flush
      >
        {rows.length > 0 ? (
          <div {...hold}>
            <Table cards label="Upgrades" columns={["Upgrade", "Verdict", "Steps", "Opened"]}>
              {rows.map((upgrade) => (
                <Row key={upgrade.id} upgrade={stale ? unconfirmed(upgrade) : upgrade} />
              ))}
            </Table>
          </div>
        ) : (
          <EmptyState kind="not-collected" title="No upgrade seen yet">
            A window opens automatically when the control plane, a node pool or an add-on changes
            its version.
          </EmptyState>
        )}
        <LoadMore list={list} label="Older upgrades" />
      </Panel>
    </Columns>
  );
}
