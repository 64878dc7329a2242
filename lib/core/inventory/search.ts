import { z } from "zod";
import { orderBy } from "../collections";
import { findingSchema } from "../finding/model";
import { severityRank } from "../finding/ranking";
import { objectRefSchema, type ObjectRef } from "../snapshot/model";
import type { Names } from "./catalog";

const place = { cluster: z.string(), snapshot: z.string() };

export const searchHitsSchema = z.object({
  namespaces: z.array(z.object({ ...place, name: z.string() })),
  findings: z.array(
    findingSchema.pick({ id: true, title: true, severity: true, subject: true }).extend(place),
  ),
  objects: z.array(z.object({ ...place, subject: objectRefSchema })),
});
type SearchHits = z.infer<typeof searchHitsSchema>;

interface SearchedCluster {
  cluster: string;
  snapshot: string;
  names: Names;
}

/** The most matches that are read in one cluster, so that a common word costs no more than a rare one. */
const CANDIDATES = 100;

export function wordsOf(query: string): string[] {
  return query
    .toLowerCase()
    .split(/[\s/]+/)
    .filter(Boolean);
}

export function hasWords(words: readonly string[], ...texts: (string | null)[]): boolean {
  const text = texts.join("\t").toLowerCase();
  return words.every((word) => text.includes(word));
}

/** Lower is better: the whole name, its start, a part of it, or only something else. */
export function closeness(words: readonly string[], name: string): number {
  const own = name.toLowerCase();
  const tests = [
    (word: string) => own === word,
    (word: string) => own.startsWith(word),
    (word: string) => own.includes(word),
    () => true,
  ];
  return tests.findIndex((test) => words.some(test));
}

/** Patterns that match the words as plain text, the longest and so probably rarest first. */
export function patternsOf(words: readonly string[]): string[] {
  return words
    .toSorted((left, right) => right.length - left.length)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
}

/** The pattern must be global, and every line must end with a newline. */
export function* linesWith(text: string, pattern: RegExp): Generator<string> {
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const end = text.indexOf("\n", match.index);
    yield text.slice(text.lastIndexOf("\n", match.index) + 1, end);
    pattern.lastIndex = end + 1;
  }
}

function objectsWith(text: string, words: string[]): ObjectRef[] {
  const patterns = patternsOf(words);
  if (!patterns.every((pattern) => new RegExp(pattern, "i").test(text))) return [];
  const found = new Set<string>();
  // Whole names come first, so that the limit cannot crowd them out.
  for (const pattern of [`\\t${patterns[0]}\\n`, patterns[0] ?? ""]) {
    for (const line of linesWith(text, new RegExp(pattern, "gi"))) {
      if (hasWords(words, line)) found.add(line);
      if (found.size >= CANDIDATES) break;
    }
  }
  return Array.from(found, (line) => {
    const [kind = "", group = "", namespace, name = ""] = line.split("\t");
    return { group, kind, namespace: namespace || null, name };
  });
}

/** Keeps the best few of each type while clusters are added one by one. */
export class FleetSearch {
  readonly hits: SearchHits = { namespaces: [], findings: [], objects: [] };

  constructor(
    private readonly words: string[],
    private readonly limit: number,
  ) {}

  add({ names, ...place }: SearchedCluster): void {
    const { hits } = this;
    // "web prod" asks for web in the clusters with prod in their names, too.
    const rest = this.words.filter((word) => !place.cluster.includes(word));
    const words = rest.length > 0 ? rest : this.words;
    if (words.length === 0) return;

    hits.namespaces = this.best(
      hits.namespaces,
      names.namespaces.flatMap(({ name }) => (hasWords(words, name) ? { ...place, name } : [])),
      ({ name }) => closeness(this.words, name),
    );
    hits.findings = this.best(
      hits.findings,
      names.findings
        .filter(({ title, rule, subject }) =>
          hasWords(rest, title, rule, subject.kind, subject.namespace, subject.name),
        )
        .map(({ rule, ...finding }) => ({ ...place, ...finding })),
      ({ severity }) => severityRank(severity),
    );
    hits.objects = this.best(
      hits.objects,
      objectsWith(names.objects, words).map((subject) => ({ ...place, subject })),
      ({ subject }) => closeness(this.words, subject.name),
    );
  }

  private best<Hit extends { cluster: string }>(
    kept: Hit[],
    added: Hit[],
    rankOf: (hit: Hit) => number,
  ): Hit[] {
    return orderBy([...kept, ...added], (hit) => [rankOf(hit), hit.cluster]).slice(0, this.limit);
  }
}
