import { expect, test } from "vitest";
import { ago, condition, node } from "../../testing/objects";
import { compare, findingsOf, textOf } from "../../testing/snapshots";
import { budget, workload } from "../../testing/workloads";
import { drainBlocked } from "./drain-blocked";

const cordoned = (age: string) =>
  node("node-1", {
    spec: {
      unschedulable: true,
      taints: [
        { key: "node.kubernetes.io/unschedulable", effect: "NoSchedule", timeAdded: ago(age) },
      ],
    },
  });
const db = workload("shop/db");
const before = [node("node-1"), db, budget("db")];

test("names the budget, the node and the workload", () => {
  const findings = findingsOf(drainBlocked, before, [cordoned("20m"), db, budget("db")]);
  expect(findings).toMatchObject([
    { status: "regression", title: "Budget shop/db blocks the drain of node-1" },
  ]);
  expect(findings.map(textOf).join()).toContain("Deployment shop/db");
});

test("makes one incident of two budgets on one pod", () => {
  const budgets = ["a", "b"].map((name) => budget(name, { disruptionsAllowed: 1 }));
  const report = compare(before, [cordoned("20m"), db, budgets]);
  expect(report.incidents).toHaveLength(1);
  expect(report.findings.map(textOf).join()).toContain("two budgets");
});

test("waits for a drain that is moving", () => {
  const moving = budget("db", { conditions: [condition("DisruptionAllowed", "False", "30s")] });
  expect(findingsOf(drainBlocked, before, [cordoned("20m"), db, moving])).toMatchObject([
    { status: "settling" },
  ]);
});

test.each([
  ["no node is cordoned", before],
  [
    "the pod is elsewhere",
    [cordoned("20m"), workload("shop/db", { nodes: ["node-2"] }), budget("db")],
  ],
  ["the budget has room", [cordoned("20m"), db, budget("db", { disruptionsAllowed: 1 })]],
  [
    "the pod is a DaemonSet's",
    [cordoned("20m"), workload("shop/db", { kind: "DaemonSet" }), budget("db")],
  ],
])("is quiet when %s", (_, after) => {
  expect(findingsOf(drainBlocked, before, after)).toEqual([]);
});
