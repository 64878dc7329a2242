import type { JsonObject } from "../json";
import { object, type Extras } from "./objects";
import { releaseSecret } from "./releases";
import { workload } from "./workloads";

const GROUP = "toys.example.com";

interface WidgetCrdOptions {
  kind?: string;
  /** The schemas of the fields of `spec`. */
  fields?: JsonObject;
  required?: string[];
  /** Whether each version is served. The first is the one that is stored. */
  versions?: Record<string, boolean>;
  metadata?: JsonObject;
  spec?: JsonObject;
  status?: JsonObject;
}

export function widgetCrd(options: WidgetCrdOptions = {}): Extras {
  const {
    kind = "Widget",
    fields = { size: { type: "integer" } },
    versions = { v1: true },
  } = options;
  const plural = `${kind.toLowerCase()}s`;
  const spec = { type: "object", properties: fields, required: options.required };
  return object("apiextensions.k8s.io/v1", "CustomResourceDefinition", `${plural}.${GROUP}`, {
    metadata: options.metadata,
    spec: {
      group: GROUP,
      names: { kind, plural },
      versions: Object.entries(versions).map(([name, served], index) => ({
        name,
        served,
        storage: index === 0,
        schema: { openAPIV3Schema: { type: "object", properties: { spec } } },
      })),
      ...options.spec,
    },
    status: options.status,
  });
}

export function widget(id: string, spec: JsonObject = { size: 5 }, metadata?: JsonObject): Extras {
  return object(`${GROUP}/v1`, "Widget", id, { metadata, spec });
}

/** A Deployment, and the role that lets it control widgets. */
export function widgetController(name = "maker", tag = "1.0"): JsonObject[] {
  const rbac = "rbac.authorization.k8s.io/v1";
  return [
    ...workload(`ops/${name}`, {
      image: `example.com/${name}:${tag}`,
      podSpec: { serviceAccountName: name },
    }),
    object(rbac, "ClusterRole", name, {
      rules: [{ apiGroups: [GROUP], resources: ["widgets/status"], verbs: ["update"] }],
    }),
    object(rbac, "ClusterRoleBinding", name, {
      roleRef: { kind: "ClusterRole", name },
      subjects: [{ kind: "ServiceAccount", namespace: "ops", name }],
    }),
  ];
}

/** Helm's record of the release `ops/toys`, whose chart has these in `crds/`. */
export function widgetRelease(version: string, crds: JsonObject[], manifest = ""): JsonObject {
  const files = crds.map((crd, i) => ({
    name: `crds/${i}.json`,
    data: Buffer.from(JSON.stringify(crd)).toString("base64"),
  }));
  const release = { chart: { metadata: { name: "toys", version }, files }, manifest };
  return releaseSecret("ops/toys", 1, "deployed", release);
}
