import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { usePages } from "@/components/api/pages";
import { withQuery } from "@/components/paths";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { FilterSelect } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { LoadMore } from "@/components/ui/load-more";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Look } from "@/components/ui/tone";
import {
  deliveryPageSchema,
  deliveryStateSchema,
  type Delivery,
  type DeliveryQuery,
  type Destination,
} from "@/lib/contracts/alerts";
import type { Page } from "@/lib/contracts/common";
import { headlineOf } from "@/lib/core/alerts/wording";
import { plural } from "@/lib/core/text";
import { REFRESH_MS } from "./api";

const COLUMNS = ["Queued", "Message", "Destination", "Outcome"];

/** The log as the server rendered it. */
export interface RenderedLog {
  filter: Pick<DeliveryQuery, "destination" | "state">;
  first: Page<Delivery>;
}

function lookOf({ state, problem }: Delivery): Look {
  if (state === "delivered") return { tone: "healthy", label: "Delivered" };
  if (state === "failed") return { tone: "broken", label: "Failed" };
  return problem ? { tone: "warning", label: "Retrying" } : { tone: "progress", label: "Queued" };
}

export function Outcome({
  delivery,
  children,
}: {
  delivery: Delivery;
  children: ReactNode;
}): ReactNode {
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3">
        <Badge plain {...lookOf(delivery)} />
        {children}
      </div>
      {delivery.problem && <p className="text-xs text-muted">{delivery.problem}</p>}
    </>
  );
}

function Row({ delivery }: { delivery: Delivery }): ReactNode {
  const { message, attempts, problem, nextAttemptAt } = delivery;
  return (
    <tr>
      <td className="whitespace-nowrap">
        <Time value={delivery.createdAt} stacked />
      </td>
      <td className="sm:w-1/2">
        <Link href={message.type === "test" ? null : message.path}>{headlineOf(message)}</Link>
        <p className="text-xs wrap-anywhere text-muted">{message.title}</p>
      </td>
      <td className="font-mono text-xs leading-5 wrap-anywhere">→ {delivery.destination}</td>
      <td>
        <Outcome delivery={delivery}>
          {attempts > 1 && (
            <span className="text-xs text-muted">{plural(attempts, "attempt")}</span>
          )}
        </Outcome>
        {problem && nextAttemptAt && (
          <p className="text-xs text-muted">Next attempt at {nextAttemptAt.slice(11, 19)} UTC</p>
        )}
      </td>
    </tr>
  );
}

export function DeliveryLog({
  rendered: { filter, first },
  destinations,
}: {
  rendered: RenderedLog;
  destinations: readonly Destination[];
}): ReactNode {
  // The server renders the first page for each filter.
  const [chosen, choose] = useQueryStates(
    { destination: parseAsString, state: parseAsString },
    { shallow: false, history: "push" },
  );
  const route = withQuery("/alerts/deliveries", filter);
  const list = usePages(deliveryPageSchema, route, { first, refreshMs: REFRESH_MS });
  const filters = (
    <>
      <FilterSelect
        label="Sent to"
        any="Any destination"
        options={destinations.map(({ name }) => name)}
        value={chosen.destination}
        onChange={(destination) => void choose({ destination })}
      />
      <FilterSelect
        label="State"
        any="Any state"
        options={deliveryStateSchema.options}
        value={chosen.state}
        onChange={(state) => void choose({ state })}
      />
    </>
  );
  return (
    <Panel title="Delivery log" hint="The last 30 days" actions={filters} flush>
      {list.items.length > 0 ? (
        <Table label="Deliveries" columns={COLUMNS} cards>
          {list.items.map((delivery) => (
            <Row key={delivery.id} delivery={delivery} />
          ))}
        </Table>
      ) : filter.destination || filter.state ? (
        <EmptyState kind="nothing-matches" title="No message matches" />
      ) : (
        <EmptyState kind="not-collected" title="No message yet" />
      )}
      <LoadMore list={list} label="Load older messages" />
    </Panel>
  );
}
