"use client";

import type { ReactNode } from "react";
import { useCan } from "@/components/access/caller";
import { usePages } from "@/components/api/pages";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import {
  alertRoutePageSchema,
  destinationPageSchema,
  type AlertRoute,
  type Destination,
} from "@/lib/contracts/alerts";
import type { Page } from "@/lib/contracts/common";
import { REFRESH_MS } from "./api";
import { DeliveryLog, type RenderedLog } from "./delivery-log";
import { Destinations } from "./destinations";
import { Routes } from "./routes";

interface AlertsPageProps {
  demo: boolean;
  destinations: Page<Destination>;
  routes: Page<AlertRoute>;
  log: RenderedLog;
}

export function AlertsPage({ demo, log, ...first }: AlertsPageProps): ReactNode {
  const destinations = usePages(destinationPageSchema, "/alerts/destinations", {
    first: first.destinations,
    refreshMs: REFRESH_MS,
  });
  const routes = usePages(alertRoutePageSchema, "/alerts/routes", {
    first: first.routes,
    refreshMs: REFRESH_MS,
  });
  const editable = useCan("admin") && !demo;
  const lists = { destinations: destinations.items, routes: routes.items, editable };
  return (
    <div className="space-y-4">
      <PageHeader title="Alerts">
        Shakedown alerts on incidents, upgrade verdicts and clusters that it cannot read. Many
        incidents at once arrive as one message, with at most one update every 5 minutes.
      </PageHeader>
      {demo && (
        <Notice tone="neutral" title="The demo sends no alerts, so destinations cannot be added." />
      )}
      <ErrorNotice error={destinations.error ?? routes.error} />
      <Destinations {...lists} />
      <Routes {...lists} />
      <DeliveryLog rendered={log} destinations={destinations.items} />
    </div>
  );
}
