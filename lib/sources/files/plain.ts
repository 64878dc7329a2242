import { InputError } from "@/lib/core/errors";
import { isJsonObject, textAt, type Json } from "@/lib/core/json";
import { SnapshotBuilder } from "@/lib/core/snapshot/builder";
import {
  canonicalGroup,
  isCollected,
  isCustomKind,
  KINDS,
  knownKind,
} from "@/lib/core/snapshot/kinds";
import type { Snapshot } from "@/lib/core/snapshot/model";
import { parseRawObject, type RawObject } from "@/lib/core/snapshot/raw";
import { splitApiVersion } from "@/lib/core/snapshot/refs";
import { ContentError, type Chunks } from "../streams";
import { Copies } from "./copies";
import { asFaultyObject, readObjects } from "./objects";
import { SavedOrder } from "./open-ends";
import type { Tree } from "./tree";
import { restoreTypes } from "./typed-fields";

const OBJECTS_FILE = /\.(json|ya?ml)$/i;

const VALUES_FILE = /(^|\/)values[^/]*$/i;

export interface PlainOptions {
  /** For a repository, with its overlays and placeholders: the last copy counts, and a file may be empty. */
  lenient?: boolean;
  /** Sees each object with its path in the folder, and gives what is to be read in its place. */
  prepare?(raw: RawObject, path?: string): Json;
  order?: SavedOrder;
}

export async function readPlainFile(chunks: Chunks, options: PlainOptions = {}): Promise<Snapshot> {
  const objects = new PlainObjects(options);
  await objects.read(chunks);
  return objects.build();
}

/** `name` is the folder's or the archive's, for complaints about the files in it. */
export async function readPlainTree(
  tree: Tree,
  name: string,
  options: PlainOptions,
): Promise<Snapshot> {
  const objects = new PlainObjects(options);
  for await (const entry of tree()) {
    if (!OBJECTS_FILE.test(entry.path)) continue;
    try {
      // A kubectl that fails leaves an empty file, while a chart may well have no values.
      const mayBeEmpty = options.lenient || VALUES_FILE.test(entry.path);
      await objects.read(mayBeEmpty ? entry.open() : nonEmpty(entry.open()), entry.path);
    } catch (error) {
      // Nothing says which objects the file should have held, so this cannot be a gap.
      if (!(error instanceof ContentError)) throw error;
      throw new InputError(`${entry.path} in ${name} ${error.message}.`);
    }
  }
  return objects.build();
}

async function* nonEmpty(chunks: Chunks): Chunks {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    yield chunk;
  }
  if (size === 0)
    throw new ContentError(
      "is empty, so what it should hold is not known: save it again, or remove it",
    );
}

class PlainObjects {
  private readonly builder = new SnapshotBuilder();
  private readonly copies = new Copies();
  private isEmpty = true;

  private readonly order: SavedOrder;

  constructor(private readonly options: PlainOptions) {
    this.order = options.order ?? new SavedOrder();
  }

  read(chunks: Chunks, path?: string): Promise<void> {
    return readObjects(chunks, {
      object: (value) => this.add(value, path),
      openEnd: () => this.order.noteOpenEnd(path),
      list: ({ apiVersion = "", kind = "" }) => {
        // An empty ServiceList says that there is no Service, which is no gap.
        const { group, version } = splitApiVersion(apiVersion);
        const known = knownKind({ group: canonicalGroup({ group, kind }), kind });
        if (!known || !version) return;
        this.builder.markRead({ ...known, version });
        this.isEmpty = false;
      },
    });
  }

  build(): Snapshot {
    if (this.isEmpty) throw new ContentError("holds no Kubernetes objects, snapshot or dump");
    const openEnds = this.order.ends();
    return { ...this.builder.build({ origin: "files" }), ...(openEnds.length > 0 && { openEnds }) };
  }

  private add(value: Json, path?: string): void {
    if (!isObject(value)) return;
    const name = textAt(value, "metadata", "name");
    const missing = ["apiVersion", "kind"].find((field) => !textAt(value, field));
    if (missing || !name) {
      const what = name ? `the object "${name}"` : "an object";
      throw new ContentError(`holds ${what} without ${missing ?? "metadata.name"}`);
    }
    checkSpelling(value, name);
    try {
      const raw = parseRawObject(value);
      restoreTypes(raw, this.options.lenient ?? false);
      this.order.note(raw, path);
      const isChecked = !this.options.lenient && isCollected(raw);
      if (!isChecked || this.copies.admits(raw, path))
        this.builder.add(this.options.prepare?.(raw, path) ?? value);
    } catch (error) {
      throw asFaultyObject(error);
    }
    this.isEmpty = false;
  }
}

/** False for what lies beside manifests: Helm values, a Chart.yaml, a Kustomization, a template. */
function isObject(value: Json): boolean {
  if (!isJsonObject(value)) return false;
  if (textAt(value, "metadata", "generateName")) return Boolean(textAt(value, "metadata", "name"));
  const { group } = splitApiVersion(textAt(value, "apiVersion") ?? "");
  if (group === "kustomize.config.k8s.io") return false;
  return "metadata" in value || Boolean(knownKind({ group, kind: textAt(value, "kind") ?? "" }));
}

/** A mistyped kind would be left out as one that snapshots do not hold, and so look deleted. */
function checkSpelling(value: Json, name: string): void {
  const [apiVersion = "", kind = ""] = [textAt(value, "apiVersion"), textAt(value, "kind")];
  const { group } = splitApiVersion(apiVersion);
  if (isCustomKind({ group }) || isCollected({ group, kind })) return;
  const letters = kind
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^a-z]/g, "");
  const meant = Object.values(KINDS).find((known) => known.kind.toLowerCase() === letters);
  if (!meant) return;
  throw new ContentError(
    `gives "${name}" the kind "${kind}" of ${apiVersion}, but Kubernetes has ${meant.kind} in ${meant.group || "v1"}`,
  );
}
