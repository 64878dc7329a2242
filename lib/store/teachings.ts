// What every window of the fleet tells other clusters, kept in memory for forecasts and campaigns.
import { z } from "zod";
import { groupBy, isDefined, oncePer, sortBy, uniqueBy } from "@/lib/core/collections";
import { lessonSchema } from "@/lib/core/forecast/lessons";
import type { Taught } from "@/lib/core/forecast/risks";
import type { Move } from "@/lib/core/forecast/step";
import { teachingSchema, type Teaching } from "@/lib/core/forecast/teaching";
import { defineMirror } from "./mirror";
import { mapPaced } from "./paced";
import { hasParent } from "./parents";
import type { Store } from "./store";
import { storedTeachingSchema, toJudged, type JudgedUpgrade } from "./upgrades";

/** A window's lessons of the same moves, which a step takes or leaves together. */
export interface LessonSet {
  moves: Move[];
  /** Most sets are of steps that the fleet has left behind, so they are parsed only when asked for. */
  lessons(): Taught[];
}

export interface TeachingUpgrade extends JudgedUpgrade {
  cluster: string;
  teaching: Omit<Teaching, "lessons">;
  lessonSets: LessonSet[];
}

const outlineSchema = z.compile(
  teachingSchema.extend({
    lessons: z.record(z.string(), lessonSchema.pick({ moves: true }).nullable()),
  }),
);

function keyOf({ moves }: { moves: Move[] }): string {
  return JSON.stringify(moves);
}

function toTeaching(upgrade: JudgedUpgrade, cluster: string, text: string): TeachingUpgrade {
  let parsed: Map<string, Taught[]> | undefined;
  const parse = (): Taught[] =>
    Object.values(storedTeachingSchema.parse(JSON.parse(text)).lessons)
      .filter(isDefined)
      .map((lesson) => ({ cluster, upgrade: upgrade.id, ...lesson }));
  const { lessons, ...teaching } = outlineSchema.parse(JSON.parse(text));
  const lessonSets = uniqueBy(Object.values(lessons).filter(isDefined), keyOf).map((set) => ({
    moves: set.moves,
    lessons: () => (parsed ??= groupBy(parse(), keyOf)).get(keyOf(set)) ?? [],
  }));
  return { cluster, teaching, lessonSets, ...upgrade };
}

const mirrorTeachings = defineMirror<TeachingUpgrade>("teachings", {
  list: ({ db }) => db.$queryRaw`
    SELECT string_agg(id || ' ' || xmin::text, ',') AS listing FROM upgrade
    WHERE outcome IS NOT NULL AND teaching IS NOT NULL`,
  async read({ db }, ids) {
    const rows = await db.upgrade.findMany({
      where: { id: { in: ids }, outcome: { not: null }, teaching: { not: null } },
      omit: { digest: true },
      include: { cluster: { select: { name: true } } },
    });
    return mapPaced(rows.filter(hasParent("cluster")), ({ cluster, teaching, ...row }) => [
      row.id,
      toTeaching(toJudged(row), cluster.name, teaching ?? ""),
    ]);
  },
});

const newestFirst = oncePer((all: ReadonlyMap<string, TeachingUpgrade>) =>
  sortBy(
    all.values(),
    ({ window, id }) => `${new Date(window.openedAt).toISOString()} ${id}`,
  ).reverse(),
);

/** Every judged window of every cluster, newest first. Callers share them, and must not change them. */
export async function findTeachings(store: Store): Promise<TeachingUpgrade[]> {
  return newestFirst(await mirrorTeachings(store));
}
