import { isDefined, uniqueSorted } from "../../collections";
import type { Chart, Evidence } from "../../finding/model";
import type { Detection, Suspect } from "../../finding/rule";
import { formatMeasure, type Unit } from "../../quantities";
import { quantile } from "../../signals/statistics";
import { CONTROL_PLANE, KINDS } from "../../snapshot/kinds";
import type { ObjectRef, Point } from "../../snapshot/model";
import { describeRef, isKind, isSameRef, uniqueRefs } from "../../snapshot/refs";
import { listOf } from "../../text";
import { toTimestamp } from "../../time";
import { productsOf } from "../../view/products";
import { backendsOf, hostsOf } from "../../view/routes";
import { selectedWorkloads } from "../../view/services";
import type { SnapshotView } from "../../view/snapshot-view";
import { alsoOn } from "../suspects/references";
import { stepsBetween } from "./steps";
import { pointsIn, timesOf, type Track } from "./track";

/** These rules see symptoms. Only a route that lost its traffic explains another of them. */
const SYMPTOMS = [
  "alert-firing",
  "custom-signal-regressed",
  "request-errors-rose",
  "request-latency-rose",
  "scrape-targets-lost",
  "traffic-vanished",
];

export interface Change {
  /** The steps in which the series has been bad. */
  run: number[];
  unit: Unit;
  usual: number;
  /** Given how the series is known to users, and its value now. */
  title(name: string, value: string): string;
}

/** The subject of a series, the Services that it routes to, and their workloads. */
export function behind(view: SnapshotView, subject: ObjectRef): ObjectRef[] {
  const services = isKind(subject, KINDS.services)
    ? [subject]
    : backendsOf(view).flatMap(({ route, service }) => (isSameRef(route, subject) ? service : []));
  const workloads = services
    .map((service) => view.get(service))
    .filter(isDefined)
    .flatMap((service) => selectedWorkloads(view, service).map(({ ref }) => ref));
  return uniqueRefs([subject, ...services, ...workloads]);
}

function hostsAt(view: SnapshotView, subject: ObjectRef): string[] {
  const object = view.get(subject);
  const routed = backendsOf(view).filter(({ service }) => isSameRef(service, subject));
  return uniqueSorted([
    ...(object ? hostsOf(object) : []),
    ...routed.flatMap(({ hosts }) => hosts),
  ]);
}

function chartOf(track: Track, { unit, usual }: Change, workloads: ObjectRef[]): Chart {
  const { before, after, then, now, signal } = track;
  const timed = (view: SnapshotView, points: Point[]): Chart["points"] =>
    timesOf(view).map((time, step) => [time, points[step] ?? null]);
  const recent = timed(after, pointsIn(after, now));
  const start = recent[0]?.[0] ?? Infinity;
  const older = timed(before, pointsIn(before, then)).filter(([time]) => time < start);
  const [lastOlder = start] = older.at(-1) ?? [];
  // No line is drawn across the time between the two snapshots' points.
  const hole: Chart["points"] =
    start - lastOlder > (recent[1]?.[0] ?? 0) - start ? [[start - 1, null]] : [];
  const marks = stepsBetween(track, workloads);
  return { unit, usual, points: [...older, ...hole, ...recent], marks, isOwnQuery: signal.isOwn };
}

function suspectsAmong(refs: ObjectRef[], why: string): Suspect[] {
  return refs.map((subject) =>
    alsoOn(subject, why, {
      faults: ["down", "degraded", "address", "errors"],
      where: ({ rule }) => !SYMPTOMS.includes(rule),
    }),
  );
}

/** What all rules on signals say alike: the subject, the chart, the query and the suspects. */
export function detectionOf(track: Track, change: Change): Detection {
  const { before, after, signal, series, now } = track;
  const { run, unit, usual } = change;
  const installed = productsOf(after).find(({ product }) => product.id === signal.product);
  const reporters = installed?.workloads ?? [];
  const subject = series.subject ?? reporters[0] ?? CONTROL_PLANE;
  const isOfRequests = signal.type === "traffic" || signal.of !== undefined;
  const hosts = isOfRequests && series.subject ? hostsAt(before, series.subject) : [];
  const ownName = series.subject ? describeRef(series.subject) : series.name || signal.product;
  const name = hosts.length > 0 ? `${listOf(hosts, 2)} (${ownName})` : (ownName ?? "the cluster");
  const points = pointsIn(after, now);
  const value = formatMeasure(
    quantile(
      run.map((step) => points[step] ?? null),
      0.5,
    ) ?? 0,
    unit,
  );
  const backing = series.subject ? behind(after, series.subject) : [];
  const related = [...reporters, ...backing.slice(1)];
  const [first = 0] = run;
  const evidence: Evidence = {
    type: "signal",
    text: `${signal.what}${series.name && ` (${series.name})`}: ${value} now, and usually ${formatMeasure(usual, unit)}.`,
    quote: signal.query,
    subject: series.subject && reporters[0],
    chart: chartOf(track, change, [subject, ...related]),
  };
  return {
    subject,
    key: `${signal.id} ${series.name}`,
    title: change.title(name, value),
    // What is bad from the first point on began at some time that the snapshot does not know.
    since: first === 0 ? undefined : toTimestamp(timesOf(after)[first]),
    evidence: [evidence],
    affects: hosts,
    related,
    suspects: [
      ...suspectsAmong(backing, "The signal measures it, or the traffic that it serves."),
      ...suspectsAmong(reporters, "These requests pass through it."),
    ],
  };
}
