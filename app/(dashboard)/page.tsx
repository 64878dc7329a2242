import type { ReactNode } from "react";
import { FleetPage } from "@/components/fleet/fleet-page";
import { listClusters } from "@/lib/services/clusters";
import { runtime } from "@/lib/services/runtime";

export const metadata = { title: "Fleet" };

export default async function Page(): Promise<ReactNode> {
  return <FleetPage clustersJson={JSON.stringify((await listClusters(runtime())).items)} />;
}
