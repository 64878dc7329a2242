import { paths } from "@/components/paths";
import { SEVERITY_LOOKS, STATUS_LOOKS } from "@/components/report/looks";
import type { Look } from "@/components/ui/tone";
import { WINDOW_LOOKS, verdictLook } from "@/components/upgrades/badges";
import type { Timeline } from "@/lib/contracts/history";
import type { Upgrade } from "@/lib/contracts/upgrades";
import { compareText, sortBy } from "@/lib/core/collections";
import type { TimelineIncident } from "@/lib/core/history/timeline";
import { listOf, plural } from "@/lib/core/text";

/** Older upgrades share a row. They cannot overlap, since a cluster has one window at a time. */
const UPGRADE_ROWS = 3;
const RELEASE_LOOK: Look = { tone: "progress", label: "Release" };
const GAP_LOOK: Look = { tone: "unknown", label: "Gap" };

interface Labelled {
  text: string;
  look: Look;
  href: string | null;
}

/** One bar of the chart. */
export interface TimelineEvent extends Labelled {
  from: string;
  to: string;
}

/** A label with its bars. The label has a column of its own, so even the shortest bar has one. */
export interface TimelineRow extends Labelled {
  id: string;
  remark?: string;
  events: TimelineEvent[];
}

/** One row for many events of a kind. A lone event labels the row itself. */
function sharedRow(noun: string, look: Look, events: TimelineEvent[]): TimelineRow[] {
  const [first, second] = events;
  if (!first) return [];
  const label = second ? { text: plural(events.length, noun), look, href: null } : first;
  return [{ ...label, id: noun, events }];
}

function upgradeEvent(upgrade: Upgrade): TimelineEvent {
  const { openedAt: from, closesAt: to, title } = upgrade;
  const text = `Upgrade: ${title}`;
  return { from, to, text, look: verdictLook(upgrade), href: paths.upgrade(upgrade) };
}

/** The upgrades, newest first, and then the releases and the gaps. */
export function changeRows({ upgrades, releases, gaps }: Timeline): TimelineRow[] {
  const newestFirst = sortBy(upgrades, ({ openedAt }) => openedAt).reverse();
  const older = newestFirst.slice(UPGRADE_ROWS).map(upgradeEvent);
  const releaseEvents = releases.map(({ before, after, components }) => ({
    from: after.at,
    to: after.at,
    text: listOf(
      components.map((each) => `${each.name} ${each.from ?? "none"} → ${each.to}`),
      2,
    ),
    look: RELEASE_LOOK,
    href: paths.compare({ before, after: after.id }),
  }));
  const gapEvents = gaps.map((gap) => ({ ...gap, look: GAP_LOOK, href: null }));
  return [
    ...newestFirst.slice(0, UPGRADE_ROWS).map((upgrade) => {
      const event = upgradeEvent(upgrade);
      const remark = upgrade.state === "closed" ? undefined : WINDOW_LOOKS[upgrade.state].label;
      return { ...event, id: upgrade.id, remark, events: [event] };
    }),
    ...sharedRow("earlier upgrade", WINDOW_LOOKS.closed, older),
    ...sharedRow("version change", RELEASE_LOOK, releaseEvents),
    ...sharedRow("gap", GAP_LOOK, gapEvents),
  ];
}

function incidentRow(incident: TimelineIncident, now: string): TimelineRow {
  const { id, title: text, state, findingCount, occurrences } = incident;
  const events = occurrences.map(({ from, to, severity, findingId, snapshot }) => ({
    from,
    to: to ?? now,
    text,
    look: SEVERITY_LOOKS[severity],
    href: paths.compare({ before: snapshot, after: snapshot }, `/findings/${findingId}`),
  }));
  const { look = STATUS_LOOKS.unknown, href = null } = events.at(-1) ?? {};
  const counts = [
    ...(findingCount > 1 ? [plural(findingCount, "finding")] : []),
    ...(events.length > 1 ? [plural(events.length, "time")] : []),
  ];
  const remark = counts.join(", ");
  return { id, text, look: state === "open" ? look : STATUS_LOOKS[state], href, remark, events };
}

/** Open incidents come first, by severity, and within each group the most recent and the largest. */
export function incidentRows({ incidents, to }: Timeline): TimelineRow[] {
  const order: Look[] = [
    ...[SEVERITY_LOOKS.critical, SEVERITY_LOOKS.warning],
    ...[STATUS_LOOKS.unknown, STATUS_LOOKS.resolved],
  ];
  const lastStart = ({ events }: TimelineRow): string => events.at(-1)?.from ?? "";
  return incidents
    .toSorted((left, right) => right.findingCount - left.findingCount)
    .map((incident) => incidentRow(incident, to))
    .sort(
      (left, right) =>
        order.indexOf(left.look) - order.indexOf(right.look) ||
        compareText(lastStart(right), lastStart(left)),
    );
}
