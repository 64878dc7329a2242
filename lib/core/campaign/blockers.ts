import { z } from "zod";
import { groupBy, orderBy } from "../collections";
import { objectRefSchema } from "../snapshot/model";
import { refKey } from "../snapshot/refs";
import { blockerSchema, type Blocker } from "./model";

/** One object of one cluster that stands in a step's way. Those with the same `id` are one blocker. */
export const hindranceSchema = blockerSchema
  .pick({ id: true, type: true, rule: true, title: true, fix: true, lesson: true })
  .extend({
    subject: objectRefSchema,
    owner: z.string().optional(),
    lessonTitle: z.string().optional(),
  });
export type Hindrance = z.infer<typeof hindranceSchema>;

/** Puts blockers and their cases in order. A check's blocker takes the title of its commonest case. */
export function arranged(blockers: Blocker[]): Blocker[] {
  const titled = blockers.map((blocker) => {
    const cases = orderBy(blocker.cases, ({ clusters, title }) => [-clusters.length, title]);
    const title = blocker.type === "at-risk" ? blocker.title : (cases[0]?.title ?? "");
    return { ...blocker, title, cases };
  });
  return orderBy(titled, ({ type, clusters, title }) => [
    type === "unproven",
    -clusters.length,
    type === "at-risk",
    title,
  ]);
}

/** Groups the hindrances of all clusters, keyed by cluster name, into one blocker for each fix. */
export function blockersOf(hindrances: ReadonlyMap<string, readonly Hindrance[]>): Blocker[] {
  const all = [...hindrances].flatMap(([cluster, own]) =>
    own.map((hindrance) => ({ cluster, hindrance })),
  );
  const namesOf = (entries: typeof all): string[] => [
    ...new Set(entries.map(({ cluster }) => cluster)),
  ];
  const blockers = [...groupBy(all, ({ hindrance }) => hindrance.id).values()].map((alike) => {
    const { id, type, rule, fix, lesson, lessonTitle = "" } = alike[0].hindrance;
    const byCase = groupBy(alike, ({ hindrance: { subject, title, owner } }) =>
      JSON.stringify([refKey(subject), title, owner]),
    );
    const cases = [...byCase.values()].map((same) => {
      const { title, subject, owner } = same[0].hindrance;
      return { title, subject, owner, clusters: namesOf(same) };
    });
    return { id, type, rule, title: lessonTitle, fix, lesson, cases, clusters: namesOf(alike) };
  });
  return arranged(blockers);
}
