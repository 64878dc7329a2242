import type { JsonObject } from "../json";
import { ago, condition, object, ownedBy, type Extras } from "./objects";

function unready(age: string, phase: string, container: JsonObject): JsonObject {
  return {
    phase,
    startTime: ago(age),
    conditions: [condition("Ready", "False", age)],
    containerStatuses: [{ name: "main", ready: false, restartCount: 0, ...container }],
  };
}

function lastRun(reason: string, exitCode: number, started: string, ended: string): JsonObject {
  return { terminated: { reason, exitCode, startedAt: ago(started), finishedAt: ago(ended) } };
}

/** Statuses of a pod with one container, `main`. `age` is how long it has been so. */
export const podStatus = {
  ready: (age = "1h", container: JsonObject = {}): JsonObject => ({
    phase: "Running",
    startTime: ago(age),
    conditions: [condition("Ready", "True", age)],
    containerStatuses: [{ name: "main", ready: true, restartCount: 0, ...container }],
  }),
  crashing: (age = "1h"): JsonObject =>
    unready(age, "Running", {
      restartCount: 9,
      state: { waiting: { reason: "CrashLoopBackOff" } },
      lastState: lastRun("Error", 1, "40s", "30s"),
    }),
  waiting: (reason: string, message?: string, age = "1h"): JsonObject =>
    unready(age, "Pending", { state: { waiting: { reason, message } } }),
  notReady: (age = "1h"): JsonObject =>
    unready(age, "Running", { state: { running: { startedAt: ago(age) } } }),
  unschedulable: (message: string, age = "1h"): JsonObject => ({
    phase: "Pending",
    conditions: [condition("PodScheduled", "False", age, { reason: "Unschedulable", message })],
  }),
  /** Ready now. Its last run went from `started` to `ended` before now. */
  restarted: (
    restartCount: number,
    reason: string,
    started: string,
    ended: string,
    age = "1h",
  ): JsonObject =>
    podStatus.ready(age, { restartCount, lastState: lastRun(reason, 137, started, ended) }),
};

export interface WorkloadOptions {
  kind?: "Deployment" | "StatefulSet" | "DaemonSet";
  image?: string;
  /** One status a pod; one ready pod by default. The pods are named `NAME-0`, `NAME-1`. */
  pods?: JsonObject[];
  replicas?: number;
  /** Of its pods; `app: NAME` by default. */
  labels?: Record<string, string>;
  container?: JsonObject;
  podSpec?: JsonObject;
  /** Containers that only the pods have, and not the template. */
  injected?: string[];
  /** The node of each pod in turn. */
  nodes?: string[];
  metadata?: JsonObject;
  spec?: JsonObject;
  status?: JsonObject;
}

/** A workload, first, and its pods. */
export function workload(id: string, options: WorkloadOptions = {}): [Extras, ...Extras[]] {
  const name = id.split("/")[1] ?? id;
  const {
    kind = "Deployment",
    image = `example.com/${name}:1.0`,
    pods = [podStatus.ready()],
  } = options;
  const {
    labels = { app: name },
    replicas = pods.length,
    nodes = ["node-1"],
    injected = [],
  } = options;
  const main = {
    name: "main",
    image,
    ports: [{ name: "http", containerPort: 8080 }],
    ...options.container,
  };
  const spec = { containers: [main], ...options.podSpec };
  const ready = pods.filter((status) => JSON.stringify(status).includes('"ready":true')).length;
  const counts =
    kind === "DaemonSet"
      ? { desiredNumberScheduled: replicas, numberReady: ready }
      : { replicas: pods.length, readyReplicas: ready };
  const owner = object("apps/v1", kind, id, {
    metadata: { generation: 1, ...options.metadata },
    spec: {
      replicas: kind === "DaemonSet" ? undefined : replicas,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec },
      ...options.spec,
    },
    status: { observedGeneration: 1, ...counts, ...options.status },
  });
  const containers = [
    main,
    ...injected.map((sidecar) => ({ name: sidecar, image: `example.com/${sidecar}:1.0` })),
  ];
  return [
    owner,
    ...pods.map((status, index) =>
      object("v1", "Pod", `${id}-${index}`, {
        metadata: { labels, creationTimestamp: status.startTime ?? ago("1h"), ...ownedBy(owner) },
        spec: {
          ...spec,
          containers,
          nodeName: status.startTime ? nodes[index % nodes.length] : undefined,
        },
        status,
      }),
    ),
  ];
}

/** A disruption budget over `workload("shop/db")`, which allows no eviction unless told otherwise. */
export function budget(name: string, status: JsonObject = {}, metadata?: JsonObject): Extras {
  return object("policy/v1", "PodDisruptionBudget", `shop/${name}`, {
    metadata,
    spec: { selector: { matchLabels: { app: "db" } } },
    status: {
      disruptionsAllowed: 0,
      currentHealthy: 1,
      desiredHealthy: 1,
      expectedPods: 1,
      ...status,
    },
  });
}
