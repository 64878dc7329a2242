import type { Page, PageQuery } from "@/lib/contracts/common";
import type { Mute, NewMute } from "@/lib/contracts/triage";
import { InputError } from "@/lib/core/errors";
import { RULES } from "@/lib/core/rules";
import { findMute, findMutePage, insertMute, removeMute } from "@/lib/store/triage";
import { currentAuthor } from "../access/visit";
import { requireCluster } from "../clusters/find";
import { Refusal, refuseIfDeclared } from "../errors";
import { expiryOf } from "../expiry";
import type { Runtime } from "../runtime";
import { catchUp } from "../history/catch-up";

/** Includes expired mutes, since they explain why a finding is back. */
export async function listMutes(
  runtime: Runtime,
  name: string,
  query: PageQuery = {},
): Promise<Page<Mute>> {
  const { id } = await requireCluster(runtime, name);
  return findMutePage(runtime.store, id, query, runtime.now());
}

export function requireRule(rule: string): void {
  if (RULES.some(({ id }) => id === rule)) return;
  throw new InputError(`There is no rule named ${JSON.stringify(rule)}.`);
}

export async function muteRule(
  runtime: Runtime,
  name: string,
  { expiresIn, ...mute }: NewMute,
  author = currentAuthor(),
): Promise<Mute> {
  const { id: clusterId } = await requireCluster(runtime, name);
  requireRule(mute.rule);
  const now = runtime.now();
  const times = { createdAt: now, expiresAt: expiryOf(now, expiresIn) };
  const stored = await insertMute(runtime.store, { ...mute, ...times, clusterId, author }, now);
  await catchUp(runtime, clusterId);
  return stored;
}

/** Gives the mute that it removed, for the audit log. */
export async function unmuteRule(runtime: Runtime, name: string, id: string): Promise<Mute> {
  const { id: clusterId } = await requireCluster(runtime, name);
  const mute = await findMute(runtime.store, { clusterId, id }, runtime.now());
  if (!mute) throw new Refusal(404, `${name} has no mute with the id ${JSON.stringify(id)}.`);
  refuseIfDeclared("This mute", mute.declared);
  await removeMute(runtime.store, { clusterId, id });
  await catchUp(runtime, clusterId);
  return mute;
}
