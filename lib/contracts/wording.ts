// The few pure helpers of the core that components share, so that pages and the CLI word alike.
export { headlineOf } from "@/lib/core/alerts/wording";
export { groupBy, sum, uniqueSorted } from "@/lib/core/collections";
export { messageOf } from "@/lib/core/errors";
export { describeRef, qualifiedName, refKey } from "@/lib/core/snapshot/refs";
export { capitalise, listOf, plural } from "@/lib/core/text";
export { DAY, HOUR, MINUTE, SECOND } from "@/lib/core/time";
export { minorOf, shortVersions } from "@/lib/core/upgrades/versions";
export { findingToMarkdown } from "@/lib/core/report/markdown";
export { describeScope, isCoveredBy } from "@/lib/core/report/triage";
export { changeMatcher, objectAnchor } from "@/lib/core/diff/change-filter";
export * from "@/lib/core/report/lists";
