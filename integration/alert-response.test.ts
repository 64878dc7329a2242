import { describe, expect, test } from "vitest";
import { application, COMMITS } from "@/lib/core/testing/gitops";
import { app, crashedApp } from "@/lib/core/testing/traffic";
import { podStatus, workload } from "@/lib/core/testing/workloads";
import {
  listDestinations,
  resendToDestination,
  retryDestination,
  testDestination,
} from "@/lib/services/alerts/destinations";
import { requireCluster } from "@/lib/services/clusters/find";
import { findSurroundingsOf } from "@/lib/services/clusters/surroundings";
import { catchUpFleet } from "@/lib/services/history/catch-up";
import { getFindingHistory } from "@/lib/services/history/timeline";
import { exportReport } from "@/lib/services/links/exports";
import { markFinding } from "@/lib/services/triage/findings";
import { claimDelivery } from "@/lib/store/alerts/deliveries";
import { changeCluster } from "@/lib/store/clusters";
import { cluster, destination, runAt, runtime, startAlerting, timelines } from "./support/alerting";

const [well, down] = [app("shop/web"), crashedApp("shop/web")];

startAlerting();

test("a route can take only what an upgrade is blamed for, or only some events", async () => {
  const prod = await cluster("blamed");
  const blamed = await destination("blamed", { upgradesOnly: true, events: ["incident"] });
  const verdicts = await destination("verdicts", { events: ["upgrade"] });
  const everything = await destination("everything", { events: ["incident"] });
  const upgraded = { version: "v1.34.1" };
  const [blog, old] = [app("blog/web"), app("old/web")];
  const oldFault = crashedApp("old/web");
  const ownRelease = crashedApp("blog/web", "1h", { image: "example.com/blog:2.0" });
  await prod.sees("0", [well, blog, old]);
  await prod.sees("5m", [well, blog, oldFault]);
  await prod.sees("10m", [down, ownRelease, oldFault], upgraded);
  await runAt("10m");
  await prod.sees("45m", [well, blog, old], upgraded);
  await runAt("45m");

  const [{ id }] = await prod.upgrades();
  expect(everything.told()).toHaveLength(6);
  expect(blamed.bodies()).toMatchObject([
    { type: "incident.opened", data: { namespaces: ["shop"], upgradeId: id } },
    { type: "incident.resolved" },
  ]);
  expect(verdicts.told()).toEqual(["upgrade.verdict"]);
  await expect(destination("never", { owners: ["a"], events: ["upgrade"] })).rejects.toThrow(
    "This route can match nothing",
  );
});

test("100 workloads that fail after one step are one message, and so is their recovery", async () => {
  const prod = await cluster("stormy");
  const [hook, chat] = [await destination("hook"), await destination("chat", {}, "slack")];
  const pager = await destination("pager", {}, "alertmanager");
  const fleet = (failing) =>
    Array.from({ length: 100 }, (_, index) =>
      workload(`team-${index}/app-${index}`, {
        pods: [index < failing ? podStatus.crashing() : podStatus.ready()],
      }),
    );
  const upgraded = { version: "v1.34.1" };
  await prod.sees("0", fleet(0));
  await prod.sees("1m", fleet(90), upgraded);
  await runAt("1m");
  await prod.sees("2m", fleet(100), upgraded);
  await runAt("2m");
  expect([hook.received.length, chat.received.length]).toEqual([1, 1]);
  await runAt("6m");
  await prod.sees("12m", fleet(40), upgraded);
  await runAt("12m");
  await prod.sees("23m", fleet(0), upgraded);
  await runAt("23m");

  const { alertId } = hook.bodies()[0].data;
  expect(hook.bodies()).toMatchObject([
    { type: "incident.opened", data: { group: { open: 90 }, incident: {} } },
    { type: "incident.updated", data: { alertId, group: { open: 100, changed: 10 } } },
    { type: "incident.updated", data: { alertId, group: { open: 40, resolved: 60 } } },
    { type: "incident.resolved", data: { alertId, group: { open: 0, resolved: 100 } } },
  ]);
  expect(chat.bodies().at(-1).text).toBe("100 incidents resolved in stormy");
  expect(pager.received.length).toBeLessThan(20);
  const ends = new Map(
    pager
      .bodies()
      .flat()
      .map(({ labels, endsAt }) => [labels.namespace, endsAt]),
  );
  expect([...ends.values()].filter((end) => Date.parse(end) <= runtime.now())).toHaveLength(100);
});

test("retry now skips the wait, and resend leaves out an alert whose end has arrived", async () => {
  const prod = await cluster("resent");
  const hook = await destination("hook", { events: ["incident"] });
  const row = async () => (await listDestinations(runtime)).items[0];
  await prod.sees("0", [well, app("pay/api")]);
  await prod.sees("1m", [down, crashedApp("pay/api")]);
  hook.answer = () => ({ status: 503, headers: { "retry-after": "3000" } });
  await runAt("1m");
  expect((await row()).retrying.problem).toContain("503");

  hook.answer = () => ({ status: 400 });
  await retryDestination(runtime, "hook");
  for (const time of ["1m", "1m1s"]) await runAt(time);
  expect(await row()).toMatchObject({ retrying: null, failed: { count: 2 } });

  hook.answer = () => ({ status: 204 });
  await prod.sees("12m", [down, app("pay/api")]);
  await runAt("12m");
  expect((await row()).failed).toEqual({ count: 1, problem: "It answered 400 Bad Request." });
  await resendToDestination(runtime, "hook");
  await runAt("13m");
  expect(hook.bodies().slice(-2)).toMatchObject([
    { type: "incident.resolved", data: { namespaces: ["pay"] } },
    { type: "incident.opened", data: { namespaces: ["shop"] } },
  ]);
  expect(await row()).toMatchObject({ pending: 0, failed: { count: 0 } });
});

test("retry now does not repeat a message that another process is sending", async () => {
  const hook = await destination("hook");
  timelines.setClock("0");
  const { id } = await testDestination(runtime, "hook");
  const now = runtime.now();
  await claimDelivery(runtime.store, id, now, new Date(now.getTime() + 30_000));
  await retryDestination(runtime, "hook");
  await runAt("1s");
  expect(hook.told()).toEqual([]);
  await runAt("31s");
  expect(hook.told()).toEqual(["test"]);
});

test("the post-mortem of a revert has when its fault began, was alerted, acknowledged and fixed", async () => {
  const prod = await cluster("reverted");
  const hook = await destination("hook", { events: ["incident"] });
  const dns = (version) => workload("kube-system/dns", { image: `example.com/dns:${version}` });
  const { crashing } = podStatus;
  const web = (status) => workload("shop/web", { pods: [status] });
  await prod.sees("0", [workload("shop/web"), dns("1.0")]);
  await prod.sees("10m", [web(crashing()), dns("2.0")]);
  await runAt("11m");
  const { finding } = hook.bodies()[0].data.incident;
  timelines.setClock("15m");
  await markFinding(runtime, { name: "reverted", finding, type: "acknowledged" }, {}, "ada");
  await prod.sees("1h10m", [workload("shop/web"), dns("1.0")]);

  const [{ id: upgrade }] = await prod.upgrades();
  const { text } = await exportReport(runtime, { upgrade, format: "markdown" });
  const [title, , impact, duration] = text.split("\n");
  expect([title, impact]).toEqual([
    "# reverted: dns 1.0 → 2.0, rolled back",
    "- **Impact:** 1 critical incident in namespace shop.",
  ]);
  expect(duration).toMatch(/^- \*\*Duration:\*\* 1h, from .* 12:10:00 UTC to .* 13:10:00 UTC/);
  expect(text).toMatch(
    /12:10:00 UTC \| .*12:11:00 UTC \(after 1m, to hook\) \| .*\(after 5m, by ada\) \| .*\(after 1h\)/,
  );
  expect((await getFindingHistory(runtime, "reverted", finding)).ongoing).toEqual([]);
});

test("a finding that gives way to another of its alert is not over", async () => {
  const prod = await cluster("ongoing");
  const hook = await destination("hook");
  const web = (status) => workload("shop/web", { pods: [status] });
  await prod.sees("0", web(podStatus.ready()));
  await prod.sees("5m", web(podStatus.waiting("ImagePullBackOff")));
  await runAt("5m");
  await prod.sees("10m", web(podStatus.crashing()));
  const { finding } = hook.bodies()[0].data.incident;
  const { ongoing } = await getFindingHistory(runtime, "ongoing", finding);
  expect(ongoing.map(({ title }) => title).join()).toMatch(/crash/i);
});

test("a batch that a proxy refuses as too large reaches Alertmanager in parts, and so does its repeat", async () => {
  const prod = await cluster("proxied");
  const pager = await destination("pager", { events: ["incident"] }, "alertmanager");
  const accepted = [];
  pager.answer = () => {
    const alerts = pager.bodies().at(-1);
    if (alerts.length > 2) return { status: 413 };
    accepted.push(...alerts.map(({ labels }) => labels.namespace));
    return { status: 200 };
  };
  const teams = ["a", "b", "c", "d", "e"];
  const fleet = (status) => teams.map((team) => workload(`${team}/${team}`, { pods: [status] }));
  await prod.sees("0", fleet(podStatus.ready()));
  await prod.sees("1m", fleet(podStatus.crashing()));
  await runAt("1m");
  expect((await listDestinations(runtime)).items).toMatchObject([
    { pending: 0, failed: { count: 0 } },
  ]);
  accepted.length = 0;
  await runAt("3m");
  expect(accepted.sort()).toEqual(teams);
});

describe("an Application in a hub", () => {
  const hubWith = (destination, health = "Healthy") => [
    application({ destination, health, syncs: [[COMMITS.good, "2d"]] }),
  ];
  const change = ({ id }, data) => changeCluster(runtime.store, id, () => data);
  const connect = async (target, fields) => {
    const { connection } = await requireCluster(runtime, target.name);
    await change(target, { connection: { ...connection, ...fields } });
  };
  const hubsOf = async ({ id }) =>
    (await findSurroundingsOf(runtime, id)).applications.map(({ hub }) => hub);

  test("belongs to the cluster that has its server, its label or its context alone", async () => {
    const [hub, prod, other] = [await cluster("hub"), await cluster("prod"), await cluster("dev")];
    await hub.sees("0", hubWith({ server: "https://API.example.com:443/" }));
    await connect(prod, { server: "https://api.example.com", context: "default" });
    expect([await hubsOf(prod), await hubsOf(other)]).toEqual([["hub"], []]);

    await hub.sees("1m", hubWith({ name: "default" }));
    expect(await hubsOf(prod)).toEqual(["hub"]);
    await connect(other, { context: "default" });
    expect([await hubsOf(prod), await hubsOf(other)]).toEqual([[], []]);
    await change(other, { labels: { "argocd-destination": "default" } });
    expect([await hubsOf(prod), await hubsOf(other)]).toEqual([[], ["hub"]]);
  });

  test("closes its alert as a duplicate, and alerts again once it deploys elsewhere", async () => {
    const [hub, prod] = [await cluster("hub"), await cluster("prod")];
    await change(hub, { labels: { role: "hub" } });
    const hook = await destination("hook", { events: ["incident"], labels: { role: "hub" } });
    await hub.sees("0", hubWith({ name: "prod" }));
    await prod.sees("0", well);
    for (const time of ["5m", "20m"]) await hub.sees(time, hubWith({ name: "prod" }, "Degraded"));
    await prod.sees("21m", down);
    await catchUpFleet(runtime);
    await runAt("21m");
    expect(hook.told()).toEqual(["incident.opened", "incident.closed duplicate"]);

    await hub.sees("25m", hubWith({ name: "unwatched" }, "Degraded"));
    await prod.sees("26m", down);
    await hub.sees("40m", hubWith({ name: "unwatched" }, "Degraded"));
    await runAt("40m");
    expect(hook.told().slice(2)).toEqual(["incident.opened"]);
  });
});
