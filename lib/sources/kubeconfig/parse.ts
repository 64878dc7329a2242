import { newClusters, newUsers } from "@kubernetes/client-node/dist/config_types.js";
import { parseDocument } from "yaml";
import { InputError } from "@/lib/core/errors";
import { isJsonObject, textAt } from "@/lib/core/json";
import { tidyYaml } from "../files/pasted";
import { kubeconfigSchema, type Kubeconfig } from "./model";

/** As in kubectl, an incomplete entry is an error only for the context that uses it. */
const SKIP_INCOMPLETE = { onInvalidEntry: "filter" } as const;

/** `source` starts each error message. No message quotes the text, which holds credentials. */
export function parseKubeconfig(text: string, source: string): Kubeconfig {
  const value = parseYaml(tidyYaml(text, source), source) ?? {};
  if (!isJsonObject(value) || (textAt(value, "kind") ?? "Config") !== "Config") {
    const why = isJsonObject(value)
      ? "its kind is not Config"
      : "it lacks clusters, users and contexts";
    throw new InputError(`${source} is not a kubeconfig: ${why}.`);
  }
  const { data, error } = kubeconfigSchema.safeParse(value);
  if (!data) {
    const path = error.issues[0]?.path.join(".");
    throw new InputError(`${source} has a missing or wrong value at ${path}.`);
  }

  function byName<Entry extends { name: string }>(
    noun: string,
    entries: Entry[],
  ): Map<string, Entry> {
    const map = new Map<string, Entry>();
    for (const entry of entries) {
      if (map.has(entry.name))
        throw new InputError(`${source} has two ${noun} named "${entry.name}".`);
      map.set(entry.name, entry);
    }
    return map;
  }
  const clusters = (data.clusters ?? []).flatMap(({ name, cluster = {} }) =>
    newClusters([{ name, cluster }], SKIP_INCOMPLETE).map((known) => ({
      ...known,
      extensions: cluster.extensions,
    })),
  );
  const users = (data.users ?? []).flatMap(({ name, user = {} }) => {
    const { tokenFile, "as-uid": uid, "as-groups": groups, "as-user-extra": extra } = user;
    const impersonation = { "as-uid": uid, "as-groups": groups, "as-user-extra": extra };
    return newUsers([{ name, user }], SKIP_INCOMPLETE).map((known) => ({
      ...known,
      tokenFile,
      impersonation,
    }));
  });
  const contexts = (data.contexts ?? []).map(({ name, context }) => ({
    name,
    cluster: context?.cluster ?? "",
    user: context?.user ?? "",
    namespace: context?.namespace,
  }));
  return {
    currentContext: data["current-context"],
    clusters: byName("clusters", clusters),
    users: byName("users", users),
    contexts: byName("contexts", contexts),
  };
}

function parseYaml(text: string, source: string): unknown {
  const document = parseDocument(text, { merge: true, uniqueKeys: false, logLevel: "silent" });
  const [error] = document.errors;
  if (error) throw new InputError(`${source} is not valid YAML (line ${error.linePos?.[0].line}).`);
  try {
    return document.toJS();
  } catch {
    throw new InputError(`${source} has YAML aliases that cannot be resolved.`);
  }
}
