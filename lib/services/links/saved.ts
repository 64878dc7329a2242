import type { Page } from "@/lib/contracts/common";
import type { ChangeDocument, ChangesQuery } from "@/lib/contracts/compare";
import type { Link, LinkQuery, SavedReport } from "@/lib/contracts/links";
import { causeInBrief } from "@/lib/core/report/excerpt";
import type { Report } from "@/lib/core/report/model";
import {
  findLinkContent,
  findLinks,
  type LinkContent,
  type LinkType,
  type NewLink,
} from "@/lib/store/links";
import { findSnapshot } from "@/lib/store/snapshots";
import { requireCluster } from "../clusters/find";
import { renderChanges, type Compared } from "../compare/compare";
import { Refusal } from "../errors";
import { pageOfChanges } from "../pagination";
import type { Runtime } from "../runtime";
import { requireSnapshot } from "../snapshots/snapshots";
import type { SourcedReport } from "./source";

// What permanent links and shares have in common.

export async function linkTo(
  { store }: Runtime,
  { title, before, after, report }: SourcedReport,
): Promise<Omit<NewLink, "id" | "createdAt">> {
  // A blue/green window outlives the cluster that its baseline came from.
  if (!(await findSnapshot(store, before.summary.id))) {
    throw new Refusal(
      409,
      "The baseline's cluster was deleted, so this upgrade can only be exported.",
    );
  }
  return {
    title,
    report,
    clusterId: after.clusterId,
    baselineClusterId: before.clusterId,
    beforeId: before.summary.id,
    afterId: after.summary.id,
  };
}

export async function listLinks(
  runtime: Runtime,
  type: LinkType,
  { cluster, ...query }: LinkQuery = {},
): Promise<Page<Link>> {
  const clusterId = cluster === undefined ? undefined : (await requireCluster(runtime, cluster)).id;
  return findLinks(runtime.store, { type, clusterId }, query, runtime.now());
}

export async function requireContent({ store }: Runtime, { id }: Link): Promise<LinkContent> {
  const content = await findLinkContent(store, id);
  if (!content) throw new Refusal(404, "This link holds no report.");
  return content;
}

export function toSavedReport(link: Link, report: Report): SavedReport {
  const { title, cluster, finding, createdAt, expiresAt } = link;
  const description = causeInBrief(report, finding);
  const shown = { ...report, changes: [] };
  return {
    title,
    description,
    cluster: cluster ?? "",
    finding,
    createdAt,
    expiresAt,
    report: shown,
  };
}

/** The stored report with its two snapshots. */
export async function requireCompared(runtime: Runtime, link: Link): Promise<Compared> {
  const { report, ...ids } = await requireContent(runtime, link);
  const before = await requireSnapshot(runtime, ids.before);
  return { report, before, after: await requireSnapshot(runtime, ids.after) };
}

/** The diffs of the stored report's changes, and of nothing else in its snapshots. */
export async function listSavedDocuments(
  runtime: Runtime,
  link: Link,
  query: ChangesQuery,
  type: LinkType,
): Promise<Page<ChangeDocument>> {
  const { report, ...sides } = await requireCompared(runtime, link);
  return renderChanges(runtime, sides, pageOfChanges(report, query), {
    outbound: type === "share",
  });
}
