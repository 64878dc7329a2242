import { textAt } from "../../json";
import type { KubeObject, ObjectRef } from "../../snapshot/model";
import { softwareOf } from "../../view/software";
import { indexedEach, type SnapshotView } from "../../view/snapshot-view";

interface Controller {
  name: string;
  image: RegExp;
  /** Matches `key=value` of the class or of an annotation that hands a Service to it. */
  handOver: RegExp;
}

const CONTROLLERS: Controller[] = [
  {
    name: "the AWS Load Balancer Controller",
    image: /aws-load-balancer-controller|aws-alb-ingress-controller/,
    // With these two values the cloud provider's own controller leaves the Service alone.
    handOver:
      /\/aws-load-balancer-type=(external|nlb-ip)$|^spec\.loadBalancerClass=service\.k8s\.aws\//,
  },
  {
    name: "MetalLB",
    image: /metallb.controller/,
    handOver: /^metallb\.(universe\.tf|io)\/|Class=metallb/,
  },
  {
    name: "Cilium",
    image: /cilium\/operator/,
    handOver: /^(lbipam\.cilium\.io|io\.cilium)\/|Class=io\.cilium\//,
  },
  { name: "kube-vip", image: /kube-vip/, handOver: /^kube-vip\.io\/|Class=kube-vip\.io\// },
  {
    name: "the Tailscale operator",
    image: /tailscale\/k8s-operator/,
    handOver: /Class=tailscale$/,
  },
];

export interface HandOver {
  /** `key=value`. */
  setting: string;
  controller: string;
  /** Undefined for a controller that we would not recognise. */
  workloads?: ObjectRef[];
}

/** The settings of a Service that say how its load balancer is to be made, as `key=value`. */
export function balancerSettingsOf({ annotations, content }: KubeObject): string[] {
  const fields = ["loadBalancerClass", "loadBalancerIP"].map((name) => [
    `spec.${name}`,
    textAt(content, "spec", name),
  ]);
  return [...fields, ...Object.entries(annotations)]
    .filter(
      ([key = "", value]) =>
        value !== undefined && !/^(meta\.helm\.sh|prometheus\.io|argocd\.argoproj\.io)\//.test(key),
    )
    .map(([key, value]) => `${key}=${value}`);
}

const TAKES_EVERY_SERVICE = /metallb.controller|kube-vip|cloud-controller-manager|cloud-provider/;

const workloadsRunning = indexedEach((view, image: RegExp) =>
  softwareOf(view)
    .filter((use) => image.test(use.image))
    .map(({ workload }) => workload),
);

/** The workloads that make the load balancer of a Service which asks for no controller. */
export function defaultControllersOf(view: SnapshotView): ObjectRef[] {
  return workloadsRunning(view, TAKES_EVERY_SERVICE);
}

/** The controller that a Service asks for in place of the cluster's default one. */
export function handOverOf(view: SnapshotView, service: KubeObject): HandOver | undefined {
  const settings = balancerSettingsOf(service);
  for (const { name, image, handOver } of CONTROLLERS) {
    const setting = settings.find((item) => handOver.test(item));
    if (setting) return { setting, controller: name, workloads: workloadsRunning(view, image) };
  }
  const balancerClass = textAt(service.content, "spec", "loadBalancerClass");
  if (!balancerClass) return undefined;
  return {
    setting: `spec.loadBalancerClass=${balancerClass}`,
    controller: `the controller of class ${balancerClass}`,
  };
}
