import { groupBy, orderBy } from "../collections";
import { parseImage } from "../images";
import { KINDS } from "../snapshot/kinds";
import { isSameRef } from "../snapshot/refs";
import { imagesIn } from "../snapshot/templates";
import { counterpartOf } from "./identity";
import { selectedWorkloads } from "./services";
import { indexed, type Sides } from "./snapshot-view";
import { workloadAt, workloadsOf, type Workload } from "./workloads";

/** The last part of the main image's name, which survives a move to another publisher. */
export function programOf({ template }: Workload): string | undefined {
  const [image] = imagesIn(template);
  return image && parseImage(image).repository.split("/").at(-1);
}

export const runningWorkloads = indexed((view) =>
  workloadsOf(view).filter(({ desired, isBatch }) => desired > 0 && !isBatch),
);

const runningByNamespace = indexed((view) =>
  groupBy(runningWorkloads(view), ({ ref }) => ref.namespace),
);

/** Whether a workload of the later side was absent or scaled to zero on the earlier one. */
export function hasStarted({ before }: Sides, { ref }: Workload): boolean {
  return before.lacks(ref) || workloadAt(before, ref)?.desired === 0;
}

/** The same workload on the later side, or its next revision. */
export function laterWorkload({ before, after }: Sides, { ref }: Workload): Workload | undefined {
  return workloadAt(after, counterpartOf(before, ref, after) ?? ref);
}

/** A new workload in its namespace that took over its Service, or else runs the same program. */
export function renamedWorkload(sides: Sides, former: Workload): Workload | undefined {
  const { before, after } = sides;
  const { namespace } = former.ref;
  const started = (runningByNamespace(after).get(namespace) ?? []).filter((next) =>
    hasStarted(sides, next),
  );
  if (started.length === 0) return undefined;
  const behindItsServices = before
    .allIn(KINDS.services, namespace)
    .filter((service) =>
      selectedWorkloads(before, service).some(({ ref }) => isSameRef(ref, former.ref)),
    )
    .flatMap((service) => after.get(service) ?? [])
    .flatMap((service) => selectedWorkloads(after, service));
  const sameProgram = started.filter(
    (next) => programOf(former) && programOf(next) === programOf(former),
  );
  const words = new Set(former.ref.name.split("-"));
  const likeness = ({ ref }: Workload): number =>
    ref.name.split("-").filter((word) => words.has(word)).length;
  const [likeliest] = orderBy(sameProgram, (next) => [-likeness(next)]);
  return started.find((next) => behindItsServices.includes(next)) ?? likeliest;
}
