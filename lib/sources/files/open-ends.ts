// Separate documents that are cut between two objects are a valid file, so only the other side of a
// comparison can show that objects are missing from its end.
import { InputError } from "@/lib/core/errors";
import { objectsAt, textAt } from "@/lib/core/json";
import { KINDS } from "@/lib/core/snapshot/kinds";
import type { RawObject } from "@/lib/core/snapshot/raw";
import { describeRef, isKind, kindKey, refKey, refOf } from "@/lib/core/snapshot/refs";
import type { ObjectRef, Snapshot } from "@/lib/core/snapshot/model";

interface SavedFile {
  objects: ObjectRef[];
  /** Nothing in it marks its end. */
  isOpen: boolean;
}

/** The order in which one input's files hold what was saved from an API server. */
export class SavedOrder {
  private readonly files = new Map<string, SavedFile>();

  constructor(private readonly input = "") {}

  /** Events and what controllers make come and go, so their absence shows nothing. */
  note(raw: RawObject, path = ""): void {
    const isPassing =
      isKind(raw, KINDS.events) || objectsAt(raw.metadata, "ownerReferences").length > 0;
    if (isPassing || !textAt(raw.metadata, "resourceVersion")) return;
    const file = this.files.get(path) ?? { objects: [], isOpen: false };
    file.objects.push(refOf(raw));
    this.files.set(path, file);
  }

  noteOpenEnd(path = ""): void {
    const file = this.files.get(path);
    if (file) file.isOpen = true;
  }

  /** A file with one object is more likely one of many than the start of a longer one. */
  ends(): ObjectRef[] {
    return [...this.files.values()].flatMap(({ isOpen, objects }) =>
      isOpen && objects.length > 1 ? objects.slice(-1) : [],
    );
  }

  /** Whether both have the same open files, so that `checkAgainst` can judge every end. */
  isLike(other: SavedOrder): boolean {
    const paths = [...this.files].filter(([, { isOpen }]) => isOpen);
    return paths.length > 0 && paths.every(([path]) => other.files.has(path));
  }

  /** Refuses an open file that stops where the other side's goes on with objects that would count as deleted. */
  checkAgainst(other: SavedOrder): void {
    const own = [...this.files.values()].flatMap(({ objects }) => objects);
    const [keys, kinds] = [new Set(own.map(refKey)), new Set(own.map(kindKey))];
    for (const [path, { isOpen }] of this.files) {
      const theirs = (isOpen && other.files.get(path)?.objects) || [];
      const lastShared = theirs.findLastIndex((ref) => keys.has(refKey(ref)));
      const lost = theirs.slice(lastShared + 1).find((ref) => kinds.has(kindKey(ref)));
      if (lastShared < 0 || !lost) continue;
      throw cutOff(`${path && `${path} in `}${this.input}`, other.input, lost);
    }
  }
}

/** Without the other side's file, the API server's order says what would have followed. */
export function checkOpenEnds(own: Snapshot, other: Snapshot, names: [string, string]): void {
  const { objects, openEnds } = own;
  if (!openEnds) return;
  const [keys, kinds] = [new Set(objects.map(refKey)), new Set(objects.map(kindKey))];
  const namespaces = new Set(objects.map(({ namespace }) => namespace));
  const follows = (next: ObjectRef, end: ObjectRef): boolean =>
    (isKind(next, end) || !namespaces.has(next.namespace)) &&
    `${next.namespace}/${next.name}` > `${end.namespace}/${end.name}`;
  const lost = other.objects
    .filter((object) => object.owners.length === 0 && kinds.has(kindKey(object)))
    .find((object) => !keys.has(refKey(object)) && openEnds.some((end) => follows(object, end)));
  if (lost) throw cutOff(...names, lost);
}

function cutOff(name: string, other: string, lost: ObjectRef): InputError {
  return new InputError(
    `${name} may be cut off, since it ends where ${other} goes on with ${describeRef(lost)}: if it is whole, add the line \`...\` to the saved YAML, or \`[]\` to JSON.`,
  );
}
