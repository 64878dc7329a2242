import { groupBy } from "../collections";
import {
  numberAt,
  objectAt,
  objectsAt,
  textAt,
  textsAt,
  textsUnder,
  type JsonObject,
} from "../json";
import type { CertificateSummary } from "../snapshot/certificates";
import { KINDS } from "../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../snapshot/model";
import { refTo } from "../snapshot/refs";
import { matchesSelector, type Labels } from "../snapshot/selectors";
import { listOf } from "../text";
import { selectedWorkloads } from "./services";
import { indexed, type SnapshotView } from "./snapshot-view";
import type { Workload } from "./workloads";

/** Something that the API server calls: a webhook, or the server of an aggregated API. */
export interface Hook {
  type: "mutating" | "validating" | "conversion" | "api-service";
  /** The webhook configuration, the CRD or the APIService. Findings are on it. */
  owner: KubeObject;
  /** An admission webhook's own name, which is its findings' key; else the owner's. */
  name: string;
  service?: ObjectRef;
  port: number;
  url?: string;
  /** Absent without a CA bundle, and empty for one that holds no certificate. */
  certificates?: CertificateSummary[];
  failsClosed: boolean;
  definition: JsonObject;
}

function hookOf(
  type: Hook["type"],
  owner: KubeObject,
  definition: JsonObject,
  client: JsonObject | undefined,
): Hook {
  const name = textAt(client, "service", "name");
  const certificates = objectsAt(client, "caBundle").map((item) => ({
    subject: textAt(item, "subject") ?? "",
    notBefore: textAt(item, "notBefore") ?? "",
    notAfter: textAt(item, "notAfter") ?? "",
    fingerprint: textAt(item, "fingerprint") ?? "",
  }));
  return {
    type,
    owner,
    name: textAt(definition, "name") ?? owner.name,
    service: name
      ? refTo(KINDS.services, textAt(client, "service", "namespace") ?? "default", name)
      : undefined,
    port: numberAt(client, "service", "port") ?? 443,
    url: textAt(client, "url"),
    certificates: client?.caBundle ? certificates : undefined,
    failsClosed: definition.failurePolicy !== "Ignore",
    definition,
  };
}

function hooksIn(type: Hook["type"], configuration: KubeObject): Hook[] {
  return objectsAt(configuration.content, "webhooks").map((webhook) =>
    hookOf(type, configuration, webhook, objectAt(webhook, "clientConfig")),
  );
}

export const admissionHooksOf = indexed((view): Hook[] => [
  ...view.all(KINDS.mutatingWebhooks).flatMap((owner) => hooksIn("mutating", owner)),
  ...view.all(KINDS.validatingWebhooks).flatMap((owner) => hooksIn("validating", owner)),
]);

export const conversionHooksOf = indexed((view): Hook[] =>
  view.all(KINDS.crds).flatMap((crd) => {
    const webhook = objectAt(crd.content, "spec", "conversion", "webhook");
    return webhook ? [hookOf("conversion", crd, webhook, objectAt(webhook, "clientConfig"))] : [];
  }),
);

/** APIServices that the API server does not serve itself. */
export const aggregatedApisOf = indexed((view): Hook[] =>
  view.all(KINDS.apiServices).flatMap((owner) => {
    const spec = objectAt(owner.content, "spec");
    return spec?.service ? [hookOf("api-service", owner, spec, spec)] : [];
  }),
);

export const apiServicesByGroup = indexed((view) =>
  groupBy(view.all(KINDS.apiServices), ({ content }) => textAt(content, "spec", "group")),
);

export const hooksOf = indexed((view) => [
  ...admissionHooksOf(view),
  ...conversionHooksOf(view),
  ...aggregatedApisOf(view),
]);

export const admissionHooksByName = indexed((view) =>
  groupBy(admissionHooksOf(view), (hook) => hook.name),
);

export function isAdmissionHook({ type }: Hook): boolean {
  return type === "mutating" || type === "validating";
}

/** The workloads behind a hook's Service. */
export function serversOf(view: SnapshotView, { service }: Hook): readonly Workload[] {
  const backend = service && view.get(service);
  return backend ? selectedWorkloads(view, backend) : [];
}

/** The same hook in another snapshot. */
export function sameHookIn(view: SnapshotView | undefined, hook: Hook): Hook | undefined {
  return view && hookIndex(view).get(keyOf(hook));
}

function keyOf({ type, owner, name }: Hook): string {
  return `${type} ${owner.name} ${name}`;
}

const hookIndex = indexed((view) => new Map(hooksOf(view).map((hook) => [keyOf(hook), hook])));

/** "Webhook policy.example.com", "The conversion webhook of widgets.example.com". */
export function describeHook({ type, name }: Hook): string {
  if (type === "conversion") return `The conversion webhook of ${name}`;
  return `${type === "api-service" ? "APIService" : "Webhook"} ${name}`;
}

/** The requests that an admission webhook takes: "CREATE and UPDATE of pods". */
export function requestsOf({ definition }: Hook): string {
  const all = (field: string, everything: string): string => {
    const values = new Set(textsUnder(definition.rules, field));
    return values.has("*") || values.has("*/*") ? everything : listOf([...values]);
  };
  return `${all("operations", "every write")} of ${all("resources", "every kind that it names")}`;
}

function namespaceLabels(view: SnapshotView, name: string): Labels {
  return {
    "kubernetes.io/metadata.name": name,
    ...view.named(KINDS.namespaces, name)?.labels,
  };
}

/** The namespaces that an admission webhook applies to; undefined for all of them. */
export function namespacesOf(view: SnapshotView, { definition }: Hook): string[] | undefined {
  const selector = objectAt(definition, "namespaceSelector");
  if (!selector || Object.keys(selector).length === 0 || !view.sees("namespaces", null))
    return undefined;
  const names = view.all(KINDS.namespaces).map(({ name }) => name);
  return names.filter((name) => matchesSelector(selector, namespaceLabels(view, name)));
}

/**
 * Whether the API server asks this webhook before it creates such a pod. See ShouldCallHook in
 * https://github.com/kubernetes/kubernetes/blob/v1.33.0/staging/src/k8s.io/apiserver/pkg/admission/plugin/webhook/generic/webhook.go
 */
export function interceptsPods(
  view: SnapshotView,
  { definition }: Hook,
  namespace: string,
  labels: Labels,
): boolean {
  const takesPods = objectsAt(definition, "rules").some((rule) => {
    const has = (field: string, ...wanted: string[]): boolean =>
      textsAt(rule, field).some((value) => value === "*" || wanted.includes(value));
    return (
      rule.scope !== "Cluster" &&
      has("apiGroups", "") &&
      has("operations", "CREATE") &&
      has("resources", "pods", "*/*")
    );
  });
  return (
    takesPods &&
    matchesSelector(objectAt(definition, "namespaceSelector"), namespaceLabels(view, namespace)) &&
    matchesSelector(objectAt(definition, "objectSelector"), labels)
  );
}
