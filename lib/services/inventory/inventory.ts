import type {
  InventoryPage,
  InventoryQuery,
  ObjectDocument,
  ObjectQuery,
} from "@/lib/contracts/inventory";
import { causesFirst, namespacesHitBy } from "@/lib/core/report/namespaces";
import { refKey } from "@/lib/core/snapshot/refs";
import { compareStored, type Compared } from "../compare/compare";
import type { Runtime } from "../runtime";
import { requireSnapshot } from "../snapshots/snapshots";
import { applyTriage } from "../compare/decisions";

const HEADLINES = 20;

export async function listInventory(
  runtime: Runtime,
  { before: beforeId, after: afterId, ...filters }: InventoryQuery,
): Promise<InventoryPage> {
  const before = await requireSnapshot(runtime, beforeId);
  const after = await requireSnapshot(runtime, afterId);
  const plain = await compareStored(runtime, before, after);
  const report = await applyTriage(runtime, after.clusterId, plain);
  return inventoryOf(runtime, { before, after, report }, filters);
}

/** One page of a section of two snapshots, with the report's findings and changes marked on it. */
export async function inventoryOf(
  runtime: Runtime,
  { before, after, report: { findings, changes } }: Compared,
  filters: Omit<InventoryQuery, "before" | "after">,
  { outbound = false } = {},
): Promise<InventoryPage> {
  const marks = {
    findings: causesFirst(findings).map((finding) => {
      const { id, key, subject, status, severity } = finding;
      return { id, key, subject, status, severity, hits: namespacesHitBy(finding) };
    }),
    changed: changes.map(({ subject }) => refKey(subject)),
  };
  const input = { before: before.address, after: after.address, marks, filters, outbound };
  const page = await runtime.threads.run("listInventory", input);
  const headlines = new Map(
    findings.map(({ id, title, status, severity, setAside }) => [
      id,
      { id, title, status, severity, setAside },
    ]),
  );
  const items = page.items.map((row) => ({
    ...row,
    headlines: row.findings.slice(0, HEADLINES).flatMap((id) => headlines.get(id) ?? []),
  }));
  return { ...page, items };
}

export async function getObjectDocument(
  runtime: Runtime,
  snapshotId: string,
  { object, namespace }: ObjectQuery,
): Promise<ObjectDocument> {
  const { address } = await requireSnapshot(runtime, snapshotId);
  const [, kind = "", group = "", name = ""] = /^([^./]+)\.?([^/]*)\/(.+)$/.exec(object) ?? [];
  const subject = { group, kind, namespace: namespace ?? null, name };
  return runtime.threads.run("renderObject", { address, subject });
}
