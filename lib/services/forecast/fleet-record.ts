import type { Cluster } from "@/lib/contracts/clusters";
import type { InstalledSoftware } from "@/lib/core/inventory/model";
import { findSoftware } from "@/lib/store/catalogs";
import { findTeachings, type TeachingUpgrade } from "@/lib/store/teachings";
import { listFleet } from "../fleet/describe";
import type { Runtime } from "../runtime";

/** All that forecasts and campaigns know of the fleet. A page reads it once, in a few queries. */
export interface FleetRecord {
  fleet: Cluster[];
  /** Newest first. */
  teachings: TeachingUpgrade[];
  /** By the cluster's name. */
  software: ReadonlyMap<string, InstalledSoftware>;
}

export async function readFleetRecord(runtime: Runtime): Promise<FleetRecord> {
  const [fleet, teachings, software] = await Promise.all([
    listFleet(runtime),
    findTeachings(runtime.store),
    findSoftware(runtime.store),
  ]);
  return { fleet, teachings, software };
}
