import { groupBy, isDefined } from "../../collections";
import { confirm, inNamespace } from "../../finding/commands";
import { fact } from "../../finding/evidence";
import { defineChangeRule, type Detection } from "../../finding/rule";
import { at } from "../../json";
import { formatMeasure, parseQuantity, type Unit } from "../../quantities";
import { USAGE_TYPES, type UsageType } from "../../snapshot/signal-definition";
import type { Usage } from "../../snapshot/model";
import { describeRef, refKey } from "../../snapshot/refs";
import { containerNamed, isWorkloadKind } from "../../snapshot/templates";
import { MINUTE } from "../../time";
import { allocatable } from "../../view/capacity";
import { withoutRevision } from "../../view/identity";
import { nodesNamed } from "../../view/node-holds";
import type { Sides, SnapshotView } from "../../view/snapshot-view";
import { workloadAt } from "../../view/workloads";
import { stepsBetween } from "./steps";
import { beforeBaseline } from "./track";

/** By what factor use must grow, and what share of the limit or else of the node it must then take. */
const MEASURES: Record<
  UsageType,
  { name: string; unit: Unit; factor: number; ofLimit: number; ofNode: number }
> = {
  memory: { name: "memory use", unit: "bytes", factor: 2.5, ofLimit: 0.8, ofNode: 0.15 },
  cpu: { name: "CPU use", unit: "cores", factor: 4, ofLimit: 0.9, ofNode: 0.4 },
  throttling: { name: "CPU throttling", unit: "share", factor: 4, ofLimit: 0.5, ofNode: 0.5 },
};

/** An operator may give a workload a new generated name at each upgrade. */
function slotOf({ subject, container }: Usage): string {
  return `${refKey({ ...subject, name: withoutRevision(subject.name) })} ${container}`;
}

/** Says why this much use matters, if it does. */
function pressureOf(
  view: SnapshotView,
  { subject, container }: Usage,
  type: UsageType,
  value: number,
): string | undefined {
  const { unit, ofLimit, ofNode } = MEASURES[type];
  if (type === "throttling")
    return value >= ofLimit ? "It is throttled by its CPU limit in most periods." : undefined;
  const spec = containerNamed(workloadAt(view, subject)?.template, container);
  const limit = parseQuantity(at(spec, "resources", "limits", type));
  const share = (whole: number): string => formatMeasure(value / whole, "share");
  if (limit && value >= limit * ofLimit)
    return `That is ${share(limit)} of its limit of ${formatMeasure(limit, unit)}.`;
  // What a container has requested is set aside for it, and takes nothing from its neighbours.
  if (value <= (parseQuantity(at(spec, "resources", "requests", type)) ?? 0)) return undefined;
  const nodes = nodesNamed(view, view.podsOf(subject)?.nodes);
  const room = Math.max(0, ...nodes.map((node) => allocatable(node, type)));
  return room > 0 && value >= room * ofNode
    ? `That is ${share(room)} of its node's ${formatMeasure(room, unit)}.`
    : undefined;
}

function judge(
  sides: Sides,
  usage: Usage,
  baseline: Usage[],
  type: UsageType,
): Detection | undefined {
  const { before, after } = sides;
  const { subject, container, [type]: value } = usage;
  const { name, unit, factor } = MEASURES[type];
  const was = baseline.map((each) => each[type]).filter(isDefined);
  const usual = Math.max(...was, ...beforeBaseline(sides, usage.earlier?.[type]));
  if (!value || was.length === 0 || value < usual * factor) return undefined;
  const pods = after.podsOf(subject);
  // Pods that the upgrade did not replace use more because of their load.
  const isReplaced = pods?.variants.some(({ newestAt = "" }) => newestAt >= before.now);
  const [older, newer] = [before, after].map(({ snapshot }) => snapshot.server?.gitVersion);
  const isPlatformNew = older && newer && older !== newer;
  const pressure = pressureOf(after, usage, type, value);
  if (!pressure || pods?.runsToEnd || !(isReplaced || isPlatformNew)) return undefined;
  const [from, to] = [formatMeasure(usual, unit), formatMeasure(value, unit)];
  const points: [number, number][] = [
    [Date.parse(before.now), Math.max(...was)],
    [Date.parse(after.now), value],
  ];
  return {
    subject,
    key: `${type} ${container}`,
    title: `The ${name} of ${describeRef(subject)} rose from ${from} to ${to}`,
    // One reading of CPU may be a spike, so it counts only once later snapshots have shown it too.
    ...(type !== "memory" && { since: after.now, patience: 15 * MINUTE }),
    relies: isWorkloadKind(subject) ? [{ on: subject, namespace: subject.namespace }] : [],
    evidence: [
      {
        type: "signal",
        text: `The ${name} of the container ${container} is ${to} in the busiest pod, and was ${from}.`,
        chart: { unit, usual, points, marks: stepsBetween(sides, [subject]) },
      },
      fact(pressure),
    ],
    commands: [
      confirm(
        "Show what the pods use",
        "kubectl top pods --containers",
        ...inNamespace(subject.namespace),
      ),
    ],
    sharedCause: { key: `${type} ${slotOf(usage)}`, summary: `have multiplied their ${name}` },
  };
}

export const resourceUseMultiplied = defineChangeRule({
  id: "resource-use-multiplied",
  detects:
    "Since its pods or the control plane were replaced, a container's memory, CPU or throttling has multiplied, and is near its limit or takes much of its node.",
  limits:
    "It needs the Metrics API or Prometheus. CPU and throttling count once they have lasted 15 minutes of polls. Limits are read from pod templates, so the pods of a custom resource without one are measured against their node.",
  severity: "warning",
  fault: "degraded",
  needs: ["usage", "pods"],
  mayNeed: ["nodes"],
  remedy:
    "Look for a known leak in the new version, and watch whether the use goes on growing. Roll back, or change the limit, before the container is killed or starves its node.",
  *check(sides) {
    const baselines = groupBy(sides.before.snapshot.usage ?? [], slotOf);
    for (const usage of sides.after.snapshot.usage ?? []) {
      const baseline = baselines.get(slotOf(usage)) ?? [];
      yield* USAGE_TYPES.flatMap((type) => judge(sides, usage, baseline, type) ?? []);
    }
  },
});
