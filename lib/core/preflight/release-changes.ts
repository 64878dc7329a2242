import type { Severity } from "../finding/model";
import { at, objectAt, objectsAt, textAt, textsAt, textsUnder, type JsonObject } from "../json";
import { CONTROL_PLANE, KINDS } from "../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../snapshot/model";
import { refIn } from "../snapshot/refs";
import type { SnapshotView } from "../view/snapshot-view";
import { softwareOf } from "../view/software";
import { claimNamesOf, workloadsMatching } from "../view/workloads";
import { isConfigured, isKubeadm, KUBEADM_CONFIG } from "./distribution";
import { podPartsOf } from "./pod-parts";

/** An object that a change concerns, and the words that follow its name in a title. */
type Use = [subject: ObjectRef, what: string];

/** Something in the release notes of Kubernetes that a snapshot can show. */
interface ReleaseChange {
  id: string;
  minor: number;
  severity: Severity;
  /** Completes "…, which 1.36 …". */
  verb: string;
  effect: string;
  remedy: string;
  source: string;
  find(view: SnapshotView): Use[];
}

export function pullRequest(number: number): string {
  return `https://github.com/kubernetes/kubernetes/pull/${number}`;
}

const ANNOUNCEMENT_37 =
  "https://github.com/kubernetes/website/blob/016d7aea69a0/content/en/blog/_posts/2026/kubernetes-v1-37-release/index.md";

/** An IPv4 address with a leading zero, or an IPv4 range with bits set beyond its prefix. */
function isAmbiguousAddress(text: string): boolean {
  const [, address, prefix = "32"] = /^(\d+\.\d+\.\d+\.\d+)(?:\/(\d+))?$/.exec(text.trim()) ?? [];
  if (address === undefined) return false;
  const value = address.split(".").reduce((total, part) => total * 256 + Number(part), 0);
  return /(^|\.)0\d/.test(address) || value % 2 ** (32 - Number(prefix)) !== 0;
}

function ambiguousAt(subject: KubeObject, paths: string[], holder = subject.content): Use[] {
  const found = textsUnder(holder, ...paths).find(isAmbiguousAddress);
  return found ? [[subject, `has the ambiguous address ${found}`]] : [];
}

const POLICY_RANGES = ["ingress.from", "egress.to"].flatMap((peers) => [
  `spec.${peers}.ipBlock.cidr`,
  `spec.${peers}.ipBlock.except`,
]);
const SERVICE_ADDRESSES = ["spec.loadBalancerSourceRanges", "spec.externalIPs"];

function inKubeadmConfig(setting: RegExp, what: string): ReleaseChange["find"] {
  return (view) =>
    isConfigured(view.get(KUBEADM_CONFIG), setting) ? [[KUBEADM_CONFIG, what]] : [];
}

function inTreeCloud(provider: string, minor: number, source: number): ReleaseChange {
  return {
    id: `cloud-provider-${provider}`,
    minor,
    severity: "critical",
    verb: "removes",
    effect: "The control plane no longer has this cloud provider built in.",
    remedy: "Move to the external cloud controller manager, with --cloud-provider=external.",
    source: pullRequest(source),
    find: inKubeadmConfig(
      new RegExp(`cloud-provider(:|\\s+value:) *"?${provider}\\b`),
      `uses the in-tree cloud provider ${provider}`,
    ),
  };
}

function alphaApi(groupVersion: string, minor: number, source: number): ReleaseChange {
  return {
    id: groupVersion,
    minor,
    severity: "warning",
    verb: "removes",
    effect:
      "Objects of this alpha API are not carried over. A snapshot does not show whether there are any.",
    remedy: `Delete every object of ${groupVersion} before the upgrade.`,
    source: pullRequest(source),
    find: ({ snapshot }) =>
      snapshot.apis?.some((api) => api.groupVersion === groupVersion)
        ? [[CONTROL_PLANE, `serves ${groupVersion}`]]
        : [],
  };
}

function mayWrite({ content }: KubeObject, resource: RegExp): boolean {
  return objectsAt(content, "rules").some(
    (rule) =>
      textsAt(rule, "resources").some((each) => resource.test(each)) &&
      textsAt(rule, "verbs").some((verb) => /(update|patch|\*)$/.test(verb)),
  );
}

function seLinuxLabelOf(podSpec: JsonObject): string {
  const contexts = [...objectsAt(podSpec, "containers"), podSpec].map(
    (each) => each.securityContext,
  );
  if (contexts.some((context) => at(context, "privileged") === true)) return "privileged";
  return contexts.map((context) => textAt(context, "seLinuxOptions", "level")).find(Boolean) ?? "";
}

function claimsWithRivalLabels(view: SnapshotView): Use[] {
  return view.all(KINDS.volumes).flatMap(({ content }): Use[] => {
    const driver = view.named(KINDS.csiDrivers, textAt(content, "spec", "csi", "driver"));
    if (at(driver?.content, "spec", "seLinuxMount") !== true) return [];
    const claim = refIn(KINDS.claims, objectAt(content, "spec", "claimRef"), "");
    const labels = workloadsMatching(view, claim.namespace, {})
      .filter((workload) => claimNamesOf(workload).includes(claim.name))
      .flatMap(({ template }) => (template ? [template.spec] : []))
      .filter((spec) => at(spec, "securityContext", "seLinuxChangePolicy") !== "Recursive")
      .map(seLinuxLabelOf);
    const differ = new Set(labels).size > 1 && labels.some((label) => label.startsWith("s"));
    return differ ? [[claim, "is shared by pods with different SELinux labels"]] : [];
  });
}

function proxiesInIpvsMode(view: SnapshotView): Use[] {
  const byFile = view
    .allIn(KINDS.configMaps, "kube-system")
    .filter(
      (map) => map.name.startsWith("kube-proxy") && isConfigured(map, /^\s*mode: *["']?ipvs/m),
    );
  const hasFlag = (container: JsonObject): boolean =>
    /--proxy-mode[= ]ipvs/.test(textsUnder(container, "command", "args").join(" "));
  const byFlag = [...podPartsOf(view, "containers")]
    .filter(({ holder }) => objectsAt(holder, "containers").some(hasFlag))
    .map(({ subject }) => subject);
  return [...byFile, ...byFlag].map((subject) => [subject, "runs kube-proxy in ipvs mode"]);
}

/** From the release notes of 1.30 to 1.37. What needs more than a row is a check of its own. */
export const RELEASE_CHANGES: ReleaseChange[] = [
  {
    id: "security-context-deny",
    minor: 30,
    severity: "critical",
    verb: "removes",
    effect: "The API server no longer has this admission plugin.",
    remedy: "Take it off the API server's flags, and use Pod Security admission.",
    source: pullRequest(122612),
    find: inKubeadmConfig(
      /\bSecurityContextDeny\b/,
      "names the admission plugin SecurityContextDeny",
    ),
  },
  inTreeCloud("azure", 30, 122857),
  inTreeCloud("vsphere", 30, 122937),
  inTreeCloud("gce", 31, 124886),
  alphaApi("storagemigration.k8s.io/v1alpha1", 35, 134784),
  {
    id: "ipvs",
    minor: 35,
    severity: "warning",
    verb: "deprecates",
    effect: "It still works. It is expected to be off by default in 1.40, and gone in 1.43.",
    remedy: "Move kube-proxy to the nftables mode, or to iptables on old kernels.",
    source: ANNOUNCEMENT_37,
    find: proxiesInIpvsMode,
  },
  alphaApi("scheduling.k8s.io/v1alpha1", 36, 136976),
  {
    id: "external-ips",
    minor: 36,
    severity: "warning",
    verb: "deprecates",
    effect: "The field still works, and each write gets a warning.",
    remedy: "Move to a Service of the type LoadBalancer, or to a Gateway.",
    source: pullRequest(137293),
    find: (view) =>
      view
        .all(KINDS.services)
        .filter(({ content }) => textsAt(content, "spec", "externalIPs").length > 0)
        .map((service) => [service, "uses spec.externalIPs"]),
  },
  {
    id: "strict-addresses",
    minor: 36,
    severity: "warning",
    verb: "refuses",
    effect:
      "The stored object stays, but it cannot be created again, as in a restore or a new installation.",
    remedy:
      "Drop leading zeros, and write a range by its first address: 192.168.0.0/24, or 192.168.0.5/32 for one host.",
    source: pullRequest(137053),
    find: (view) => [
      ...view.all(KINDS.networkPolicies).flatMap((policy) => ambiguousAt(policy, POLICY_RANGES)),
      ...view.all(KINDS.services).flatMap((service) => ambiguousAt(service, SERVICE_ADDRESSES)),
    ],
  },
  {
    id: "strict-pod-addresses",
    minor: 36,
    severity: "critical",
    verb: "refuses",
    effect: "No new pod can be created from this template.",
    remedy: "Drop the leading zeros in hostAliases and dnsConfig.nameservers.",
    source: pullRequest(137053),
    find: (view) =>
      [...podPartsOf(view, "containers")].flatMap(({ subject, holder }) =>
        ambiguousAt(subject, ["hostAliases.ip", "dnsConfig.nameservers"], holder),
      ),
  },
  {
    id: "resource-claim-status",
    minor: 36,
    severity: "warning",
    verb: "no longer takes as enough",
    effect:
      "A DRA driver now also needs resourceclaims/driver, and a scheduler resourceclaims/binding.",
    remedy: "Upgrade the driver or the scheduler to a release whose role has these permissions.",
    source: pullRequest(134947),
    find: (view) =>
      view
        .all(KINDS.clusterRoles)
        .filter(
          (role) =>
            !role.name.startsWith("system:") &&
            mayWrite(role, /^resourceclaims\/status$/) &&
            !mayWrite(role, /^resourceclaims\/(driver|binding)$/),
        )
        .map((role) => [role, "grants only resourceclaims/status"]),
  },
  {
    id: "flex-volumes",
    minor: 36,
    severity: "warning",
    verb: "no longer sets up with kubeadm",
    effect: "The controller manager no longer has the directory of flex-volume plugins.",
    remedy:
      "Move to a CSI driver, or give the controller manager its own image, --flex-volume-plugin-dir and that mount.",
    source:
      "https://github.com/kubernetes/sig-release/blob/e8dfc805/releases/release-1.36/release-notes/release-notes-draft.md",
    find: (view) =>
      (isKubeadm(view) ? view.all(KINDS.volumes) : [])
        .filter(({ content }) => at(content, "spec", "flexVolume"))
        .map((volume) => [volume, "is a flex volume"]),
  },
  alphaApi("scheduling.k8s.io/v1alpha2", 37, 138572),
  {
    id: "selinux-mount",
    minor: 37,
    severity: "warning",
    verb: "no longer allows on one node",
    effect:
      "Where SELinux is on, the volume is mounted with one label, and pods with another fail to start.",
    remedy:
      "Give the pods the same label, or set securityContext.seLinuxChangePolicy to Recursive.",
    source: ANNOUNCEMENT_37,
    find: claimsWithRivalLabels,
  },
  {
    id: "kube-dns",
    minor: 37,
    severity: "info",
    verb: "deprecates",
    effect: "No new releases of it are expected after 1.40.",
    remedy: "Move to CoreDNS.",
    source: ANNOUNCEMENT_37,
    find: (view) =>
      softwareOf(view)
        .filter(({ name }) => name.includes("k8s-dns-kube-dns"))
        .map(({ workload }) => [workload, "runs kube-dns"]),
  },
];

/** What the release notes ask of a node's own files, which no snapshot shows. */
export const NODE_FILE_CHANGES: Record<number, string> = {
  31: "the kubelet's flag --keep-terminated-pod-volumes is removed",
  34: "the kubelet's flag --cloud-config is removed, and static pods that refer to API objects are refused",
  35: "the kubelet's flag --pod-infra-container-image is removed",
  37: "eventRecordQPS: 0 means no limit, and kubeadm no longer reads v1beta3 configuration",
};
