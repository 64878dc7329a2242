import { REPOST_ENDS_FOR_MS, REPOST_EVERY_MS } from "@/lib/core/alerts/alertmanager";
import type { AlertMessage } from "@/lib/core/alerts/message";
import type { Prisma } from "../generated/client";
import type { Store } from "../store";
import { parseMessage } from "./deliveries";

function deliveredLately(now: Date): Prisma.DeliveryWhereInput {
  return { state: "delivered", finishedAt: { gt: new Date(now.getTime() - REPOST_ENDS_FOR_MS) } };
}

function dueAt(now: Date): Prisma.AlertDestinationWhereInput {
  return {
    type: "alertmanager",
    repostedAt: { lte: new Date(now.getTime() - REPOST_EVERY_MS) },
    OR: [{ openAlerts: { some: {} } }, { deliveries: { some: deliveredLately(now) } }],
  };
}

/** The ids of the Alertmanagers that may have to be sent their alerts again. */
export async function findDueReposts({ db }: Store, now: Date): Promise<string[]> {
  const due = await db.alertDestination.findMany({ where: dueAt(now), select: { id: true } });
  return due.map(({ id }) => id);
}

/** The destination's open alerts and latest ends, if it is due and no other process was first. */
export async function claimRepost(
  { db }: Store,
  destinationId: string,
  now: Date,
): Promise<AlertMessage[]> {
  const { count } = await db.alertDestination.updateMany({
    where: { id: destinationId, ...dueAt(now) },
    data: { repostedAt: now },
  });
  if (count === 0) return [];
  const sent = await db.delivery.findMany({ where: { destinationId, ...deliveredLately(now) } });
  const rows = await db.openAlert.findMany({ where: { destinationId } });
  const open = rows.map(({ message }) => parseMessage(message));
  // An alert may have opened again under the same labels, and its old end would resolve it.
  const isOpen = ({ alertId, severity }: AlertMessage): boolean =>
    open.some((other) => other.alertId === alertId && other.severity === severity);
  const ends = sent.map(({ message }) => parseMessage(message)).filter(({ endedAt }) => endedAt);
  return [...open, ...ends.filter((end) => !isOpen(end))];
}
