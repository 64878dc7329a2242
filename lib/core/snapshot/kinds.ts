import { wholeOf } from "../patterns";
import { splitApiVersion, type GroupKind } from "./refs";
import { isKind, kindKey } from "./refs";

export interface KnownKind extends GroupKind {
  resource: string;
  namespaced: boolean;
}

const namespaced = (group: string, kind: string, resource: string): KnownKind => ({
  group,
  kind,
  resource,
  namespaced: true,
});
const clusterWide = (group: string, kind: string, resource: string): KnownKind => ({
  ...namespaced(group, kind, resource),
  namespaced: false,
});

const ADMISSION = "admissionregistration.k8s.io";
const NETWORKING = "networking.k8s.io";
const RBAC = "rbac.authorization.k8s.io";
const STORAGE = "storage.k8s.io";

/** The kinds of Kubernetes itself that a snapshot reads. */
export const KINDS = {
  apiServices: clusterWide("apiregistration.k8s.io", "APIService", "apiservices"),
  autoscalers: namespaced("autoscaling", "HorizontalPodAutoscaler", "horizontalpodautoscalers"),
  budgets: namespaced("policy", "PodDisruptionBudget", "poddisruptionbudgets"),
  claims: namespaced("", "PersistentVolumeClaim", "persistentvolumeclaims"),
  clusterRoleBindings: clusterWide(RBAC, "ClusterRoleBinding", "clusterrolebindings"),
  clusterRoles: clusterWide(RBAC, "ClusterRole", "clusterroles"),
  configMaps: namespaced("", "ConfigMap", "configmaps"),
  crds: clusterWide(
    "apiextensions.k8s.io",
    "CustomResourceDefinition",
    "customresourcedefinitions",
  ),
  cronJobs: namespaced("batch", "CronJob", "cronjobs"),
  csiDrivers: clusterWide(STORAGE, "CSIDriver", "csidrivers"),
  csiNodes: clusterWide(STORAGE, "CSINode", "csinodes"),
  daemonSets: namespaced("apps", "DaemonSet", "daemonsets"),
  deployments: namespaced("apps", "Deployment", "deployments"),
  endpoints: namespaced("", "Endpoints", "endpoints"),
  endpointSlices: namespaced("discovery.k8s.io", "EndpointSlice", "endpointslices"),
  events: namespaced("", "Event", "events"),
  ingressClasses: clusterWide(NETWORKING, "IngressClass", "ingressclasses"),
  ingresses: namespaced(NETWORKING, "Ingress", "ingresses"),
  jobs: namespaced("batch", "Job", "jobs"),
  limitRanges: namespaced("", "LimitRange", "limitranges"),
  mutatingWebhooks: clusterWide(
    ADMISSION,
    "MutatingWebhookConfiguration",
    "mutatingwebhookconfigurations",
  ),
  namespaces: clusterWide("", "Namespace", "namespaces"),
  networkPolicies: namespaced(NETWORKING, "NetworkPolicy", "networkpolicies"),
  nodes: clusterWide("", "Node", "nodes"),
  pods: namespaced("", "Pod", "pods"),
  priorityClasses: clusterWide("scheduling.k8s.io", "PriorityClass", "priorityclasses"),
  quotas: namespaced("", "ResourceQuota", "resourcequotas"),
  replicaSets: namespaced("apps", "ReplicaSet", "replicasets"),
  replicationControllers: namespaced("", "ReplicationController", "replicationcontrollers"),
  roleBindings: namespaced(RBAC, "RoleBinding", "rolebindings"),
  roles: namespaced(RBAC, "Role", "roles"),
  runtimeClasses: clusterWide("node.k8s.io", "RuntimeClass", "runtimeclasses"),
  secrets: namespaced("", "Secret", "secrets"),
  securityPolicies: clusterWide("policy", "PodSecurityPolicy", "podsecuritypolicies"),
  serviceAccounts: namespaced("", "ServiceAccount", "serviceaccounts"),
  services: namespaced("", "Service", "services"),
  statefulSets: namespaced("apps", "StatefulSet", "statefulsets"),
  storageClasses: clusterWide(STORAGE, "StorageClass", "storageclasses"),
  validatingWebhooks: clusterWide(
    ADMISSION,
    "ValidatingWebhookConfiguration",
    "validatingwebhookconfigurations",
  ),
  volumes: clusterWide("", "PersistentVolume", "persistentvolumes"),
} as const;

const FLOW_CONTROL = "flowcontrol.apiserver.k8s.io";

/** Read only for the API versions that wrote them, since those were removed lately. None is stored. */
export const VERSION_ONLY_KINDS = [
  clusterWide(ADMISSION, "ValidatingAdmissionPolicy", "validatingadmissionpolicies"),
  clusterWide(ADMISSION, "ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings"),
  clusterWide(FLOW_CONTROL, "FlowSchema", "flowschemas"),
  clusterWide(FLOW_CONTROL, "PriorityLevelConfiguration", "prioritylevelconfigurations"),
];

export function isVersionOnly(kind: GroupKind): boolean {
  return VERSION_ONLY_KINDS.some((item) => isKind(kind, item));
}

/** Not a kind of the API: a release's newest revision, decoded from Helm's storage. */
export const HELM_RELEASE: KnownKind = namespaced("helm.sh", "Release", "releases");

/** Not a kind of the API: the subject of findings on the API server itself. */
export const CONTROL_PLANE = {
  group: "",
  kind: "ControlPlane",
  namespace: null,
  name: "kubernetes",
};

const KNOWN = new Map(Object.values(KINDS).map((kind) => [kindKey(kind), kind]));

export function knownKind(kind: GroupKind): KnownKind | undefined {
  return KNOWN.get(kindKey(kind));
}

const BUILT_IN_GROUPS = new Set([
  ...Object.values(KINDS).map((kind) => kind.group),
  "authentication.k8s.io",
  "authorization.k8s.io",
  "certificates.k8s.io",
  "coordination.k8s.io",
  "events.k8s.io",
  "extensions",
  FLOW_CONTROL,
  "internal.apiserver.k8s.io",
  "resource.k8s.io",
  "storagemigration.k8s.io",
]);

export function isCustomKind({ group }: Pick<GroupKind, "group">): boolean {
  return !BUILT_IN_GROUPS.has(group) && group !== HELM_RELEASE.group;
}

const MOVED_KINDS: Record<string, string> = {
  "extensions/DaemonSet": "apps",
  "extensions/Deployment": "apps",
  "extensions/Ingress": NETWORKING,
  "extensions/NetworkPolicy": NETWORKING,
  "extensions/PodSecurityPolicy": "policy",
  "extensions/ReplicaSet": "apps",
  "events.k8s.io/Event": "",
};

/** The group that a kind is filed under, where two groups serve the same objects. */
export function canonicalGroup(kind: GroupKind): string {
  return MOVED_KINDS[kindKey(kind)] ?? kind.group;
}

/** The kind that a manifest or a reference means, under the group that it has today. */
export function kindIn(apiVersion: string, kind: string): GroupKind {
  return { group: canonicalGroup({ group: splitApiVersion(apiVersion).group, kind }), kind };
}

/** Measurements, access tokens, catalogues and scan results: large or secret, and never a cause. */
const UNREAD_GROUPS = wholeOf([
  /(custom\.|external\.)?metrics\.k8s\.io|(oauth|image|user|project)\.openshift\.io/,
  /packages\.operators\.coreos\.com|wgpolicyk8s\.io|openreports\.io|reports\.kyverno\.io/,
  /aquasecurity\.github\.io|spdx\.softwarecomposition\.kubescape\.io/,
]);

/** There is one of these for each pod or each login. */
const UNREAD_KINDS = new Set([
  "cilium.io/CiliumEndpoint",
  "cilium.io/CiliumEndpointSlice",
  "cilium.io/CiliumIdentity",
  "crd.projectcalico.org/IPAMBlock",
  "crd.projectcalico.org/IPAMHandle",
  "dex.coreos.com/AuthCode",
  "dex.coreos.com/AuthRequest",
  "dex.coreos.com/RefreshToken",
  "management.cattle.io/Token",
]);

/** Whether snapshots hold this kind. One that they do not is neither read nor a gap. */
export function isCollected(kind: GroupKind): boolean {
  if (knownKind({ group: canonicalGroup(kind), kind: kind.kind })) return true;
  if (isVersionOnly(kind)) return true;
  return isCollectedGroup(kind.group) && isCustomKind(kind) && !UNREAD_KINDS.has(kindKey(kind));
}

export function isCollectedGroup(group: string): boolean {
  if (isCustomKind({ group })) return !UNREAD_GROUPS.test(group);
  return [...Object.values(KINDS), ...VERSION_ONLY_KINDS].some((kind) => kind.group === group);
}
