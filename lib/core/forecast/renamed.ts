// Software is matched by the end of its image's name, which a mirror or a rebuild may change.
import { compact, groupBy, uniqueSorted } from "../collections";
import { softwareKey } from "../inventory/matrix";
import { describeRef } from "../snapshot/refs";
import { listOf } from "../text";
import { withoutRevision } from "../view/identity";
import type { SnapshotView } from "../view/snapshot-view";
import { softwareOf } from "../view/software";
import { softwareByMark } from "./likeness";
import type { Forecast } from "./model";
import { moveAhead, type Taught } from "./risks";
import { compareUpstream, type Step } from "./step";

/**
 * What to say of software that broke elsewhere and is not seen here. A workload probably runs it all
 * the same if it has its name and tag, or one of its build marks and no later release. That is a doubt.
 */
export function renamedSoftware(
  view: SnapshotView,
  lessons: readonly Taught[],
  step: Step,
): Pick<Forecast, "doubts" | "notChecked"> {
  const own = softwareOf(view);
  const keys = new Set(own.map(({ name }) => softwareKey(name)));
  const absent = lessons
    .filter(({ software }) => software.length > 0 && !software.some(({ key }) => keys.has(key)))
    .filter((lesson) => !lesson.condition && moveAhead(view, lesson, step));
  if (absent.length === 0) return { doubts: [], notChecked: [] };

  const byName = groupBy(own, ({ workload }) => withoutRevision(workload.name));
  const suspects = absent.flatMap(({ root, software, buildMarks = [] }) =>
    software.flatMap(({ key, version }) =>
      [
        ...[withoutRevision(root.finding.subject.name), key]
          .flatMap((name) => byName.get(name) ?? [])
          .filter((use) => compareUpstream(use.version, version) === 0),
        ...buildMarks
          .flatMap((mark) => softwareByMark(view).get(mark) ?? [])
          .filter((use) => compareUpstream(use.version, version) <= 0),
      ].map(({ workload }) => describeRef(workload)),
    ),
  );
  const names = uniqueSorted(absent.flatMap(({ software }) => software.map(({ key }) => key)));
  return {
    doubts: compact([
      suspects.length > 0 &&
        `${listOf(uniqueSorted(suspects))} may run what broke elsewhere under another image name`,
    ]),
    notChecked: [
      `This step broke ${listOf(names, 6)} elsewhere. No image here has such a name, and a renamed copy is recognised only by its workload's name, labels, digest or options.`,
    ],
  };
}
