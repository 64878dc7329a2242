import type { Page, PageQuery } from "@/lib/contracts/common";
import { InputError } from "@/lib/core/errors";

type Row<Column extends string> = { id: string } & Record<Column, Date>;

interface PageArguments {
  where: object;
  orderBy: Record<string, "desc">[];
  take: number;
}

/**
 * One page of rows, newest first by a column. The cursor holds the last row's place and not only
 * its id, so it outlives that row.
 */
export async function newestFirst<Column extends string, Found extends Row<Column>>(
  column: Column,
  { cursor, limit = 100 }: PageQuery,
  find: (page: PageArguments) => Promise<Found[]>,
): Promise<Page<Found>> {
  const rows = await find({
    where: cursor === undefined ? {} : olderThan(column, cursor),
    orderBy: [{ [column]: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit),
    next: last ? `${last[column].getTime()}_${last.id}` : null,
  };
}

function olderThan(column: string, cursor: string): object {
  const [, milliseconds, id] = /^(-?\d{1,14})_([\w-]+)$/.exec(cursor) ?? [];
  if (!id) throw new InputError("The cursor is not one that this list gave.");
  const time = new Date(Number(milliseconds));
  return { [column]: { lte: time }, OR: [{ [column]: { lt: time } }, { id: { lt: id } }] };
}

export function mapPage<From, To>(page: Page<From>, convert: (item: From) => To): Page<To> {
  return { items: page.items.map(convert), next: page.next };
}
