import { isJsonObject, type Json, type JsonObject } from "../json";
import { withoutRevision } from "../view/identity";
import { patternsOf } from "./search";

/** Words for one environment share a list. */
const ENVIRONMENTS = [
  ["prod", "production", "prd"],
  ["staging", "stage", "stg"],
  ["dev", "development"],
  ["test", "testing", "tst"],
  ["qa"],
  ["uat"],
  ["preprod"],
  ["sandbox"],
  ["canary"],
  ["blue"],
  ["green"],
];
const ENVIRONMENT_WORDS = new Set(ENVIRONMENTS.flat());

export function withoutEnvironment(name: string): string {
  return name
    .split(/[-.]/)
    .filter((word) => !ENVIRONMENT_WORDS.has(word))
    .join("-");
}

export interface Place {
  cluster: string;
  namespace: string;
}

/** Gives a text with placeholders for what is only the name of its own environment or revision. */
export type Neutraliser = (text: string) => string;

function replacer(words: string[], placeholder: string): Neutraliser {
  if (words.length === 0) return (text) => text;
  const choices = patternsOf([...new Set(words)]);
  const pattern = new RegExp(`(?<![a-z0-9])(${choices.join("|")})(?![a-z0-9])`, "gi");
  return (text) => text.replace(pattern, placeholder);
}

/** The name itself and those of its words that the other lacks. A number may mean anything. */
function ownWords(own: string, other: string): string[] {
  if (own === other) return [];
  const words = own.split("-").filter((word) => !other.split("-").includes(word));
  return [own, ...words]
    .filter((word) => /[a-z]{2}/.test(word))
    .flatMap((word) => ENVIRONMENTS.find((same) => same.includes(word)) ?? word);
}

/** Only its own words are replaced, so production that calls QA's database still stands out. */
export function neutraliserOf(own: Place, other: Place, objectNames: string[]): Neutraliser {
  const environment = replacer(
    [...ownWords(own.namespace, other.namespace), ...ownWords(own.cluster, other.cluster)],
    "<env>",
  );
  const revisions = objectNames.flatMap((name) => {
    const kept = withoutRevision(name).split("-");
    return name.split("-").filter((word) => !kept.includes(word));
  });
  const revision = replacer(revisions, "<revision>");
  return (text) => environment(revision(text));
}

/** Maps every key and every line of text. Images stay: another tag is other software. */
function mapLines(document: JsonObject, map: (line: string) => string): JsonObject {
  const mapValue = (value: Json): Json => {
    if (typeof value === "string") return value.split("\n").map(map).join("\n");
    if (Array.isArray(value)) return value.map(mapValue);
    return isJsonObject(value) ? mapLines(value, map) : value;
  };
  const mapped = new Map<string, Json | undefined>();
  for (const [key, value] of Object.entries(document)) {
    const neutral = map(key);
    const isKept = value === undefined || key === "image";
    mapped.set(mapped.has(neutral) ? key : neutral, isKept ? value : mapValue(value));
  }
  return Object.fromEntries(mapped);
}

interface NeutralSide {
  document: JsonObject;
  neutralise: Neutraliser;
}

/** Puts placeholders only where they make the other side's text the same. The rest is as it was. */
export function withPlaceholders(own: NeutralSide, other: NeutralSide): JsonObject {
  const originals = new Map<string, Set<string>>();
  mapLines(other.document, (line) => {
    const neutral = other.neutralise(line);
    originals.set(neutral, (originals.get(neutral) ?? new Set<string>()).add(line));
    return line;
  });
  return mapLines(own.document, (line) => {
    const neutral = own.neutralise(line);
    const twins = [...(originals.get(neutral) ?? [])];
    return twins.some((twin) => twin !== line) ? neutral : line;
  });
}
