import type { ClusterRow } from "./clusters";
import type { Prisma } from "./generated/client";
import type { Store } from "./store";
import { requestReview } from "./history";

export function findDeclaredClusters({ db }: Store): Promise<Pick<ClusterRow, "id" | "name">[]> {
  return db.cluster.findMany({ where: { declared: true }, select: { id: true, name: true } });
}

export async function findSecretVariables({ db }: Store): Promise<string[]> {
  return (await db.secretVariable.findMany()).map(({ name }) => name);
}

export async function replaceSecretVariables({ db }: Store, names: string[]): Promise<void> {
  const data = names.map((name) => ({ name }));
  await db.secretVariable.createMany({ data, skipDuplicates: true });
  await db.secretVariable.deleteMany({ where: { name: { notIn: names } } });
}

/** Gives the ids of the clusters whose mutes changed, and whose verdicts are now outdated. */
export function replaceDeclaredMutes(
  { db }: Store,
  mutes: (Prisma.MuteCreateManyInput & { id: string })[],
): Promise<Set<string>> {
  return db.$transaction(async (transaction) => {
    const select = { clusterId: true };
    const where = { declared: true, id: { notIn: mutes.map(({ id }) => id) } };
    const removed = await transaction.mute.findMany({ where, select });
    await transaction.mute.deleteMany({ where });
    const data = mutes.map((mute) => ({ ...mute, declared: true }));
    const added = await transaction.mute.createManyAndReturn({
      data,
      select,
      skipDuplicates: true,
    });
    const changed = new Set([...removed, ...added].map(({ clusterId }) => clusterId));
    for (const clusterId of changed) await requestReview(transaction, clusterId);
    return changed;
  });
}

/** A destination is released instead, if a route that was made by hand still leads to it. */
export async function removeUndeclaredAlerting(
  { db }: Store,
  kept: { destinations: string[]; routes: string[] },
): Promise<{ destinations: number; routes: number; released: number }> {
  const routes = await db.alertRoute.deleteMany({
    where: { declared: true, name: { notIn: kept.routes } },
  });
  const where = { declared: true, name: { notIn: kept.destinations } };
  const unused = await db.alertDestination.deleteMany({
    where: { ...where, routes: { none: {} } },
  });
  const released = await db.alertDestination.updateMany({ where, data: { declared: false } });
  return { destinations: unused.count, routes: routes.count, released: released.count };
}
