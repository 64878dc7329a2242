import { describe, expect, test } from "vitest";
import { node, object, ownedBy } from "../testing/objects";
import { compare, snapshotOf } from "../testing/snapshots";
import { app, ingress, service } from "../testing/traffic";
import { podStatus, workload } from "../testing/workloads";
import { changeDocuments } from "./documents";

const env = (...names) => ({ container: { env: names.map((name) => ({ name, value: "1" })) } });
const crd = (schema) =>
  object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.example.com", {
    spec: {
      group: "example.com",
      names: { kind: "Widget", plural: "widgets" },
      versions: [{ name: "v1", served: true, schema: { openAPIV3Schema: schema } }],
    },
  });
const widget = (spec, version = "v1") =>
  object(`example.com/${version}`, "Widget", "shop/a", { spec });

describe("is no change", () => {
  const betaIngress = object("extensions/v1beta1", "Ingress", "shop/web", {
    spec: {
      rules: [
        {
          host: "web.example.com",
          http: { paths: [{ path: "/", backend: { serviceName: "web", servicePort: 80 } }] },
        },
      ],
    },
  });
  const autoscaler = (version, spec) =>
    object(`autoscaling/${version}`, "HorizontalPodAutoscaler", "shop/web", { spec });
  const cpu = {
    type: "Resource",
    resource: { name: "cpu", target: { type: "Utilization", averageUtilization: 70 } },
  };
  const role = (...rules) =>
    object("rbac.authorization.k8s.io/v1", "Role", "shop/r", {
      rules: rules.map((verbs) => ({ verbs })),
    });

  test.each([
    [
      "new pods",
      workload("shop/web"),
      workload("shop/web", { pods: [podStatus.notReady("10s")], nodes: ["b"] }),
    ],
    ["new nodes", node("a"), node("b")],
    [
      "a reordered environment",
      workload("shop/web", env("A", "B")),
      workload("shop/web", env("B", "A")),
    ],
    [
      "reordered rules and verbs",
      role(["get", "list"], ["watch"]),
      role(["watch"], ["list", "get"]),
    ],
    [
      "server defaults",
      service("shop/web"),
      service("shop/web", { spec: { internalTrafficPolicy: "Cluster", clusterIP: "10.0.0.1" } }),
    ],
    ["an Ingress under a newer API", betaIngress, ingress("shop/web")],
    [
      "an autoscaler under a newer API",
      autoscaler("v1", { targetCPUUtilizationPercentage: 70 }),
      autoscaler("v2", { metrics: [cpu] }),
    ],
    ["another version of a custom kind", widget({ size: 1 }, "v1beta1"), widget({ replicas: 1 })],
    ["a description in a schema", crd({ description: "a" }), crd({ description: "b" })],
    ["the control plane's own objects", [], object("v1", "ConfigMap", "shop/kube-root-ca.crt")],
    ["a kind that cannot be read now", service("shop/web"), snapshotOf([], { gaps: ["services"] })],
    [
      "a kind that could not be read before",
      snapshotOf([], { gaps: ["services"] }),
      service("shop/web"),
    ],
  ])("%s", (_, before, after) => {
    expect(compare(before, after).changes).toEqual([]);
  });

  test("a default that a CRD gained", () => {
    const schema = (size) => crd({ properties: { spec: { properties: { size } } } });
    const { changes } = compare(
      [schema({}), widget({})],
      [schema({ default: 3 }), widget({ size: 3 })],
    );
    expect(changes.map(({ subject }) => subject.kind)).toEqual(["CustomResourceDefinition"]);
  });
});

test("fields are named by the keys of their lists", () => {
  const [change] = compare(
    workload("shop/web", env("A")),
    workload("shop/web", { ...env("B", "A"), image: "web:2" }),
  ).changes;
  expect(change.fields).toEqual([
    { path: "spec.template.spec.containers[main].env[B]", after: { name: "B", value: "1" } },
    {
      path: "spec.template.spec.containers[main].image",
      before: "example.com/web:1.0",
      after: "web:2",
    },
  ]);
});

test("the order of arguments matters", () => {
  const withArgs = (...args) => workload("shop/web", { container: { args } });
  expect(compare(withArgs("a", "b"), withArgs("b", "a")).changes).toHaveLength(1);
});

test("a ConfigMap's keys are not taken for server defaults", () => {
  const config = (data) => object("v1", "ConfigMap", "shop/web", { data });
  expect(compare(config({}), config({ protocol: "TCP" })).changes).toMatchObject([
    { fields: [{ path: "data.protocol" }] },
  ]);
});

test("a workload that its owner renames is changed, not replaced", () => {
  const revision = (hash, image) =>
    workload(`shop/web-${hash}`, { image, labels: { app: "web" }, metadata: ownedBy(widget({})) });
  const { changes, components } = compare(
    revision("5f1c0a9d", "web:1"),
    revision("c83e77f0", "web:2"),
  );
  expect(changes).toMatchObject([{ type: "changed", renamedFrom: "web-5f1c0a9d" }]);
  expect(components).toMatchObject([{ name: "web", from: "1", to: "2" }]);
});

test("only touched namespaces are listed", () => {
  const { namespaces } = compare([app("bank/api"), app("shop/web")], app("bank/api"));
  expect(namespaces).toMatchObject([{ name: "shop", changes: { removed: 2 } }]);
});

test("documents differ only in the lines of the changed fields", () => {
  const before = snapshotOf(workload("shop/web", env("A", "B")));
  const after = snapshotOf(
    workload("shop/web", { ...env("B", "A"), image: "web:2", spec: { revisionHistoryLimit: 10 } }),
  );
  const [documents] = changeDocuments(before, after, compare(before, after).changes);
  expect(documents.before?.replace("example.com/web:1.0", "web:2")).toBe(documents.after);
  expect(documents.change.hidden).toBe(1);
});

test("an init container that becomes a sidecar is a change, and a pod's own default is none", () => {
  const withProxy = (ofPod, ofProxy) =>
    workload("shop/web", {
      podSpec: { ...ofPod, initContainers: [{ name: "proxy", image: "proxy:1", ...ofProxy }] },
    });
  const always = { restartPolicy: "Always" };
  expect(compare(withProxy(), withProxy(always, always)).changes).toMatchObject([
    { fields: [{ path: "spec.template.spec.initContainers[proxy].restartPolicy" }] },
  ]);
});
