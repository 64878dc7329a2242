import {
  asText,
  at,
  isJsonObject,
  objectAt,
  objectsAt,
  textAt,
  type Json,
  type JsonObject,
} from "../json";
import { HELM_RELEASE, isCustomKind, KINDS } from "../snapshot/kinds";
import type { KubeObject } from "../snapshot/model";
import { isKind } from "../snapshot/refs";
import { isWorkloadKind } from "../snapshot/templates";
import { versionsOf } from "../view/crds";
import type { SnapshotView } from "../view/snapshot-view";
import { inStableOrder } from "./lists";
import { isNoisyMetadata } from "./noise";
import { isServerDefault } from "./server-defaults";

export interface DocumentOptions {
  /** Leave out what each cluster assigns for itself: addresses, node ports, volume names. */
  crossCluster?: boolean;
  /** Two versions of a custom kind have nothing else in common. */
  metadataAndConditionsOnly?: boolean;
}

/** Fields that hold the user's own keys, where a name such as `protocol` means nothing. */
const FREE_FORM = new Set([
  "data",
  "parameters",
  "labels",
  "annotations",
  "matchLabels",
  "selector",
  "nodeSelector",
  "schema",
]);
const ASSIGNED = new Set(["clusterIP", "clusterIPs", "uid", "resourceVersion"]);
const ASSIGNED_BY_CLUSTER = new Set([
  "nodePort",
  "healthCheckNodePort",
  "loadBalancer",
  "volumeName",
  "caBundle",
]);
const STATUS_FIELDS = [
  "phase",
  "state",
  "health",
  "loadBalancer",
  "addresses",
  "storedVersions",
  "nodeInfo",
];
/** Conditions of Kubernetes' own kinds that flip in every rollout, or that new versions add. */
const ROUTINE_CONDITIONS = new Set([
  "Progressing",
  "AbleToScale",
  "ScalingLimited",
  "DisruptionAllowed",
  "Complete",
  "SuccessCriteriaMet",
]);

function conditionsOf(object: KubeObject): JsonObject[] {
  const conditions = objectsAt(object.content, "status", "conditions");
  if (isKind(object, KINDS.autoscalers)) {
    return conditions.filter(({ type, status }) => type === "ScalingActive" && status === "False");
  }
  return conditions.filter(({ type, status }) => {
    if (isCustomKind(object)) return true;
    // A workload's status is judged by the rules, which know a rollout from a failure.
    if (isWorkloadKind(object))
      return (type === "ReplicaFailure" || type === "Failed") && status === "True";
    return !ROUTINE_CONDITIONS.has(asText(type));
  });
}

function statusOf(object: KubeObject, conditionsOnly: boolean): JsonObject | undefined {
  const status = objectAt(object.content, "status");
  if (isKind(object, HELM_RELEASE)) return { ...status, updatedAt: undefined };
  const conditions = conditionsOf(object).map(({ type, status, reason }) => ({
    type,
    status,
    reason,
  }));
  const entries = [
    ...(conditionsOnly ? [] : STATUS_FIELDS).map((field) => [field, at(status, field)] as const),
    ["conditions", conditions] as const,
  ].filter(([, value]) => value && Object.keys(value).length > 0);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function contentOf(view: SnapshotView, object: KubeObject): JsonObject {
  const { status, ...content } = object.content;
  if (isKind(object, KINDS.serviceAccounts)) return { ...content, secrets: undefined };
  if (isKind(object, KINDS.clusterRoles) && content.aggregationRule)
    return { ...content, rules: undefined };
  if (!isKind(object, KINDS.crds)) return content;
  const schemas = new Map(versionsOf(view, object).map(({ name, schema }) => [name, schema]));
  const versions = objectsAt(content, "spec", "versions").map(({ schemaHash, ...version }) => ({
    ...version,
    schema: schemas.get(textAt(version, "name") ?? ""),
  }));
  return { spec: { ...objectAt(content, "spec"), versions } };
}

function metadataOf(object: KubeObject): JsonObject {
  const quiet = (map: Record<string, string>): JsonObject | undefined =>
    Object.keys(map).some((key) => !isNoisyMetadata(key)) ? map : undefined;
  const owners = object.owners.map(({ kind, name }) => ({ kind, name }));
  return {
    name: object.name,
    namespace: object.namespace ?? undefined,
    labels: quiet(object.labels),
    annotations: quiet(object.annotations),
    ownerReferences: owners.length > 0 ? owners : undefined,
    deletionTimestamp: object.deletedAt,
    finalizers: object.deletedAt ? object.finalizers : undefined,
  };
}

/** Sorts keys and lists, and drops what the server filled in. */
function tidy(value: Json, field: string, isBuiltIn: boolean, options: DocumentOptions): Json {
  if (Array.isArray(value)) {
    return inStableOrder(
      field,
      value.map((item) => tidy(item, field, isBuiltIn, options)),
      isBuiltIn,
    );
  }
  if (!isJsonObject(value)) return value;
  const hasDefaults = isBuiltIn && !FREE_FORM.has(field);
  const entries: [string, Json][] = [];
  for (const key of withNameFirst(Object.keys(value).sort())) {
    const item = value[key];
    if (item === undefined || isNoisyMetadata(key)) continue;
    if (hasDefaults && ASSIGNED.has(key) && item !== "None") continue;
    if (hasDefaults && options.crossCluster && ASSIGNED_BY_CLUSTER.has(key)) continue;
    const tidied = tidy(item, key, hasDefaults, options);
    if (!hasDefaults || !isServerDefault(value, key, tidied)) entries.push([key, tidied]);
  }
  return Object.fromEntries(entries);
}

function withNameFirst(keys: string[]): string[] {
  return keys.indexOf("name") > 0 ? ["name", ...keys.filter((key) => key !== "name")] : keys;
}

/** An object as it is compared and shown: like its manifest, without what is not worth showing. */
export function documentOf(
  view: SnapshotView,
  object: KubeObject,
  options: DocumentOptions = {},
): JsonObject {
  const shallow = options.metadataAndConditionsOnly === true;
  const body = { ...(shallow ? {} : contentOf(view, object)), status: statusOf(object, shallow) };
  const tidied = tidy(body, "", !isCustomKind(object), options);
  const { status, ...rest } = isJsonObject(tidied) ? tidied : {};
  return {
    kind: object.kind,
    metadata: tidy(metadataOf(object), "metadata", false, options),
    ...rest,
    status: status && Object.keys(status).length > 0 ? status : undefined,
  };
}
