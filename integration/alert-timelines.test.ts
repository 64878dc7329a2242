import { expect, onTestFinished, test, vi } from "vitest";
import { LOOPBACK } from "@/lab/ports";
import { routeSettingsSchema } from "@/lib/contracts/alerts";
import { application, COMMITS, TRACKED } from "@/lib/core/testing/gitops";
import { snapshotAfter } from "@/lib/core/testing/timeline";
import { app, crashedApp } from "@/lib/core/testing/traffic";
import { podStatus, workload } from "@/lib/core/testing/workloads";
import { findDueDestinations, serveDestination } from "@/lib/services/alerts/deliver";
import {
  listDeliveries,
  listDestinations,
  setDestination,
} from "@/lib/services/alerts/destinations";
import { post } from "@/lib/services/alerts/post";
import { deleteRoute, setRoute } from "@/lib/services/alerts/routes";
import { deleteCluster } from "@/lib/services/fleet/clusters";
import { catchUpFleet } from "@/lib/services/history/catch-up";
import { openUpgrade } from "@/lib/services/history/edit";
import { getUpgradeReport } from "@/lib/services/history/read";
import { writeDraft } from "@/lib/services/ingest/draft";
import { ingest } from "@/lib/services/ingest/ingest";
import { deriveKey } from "@/lib/services/keys/encryption";
import { renderMetrics } from "@/lib/services/metrics/metrics";
import { muteRule } from "@/lib/services/triage/mutes";
import { claimDelivery } from "@/lib/store/alerts/deliveries";
import { blobsOf } from "@/lib/store/blobs";
import { countPoll } from "@/lib/store/poll-totals";
import { repairSchedule } from "@/lib/store/schedule";
import { publishSnapshot } from "@/lib/store/snapshots";
import { cluster, destination, runAt, runtime, startAlerting, timelines } from "./support/alerting";
import { startHttpProxy } from "./support/proxies";
import { at } from "./support/timeline";

const [well, down] = [app("shop/web"), crashedApp("shop/web")];

startAlerting();

test("routes pick who is told, and whoever heard of the start hears of the end", async () => {
  const prod = await cluster("routed");
  const all = await destination("all");
  await setRoute(runtime, "all-again", routeSettingsSchema.parse({ destination: "all" }));
  const urgent = await destination("urgent", { minSeverity: "critical" });
  const pay = await destination("pay", { namespaces: ["pay"] });
  const europe = await destination("europe", { labels: { region: "eu" } });
  const pager = await destination("pager", {}, "alertmanager");
  const { ready, crashing } = podStatus;
  const pods = (...statuses) => workload("shop/web", { pods: statuses });

  await prod.sees("0", pods(ready(), ready()));
  await prod.sees("5m", pods(ready(), crashing()));
  await prod.sees("10m", pods(crashing(), crashing()));
  await deleteRoute(runtime, "urgent");
  await prod.sees("20m", pods(ready(), ready()));
  await runAt("20m");

  const whole = ["incident.opened", "incident.resolved"];
  expect([all, urgent, pay, europe].map((each) => each.told())).toEqual([whole, whole, [], []]);
  const alerts = pager.bodies().slice(0, 4).flat();
  expect(
    alerts.map(({ labels, endsAt }) => [labels.severity, Date.parse(endsAt) > runtime.now()]),
  ).toEqual([
    ["warning", true],
    ["warning", false],
    ["critical", true],
    ["critical", false],
  ]);
});

test("only Alertmanager is sent an open alert again, each minute, and its end for five", async () => {
  const prod = await cluster("reposted");
  const [hook, pager] = [await destination("hook"), await destination("pager", {}, "alertmanager")];
  await prod.sees("0", well);
  await prod.sees("10s", down);
  for (const time of ["10s", "30s", "1m", "90s", "2m"]) await runAt(time);
  expect(pager.bodies().map(([{ endsAt }]) => Date.parse(endsAt))).toEqual(
    ["1h10s", "1h1m", "1h2m"].map((time) => Date.parse(at(time))),
  );

  await deleteCluster(runtime, "reposted");
  for (const time of ["2m30s", "5m", "7m", "9m"]) await runAt(time);
  expect(
    pager
      .bodies()
      .slice(3)
      .map(([{ endsAt }]) => Date.parse(endsAt)),
  ).toEqual(Array(3).fill(Date.parse(at("2m30s"))));
  expect(hook.told()).toEqual(["incident.opened", "incident.closed deleted"]);
});

test("Slack is sent one message a turn, and none again once its channel is gone", async () => {
  const slack = await destination("chat", {}, "slack");
  const prod = await cluster("paced");
  await prod.sees("0", well);
  await prod.sees("1m", down);
  await prod.sees("12m", well);
  const [id] = await findDueDestinations(runtime);
  await serveDestination(runtime, id, "http://shakedown");
  expect(slack.received).toHaveLength(1);

  slack.answer = () => ({ status: 410, body: "channel_is_archived" });
  await runAt("13m");
  expect((await listDeliveries(runtime)).items).toMatchObject([
    { state: "failed", problem: "It answered 410 Gone: channel_is_archived." },
    { state: "delivered" },
  ]);
});

test("Retry-After may be a date, by the receiver's clock", async () => {
  const hook = await destination("hook");
  const [date, then] = ["00", "02"].map((minute) => `Sat, 01 Jan 2000 00:${minute}:00 GMT`);
  hook.answer = () => ({ status: 503, headers: { date, "retry-after": then } });
  expect(await post({ url: hook.url, headers: {}, body: "{}" })).toMatchObject({
    retryAfterMs: 120_000,
  });
});

test("a crash loses nothing: not before the decision, nor in the middle of sending", async () => {
  const prod = await cluster("crashed");
  const hook = await destination("hook");
  await prod.sees("0", well);
  await publishSnapshot(runtime.store, prod.id, await prod.draft("1m", down), {
    now: new Date(at("1m")),
  });
  timelines.setClock("2m");
  await catchUpFleet(runtime);
  const [{ id }] = (await listDeliveries(runtime)).items;
  await claimDelivery(runtime.store, id, runtime.now(), new Date(at("2m30s")));

  await runAt("2m10s");
  expect(hook.received).toEqual([]);
  await runAt("2m30s");
  expect(hook.bodies()).toMatchObject([{ id, type: "incident.opened" }]);
});

test("a retry that was scheduled while the clock was ahead is sent once it is back", async () => {
  const prod = await cluster("jumped");
  const hook = await destination("hook");
  await prod.sees("0", well);
  await prod.sees("1m", down);
  const [{ id }] = (await listDeliveries(runtime)).items;
  await claimDelivery(runtime.store, id, runtime.now(), new Date(at("100d")));
  await repairSchedule(runtime.store, runtime.now());
  await runAt("2m");
  expect(hook.bodies()).toMatchObject([{ id, type: "incident.opened" }]);
});

test("a retry keeps its key and honours Retry-After, and a refused message holds up no other", async () => {
  const prod = await cluster("retried");
  const hook = await destination("hook");
  await prod.sees("0", well);
  await prod.sees("1m", down);
  hook.answer = () => ({ status: 429, headers: { "retry-after": "120" } });
  for (const time of ["1m", "2m"]) await runAt(time);
  expect(hook.received).toHaveLength(1);

  await prod.sees("11m", well);
  hook.answer = ({ body }) => ({ status: body.includes("incident.opened") ? 400 : 204 });
  for (const time of ["11m", "11m1s"]) await runAt(time);
  const [first, second, third] = hook.received.map(({ headers }) => headers["idempotency-key"]);
  expect([second === first, third === first]).toEqual([true, false]);
  expect((await listDeliveries(runtime)).items).toMatchObject([
    { state: "delivered" },
    { state: "failed", attempts: 2, problem: "It answered 400 Bad Request." },
  ]);
  expect(await renderMetrics(runtime)).toContain(
    'shakedown_deliveries_given_up{destination="hook"} 1',
  );
});

test("the URL is stored sealed, and with the wrong key a message waits for the right one", async () => {
  const prod = await cluster("locked");
  const hook = await destination("hook");
  expect(JSON.stringify(await runtime.store.db.alertDestination.findMany())).not.toContain(
    hook.url,
  );
  await prod.sees("0", well);
  await prod.sees("1m", down);
  const stranger = { ...runtime, key: deriveKey("b".repeat(32)) };
  await runAt("1m", stranger);
  expect((await listDestinations(stranger)).items).toMatchObject([{ locked: true, pending: 1 }]);
  await runAt("2m");
  expect(hook.told()).toEqual(["incident.opened"]);
});

test("an old dump neither opens nor resolves, and a mute closes", async () => {
  const prod = await cluster("muted");
  const hook = await destination("hook");
  await prod.sees("20m", well);
  await prod.sees("1m", down);
  await prod.sees("21m", down);
  await prod.sees("2m", well);
  await runAt("21m");
  const { rule } = hook.bodies()[0].data.incident;
  await muteRule(runtime, "muted", { rule, scope: { type: "cluster" }, reason: "Known" });
  await prod.sees("22m", down);
  await runAt("22m");
  expect(hook.told()).toEqual(["incident.opened", "incident.closed muted"]);
});

test("a cluster that stops pushing is told once, and once when it is back", async () => {
  const prod = await cluster("silent");
  await cluster("never-fed");
  const hook = await destination("hook");
  await prod.sees("0", well);
  for (const time of ["10m", "17m", "22m", "3h"]) await runAt(time);
  await prod.sees("4h", well);
  await runAt("4h");
  expect(hook.told()).toEqual(["cluster.unread", "cluster.read"]);
  expect(hook.bodies()[0].data.title).toBe("silent has not been read for 22m");
});

test("an upgrade has one verdict, and one from old dumps has none", async () => {
  const [prod, old] = [await cluster("upgraded"), await cluster("archive")];
  const hook = await destination("hook");
  const verdicts = () => hook.bodies().filter(({ type }) => type === "upgrade.verdict");
  const version = "v1.34.1";
  await prod.sees("0", well);
  await prod.sees("5m", well, { version });
  await runAt("10m");
  expect(verdicts()).toEqual([]);
  for (const time of ["40m", "2h", "3d"]) {
    await prod.sees(time, well, { version });
    await runAt(time);
  }
  await old.sees("0", well);
  await old.sees("5m", down, { version });
  await runAt("3d");

  const [{ id }] = await prod.upgrades();
  expect(await old.upgrades()).toHaveLength(1);
  expect(hook.bodies().filter(({ type }) => !type.startsWith("cluster."))).toMatchObject([
    {
      data: {
        upgrade: { id, verdict: "healthy" },
        url: `http://shakedown/clusters/upgraded/upgrades/${id}`,
      },
    },
  ]);
});

test("poll times make a histogram", async () => {
  for (const tookMs of [400, 1000, 4000, 900_000])
    await countPoll(runtime.store.db, "succeeded", tookMs);
  await countPoll(runtime.store.db, "refused", 10);
  const lines = (await renderMetrics(runtime)).split("\n");
  const samples = [
    'bucket{le="1"} 2',
    'bucket{le="600"} 3',
    'bucket{le="+Inf"} 4',
    "sum 905.4",
    "count 4",
  ];
  for (const sample of samples)
    expect(lines).toContain(`shakedown_poll_duration_seconds_${sample}`);
});

test("a message goes through the proxy of the environment", async () => {
  const hook = await destination("hook");
  const proxy = await startHttpProxy(Number(new URL(hook.url).port));
  vi.stubEnv("HTTP_PROXY", proxy.url);
  vi.stubEnv("NO_PROXY", "other.invalid");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await post({ url: "http://hook.invalid/a", headers: {}, body: "{}" })).toBeNull();
  expect(hook.received).toMatchObject([{ path: "/a", headers: { host: "hook.invalid" } }]);
});

test("the demo takes no destination", async () => {
  const slack = { type: "slack", url: `http://${LOOPBACK}:1` };
  await expect(setDestination({ ...runtime, demo: true }, "chat", slack)).rejects.toThrow(
    "The demo sends no alerts",
  );
});

test.each([
  ["new", true],
  ["recurring", false],
  ["fleet-wide", false],
])("the page and the alert of a %s fault advise a revert: %s", async (outcome, isAdvised) => {
  const [prod, other] = [await cluster("released"), await cluster("bystander")];
  await destination("hook");
  const sees = async ({ id }, time, objects, version = "v1.33.4") => {
    timelines.setClock(time);
    const snapshot = snapshotAfter(time, objects, { version });
    await ingest(runtime, id, await writeDraft(blobsOf(runtime.store), snapshot));
  };
  const deployed = (commit, objects) => [objects, application({ syncs: [[commit, "40m"]] })];
  const healthy = deployed(COMMITS.good, app("shop/web", { metadata: TRACKED }));
  const crashed = (commit, options = {}) =>
    deployed(commit, crashedApp("shop/web", "30m", { metadata: TRACKED, ...options }));

  await sees(prod, "0", healthy);
  await sees(other, "0", healthy);
  if (outcome === "recurring") await sees(prod, "2h", crashed(COMMITS.good));
  await sees(prod, "3h", healthy);
  // An automatic window would set a team's own release aside as unrelated.
  const upgrade = await openUpgrade(runtime, prod.name, {});
  if (outcome === "fleet-wide") await sees(other, "5h", crashed(COMMITS.good));
  await sees(prod, "5h", crashed(COMMITS.bad, { image: "example.com/web:2.0" }), "v1.34.1");

  const { report } = await getUpgradeReport(runtime, prod.name, upgrade.id);
  const root = report.findings.find(({ rule }) => rule === "workload-unavailable");
  expect(root.attribution.outcome).toBe(outcome);
  const [{ message }] = (await listDeliveries(runtime)).items;
  expect(message).toMatchObject({ type: "incident.opened", cluster: { name: prod.name } });
  expect({
    page: /Revert the commit|git revert/.test(JSON.stringify(root)),
    alert: message.incident.remedy.includes("Revert the commit"),
    changedBy: "changedBy" in message.incident,
  }).toEqual({ page: isAdvised, alert: isAdvised, changedBy: isAdvised });
});
