import type { Page, PageQuery } from "@/lib/contracts/common";
import type { ListedSnapshot, SnapshotDetails } from "@/lib/contracts/snapshots";
import { mapPage } from "@/lib/store/paging";
import { findSnapshot, findSnapshots, type StoredSnapshot } from "@/lib/store/snapshots";
import { requireCluster } from "../clusters/find";
import { Refusal } from "../errors";
import type { Runtime } from "../runtime";

export async function listSnapshots(
  runtime: Runtime,
  name: string,
  query: PageQuery = {},
): Promise<Page<ListedSnapshot>> {
  const cluster = await requireCluster(runtime, name);
  const page = await findSnapshots(runtime.store, cluster, query);
  return mapPage(page, ({ summary, uploadedBy }) => ({
    ...summary,
    ...(uploadedBy && { uploadedBy }),
  }));
}

export async function getSnapshot(runtime: Runtime, id: string): Promise<SnapshotDetails> {
  const { summary, address, uploadedBy } = await requireSnapshot(runtime, id);
  return { ...summary, uploadedBy, ...(await runtime.threads.run("describeSnapshot", address)) };
}

export async function requireSnapshot({ store }: Runtime, id: string): Promise<StoredSnapshot> {
  const snapshot = await findSnapshot(store, id);
  if (!snapshot) throw new Refusal(404, `There is no snapshot with the id ${JSON.stringify(id)}.`);
  return snapshot;
}
