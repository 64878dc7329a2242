export interface Version {
  major: number;
  minor: number;
  patch: number;
}

/** Reads `1.22+`, `v1.29.4-eks-1a2b3c4` and `v1.30.2+k3s1` alike. */
export function parseVersion(text: string): Version | undefined {
  const [, major, minor, patch = "0"] = /^v?(\d{1,9})\.(\d{1,9})(?:\.(\d{1,9}))?/.exec(text) ?? [];
  if (major === undefined) return undefined;
  return { major: Number(major), minor: Number(minor), patch: Number(patch) };
}

/** `1.29` of `v1.29.4`, or the minor version that lies `ahead` of it. */
export function minorOf(text: string | null | undefined, ahead = 0): string | undefined {
  const version = parseVersion(text ?? "");
  return version && `${version.major}.${version.minor + ahead}`;
}

const naturalOrder = new Intl.Collator("en", { numeric: true });

/** Oldest first. Vendors' suffixes and tags that are no versions go by their numbers too. */
export function compareVersions(left: string, right: string): number {
  return naturalOrder.compare(left.replace(/^v/, ""), right.replace(/^v/, ""));
}

export function sortedVersions(versions: Iterable<string>): string[] {
  return [...new Set(versions)].sort(compareVersions);
}

/** For headings: without a vendor's suffix, unless that is what tells the versions apart. */
export function shortVersions(versions: readonly string[]): readonly string[] {
  const short = versions.map((version) =>
    version.replace(/(?<!\d)(\d+\.\d+\.\d+)[-+][^,]*/g, "$1"),
  );
  return new Set(short).size === new Set(versions).size ? short : versions;
}
