import { groupBy, uniqueBy } from "@/lib/core/collections";
import type { JsonObject } from "@/lib/core/json";
import { KINDS, knownKind, type KnownKind } from "@/lib/core/snapshot/kinds";
import { parseRawObject } from "@/lib/core/snapshot/raw";
import { isKind, joinApiVersion, kindKey } from "@/lib/core/snapshot/refs";
import { NOW } from "@/lib/core/testing/objects";

/** The files of a dump whose discovery shows the kinds of these objects, and `otherKinds`. */
export function dumpOf(
  objects: JsonObject[],
  write: (list: JsonObject) => string = JSON.stringify,
  otherKinds: KnownKind[] = Object.values(KINDS),
): Record<string, string> {
  const files: Record<string, string> = {};
  const raws = objects.map((object) => parseRawObject(object));
  const kinds = uniqueBy(
    [
      ...raws.map(({ apiVersion, group, kind, namespace }) => ({
        apiVersion,
        group,
        kind,
        resource: knownKind({ group, kind })?.resource ?? `${kind.toLowerCase()}s`,
        namespaced: namespace !== null,
      })),
      ...otherKinds.map((kind) => ({
        ...kind,
        apiVersion: joinApiVersion({ ...kind, version: "v1" }),
      })),
    ],
    kindKey,
  );
  const groups = [];
  for (const [groupVersion, served] of groupBy(kinds, (kind) => kind.apiVersion)) {
    const [version, group = ""] = groupVersion.split("/").reverse();
    const resources = served.map(({ kind, resource: name, namespaced }) => {
      const items = raws.filter((raw) => isKind(raw, { group, kind })).map((raw) => raw.body);
      const list = { apiVersion: "v1", items, kind: "List" };
      files[`resources/${group ? `${name}.${group}` : name}.json`] = write(list);
      return { name, kind, namespaced, verbs: ["list"] };
    });
    const discovery = JSON.stringify({ groupVersion, resources });
    files[`discovery/${groupVersion.replace("/", "_")}.json`] = discovery;
    const only = { groupVersion, version };
    if (group) groups.push({ name: group, versions: [only], preferredVersion: only });
  }
  return {
    ...files,
    "discovery/apis.json": JSON.stringify({ groups }),
    "version.json": '{"gitVersion":"v1.33.4"}',
    "readyz.txt": "[+]ping ok\n",
    "metrics.txt": "process_start_time_seconds 5\n",
    "captured-at.txt": `${NOW}\n`,
  };
}
