import { describe, expect, test } from "vitest";
import { ago, condition, namespace, object, ownedBy, warning } from "../testing/objects";
import { releaseSecret } from "../testing/releases";
import { flatten, snapshotOf } from "../testing/snapshots";
import { app, service } from "../testing/traffic";
import { admission } from "../testing/webhooks";
import { podStatus, workload } from "../testing/workloads";
import { viewOf } from "../view/snapshot-view";
import { SnapshotBuilder } from "./builder";
import { KINDS } from "./kinds";
import { snapshotSchema } from "./model";

const SECRET = "hunter2-9f3b1c";
const base64 = (text) => Buffer.from(text).toString("base64");

function plainFiles(objects) {
  const builder = new SnapshotBuilder();
  for (const item of flatten(objects)) builder.add(item);
  return builder.build({ origin: "files" });
}

test("a snapshot meets its own schema", () => {
  const snapshot = snapshotOf([app("shop/web"), admission("policy", "shop/web")]);
  expect(snapshotSchema.parse(JSON.parse(JSON.stringify(snapshot)))).toEqual(snapshot);
});

test.each([
  ["text", /not a Kubernetes object/],
  [{ metadata: { name: "web" } }, /"web" has no kind/],
  [{ apiVersion: "v1", kind: "Service" }, /no metadata.name/],
])("refuses %j", (value, message) => {
  expect(() => new SnapshotBuilder().add(value)).toThrow(message);
});

describe("pods", () => {
  const [deployment] = workload("shop/web", { pods: [] });
  const replicaSet = object("apps/v1", "ReplicaSet", "shop/web-5d9c7b6f4d", {
    metadata: ownedBy(deployment),
  });
  const pod = (name, status) =>
    object("v1", "Pod", `shop/${name}`, {
      metadata: ownedBy(replicaSet),
      spec: { nodeName: "node-1" },
      status,
    });
  const pods = [
    pod("a", podStatus.ready()),
    pod("b", podStatus.crashing()),
    pod("c", { phase: "Succeeded" }),
  ];

  test("fold into the top workload, with their events", () => {
    const { objects, observations } = snapshotOf([
      deployment,
      replicaSet,
      pods,
      warning(pods[1], "BackOff", "Back-off"),
    ]);
    expect(objects.map(({ kind }) => kind)).toEqual(["Deployment"]);
    expect(observations.pods).toMatchObject([
      {
        subject: { name: "web" },
        total: 2,
        ready: 1,
        restarts: 9,
        problems: [{ pod: "b", type: "crash-loop" }],
      },
    ]);
    expect(observations.events).toMatchObject([{ subject: { kind: "Deployment" }, count: 12 }]);
  });

  test("of a StatefulSet do not inherit the events of the pod that had their name", () => {
    const owner = object("apps/v1", "StatefulSet", "shop/db");
    const own = object("v1", "Pod", "shop/db-0", { metadata: { ...ownedBy(owner), uid: "new" } });
    const about = (uid) => ({
      involvedObject: { kind: "Pod", namespace: "shop", name: "db-0", uid },
    });
    const { observations } = snapshotOf([
      owner,
      own,
      warning(own, "FailedMount", "Could not mount", about("old")),
      warning(own, "Unhealthy", "The probe failed", about("new")),
    ]);
    expect(observations.events).toMatchObject([{ reason: "Unhealthy" }]);
  });

  test("find their Deployment when ReplicaSets cannot be read", () => {
    const { observations } = snapshotOf([deployment, pods], { gaps: ["replicasets"] });
    expect(observations.pods).toMatchObject([{ subject: { kind: "Deployment", name: "web" } }]);
  });

  test("count once when a list is started over", () => {
    expect(snapshotOf([deployment, replicaSet, pods, pods])).toEqual(
      snapshotOf([deployment, replicaSet, pods]),
    );
  });

  test("that are static form one workload across nodes", () => {
    const mirror = (node) =>
      object("v1", "Pod", `kube-system/etcd-${node}`, {
        metadata: ownedBy(object("v1", "Node", node)),
        status: podStatus.ready(),
      });
    expect(snapshotOf([mirror("a"), mirror("b")]).observations.pods).toMatchObject([
      { subject: { name: "etcd" }, total: 2 },
    ]);
  });

  test("are sampled for logs: failing ones first, then those longest unread", () => {
    const builder = new SnapshotBuilder();
    const objects = [
      workload("shop/a"),
      workload("shop/b"),
      workload("shop/z", { pods: [podStatus.crashing()] }),
    ];
    for (const item of flatten(objects)) builder.add(item);
    const previous = snapshotOf(objects, { logs: { "shop/a-0/main": "" } }).observations.logs;
    expect(builder.logTargets(previous).map(({ pod, previous }) => `${pod} ${previous}`)).toEqual([
      "z-0 true",
      "z-0 false",
      "b-0 false",
      "a-0 false",
    ]);
    expect(builder.build({ origin: "live", previousLogs: previous }).observations.logs).toEqual(
      previous,
    );
  });
});

test("heartbeats and resource versions leave no trace", () => {
  const at = (time, resourceVersion) =>
    object("v1", "Node", "a", {
      metadata: { resourceVersion },
      status: { conditions: [condition("Ready", "True", "1h", { lastHeartbeatTime: time })] },
    });
  expect(snapshotOf(at(ago("1m"), "1"))).toEqual(snapshotOf(at(ago("0"), "2")));
});

describe("secrets", () => {
  const revision = (version, status, release) =>
    releaseSecret("shop/web", version, status, {
      version,
      info: { status },
      config: { password: SECRET },
      ...release,
    });

  test("keep only their key names", () => {
    const secret = object("v1", "Secret", "shop/db", {
      metadata: { annotations: { copy: SECRET } },
      data: { password: base64(SECRET) },
      stringData: { url: SECRET },
    });
    const [stored] = snapshotOf(secret).objects;
    expect(stored.content).toEqual({ keyNames: ["password", "url"] });
    expect(stored.annotations).toEqual({});
  });

  test("of Helm become one release, without values, on its last deployed manifest", () => {
    const manifest = `---\napiVersion: v1\nkind: Secret\nmetadata:\n  name: db\nstringData:\n  password: ${SECRET}\n`;
    const snapshot = snapshotOf([
      revision(10, "failed", {
        chart: { metadata: { name: "web", version: "2.0.0" } },
        manifest: "",
      }),
      revision(9, "deployed", { chart: { metadata: { name: "web", version: "1.0.0" } }, manifest }),
    ]);
    expect(JSON.stringify(snapshot)).not.toContain(SECRET);
    expect(snapshot.objects).toMatchObject([
      {
        kind: "Release",
        content: {
          spec: { chartVersion: "2.0.0", manifest: [{ kind: "Secret", name: "db" }] },
          status: { phase: "failed", deployedRevision: 9 },
        },
      },
    ]);
  });

  test("of Helm that cannot be decoded are a gap", () => {
    const broken = { ...revision(1, "deployed"), data: { release: base64("nonsense") } };
    expect(snapshotOf(broken).gaps).toMatchObject([
      { kind: "Release", namespace: "shop", reason: "failed" },
    ]);
  });
});

describe("what was read", () => {
  test("half a list is dropped", () => {
    expect(snapshotOf(service("shop/web"), { gaps: ["services"] }).objects).toEqual([]);
  });

  test("a kind can be known in some namespaces only", () => {
    const builder = new SnapshotBuilder();
    builder.setApis([]);
    builder.markRead({ ...KINDS.services, version: "v1" }, ["shop"]);
    builder.addGap({ group: "", resource: "services", namespace: null, reason: "forbidden" });
    const view = viewOf(builder.build({ origin: "live" }));
    expect(["shop", "bank", null].map((name) => view.sees("services", name))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("in plain files an absent kind or namespace is a gap, and now is their newest time", () => {
    const view = viewOf(
      plainFiles([
        namespace("bank"),
        service("shop/web", { metadata: { creationTimestamp: ago("1h") } }),
      ]),
    );
    expect([
      view.sees("services", "shop"),
      view.sees("services", "bank"),
      view.sees("pods", "shop"),
    ]).toEqual([true, false, false]);
    expect(view.now).toBe(ago("1h"));
  });

  test("empty EndpointSlices do not stand in for Endpoints that could not be read", () => {
    const seesEndpoints = (objects) =>
      viewOf(snapshotOf(objects, { gaps: ["endpoints"] })).sees("endpoints", "shop");
    expect([seesEndpoints([]), seesEndpoints(service("shop/web"))]).toEqual([false, true]);
  });
});

test("metrics count failed calls to a webhook, not its refusals", () => {
  const metrics = [
    'apiserver_admission_webhook_rejection_count{error_type="calling_webhook_error",name="a"} 3',
    'apiserver_admission_webhook_rejection_count{error_type="no_error",name="a"} 50',
    'apiserver_requested_deprecated_apis{group="batch",removed_release="1.25",resource="cronjobs",version="v1beta1"} 1',
  ].join("\n");
  expect(snapshotOf([], { metrics }).metrics).toMatchObject({
    webhookFailures: [{ webhook: "a", rejected: 3 }],
    deprecatedRequests: [{ resource: "cronjobs", removedIn: "1.25" }],
  });
});
