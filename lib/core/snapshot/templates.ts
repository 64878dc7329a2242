import { isDefined } from "../collections";
import { objectAt, objectsAt, textAt, textMapAt, type JsonObject } from "../json";
import { KINDS } from "./kinds";
import type { KubeObject } from "./model";
import { kindKey, type GroupKind } from "./refs";

const WORKLOAD_KINDS = [
  KINDS.deployments,
  KINDS.statefulSets,
  KINDS.daemonSets,
  KINDS.replicaSets,
  KINDS.replicationControllers,
  KINDS.cronJobs,
  KINDS.jobs,
];
const WORKLOAD_KEYS = new Set(WORKLOAD_KINDS.map(kindKey));

export function isWorkloadKind(kind: GroupKind): boolean {
  return WORKLOAD_KEYS.has(kindKey(kind));
}

export interface PodTemplate {
  labels: Record<string, string>;
  spec: JsonObject;
}

/** The pod template of a workload, or of a custom resource that is shaped like one. */
export function templateOf({ content }: KubeObject): PodTemplate | undefined {
  const template =
    objectAt(content, "spec", "jobTemplate", "spec", "template") ??
    objectAt(content, "spec", "template");
  const spec = objectAt(template, "spec");
  return spec?.containers ? { labels: textMapAt(template, "metadata", "labels"), spec } : undefined;
}

export interface Container {
  name: string;
  image: string;
}

/** The spec of a container or an init container. */
export function containerNamed(
  template: PodTemplate | undefined,
  name: string | undefined,
): JsonObject | undefined {
  return ["containers", "initContainers"]
    .flatMap((list) => objectsAt(template?.spec, list))
    .find((container) => container.name === name);
}

/** The main containers come first. */
export function containersOf({ spec }: PodTemplate): Container[] {
  return [...objectsAt(spec, "containers"), ...objectsAt(spec, "initContainers")]
    .map((container) => {
      const [name, image] = [textAt(container, "name"), textAt(container, "image")];
      return name && image ? { name, image } : undefined;
    })
    .filter(isDefined);
}

export function imagesIn(template: PodTemplate | undefined): string[] {
  return template ? containersOf(template).map(({ image }) => image) : [];
}

/** The labels or annotations that a workload gives its pods, also where no spec comes with them. */
export function podMetadataOf(
  { content }: KubeObject,
  part: "labels" | "annotations",
): Readonly<Record<string, string>> {
  const holder = objectAt(content, "spec", "jobTemplate") ?? content;
  return textMapAt(holder, "spec", "template", "metadata", part);
}
