import { afterAll, beforeAll, expect, test } from "vitest";
import { app, crashedApp, ingress } from "@/lib/core/testing/traffic";
import { budget, workload } from "@/lib/core/testing/workloads";
import {
  createCluster,
  deleteCluster,
  getCluster,
  updateCluster,
} from "@/lib/services/fleet/clusters";
import { findUsage, indexOldCatalogs } from "@/lib/services/fleet/usage";
import { getFleetView } from "@/lib/services/overview/clusters";
import { checkNextUpgrades, checkOfNewSnapshots } from "@/lib/services/overview/next-upgrades";
import { getProductsView } from "@/lib/services/overview/products";
import { muteRule, unmuteRule } from "@/lib/services/triage/mutes";
import { startTimelines } from "./support/timeline";

let timelines, runtime;
beforeAll(async () => {
  timelines = await startTimelines();
  runtime = timelines.runtime;
});
afterAll(() => timelines.stop());

const dns = (version) => app("kube-system/dns", { image: `coredns/coredns:${version}` });
const rowOf = async (q) => (await getFleetView(runtime, { q })).items[0];
const namesOf = async (query) => (await getFleetView(runtime, query)).items.map(({ name }) => name);

test("a regression stays red until it is fixed, while old trouble is only counted", async () => {
  const cluster = await timelines.cluster("broken");
  const old = crashedApp("legacy/cron", "20h");
  await cluster.sees("0", [old, dns("1.10.0"), app("shop/web")]);
  expect(await rowOf("broken")).toMatchObject({ states: ["critical"], incidents: { critical: 1 } });

  const after = [old, dns("1.11.0"), crashedApp("shop/web")];
  await cluster.sees("1h", after);
  await cluster.sees("2h", after);
  const { reason } = await rowOf("broken");
  expect(reason.text).toContain("shop/web");

  await cluster.sees("3d", after);
  expect((await cluster.upgrades())[0].state).toBe("closed");
  expect(await rowOf("broken")).toMatchObject({
    states: ["regressed", "critical"],
    reason: { text: expect.stringMatching(/^Still not fixed.*shop\/web/), finding: reason.finding },
  });

  const scope = { type: "namespace", namespace: "shop" };
  const mute = await muteRule(
    runtime,
    "broken",
    { rule: "workload-unavailable", scope, reason: "Known" },
    null,
  );
  expect((await rowOf("broken")).states).toEqual(["critical"]);
  await unmuteRule(runtime, "broken", mute.id);

  await cluster.sees("4d", [old, dns("1.11.0"), app("shop/web")]);
  expect((await rowOf("broken")).states).toEqual(["critical"]);
  // The same fault days later is not the upgrade's.
  await cluster.sees("5d", after);
  await cluster.sees("6d", after);
  expect(await rowOf("broken")).toMatchObject({ states: ["critical"], incidents: { critical: 2 } });
});

test("a row names what blocks the next minor version, and turns stale by the clock alone", async () => {
  const cluster = await timelines.cluster("stuck");
  const pdb = budget("db");
  pdb.spec.maxUnavailable = 0;
  await cluster.sees("0", [workload("shop/db"), pdb, dns("1.10.0")]);
  expect((await rowOf("stuck")).next).toEqual({ target: "1.34", blockers: null, first: null });
  await checkNextUpgrades(runtime);
  expect((await rowOf("stuck")).next).toMatchObject({
    blockers: 1,
    first: expect.stringContaining("shop/db"),
  });
  expect(await namesOf({ state: "blocked", q: "stuck" })).toEqual(["stuck"]);

  await cluster.sees("1m", [workload("shop/db"), dns("1.10.0")]);
  await checkNextUpgrades(runtime);
  expect((await rowOf("stuck")).states).toEqual(["healthy"]);
  timelines.setClock("1h");
  expect((await rowOf("stuck")).states).toEqual(["old-data"]);
});

test("a poll's check leaves newer outlooks to the loop, which leaves a changing cluster to its poll", async () => {
  const cluster = await timelines.cluster("polled");
  const check = checkOfNewSnapshots(runtime);
  const pdb = budget("db");
  pdb.spec.maxUnavailable = 0;
  async function blockersAfter(time, objects) {
    await cluster.sees(time, [workload("shop/db"), dns("1.10.0"), ...objects]);
    await check((await getCluster(runtime, "polled")).latest);
    return (await rowOf("polled")).next.blockers;
  }
  expect(await blockersAfter("0", [pdb])).toBe(1);
  expect(await blockersAfter("1m", [])).toBe(0);
  expect(await blockersAfter("2m", [pdb])).toBe(0);
  await checkNextUpgrades({ ...runtime, changing: new Set(["polled"]) });
  expect((await rowOf("polled")).next.blockers).toBe(0);
  await checkNextUpgrades(runtime);
  expect((await rowOf("polled")).next.blockers).toBe(1);
  await deleteCluster(runtime, "polled");
});

test("an add-on's versions lead to their clusters", async () => {
  const [coredns] = (await getProductsView(runtime)).items;
  expect(coredns.versions).toMatchObject([
    { version: "1.11.0", clusters: 1 },
    { version: "1.10.0", clusters: 1 },
  ]);
  expect(await namesOf({ addOn: "coredns", addOnVersion: "1.10.0" })).toEqual(["stuck"]);
});

test("the server filters, sorts and pages, and sees every edit at once", async () => {
  for (let n = 1; n <= 26; n++)
    await createCluster(runtime, { name: `edge-${n}`, labels: { env: "edge" } });
  expect(await namesOf({ label: "env=edge", page: 9 })).toEqual(["edge-26"]);
  expect((await namesOf({ q: "env == edge", sort: "name", order: "reverse" }))[1]).toBe("edge-25");
  await updateCluster(runtime, "edge-1", { labels: { env: "lab" } });
  await deleteCluster(runtime, "edge-2");
  expect(await getFleetView(runtime, { label: "env=edge" })).toMatchObject({
    total: 24,
    fleetSize: 27,
  });
});

test("a cluster indexed by an earlier version is named as not searched, until it is indexed", async () => {
  const cluster = await timelines.cluster("older");
  const metadata = { annotations: { "nginx.ingress.kubernetes.io/configuration-snippet": "x" } };
  const objects = [app("shop/web"), ingress("shop/web", { metadata })];
  await cluster.sees("0", objects);
  const { db } = runtime.store;
  const data = { terms: null, users: null, usageHash: null, usageSource: null };
  await db.catalog.update({ where: { clusterId: cluster.id }, data });
  const search = () => findUsage(runtime, { q: "snippet", cluster: "older" });
  expect(await search()).toMatchObject({
    searched: 0,
    doubts: [{ reason: "not-indexed", clusters: ["older"] }],
  });

  await indexOldCatalogs(runtime);
  expect(await search()).toMatchObject({
    doubts: [],
    items: [{ cluster: "older", subject: { kind: "Ingress" } }],
  });

  const version = () =>
    db.$queryRaw`SELECT xmin::text FROM catalog WHERE cluster_id = ${cluster.id}`;
  const before = await version();
  await cluster.sees("5m", objects);
  expect(await version(), "an unchanged cluster's catalog is not written").toEqual(before);
});
