import type { Page, PageQuery } from "@/lib/contracts/common";
import type { ApiToken, Prisma } from "./generated/client";
import { newestFirst } from "./paging";
import type { Store } from "./store";

export type TokenRow = ApiToken;

export function insertToken({ db }: Store, data: Prisma.ApiTokenCreateInput): Promise<TokenRow> {
  return db.apiToken.create({ data });
}

export function findToken(
  { db }: Store,
  where: { id: string } | { hash: string },
): Promise<TokenRow | null> {
  return db.apiToken.findUnique({ where });
}

export function findTokens({ db }: Store, query: PageQuery): Promise<Page<TokenRow>> {
  return newestFirst("createdAt", query, (page) => db.apiToken.findMany(page));
}

export function changeToken(
  { db }: Store,
  id: string,
  data: { revokedAt: Date } | { lastUsedAt: Date },
): Promise<TokenRow> {
  return db.apiToken.update({ where: { id }, data });
}
