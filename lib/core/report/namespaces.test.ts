import { expect, test } from "vitest";
import { contrast, counted } from "../finding/evidence";
import { findingsOfNamespace, summariseNamespaces } from "./namespaces";
import { sliceReport } from "./slice";
import { sampleReport } from "./testing/sample-report";

const sample = sampleReport();
const ref = (kind, namespace, name = "one") => ({ group: "", kind, namespace, name });
const finding = (id, subject, evidence = []) => ({
  ...sample.findings[0],
  ...{ id, subject, evidence, status: "regression", causedBy: null, blame: [] },
});
const lost = Array.from({ length: 12 }, (_, index) => ref("Widget", `team-${index}`));
const findings = [
  finding("stuck", ref("Namespace", null, "old")),
  finding("deleted", ref("CustomResourceDefinition", null), [
    counted("They went with it.", lost),
    contrast("It still works.", [ref("Widget", "spared")]),
  ]),
  finding("caller", ref("Deployment", "shop"), [counted("It calls", [ref("Service", "db")])]),
];
const report = { ...sample, findings, namespaces: summariseNamespaces(findings, []) };

test.each([
  ["old", ["stuck"]],
  ["team-0", ["deleted"]],
  ["team-11", ["deleted"]],
  ["_cluster", ["stuck", "deleted"]],
  ["spared", []],
  ["db", []],
])("the page and the tile of %s have the findings %j", (name, ids) => {
  const page = sliceReport(report, { focus: `namespace:${name}` }).report;
  expect(page.findings.map(({ id }) => id)).toEqual(ids);
  expect(page.namespaces[0]?.findings.regression ?? 0).toBe(ids.length);
});

test("a finding that hits a namespace is not listed again as blamed on it", () => {
  const blame = [{ type: "field", text: "", subject: ref("Deployment", "team-0") }];
  const [, deleted, caller] = findings.map((each) => ({ ...each, blame }));
  expect(findingsOfNamespace("team-0", [deleted, caller])).toEqual({
    own: [deleted],
    blamed: [caller],
  });
});

test("a namespace lists each root cause above its symptoms", () => {
  const inShop = (id, causedBy = null) => ({ ...finding(id, ref("Widget", "shop", id)), causedBy });
  const worstFirst = [
    inShop("route", "service"),
    inShop("other"),
    inShop("service", "crash"),
    inShop("job", "crash"),
    inShop("crash", "elsewhere"),
    finding("elsewhere", ref("Widget", "db")),
  ];
  const { own } = findingsOfNamespace("shop", worstFirst);
  expect(own.map(({ id }) => id)).toEqual(["crash", "service", "route", "job", "other"]);
});
