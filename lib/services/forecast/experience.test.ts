import { expect, test } from "vitest";
import { lessonsOf, oldestVersionOf } from "./experience";

const lesson = (from, to) => ({ moves: [{ type: "node-pool", name: "workers", from, to }] });
const [EARLIER, NEXT] = [lesson("v1.32.9", "v1.33.5"), lesson("v1.33.5", "v1.34.1")];
const lessonSets = [EARLIER, NEXT].map((each) => ({ ...each, lessons: () => [each] }));
const ATTEMPTS = [{ cluster: "canary", lessonSets }];

test.each([
  ["all on 1.33", "v1.33.5-eks-1a2b3c4", ["v1.33.2"], [NEXT]],
  ["some nodes still on 1.32", "v1.33.5", ["v1.33.5", "v1.32.9"], [EARLIER, NEXT]],
  ["a node of unknown version", "v1.33.5", ["unknown"], [NEXT]],
  ["an unknown version", null, ["v1.33.5"], [EARLIER, NEXT]],
])("a cluster with %s gets the lessons that lie ahead", (_, serverVersion, nodes, lessons) => {
  const nodesByVersion = Object.fromEntries(nodes.map((version) => [version, 1]));
  const oldest = oldestVersionOf({ latest: { serverVersion, nodesByVersion } });
  expect(lessonsOf(ATTEMPTS, { software: null, target: "1.34" }, oldest)).toEqual(lessons);
});

test("the version of Kubernetes rules out no lesson of an add-on", () => {
  const dns = { moves: [{ type: "software", name: "dns", from: "1.1.0", to: "1.2.0" }] };
  const attempt = { lessonSets: [{ ...dns, lessons: () => [dns] }], teaching: { fixes: [] } };
  expect(lessonsOf([attempt], { software: "dns", target: "1.2.0" }, "v1.33.5")).toEqual([dns]);
});
