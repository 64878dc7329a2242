import { groupBy } from "../../collections";
import { checkObject, withoutDefaults, type VersionSchema } from "../../diff/schema/check-object";
import type { Definition } from "../../diff/schema/crd-changes";
import type { Violation } from "../../diff/schema/model";
import type { Evidence } from "../../finding/model";
import type { KubeObject } from "../../snapshot/model";
import { qualifiedName, refKey, type GroupKind } from "../../snapshot/refs";
import { listOf, plural } from "../../text";
import type { Sides, SnapshotView } from "../../view/snapshot-view";
import { counted } from "../../finding/evidence";
import { isNamespaceGone } from "./shared";

const MAX_KINDS_OF_VIOLATION = 10;

interface StoredViolation extends Violation {
  object: KubeObject;
  /** Whether it is from the earlier snapshot. */
  earlier: boolean;
}

/** `spec.ports[0].name` as the schema's changes name it. */
export function schemaPath({ path }: Violation): string {
  return path.replace(/\[\d+\]/g, "[*]");
}

/** The schema that objects which were read in a version meet in a CRD. */
export function schemaIn(
  { versions, converts }: Definition,
  read?: string,
): VersionSchema | undefined {
  const stored = converts ? undefined : versions.find(({ storage }) => storage);
  return versions.find(({ name, served }) => served && name === read) ?? stored;
}

/** Somebody changed the object since, and gave it a field that it lacked: a migration. */
function wasMigrated(
  object: KubeObject,
  later: KubeObject | undefined,
  old: VersionSchema,
  next: VersionSchema,
): boolean {
  if (!later || (later.generation ?? 0) <= (object.generation ?? 0)) return false;
  const { spec } = withoutDefaults(next.schema ?? {}, later.content);
  return checkObject({ ...later, content: { spec } }, old).some(
    ({ effect }) => effect === "pruned",
  );
}

export interface StoredOutcome {
  violations: StoredViolation[];
  /** The new CEL rules that could not be evaluated, each with an object that it applies to. */
  unchecked: StoredViolation[];
}

/** What the new definition refuses or prunes in the objects of both sides, and the old one did not. */
export function storedViolations(
  { before, after }: Sides,
  kind: GroupKind,
  [was, is]: [Definition, Definition],
  serverVersion = after.snapshot.server?.gitVersion,
): StoredOutcome {
  const inView = (view: SnapshotView): StoredViolation[] => {
    const read = view.coverage.wasRead(kind)?.version;
    const [old, next] = [schemaIn({ ...was, converts: is.converts }, read), schemaIn(is, read)];
    if (!old || !next) return [];
    const earlier = view !== after;
    return view.all(kind).flatMap((object) => {
      const later = earlier ? after.get(object) : undefined;
      const check = (schema: VersionSchema, content = object.content): Violation[] =>
        checkObject({ ...object, content }, schema, serverVersion);
      const found =
        object.deletedAt || isNamespaceGone({ before, after }, object) ? [] : check(next);
      if (found.length === 0) return [];
      const keyOf = ({ path, keyword }: Violation): string => `${keyword} ${path}`;
      const known = new Set(check(old).map(keyOf));
      const chosen = new Set(
        check(next, withoutDefaults(old.schema ?? {}, object.content)).map(keyOf),
      );
      const matters = (violation: Violation): boolean => {
        if (violation.effect === "unchecked") return !earlier;
        // A controller works its status out again, so only one that blocks updates matters.
        if (/^status\b/.test(violation.path)) {
          return violation.effect === "refused" && !earlier && !violation.ratchetPath;
        }
        // A refusal is reported for the later object. Pruning shows only in the earlier one.
        if (violation.effect === "refused") return !later;
        if (!chosen.has(keyOf(violation))) return false;
        return !wasMigrated(object, later, old, next);
      };
      return found
        .filter((violation) => !known.has(keyOf(violation)) && matters(violation))
        .map((violation) => ({ ...violation, object, earlier }));
    });
  };
  const all = [...new Set([after, before])].flatMap(inView);
  return {
    violations: all.filter(({ effect }) => effect !== "unchecked"),
    unchecked: all.filter(({ effect }) => effect === "unchecked"),
  };
}

/** What a definition that is not yet applied would refuse or prune in one snapshot's objects. */
export function violationsUnder(
  view: SnapshotView,
  kind: GroupKind,
  definitions: [Definition, Definition],
  serverVersion?: string,
): StoredOutcome {
  return storedViolations({ before: view, after: view }, kind, definitions, serverVersion);
}

export function objectsOf(violations: readonly StoredViolation[]): KubeObject[] {
  return [...new Map(violations.map(({ object }) => [refKey(object), object])).values()];
}

export function pathsOf(changes: readonly { path: string }[]): string {
  const paths = new Set(changes.map(({ path }) => path).filter(Boolean));
  return paths.size > 0 ? ` (${listOf([...paths], 2)})` : "";
}

export function harmTo(kind: string, violations: StoredViolation[]): string {
  const refused = violations.filter(({ effect }) => effect === "refused");
  const shown = refused.length > 0 ? refused : violations;
  const objects = plural(objectsOf(shown).length, `stored ${kind} object`);
  const paths = pathsOf(shown.map((item) => ({ path: schemaPath(item) })));
  return `${refused.length > 0 ? "refuses" : "drops fields of"} ${objects}${paths}`;
}

function consequenceOf({ effect, ratchetPath, earlier }: StoredViolation): string {
  if (effect !== "refused") return "";
  if (earlier) return " It is from the earlier snapshot, and could not be created again.";
  return ratchetPath
    ? ` The server ratchets validation: updates pass while ${ratchetPath} is unchanged, but a restore would fail.`
    : " Updates are refused until that is fixed.";
}

/** One sentence for each field and keyword, with one object's value as the example. */
export function violationEvidence(violations: readonly StoredViolation[]): Evidence[] {
  const groups = groupBy(violations, (item) => `${item.keyword} ${schemaPath(item)}`);
  return [...groups.values()].slice(0, MAX_KINDS_OF_VIOLATION).map((group) => {
    const [first] = group;
    const objects = objectsOf(group);
    const others =
      objects.length > 1 ? ` The same goes for ${plural(objects.length - 1, "other object")}.` : "";
    const text = `In ${qualifiedName(first.object)}, ${first.path || "the object"} ${first.problem}.`;
    return { ...counted(text + consequenceOf(first) + others, objects), path: schemaPath(first) };
  });
}
