import { auditEntrySchema, type AuditEntry, type AuditQuery } from "@/lib/contracts/audit";
import type { Page } from "@/lib/contracts/common";
import { hashOf } from "@/lib/core/hash";
import { truncate } from "@/lib/core/text";
import { countInAuditEntry, findAuditEntries, insertAuditEntry } from "@/lib/store/audit";
import { mapPage } from "@/lib/store/paging";
import { storable } from "@/lib/store/store";
import { textOf } from "../field-text";
import type { Runtime } from "../runtime";
import { POLICY } from "./policy";
import { currentVisit } from "./visit";

/** The actions in the policy, and those that no single request causes. */
export const AUDIT_ACTIONS = [
  ...new Set(Object.values(POLICY).flatMap(({ audit }) => audit ?? [])),
  "session.start",
  "session.refuse",
  "key.rotate",
  "config.apply",
].sort();

type Recorder = Pick<Runtime, "store" | "log" | "now">;

/** Writes to the log first, so that the entry survives a failure of the database. */
export async function record(
  { store, log, now }: Recorder,
  action: string,
  facts: Record<string, unknown>,
  who: AuditEntry["actor"] = currentVisit().caller,
): Promise<void> {
  const details = Object.entries(facts)
    .filter(([, value]) => value != null)
    .map(([name, value]) => [name, storable(truncate(textOf(value), 500))] as const)
    .filter(([, text]) => text !== "");
  const entry = {
    actor: auditEntrySchema.shape.actor.parse(who),
    address: currentVisit().address,
    action,
    details: Object.fromEntries(details),
  };
  log.info({ audit: entry }, "Audit");
  const at = now();
  if (who.kind !== "token" || !currentVisit().line?.routine) {
    return insertAuditEntry(store, { ...entry, at });
  }
  // Another address gets an entry of its own, so that a token used from elsewhere stands out.
  const day = at.toISOString().slice(0, 10);
  const id = hashOf([action, who.id, entry.address, entry.details.name, day].join(" "));
  await countInAuditEntry(store, { ...entry, id, at });
}

/** Records a request that has succeeded, as its line in the policy says. */
export async function recordRequest(
  runtime: Runtime,
  { params, body, result }: Record<"params" | "body" | "result", unknown>,
): Promise<void> {
  const { line } = currentVisit();
  if (!line?.audit) return;
  // Only the fields' names, so that a change of credentials is recorded without their values.
  const fields = Object.keys(body ?? {}).filter((name) => name !== "previous");
  const known: Record<string, unknown> = Object.assign({ fields }, body, result, params);
  const kept = (line.keep ?? []).map((name) => [name, known[name]]);
  await record(runtime, line.audit, Object.fromEntries(kept));
}

export async function listAudit(
  { store }: Runtime,
  query: AuditQuery = {},
): Promise<Page<AuditEntry>> {
  const page = await findAuditEntries(store, query);
  return mapPage(page, ({ count, lastAt, ...row }) => {
    const entry = auditEntrySchema.parse({ ...row, at: row.at.toISOString() });
    const sum = lastAt && { times: String(count), last: lastAt.toISOString() };
    return { ...entry, details: { ...entry.details, ...sum } };
  });
}
