import type { Page, PageQuery } from "@/lib/contracts/common";
import type { Link } from "@/lib/contracts/links";
import { campaignSchema, type Campaign } from "@/lib/core/campaign/model";
import { reportSchema, type Report } from "@/lib/core/report/model";
import type { Link as LinkRow, Prisma } from "./generated/client";
import { mapPage, newestFirst } from "./paging";
import { storable, type Store } from "./store";

export type LinkType = "share" | "rollout" | "permalink";

/** Shares and permanent links are in one table, and the id of one must never match the other. */
const OF_TYPE = {
  share: { tokenHash: { not: null } },
  rollout: { tokenHash: { not: null }, clusterId: null },
  permalink: { tokenHash: null },
} satisfies Record<LinkType, Prisma.LinkWhereInput>;

const WITHOUT_REPORT = {
  omit: { report: true, campaign: true },
  include: { cluster: { select: { name: true } } },
} as const;

const EMPTIED = { report: null, campaign: null, beforeId: null, afterId: null };

function toLink(
  row: Omit<LinkRow, "report" | "campaign"> & { cluster: { name: string } | null },
  now: Date,
): Link {
  const { id, title, finding, author, createdAt, expiresAt, revokedAt } = row;
  const lapsed = expiresAt !== null && expiresAt <= now;
  return {
    id,
    cluster: row.cluster?.name ?? null,
    title,
    finding,
    author,
    state: revokedAt ? "revoked" : lapsed ? "expired" : "active",
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
    revokedAt: revokedAt?.toISOString() ?? null,
  };
}

export type NewLink = Omit<Prisma.LinkCreateManyInput, "report"> & { id: string; report: Report };

/** A link that has this id already stays as it is. */
export async function insertLink({ db }: Store, link: NewLink): Promise<void> {
  const data = { ...link, title: storable(link.title), report: JSON.stringify(link.report) };
  await db.link.createMany({ data, skipDuplicates: true });
}

export async function insertCampaignShare(
  { db }: Store,
  link: Prisma.LinkCreateManyInput,
  campaign: Campaign,
  clusterNames: string[],
): Promise<void> {
  const clusters = await db.cluster.findMany({
    where: { name: { in: clusterNames } },
    select: { id: true },
  });
  const campaignClusters = clusters.map(({ id }) => id);
  await db.link.createMany({
    data: { ...link, campaign: JSON.stringify(campaign), campaignClusters },
  });
}

/** The shared campaign, with the names of its clusters that still exist. Null once revoked or expired. */
export async function findSharedCampaign(
  { db }: Store,
  id: string,
): Promise<{ campaign: Campaign; names: Set<string> } | null> {
  const row = await db.link.findUnique({ where: { id } });
  if (!row?.campaign) return null;
  const clusters = await db.cluster.findMany({
    where: { id: { in: row.campaignClusters } },
    select: { name: true },
  });
  return {
    campaign: campaignSchema.parse(JSON.parse(row.campaign)),
    names: new Set(clusters.map(({ name }) => name)),
  };
}

export async function findLink(
  { db }: Store,
  key: { tokenHash: string } | { permalink: string },
  now: Date,
): Promise<Link | null> {
  const where = "permalink" in key ? { id: key.permalink, ...OF_TYPE.permalink } : key;
  const row = await db.link.findFirst({ where, ...WITHOUT_REPORT });
  return row && toLink(row, now);
}

export interface LinkContent {
  report: Report;
  before: string;
  after: string;
}

/** Null once the link is revoked, expired or gone. */
export async function findLinkContent({ db }: Store, id: string): Promise<LinkContent | null> {
  const row = await db.link.findUnique({ where: { id } });
  if (!row?.report || !row.beforeId || !row.afterId) return null;
  const report = reportSchema.parse(JSON.parse(row.report));
  return { report, before: row.beforeId, after: row.afterId };
}

export async function findLinks(
  { db }: Store,
  { type, clusterId }: { type: LinkType; clusterId?: string },
  query: PageQuery,
  now: Date,
): Promise<Page<Link>> {
  const ofCluster = clusterId
    ? {
        OR: [
          { clusterId },
          { baselineClusterId: clusterId },
          { campaignClusters: { has: clusterId } },
        ],
      }
    : {};
  const rows = await newestFirst("createdAt", query, (page) =>
    db.link.findMany({
      ...page,
      ...WITHOUT_REPORT,
      where: { AND: [page.where, OF_TYPE[type], ofCluster] },
    }),
  );
  return mapPage(rows, (row) => toLink(row, now));
}

/** Drops the report and the pins, and keeps enough to say that it was revoked. False if unknown. */
export async function markRevoked({ db }: Store, id: string, revokedAt: Date): Promise<boolean> {
  const where = { id, ...OF_TYPE.share };
  await db.link.updateMany({
    where: { ...where, revokedAt: null },
    data: { revokedAt, ...EMPTIED },
  });
  return (await db.link.count({ where })) > 0;
}

/** Expired shares cannot be opened, so they release their snapshots. */
export async function emptyExpiredShares({ db }: Store, now: Date): Promise<void> {
  const where = {
    ...OF_TYPE.share,
    expiresAt: { lte: now },
    OR: [{ afterId: { not: null } }, { campaign: { not: null } }],
  };
  await db.link.updateMany({ where, data: EMPTIED });
}

export async function removePermalink({ db }: Store, id: string): Promise<boolean> {
  return (await db.link.deleteMany({ where: { id, ...OF_TYPE.permalink } })).count > 0;
}
