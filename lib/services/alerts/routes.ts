import type { AlertRoute, RoutePatch, RouteSettings } from "@/lib/contracts/alerts";
import type { Page } from "@/lib/contracts/common";
import { canMatch, type RouteMatch } from "@/lib/core/alerts/routing";
import { matchesLabels } from "@/lib/core/snapshot/selectors";
import {
  changeRoute,
  findRoutes,
  removeRoute,
  upsertRoute,
  type StoredRoute,
} from "@/lib/store/alerts/destinations";
import { findClusterLabels, type ClusterLabels } from "@/lib/store/alerts/watches";
import { Refusal, refuseIfDeclared } from "../errors";
import type { Runtime } from "../runtime";
import { refuseStaleEdit } from "../stale-edit";
import { requireDestination } from "./destinations";

export async function listRoutes({ store }: Runtime): Promise<Page<AlertRoute>> {
  const clusters = await findClusterLabels(store);
  const routes = await findRoutes(store.db);
  return { items: routes.map((route) => toRoute(route, clusters)), next: null };
}

export function refuseIfUnmatchable(match: RouteMatch): void {
  if (canMatch(match)) return;
  throw new Refusal(
    400,
    "This route can match nothing, since only incidents have owners and namespaces: add incidents to its events, or remove its owners and namespaces.",
  );
}

/** Creates or replaces a route. */
export async function setRoute(
  runtime: Runtime,
  name: string,
  { destination, ...match }: RouteSettings,
  { declared = false, replace = true } = {},
): Promise<AlertRoute> {
  refuseIfUnmatchable(match);
  const [stored] = await findRoutes(runtime.store.db, { name });
  if (stored && !replace) throw new Refusal(409, `The name ${name} is taken.`);
  if (!declared) refuseIfDeclared(`The route "${name}"`, stored?.declared);
  const route = {
    name,
    match,
    declared,
    destination: await requireDestination(runtime, destination, 400),
  };
  await upsertRoute(runtime.store.db, route);
  return toRoute(route, await findClusterLabels(runtime.store));
}

export async function updateRoute(
  runtime: Runtime,
  name: string,
  patch: RoutePatch,
): Promise<AlertRoute> {
  const { destination: wanted, previous, ...match } = patch;
  const destination = wanted ? await requireDestination(runtime, wanted, 400) : undefined;
  const route = await changeRoute(runtime.store, name, (stored) => {
    refuseIfDeclared(`The route "${name}"`, stored.declared);
    refuseStaleEdit({ ...stored.match, destination: stored.destination.name }, patch);
    refuseIfUnmatchable({ ...stored.match, ...match });
    return {
      ...stored,
      destination: destination ?? stored.destination,
      match: { ...stored.match, ...match },
    };
  });
  if (!route) throw noSuchRoute(name);
  return toRoute(route, await findClusterLabels(runtime.store));
}

function noSuchRoute(name: string): Refusal {
  return new Refusal(404, `There is no route named ${JSON.stringify(name)}.`);
}

export async function deleteRoute({ store }: Runtime, name: string): Promise<void> {
  const [stored] = await findRoutes(store.db, { name });
  refuseIfDeclared(`The route "${name}"`, stored?.declared);
  if (!(await removeRoute(store, name))) throw noSuchRoute(name);
}

function toRoute(
  { name, destination, match, declared }: StoredRoute,
  clusters: ClusterLabels[],
): AlertRoute {
  const matching = clusters.filter(({ labels }) => matchesLabels(match.labels, labels));
  return {
    name,
    destination: destination.name,
    ...match,
    declared,
    clusters: matching.map((cluster) => cluster.name),
  };
}
