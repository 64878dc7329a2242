import { hash, randomBytes } from "node:crypto";
import {
  DEFAULT_TOKEN_LIFETIME,
  type Caller,
  type IssuedToken,
  type NewToken,
  type Token,
} from "@/lib/contracts/access";
import type { Page, PageQuery } from "@/lib/contracts/common";
import { MINUTE, parseDuration } from "@/lib/core/time";
import { mapPage } from "@/lib/store/paging";
import { changeToken, findToken, findTokens, insertToken, type TokenRow } from "@/lib/store/tokens";
import { requireCluster } from "../clusters/find";
import { Refusal } from "../errors";
import type { Runtime } from "../runtime";
import { currentAuthor } from "./visit";

/** A fixed prefix lets secret scanners recognise a leaked token. */
export const TOKEN_PREFIX = "skd_";

export async function issueToken(runtime: Runtime, token: NewToken): Promise<IssuedToken> {
  const createdBy = currentAuthor();
  if (!createdBy) throw new Refusal(409, "Sign-in is off, so this server needs no tokens.");
  const { expiresIn = DEFAULT_TOKEN_LIFETIME, ...grant } = token;
  if (grant.cluster) await requireCluster(runtime, grant.cluster);

  const secret = TOKEN_PREFIX + randomBytes(32).toString("base64url");
  const createdAt = runtime.now();
  const expiresAt = new Date(createdAt.getTime() + parseDuration(expiresIn));
  const row = await insertToken(runtime.store, {
    ...grant,
    hash: hash("sha256", secret),
    createdBy,
    createdAt,
    expiresAt,
  });
  return { ...toToken(row, createdAt), secret };
}

export async function listTokens(runtime: Runtime, query: PageQuery = {}): Promise<Page<Token>> {
  const page = await findTokens(runtime.store, query);
  return mapPage(page, (row) => toToken(row, runtime.now()));
}

export async function revokeToken(runtime: Runtime, id: string): Promise<Token> {
  const row = await findToken(runtime.store, { id });
  if (!row) throw new Refusal(404, "There is no such token.");
  const revokedAt = row.revokedAt ?? runtime.now();
  return toToken(await changeToken(runtime.store, id, { revokedAt }), revokedAt);
}

export async function identifyToken(runtime: Runtime, secret: string): Promise<Caller> {
  const row = await findToken(runtime.store, { hash: hash("sha256", secret) });
  if (!row) throw new Refusal(401, "The token is unknown to this server.");
  const now = runtime.now();
  const { id, name, scope, cluster, state, expiresAt } = toToken(row, now);
  if (state === "revoked") throw new Refusal(401, "The token was revoked.");
  if (state === "expired") throw new Refusal(401, `The token expired at ${expiresAt}.`);

  if (now.getTime() - (row.lastUsedAt?.getTime() ?? 0) >= MINUTE) {
    await changeToken(runtime.store, id, { lastUsedAt: now });
  }
  return { kind: "token", id, name, scope, cluster };
}

function toToken({ hash: digest, revokedAt, ...row }: TokenRow, now: Date): Token {
  const byAge = row.expiresAt > now ? "active" : "expired";
  return {
    ...row,
    state: revokedAt ? "revoked" : byAge,
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt.toISOString(),
    lastUsedAt: row.lastUsedAt?.toISOString() ?? null,
  };
}
