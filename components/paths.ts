export interface SnapshotPair {
  before: string;
  after: string;
  settle?: string;
}

/** A path with a query, of which empty values are left out. */
export function withQuery(
  path: string,
  query: Record<string, string | number | null | undefined>,
): string {
  const [base = "", existing] = path.split("?");
  const search = new URLSearchParams(existing);
  for (const [key, value] of Object.entries(query)) if (value) search.set(key, String(value));
  const text = search.toString();
  return text ? `${base}?${text}` : base;
}

/** The URL of every page. People keep these, so add to them but rename none. */
export const paths = {
  fleet: "/",
  // Not under /clusters, where any word may be a cluster's name.
  addCluster: "/add-cluster",
  signIn: (next?: string): string => withQuery("/sign-in", { next }),
  admin: (tab: string): string => `/admin/${tab}`,
  alerts: "/alerts",
  cluster: (name: string, tab?: string): string =>
    `/clusters/${encodeURIComponent(name)}${tab ? `/${tab}` : ""}`,
  upgrade: ({ cluster, id }: { cluster: string; id: string }, below = "", step?: number): string =>
    withQuery(`${paths.cluster(cluster, "upgrades")}/${encodeURIComponent(id)}${below}`, { step }),
  addOns: "/add-ons",
  search: "/search",
  rollout: "/rollout",
  chooseSnapshots: "/compare",
  sideBySide: "/compare/side-by-side",
  permalink: (id: string): string => `/p/${encodeURIComponent(id)}`,
  share: (token: string): string => `/s/${encodeURIComponent(token)}`,
  compare: ({ before, after, settle }: SnapshotPair, below = ""): string =>
    withQuery(`/compare${below}`, { before, after, settle }),
};

/** The breadcrumbs of a page below a cluster. */
export function clusterCrumbs(name: string): { label: string; href: string }[] {
  return [
    { label: "Fleet", href: paths.fleet },
    { label: name, href: paths.cluster(name) },
  ];
}
