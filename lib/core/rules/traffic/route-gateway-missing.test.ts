import { expect, test } from "vitest";
import { object } from "../../testing/objects";
import { findingsOf, textOf } from "../../testing/snapshots";
import { routeGatewayMissing as rule } from "./route-gateway-missing";

const API = "gateway.networking.k8s.io/v1";
const gateway = (name) =>
  object(API, "Gateway", "edge/public", { spec: { listeners: [{ name }] } });
const route = (parent) =>
  object(API, "HTTPRoute", "shop/web", {
    spec: { parentRefs: [{ namespace: "edge", name: "public", ...parent }] },
  });

test("finds a Gateway that is gone", () => {
  expect(findingsOf(rule, [gateway("https"), route()], route())).toMatchObject([
    { status: "regression" },
  ]);
});

test("finds a listener that was renamed", () => {
  const [finding] = findingsOf(rule, [], [gateway("websecure"), route({ sectionName: "https" })]);
  expect(textOf(finding)).toContain("Its listeners are websecure");
});

test("is quiet for a listener that exists, and for a mesh's parent", () => {
  expect(findingsOf(rule, [], [gateway("https"), route({ sectionName: "https" })])).toEqual([]);
  expect(findingsOf(rule, [], route({ kind: "Service" }))).toEqual([]);
  expect(findingsOf(rule, [], route({ group: "mesh.example.com", kind: "Gateway" }))).toEqual([]);
});
