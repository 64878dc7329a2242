import {
  endingOf,
  staysOpen,
  type AlertMessage,
  type CloseReason,
} from "@/lib/core/alerts/message";
import type { OpenAlert } from "../generated/client";
import type { Store, Transaction } from "../store";
import { insertDelivery, parseMessage } from "./deliveries";

interface Addressed {
  alertId: string;
  destinationId: string;
}

/** The message with which this destination was told of the alert, if it was. */
export async function findOpening(db: Transaction, where: Addressed): Promise<AlertMessage | null> {
  const row = await db.openAlert.findFirst({ where });
  return row && parseMessage(row.message);
}

/** Queues the message, and notes that the destination is owed its end. */
export async function tell(
  transaction: Transaction,
  { destinationId, clusterId }: { destinationId: string; clusterId: string },
  message: AlertMessage,
  now: Date,
): Promise<void> {
  await insertDelivery(transaction, destinationId, message, now);
  if (!staysOpen(message)) return;
  const { alertId } = message;
  const data = { alertId, destinationId, clusterId, message: JSON.stringify(message) };
  await transaction.openAlert.create({ data });
}

/** Queues the end for whoever was told of the start, whatever the routes have become since. */
export async function endAlerts(
  transaction: Transaction,
  where: Partial<Pick<OpenAlert, "alertId" | "destinationId" | "clusterId">>,
  now: Date,
  reason?: CloseReason,
): Promise<void> {
  for (const row of await transaction.openAlert.findMany({ where })) {
    const { alertId, destinationId } = row;
    const { count } = await transaction.openAlert.deleteMany({ where: { alertId, destinationId } });
    if (count === 0) continue;
    const ending = endingOf(parseMessage(row.message), now.toISOString(), reason);
    await insertDelivery(transaction, destinationId, ending, now);
  }
}

export async function endAlertsOfDeletedClusters({ db }: Store, now: Date): Promise<void> {
  await db.$transaction((tx) => endAlerts(tx, { clusterId: null }, now, "deleted"));
}
