import { append, groupBy, keyBy, orderBy, uniqueSorted } from "../collections";
import type { ComponentChange } from "./model";
import { isCustomKind } from "../snapshot/kinds";
import type { Snapshot } from "../snapshot/model";
import { splitApiVersion } from "../snapshot/refs";
import { listOf } from "../text";
import type { Sides, SnapshotView } from "../view/snapshot-view";
import { listPlatform, seesVersion, softwareComponent, type Component } from "../view/components";
import { softwareOf, type SoftwareUse } from "../view/software";

function missingFrom(items: readonly string[], others: readonly string[]): string[] {
  return items.filter((item) => !others.includes(item));
}

function changeOf(from: Component | undefined, to: Component | undefined): ComponentChange[] {
  const either = to ?? from;
  if (!either) return [];
  const gone = missingFrom(from?.details ?? [], to?.details ?? []);
  const come = missingFrom(to?.details ?? [], from?.details ?? []);
  const moved = [gone, come]
    .filter((details) => details.length > 0)
    .map((details) => details.join(", "));
  const { id, type, name, repositories, addOn, workloads } = either;
  return [
    {
      id,
      type,
      name,
      ...(repositories && { repositories }),
      from: from?.versions.join(", ") ?? null,
      to: to?.versions.join(", ") ?? null,
      addOn: addOn || from?.addOn === true,
      details: moved.length > 0 ? [moved.join(" → ")] : [],
      workloads,
    },
  ];
}

function servedApiChanges(before: Snapshot, after: Snapshot): string[] {
  if (!before.apis || !after.apis) return [];
  const unsure = new Set(
    [...before.gaps, ...after.gaps].filter((gap) => gap.resource === "*").map((gap) => gap.group),
  );
  const [earlier = [], later = []] = [before.apis, after.apis].map((apis) =>
    apis
      .map((api) => api.groupVersion)
      .filter(
        (name) => !isCustomKind(splitApiVersion(name)) && !unsure.has(splitApiVersion(name).group),
      ),
  );
  return Object.entries({
    "no longer serves": missingFrom(earlier, later),
    "now serves": missingFrom(later, earlier),
  })
    .filter(([, names]) => names.length > 0)
    .map(([verb, names]) => `${verb} ${listOf(names, 12)}`);
}

function platformChanges({ before, after }: Sides): ComponentChange[] {
  const earlier = keyBy(listPlatform(before.snapshot), ({ id }) => id);
  const later = keyBy(listPlatform(after.snapshot), ({ id }) => id);
  const bothSee = (type: Component["type"]): boolean =>
    seesVersion(before, type) && seesVersion(after, type);
  return uniqueSorted([...earlier.keys(), ...later.keys()])
    .flatMap((id) => changeOf(earlier.get(id), later.get(id)))
    .filter(({ type, from, to, details }) => bothSee(type) && (from !== to || details.length > 0))
    .map((change) =>
      change.type === "control-plane"
        ? { ...change, details: servedApiChanges(before.snapshot, after.snapshot) }
        : change,
    );
}

/** The uses of software that `other` has nowhere, although it could have seen them. */
function softwareOnlyIn(view: SnapshotView, other: SnapshotView): SoftwareUse[] {
  const components = new Set(softwareOf(other).map((use) => use.component));
  const slots = new Set(softwareOf(other).map((use) => use.slot));
  return softwareOf(view).filter(
    ({ component, slot, workload }) =>
      !components.has(component) && !slots.has(slot) && seesVersion(other, workload),
  );
}

/** Goes container by container, so that one team's old PostgreSQL does not blur another's upgrade. */
function softwareChanges({ before, after }: Sides): ComponentChange[] {
  const earlierSlots = groupBy(softwareOf(before), (use) => use.slot);
  const from = groupBy(softwareOnlyIn(before, after), (use) => use.component);
  const to = groupBy(softwareOnlyIn(after, before), (use) => use.component);
  for (const use of softwareOf(after)) {
    const earlier = earlierSlots.get(use.slot) ?? [];
    const isSame = ({ component, version, chart }: SoftwareUse): boolean =>
      component === use.component && version === use.version && chart === use.chart;
    if (earlier.length === 0 || earlier.some(isSame)) continue;
    append(to, use.component, use);
    for (const old of earlier) append(from, use.component, old);
  }
  const changes = [...new Set([...from.keys(), ...to.keys()])].flatMap((id) => {
    const [earlier, later] = [from.get(id), to.get(id)].map(
      (uses) => uses && softwareComponent(id, uses),
    );
    return changeOf(earlier, later);
  });
  return orderBy(changes, ({ addOn, id }) => [!addOn, id]);
}

/** What was upgraded, installed or removed: the control plane, node pools, add-ons, applications. */
export function diffComponents(sides: Sides): ComponentChange[] {
  return [...platformChanges(sides), ...softwareChanges(sides)];
}
