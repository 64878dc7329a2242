import type { JsonObject } from "../json";
import { ago, condition, namespace, node, object, ownedBy, repeated, warning } from "./objects";
import { revision } from "./releases";
import type { Objects } from "./snapshots";
import { autoscaler, claim, database, defaultClass, DRIVER, storageClass } from "./storage";
import { app, crashedApp, ingress, service } from "./traffic";
import { admission, clientConfig, failedCall } from "./webhooks";
import { widget, widgetController, widgetCrd, widgetRelease } from "./widgets";
import { podStatus, workload } from "./workloads";

/** A part of a cluster that can be whole or broken. Any of them can be combined. */
interface Situation {
  whole: Objects;
  broken: Objects;
  brokenLogs?: Record<string, string>;
}

const GATEWAY_API = "gateway.networking.k8s.io/v1";
const { ready, waiting, restarted, unschedulable } = podStatus;

function both(common: Objects, whole: Objects, broken: Objects = []): Situation {
  return { whole: [common, whole], broken: [common, broken] };
}

function refused(id: string, message: string): Objects {
  const conditions = [condition("ReplicaFailure", "True", "1h", { message })];
  return workload(id, { pods: [], replicas: 1, status: { conditions } });
}

function balancer(...ingress: JsonObject[]): Objects {
  return service("edge/proxy", {
    spec: { type: "LoadBalancer" },
    status: { loadBalancer: { ingress } },
  });
}

function apiService(status: string): JsonObject {
  return object("apiregistration.k8s.io/v1", "APIService", "v1.extra.example.com", {
    spec: { group: "extra.example.com", version: "v1", ...clientConfig("extra/server") },
    status: { conditions: [condition("Available", status)] },
  });
}

const cronJob = object("batch/v1", "CronJob", "batch/report", { spec: {} });
function run(outcome: string): JsonObject {
  const status = { startTime: ago("1h"), conditions: [condition(outcome, "True")] };
  return object("batch/v1", "Job", "batch/report-1", { metadata: ownedBy(cronJob), status });
}

function site(name: string, status: string, hasService: boolean): Objects {
  const owner = object("example.com/v1", "Site", `${name}/site`, {
    status: { conditions: [condition("Ready", status)] },
  });
  const metadata = ownedBy(owner);
  return [
    owner,
    workload(`${name}/web`, { metadata }),
    ingress(`${name}/web`, { metadata }),
    hasService ? service(`${name}/web`, { metadata }) : [],
  ];
}

const quietSet = workload("quota/db", { kind: "StatefulSet", pods: [], replicas: 1 });
const dataClaim = claim("queue/data", "Pending", { storageClassName: "fast" });
const queueSpec = { volumes: [{ name: "data", persistentVolumeClaim: { claimName: "data" } }] };
const budget = object("policy/v1", "PodDisruptionBudget", "drain/agent", {
  spec: { minAvailable: 1, selector: { matchLabels: { app: "agent" } } },
  status: { disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1 },
});
const zone = {
  nodeSelectorTerms: [{ matchExpressions: [{ key: "zone", operator: "In", values: ["a"] }] }],
};
const conversion = { strategy: "Webhook", webhook: { clientConfig: clientConfig("convert/hook") } };
const stricter = widgetCrd({ fields: { size: { type: "integer", maximum: 3 } } });
const stuck = { deletionTimestamp: ago("2h"), finalizers: ["example.com/cleanup"] };

export const SITUATIONS: Situation[] = [
  both(ingress("crash/web"), app("crash/web"), crashedApp("crash/web")),
  both(ingress("young/web"), app("young/web"), crashedApp("young/web", "1m")),
  both([workload("gone/web"), ingress("gone/web")], service("gone/web")),
  both(ingress("label/web"), app("label/web"), [
    workload("label/web", { labels: { name: "web" } }),
    service("label/web", { ready: 0 }),
  ]),
  both(ingress("port/web"), app("port/web"), app("port/web", { container: { ports: [] } })),
  both(
    [app("tls/web"), ingress("tls/web", { spec: { tls: [{ secretName: "web" }] } })],
    object("v1", "Secret", "tls/web"),
  ),
  both(
    [app("class/web"), ingress("class/web", { spec: { ingressClassName: "edge" } })],
    object("networking.k8s.io/v1", "IngressClass", "edge"),
  ),
  both(
    [
      object(GATEWAY_API, "HTTPRoute", "route/web", { spec: { parentRefs: [{ name: "public" }] } }),
      object(GATEWAY_API, "Gateway", "route/other"),
    ],
    object(GATEWAY_API, "Gateway", "route/public"),
  ),
  both(workload("edge/proxy"), balancer({ ip: "192.0.2.1" }), balancer()),
  both(
    [],
    workload("memory/web"),
    workload("memory/web", { pods: [restarted(7, "OOMKilled", "6m", "2m")] }),
  ),
  both(
    [],
    workload("roll/web"),
    workload("roll/web", { replicas: 1, pods: [ready(), waiting("ErrImagePull")] }),
  ),
  both([], workload("quota/db", { kind: "StatefulSet" }), [
    quietSet,
    warning(quietSet[0], "FailedCreate", "exceeded quota"),
  ]),
  both(cronJob, run("Complete"), run("Failed")),
  both(admission("gate", "gate/hook"), app("gate/hook"), crashedApp("gate/hook")),
  both(admission("idle", "idle/hook"), app("idle/hook"), [
    workload("idle/hook", { pods: [] }),
    service("idle/hook", { ready: 0 }),
  ]),
  both(
    [app("tls/hook"), admission("tls", "tls/hook")],
    workload("victim/web"),
    refused("victim/web", failedCall("tls", "x509: unknown authority")),
  ),
  both(
    app("ca/hook"),
    admission("ca", "ca/hook"),
    admission("ca", "ca/hook", { clientConfig: clientConfig("ca/hook", { caBundle: "Cg==" }) }),
  ),
  both([], [app("extra/server"), apiService("True")], apiService("False")),
  both(
    widgetCrd({ kind: "Gadget", versions: { v1: true, v2: true }, spec: { conversion } }),
    app("convert/hook"),
    crashedApp("convert/hook"),
  ),
  both([widget("toys/a"), widgetController()], widgetCrd(), [stricter]),
  both(
    widgetCrd({ kind: "Gizmo" }),
    [],
    widgetRelease("2.0.0", [
      widgetCrd({
        kind: "Gizmo",
        fields: { size: { type: "integer" }, colour: { type: "string" } },
      }),
    ]),
  ),
  both(site("qa", "True", true), site("prod", "True", true), site("prod", "False", false)),
  {
    ...both(workload("logs/web"), []),
    brokenLogs: {
      "logs/web-0/main": repeated(
        'level=error msg="nodes is forbidden: User \\"system:serviceaccount:logs:default\\" cannot list resource \\"nodes\\" in API group \\"\\""',
        20,
      ),
    },
  },
  both(
    node("node-1"),
    node("sick"),
    node("sick", { conditions: [condition("Ready", "False", "2h")] }),
  ),
  both([], node("skewed"), node("skewed", { version: "v1.27.0" })),
  both(
    [budget, workload("drain/agent", { nodes: ["old"] })],
    node("old"),
    node("old", { spec: { unschedulable: true } }),
  ),
  both(
    database({ nodeAffinity: { required: zone }, csi: { driver: DRIVER } }),
    node("zoned", { labels: { zone: "a" } }),
    node("zoned"),
  ),
  both(
    storageClass("fast"),
    [],
    [
      dataClaim,
      warning(dataClaim, "ProvisioningFailed", "no capacity"),
      workload("queue/db", {
        kind: "StatefulSet",
        podSpec: queueSpec,
        pods: [unschedulable("pod has unbound immediate PersistentVolumeClaims")],
      }),
    ],
  ),
  both(defaultClass("standard"), [], defaultClass("local")),
  both(
    workload("scale/web"),
    autoscaler("scale/web"),
    autoscaler(
      "scale/web",
      condition("ScalingActive", "False", "1h", { reason: "FailedGetResourceMetric" }),
    ),
  ),
  both(autoscaler("target/web"), workload("target/web")),
  both(revision("helm/web", 1), [], revision("helm/web", 2, { status: "failed" })),
  both([], namespace("old"), namespace("old", { metadata: stuck })),
  both(
    [],
    object("v1", "ConfigMap", "stuck/a"),
    object("v1", "ConfigMap", "stuck/a", { metadata: stuck }),
  ),
];
