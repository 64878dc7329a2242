import { z } from "zod";
import { segment, type ResourceList } from "../catalog";

/** Servers before 1.30 know no such type, and answer with the plain list of groups. */
export const ACCEPT_AGGREGATED =
  "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList, application/json";

const resourceSchema = z.object({
  resource: z.string(),
  /** Absent or empty where only subresources are served. */
  responseKind: z.object({ kind: z.string().optional() }).nullish(),
  scope: z.string(),
  verbs: z.array(z.string()).nullish(),
});

const versionSchema = z.object({
  version: segment,
  freshness: z.string().optional(),
  resources: z.array(resourceSchema).nullish(),
});

/** Every version of every group, the preferred one first, with its resources where they are sure. */
export const aggregatedSchema = z
  .object({
    kind: z.literal("APIGroupDiscoveryList"),
    items: z.array(
      z.object({
        metadata: z.object({ name: segment }),
        versions: z.array(versionSchema).nullish(),
      }),
    ),
  })
  .transform(({ items }) =>
    items.flatMap(({ metadata, versions }) =>
      (versions ?? []).map((entry) => {
        const groupVersion = `${metadata.name}/${entry.version}`;
        return { groupVersion, list: listOf(groupVersion, entry) };
      }),
    ),
  );

function listOf(
  groupVersion: string,
  { freshness, resources }: z.infer<typeof versionSchema>,
): ResourceList | undefined {
  if (freshness === "Stale" || !resources?.length) return undefined;
  return {
    groupVersion,
    resources: resources.flatMap(({ resource: name, responseKind, scope, verbs }) =>
      responseKind?.kind
        ? { name, kind: responseKind.kind, namespaced: scope === "Namespaced", verbs }
        : [],
    ),
  };
}
