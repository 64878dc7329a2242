import { groupBy } from "@/lib/core/collections";
import type { JsonObject } from "@/lib/core/json";
import { knownKind } from "@/lib/core/snapshot/kinds";
import { parseRawObject } from "@/lib/core/snapshot/raw";
import { NOW } from "@/lib/core/testing/objects";

/** The files of a dump of a cluster that serves only the kinds of these objects. */
export function dumpOf(
  objects: JsonObject[],
  write: (list: JsonObject) => string = JSON.stringify,
): Record<string, string> {
  const files: Record<string, string> = {};
  const raws = objects.map((object) => parseRawObject(object));
  const groups = [];
  for (const [groupVersion, served] of groupBy(raws, (raw) => raw.apiVersion)) {
    const [version, group = ""] = groupVersion.split("/").reverse();
    const resources = Array.from(groupBy(served, (raw) => raw.kind)).map(([kind, items]) => {
      const name = knownKind({ group, kind })?.resource ?? `${kind.toLowerCase()}s`;
      const list = { apiVersion: "v1", items: items.map((raw) => raw.body), kind: "List" };
      files[`resources/${group ? `${name}.${group}` : name}.json`] = write(list);
      return { name, kind, namespaced: items[0]?.namespace !== null, verbs: ["list"] };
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
