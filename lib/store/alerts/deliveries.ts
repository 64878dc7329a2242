import { z } from "zod";
import type { Delivery, DeliveryQuery } from "@/lib/contracts/alerts";
import type { Page } from "@/lib/contracts/common";
import { alertMessageSchema, ENDING_TYPES, type AlertMessage } from "@/lib/core/alerts/message";
import type { Delivery as DeliveryRow } from "../generated/client";
import { mapPage, newestFirst } from "../paging";
import { hasParent } from "../parents";
import type { Store, Transaction } from "../store";

const include = { destination: { select: { name: true } } } as const;
const hasDestination = hasParent("destination");

export function parseMessage(text: string): AlertMessage {
  return alertMessageSchema.parse(JSON.parse(text));
}

function toDelivery(row: DeliveryRow & { destination: { name: string } }): Delivery {
  const { id, state, attempts, problem } = row;
  return {
    id,
    destination: row.destination.name,
    message: parseMessage(row.message),
    state,
    attempts,
    problem,
    createdAt: row.createdAt.toISOString(),
    nextAttemptAt: state === "pending" ? row.nextAttemptAt.toISOString() : null,
    finishedAt: row.finishedAt?.toISOString() ?? null,
  };
}

export async function insertDelivery(
  db: Transaction,
  destinationId: string,
  message: AlertMessage,
  now: Date,
): Promise<Delivery> {
  const { alertId, type } = message;
  const data = { destinationId, alertId, type, message: JSON.stringify(message) };
  return toDelivery(
    await db.delivery.create({ data: { ...data, createdAt: now, nextAttemptAt: now }, include }),
  );
}

export async function findDeliveries(
  { db }: Store,
  { destination, state, ...query }: DeliveryQuery,
): Promise<Page<Delivery>> {
  const filter = { state, destination: { name: destination } };
  const rows = await newestFirst("createdAt", query, (page) =>
    db.delivery.findMany({ ...page, where: { ...page.where, ...filter }, include }),
  );
  return mapPage({ ...rows, items: rows.items.filter(hasDestination) }, toDelivery);
}

export interface Backlog {
  count: number;
  oldest: Date | null;
}

/** The keys are the ids of destinations. */
export async function findBacklogs(
  { db }: Store,
  state: "pending" | "failed",
  finishedAfter?: Date,
): Promise<Map<string, Backlog>> {
  const groups = await db.delivery.groupBy({
    by: "destinationId",
    where: { state, finishedAt: finishedAfter && { gt: finishedAfter } },
    _count: true,
    _min: { createdAt: true },
  });
  return new Map(
    groups.map(({ destinationId, _count, _min }) => [
      destinationId,
      { count: _count, oldest: _min.createdAt },
    ]),
  );
}

const dueSchema = z.array(z.object({ id: z.string(), destinationId: z.string() }));

/** The oldest queued message of each alert, if it is due, in the order of sending. */
export async function findDueDeliveries(
  { db }: Store,
  now: Date,
): Promise<z.infer<typeof dueSchema>> {
  return dueSchema.parse(
    await db.$queryRaw`
      SELECT id, destination_id AS "destinationId"
      FROM (
        SELECT DISTINCT ON (destination_id, alert_id) id, destination_id, position, next_attempt_at
        FROM delivery WHERE state = 'pending' ORDER BY destination_id, alert_id, position
      ) AS firsts
      WHERE next_attempt_at <= ${now} ORDER BY next_attempt_at, position`,
  );
}

/** Null if another process was first. If this one dies, the message is due again at `lostAt`. */
export async function claimDelivery(
  { db }: Store,
  id: string,
  now: Date,
  lostAt: Date,
): Promise<Delivery | null> {
  const { count } = await db.delivery.updateMany({
    where: { id, state: "pending", nextAttemptAt: { lte: now } },
    data: { attempts: { increment: 1 }, isSending: true, nextAttemptAt: lostAt },
  });
  const row = count > 0 ? await db.delivery.findUnique({ where: { id }, include }) : null;
  return row && hasDestination(row) ? toDelivery(row) : null;
}

export type AttemptEnd = { problem: string | null } & (
  { state: "delivered" | "failed"; finishedAt: Date } | { nextAttemptAt: Date }
);

export async function endAttempt({ db }: Store, id: string, data: AttemptEnd): Promise<void> {
  await db.$transaction(async (transaction) => {
    await transaction.delivery.updateMany({
      where: { id, state: "pending" },
      data: { ...data, isSending: false },
    });
    if (!("state" in data) || data.state !== "delivered") return;
    await transaction.sentAlert.updateMany({
      where: { deliveryId: id, deliveredAt: null },
      data: { deliveredAt: data.finishedAt },
    });
  });
}

export async function findRetrying({ db }: Store, destinationId: string): Promise<Delivery | null> {
  const row = await db.delivery.findFirst({
    where: { destinationId, state: "pending", problem: { not: null } },
    orderBy: { position: "asc" },
    include,
  });
  return row && hasDestination(row) ? toDelivery(row) : null;
}

/** Leaves out a message that is being sent, or another process would send it too. */
export async function retryDeliveries(
  { db }: Store,
  destinationId: string,
  now: Date,
): Promise<void> {
  await db.delivery.updateMany({
    where: { destinationId, state: "pending", isSending: false, nextAttemptAt: { gt: now } },
    data: { nextAttemptAt: now },
  });
}

const failedSchema = z.array(z.object({ id: z.string(), problem: z.string().nullable() }));

/**
 * The failed messages that can be sent again, newest first. One whose alert's end has been
 * delivered cannot, since it would open an alert at the receiver that nothing ends.
 */
export async function findResendable(
  { db }: Store,
  destinationId: string,
): Promise<z.infer<typeof failedSchema>> {
  return failedSchema.parse(
    await db.$queryRaw`
      SELECT id, problem FROM delivery
      WHERE destination_id = ${destinationId} AND state = 'failed' AND type <> 'test'
        AND NOT EXISTS (
          SELECT 1 FROM delivery AS later
          WHERE later.state = 'delivered' AND later.destination_id = delivery.destination_id
            AND later.alert_id = delivery.alert_id AND later.position > delivery.position
            AND later.type = ANY(${ENDING_TYPES}::text[]))
      ORDER BY position DESC`,
  );
}

/** They keep their idempotency keys and their order. */
export async function resendDeliveries(
  store: Store,
  destinationId: string,
  now: Date,
): Promise<void> {
  const ids = (await findResendable(store, destinationId)).map(({ id }) => id);
  await store.db.$executeRaw`
    UPDATE delivery SET state = 'pending', problem = NULL, finished_at = NULL, next_attempt_at = ${now}
    WHERE state = 'failed' AND id = ANY(${ids}::text[])`;
}

/** Holds back every queued message of a receiver that answered with `Retry-After`. */
export async function postponeDeliveries(
  { db }: Store,
  destinationId: string,
  until: Date,
): Promise<void> {
  await db.delivery.updateMany({
    where: { destinationId, state: "pending", isSending: false, nextAttemptAt: { lt: until } },
    data: { nextAttemptAt: until },
  });
}

export async function removeDeliveriesBefore({ db }: Store, time: Date): Promise<void> {
  await db.delivery.deleteMany({ where: { createdAt: { lt: time }, state: { not: "pending" } } });
}
