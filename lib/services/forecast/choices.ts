import type { StepChoice } from "@/lib/contracts/forecast";
import { groupBy, isDefined } from "@/lib/core/collections";
import { isPartOfKubernetes, softwareOfMove } from "@/lib/core/forecast/step";
import { nodesBehind } from "@/lib/core/history/nodes";
import { stateOf } from "@/lib/core/history/plan";
import { productKey, versionMatrix } from "@/lib/core/inventory/matrix";
import { compareVersions, minorOf, sortedVersions } from "@/lib/core/versions";
import { timestampOf } from "../clusters/windows";
import type { Runtime } from "../runtime";
import type { FleetRecord } from "./fleet-record";

/**
 * The minor version that the fleet is heading for. That is the newest which a cluster was seen to
 * reach, even if it rolled back, until the others have followed. Otherwise it is the next one of
 * most clusters.
 */
export function nextKubernetesTarget(
  { now }: Runtime,
  { fleet, teachings }: FleetRecord,
): string | undefined {
  const snapshots = fleet.map(({ latest }) => latest).filter(isDefined);
  const nextSteps = snapshots
    .map(({ serverVersion }) => minorOf(serverVersion, 1))
    .filter(isDefined);
  const arrivals = teachings.flatMap(({ window, teaching }) =>
    teaching.moves
      .filter(({ type, from, to }) => type === "control-plane" && minorOf(from) !== minorOf(to))
      .map(({ to }) => ({ minor: minorOf(to), window })),
  );
  const newest = sortedVersions(arrivals.map(({ minor }) => minor).filter(isDefined)).at(-1);
  const time = timestampOf(now());
  const isUnderWay =
    nextSteps.some((minor) => minor === newest) ||
    arrivals.some(({ minor, window }) => minor === newest && stateOf(window, time) === "open") ||
    snapshots.some((latest) => minorOf(latest.serverVersion) === newest && nodesBehind(latest));
  if (newest !== undefined && isUnderWay) return newest;
  return [...groupBy(nextSteps, (minor) => minor)].sort(
    ([left, ofLeft], [right, ofRight]) =>
      ofRight.length - ofLeft.length || compareVersions(left, right),
  )[0]?.[0];
}

/** The next minor version, or the one that the cluster's nodes are still being upgraded to. */
function ownKubernetesTarget({ fleet }: FleetRecord, name: string): string | undefined {
  const { latest, lastUpgrade } = fleet.find((cluster) => cluster.name === name) ?? {};
  const isUnderWay = lastUpgrade && lastUpgrade.state !== "closed" && latest && nodesBehind(latest);
  return minorOf(latest?.serverVersion, isUnderWay ? 0 : 1);
}

/**
 * What there is to upgrade, Kubernetes first. A cluster heads for its next minor version, and an
 * add-on for the newest version that the fleet has run, even if that was rolled back.
 */
export function listStepChoices(
  runtime: Runtime,
  record: FleetRecord,
  cluster?: string,
): StepChoice[] {
  const { catalogue } = runtime;
  const { fleet, teachings, software } = record;
  const running = fleet.map(({ name }) => ({
    cluster: name,
    serverVersion: null,
    addOns: software.get(name)?.addOns ?? [],
  }));
  const [, ...addOns] = versionMatrix(running, catalogue);
  const movesBySoftware = groupBy(
    teachings.flatMap(({ teaching }) => teaching.moves),
    (move) => softwareOfMove(move) && productKey(catalogue, move.name),
  );
  const newestOf = (name: string, newest?: string | null): string | undefined => {
    const reached = movesBySoftware.get(productKey(catalogue, name))?.map(({ to }) => to) ?? [];
    return sortedVersions([newest, ...reached].filter(isDefined)).at(-1);
  };
  const isOwn = (cell: { cluster: string }): boolean => !cluster || cell.cluster === cluster;
  const target = cluster
    ? ownKubernetesTarget(record, cluster)
    : nextKubernetesTarget(runtime, record);
  return [
    { component: "", target: target ?? "" },
    ...addOns
      .filter(({ name, clusters }) => !isPartOfKubernetes(name) && clusters.some(isOwn))
      .map(({ name, newest }) => ({ component: name, target: newestOf(name, newest) ?? "" }))
      .sort((left, right) => left.component.localeCompare(right.component, "en")),
  ];
}
