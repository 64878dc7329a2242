import { hash, randomBytes, randomUUID } from "node:crypto";
import { DEFAULT_SHARE_EXPIRY, type CreatedLink, type Link } from "@/lib/contracts/links";
import { findLink, type NewLink } from "@/lib/store/links";
import { expiryOf } from "../expiry";
import type { Runtime } from "../runtime";

/** The token is random, so a plain hash keeps a copy of the database from opening a share. */
function hashToken(token: string): string {
  return hash("sha256", token);
}

/** The columns of a new share, and the answer for its author. Only that answer has the token. */
export function newShare(
  { now }: Runtime,
  origin: string,
  expiresIn = DEFAULT_SHARE_EXPIRY,
): {
  columns: Pick<NewLink, "id" | "tokenHash" | "createdAt" | "expiresAt">;
  created: CreatedLink;
} {
  const token = randomBytes(32).toString("base64url");
  const [id, createdAt] = [randomUUID(), now()];
  const expiresAt = expiresIn === "never" ? null : expiryOf(createdAt, expiresIn);
  const columns = { id, tokenHash: hashToken(token), createdAt, expiresAt };
  return { columns, created: { id, url: `${origin}/s/${token}` } };
}

/** Finds the share even if it is expired or revoked. */
export function findShare(runtime: Runtime, token: string): Promise<Link | null> {
  return findLink(runtime.store, { tokenHash: hashToken(token) }, runtime.now());
}
