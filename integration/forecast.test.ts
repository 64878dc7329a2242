import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { namespace, node } from "@/lib/core/testing/objects";
import { app, crashedApp } from "@/lib/core/testing/traffic";
import { podStatus, workload } from "@/lib/core/testing/workloads";
import { updateCluster } from "@/lib/services/fleet/clusters";
import { listStepChoices } from "@/lib/services/forecast/choices";
import { stepRecordOf } from "@/lib/services/forecast/experience";
import { getForecast, getReadiness } from "@/lib/services/forecast/forecast";
import { findRolloutFacts, getRollout } from "@/lib/services/campaign/campaign";
import { readFleetRecord } from "@/lib/services/forecast/fleet-record";
import { catchUpFleet } from "@/lib/services/history/catch-up";
import { getUpgradeView } from "@/lib/services/history/read";
import { reviewChange } from "@/lib/services/review/review";
import { filesOf } from "@/lib/core/testing/readiness";
import { packSnapshot } from "@/lib/sources/files";
import { addComment, markFinding, unmarkFinding } from "@/lib/services/triage/findings";
import { muteRule, unmuteRule } from "@/lib/services/triage/mutes";
import { at, startTimelines } from "./support/timeline";

let timelines, runtime, canary;

const CRASHING = { pods: [podStatus.crashing()] };
const UPGRADED = { version: "v1.34.1" };
const KUBERNETES = { target: "1.34" };
const DNS = { component: "dns", target: "2.0.0" };
const auditor = (tag, options = {}) => [
  namespace("ops"),
  workload("ops/audit", { image: `example.com/acme/auditor:${tag}`, ...options }),
];
const dns = (tag, options = {}) =>
  workload("kube-system/dns", { image: `example.com/dns:${tag}`, ...options });
const choices = async (name = undefined) =>
  listStepChoices(runtime, await readFleetRecord(runtime), name);
const subjects = ({ findings }) => findings.map(({ subject }) => subject.name);
const states = async (step) =>
  (await getRollout(runtime, { ...step, wave: "wave" })).waves.map(({ name, clusters }) => [
    name,
    ...clusters.map((cluster) => `${cluster.name} ${cluster.state}`),
  ]);

async function cluster(name, wave = undefined) {
  const registered = await timelines.cluster(name);
  await updateCluster(runtime, name, { interval: "7d", labels: wave ? { wave } : {} });
  return registered;
}

beforeAll(async () => {
  timelines = await startTimelines();
  runtime = timelines.runtime;

  canary = await cluster("canary", "1");
  await canary.sees("0", auditor("1.2.0"));
  await canary.sees("1h", auditor("1.2.0", CRASHING), UPGRADED);
  await canary.sees("2h", auditor("1.3.0"), UPGRADED);

  // Here an add-on's release breaks it, in the same step as Kubernetes.
  const staging = await cluster("staging", "2");
  await staging.sees("0", [dns("1.0.0")]);
  await staging.sees("1h", [dns("2.0.0", CRASHING)], UPGRADED);

  const image = "mirror.internal/cache/acme/auditor:1.2.0";
  const twin = await cluster("twin", "10");
  await twin.sees("0", [namespace("sec"), workload("sec/checker", { image }), dns("1.0.0")]);
  await (await cluster("plain", "10")).sees("0", [namespace("shop"), workload("shop/web")]);
  await (await cluster("born-new")).sees("0", [namespace("shop")], UPGRADED);

  const moving = await cluster("moving", "2");
  await moving.sees("0", [namespace("shop")]);
  await moving.sees("3h", [namespace("shop")], UPGRADED);
  await cluster("empty");
  timelines.setClock("3h");
});
afterAll(() => timelines.stop());

test("a pull request is warned of what its image broke in another cluster", async () => {
  const review = async (tag) =>
    reviewChange(runtime, { cluster: "twin" }, await packSnapshot(filesOf(dns(tag))));
  const { verdict, findings } = await review("2.0.0");
  expect(verdict).toBe("blocked");
  expect(findings).toMatchObject([{ subject: { name: "dns" }, seenIn: ["staging"] }]);
  expect(findings[0]).not.toHaveProperty("sightings");
  const untried = await review("1.5.0");
  expect(untried.findings).toEqual([]);
  expect(untried.clusters[0].notChecked.join()).toContain("no forecast for dns 1.5.0");
});

describe("a step of Kubernetes", () => {
  test("warns of what was mended by hand, with what mended it and what people said", async () => {
    const [upgrade] = await canary.upgrades();
    expect(upgrade).toMatchObject({ verdict: "healthy", worstVerdict: "regressed" });
    const [{ finding }] = (await getForecast(runtime, "twin", KUBERNETES)).findings[0].sightings;
    await addComment(runtime, { name: "canary", finding }, { text: "1.3.0 has the fix" }, "sam");

    const forecast = await getForecast(runtime, "twin", KUBERNETES);
    expect(forecast.verdict).toBe("blocked");
    expect(forecast.findings).toMatchObject([
      {
        status: "risk",
        subject: { namespace: "sec", name: "checker" },
        seenIn: ["canary"],
        sightings: [
          {
            upgrade: upgrade.id,
            mended: { at: at("2h"), changes: [expect.stringContaining("1.3.0")] },
            comments: [{ author: "sam", text: "1.3.0 has the fix" }],
          },
        ],
      },
    ]);
  });

  test("spares a cluster without that software, and says where it went well", async () => {
    const { findings, trials } = await getForecast(runtime, "plain", KUBERNETES);
    expect(findings).toEqual([]);
    expect(Object.fromEntries(trials.map((trial) => [trial.cluster, trial.verdict]))).toEqual({
      canary: "regressed",
      staging: "healthy",
      moving: "healthy",
    });
  });

  test("still warns of what is muted where it was seen, though it has left that verdict", async () => {
    const [{ rule }] = (await getForecast(runtime, "twin", KUBERNETES)).findings;
    const mute = { rule, scope: { type: "cluster" }, reason: "Known" } as const;
    const { id } = await muteRule(runtime, "canary", mute, null);
    expect(subjects(await getForecast(runtime, "twin", KUBERNETES))).toEqual(["checker"]);
    expect(await canary.upgrades()).toMatchObject([{ worstVerdict: "healthy" }]);
    expect((await states(KUBERNETES)).flat()).toEqual(
      expect.arrayContaining(["canary done", "twin at-risk"]),
    );
    await unmuteRule(runtime, "canary", id);
    expect(subjects(await getForecast(runtime, "twin", KUBERNETES))).toEqual(["checker"]);
  });

  test("is never ready where nobody has made it, and adds the known hazards", async () => {
    expect(await getReadiness(runtime, "staging", { target: "1.35" })).toMatchObject({
      verdict: expect.not.stringMatching("ready"),
      untried: [{ name: "dns", triedVersions: [] }],
    });
    const { findings } = await getReadiness(runtime, "plain", { target: "1.35" });
    expect(findings.map(({ rule }) => rule)).toContain("minor-version-skipped");
  });

  test("is rolled out by wave", async () => {
    expect(await states(KUBERNETES)).toEqual([
      ["1", "canary regressed"],
      ["2", "moving in-progress", "staging regressed"],
      ["10", "plain to-go", "twin at-risk"],
      [null, "born-new inconclusive", "empty to-go"],
    ]);
  });

  test("refuses a target that is none, an older one, and a cluster without a snapshot", async () => {
    await expect(getForecast(runtime, "twin", { target: "soon" })).rejects.toThrow("soon");
    await expect(getReadiness(runtime, "twin", { target: "1.30" })).rejects.toThrow("older");
    await expect(getForecast(runtime, "empty", KUBERNETES)).rejects.toThrow("no snapshot");
  });
});

test("an add-on's step has what its own release broke", async () => {
  expect((await getForecast(runtime, "twin", DNS)).findings).toMatchObject([
    { subject: { name: "dns" }, seenIn: ["staging"] },
  ]);
  expect(await states(DNS)).toEqual([
    ["2", "staging regressed"],
    ["10", "twin at-risk"],
  ]);
});

test("a cluster heads for its next minor version, and the fleet for its newest", async () => {
  expect(await choices("canary")).toEqual([{ component: "", target: "1.35" }]);
  expect(await choices()).toEqual([{ component: "", target: "1.34" }, DNS]);
});

test("a step is not healthy where another's fault came with a gap", async () => {
  const blind = await cluster("blind");
  const next = { version: "v1.36.0" };
  await blind.sees("0", [dns("1.0.0")], { version: "v1.35.0" });
  await blind.sees("1h", [dns("3.0.0", CRASHING)], { ...next, gaps: ["services"] });
  expect(await blind.upgrades()).toMatchObject([{ verdict: "regressed" }]);
  const verdicts = async () =>
    (await getForecast(runtime, "plain", { target: "1.36" })).trials.map(({ verdict }) => verdict);
  expect(await verdicts()).toEqual(["inconclusive"]);

  await blind.sees("2h", [dns("3.0.0")], { ...next, gaps: ["services"] });
  expect(await verdicts()).toEqual(["inconclusive"]);
  await blind.sees("3h", [dns("3.0.0")], next);
  expect(await verdicts()).toEqual(["healthy"]);
});

test("the symptoms of an expected fault are not forecast in its place", async () => {
  const noisy = await cluster("noisy");
  const [before, after] = [{ version: "v1.37.0" }, { version: "v1.38.0" }];
  await noisy.sees("0", [auditor("1.2.0"), app("shop/web")], before);
  await noisy.sees("1h", [auditor("1.2.0", CRASHING), crashedApp("shop/web")], after);
  await (await cluster("quiet")).sees("0", [auditor("1.2.0"), app("shop/web")], before);
  const forecast = () => getForecast(runtime, "quiet", { target: "1.38" });
  const { findings } = await forecast();
  const symptom = findings.find(({ causedBy }) => causedBy !== null);
  const [{ finding }] = findings.find(({ id }) => id === symptom.causedBy).sightings;

  await markFinding(runtime, { name: "noisy", finding, type: "expected" }, {}, null);
  expect(subjects(await forecast())).toEqual(["audit"]);
});

const rowOf = async (name, step) =>
  (await getRollout(runtime, { ...step, wave: "wave" })).waves
    .flatMap(({ clusters }) => clusters)
    .find((row) => row.name === name);
const addOn = (name, tag, options = {}) =>
  workload(`kube-system/${name}`, { image: `example.com/${name}:${tag}`, ...options });

test("an application's release that fails on the new server's version is a fault of both steps", async () => {
  const api = (tag) => app("paas/api", { image: `example.com/paas:${tag}` });
  const logs = (text) => ({ logs: { "paas/api-0/main": text } });
  const first = await cluster("suffix");
  await first.sees("0", api("2.0.0"), { version: "v1.39.0", ...logs("") });
  const errors = Array.from(
    { length: 20 },
    (_, index) => `${at(`${40 + index}m`)} ERROR unsupported version 1.40.0`,
  ).join("\n");
  await first.sees("1h", api("2.0.1"), { version: "v1.40.0", ...logs(errors) });
  await (await cluster("suffix-twin")).sees("0", api("2.0.0"), { version: "v1.39.0" });
  expect(await first.upgrades()).toMatchObject([{ verdict: "regressed" }]);
  expect(await rowOf("suffix", { target: "1.40" })).toMatchObject({ state: "regressed" });
  expect(await rowOf("suffix-twin", { target: "1.40" })).toMatchObject({ state: "at-risk" });
});

test("a canary that regressed and rolled back stays regressed, and its target stays the default", async () => {
  const first = await cluster("retreat");
  await first.sees("0", addOn("mesh", "1.0.0"));
  await first.sees("1h", addOn("mesh", "2.0.0", CRASHING));
  await first.sees("2h", addOn("mesh", "1.0.0"));
  const step = { component: "mesh", target: "2.0.0" };
  expect(await rowOf("retreat", step)).toMatchObject({
    state: "regressed",
    remark: "Rolled back to 1.0.0.",
  });
  expect(await choices()).toContainEqual(step);
});

test("a canary keeps its row when its software no longer looks like an add-on", async () => {
  const operator = (tag) =>
    workload("sets/sets", { image: `example.com/sets:${tag}`, ...CRASHING });
  const first = await cluster("sets");
  await first.sees("0", addOn("sets", "0.7.0"));
  await first.sees("1h", addOn("sets", "0.8.0", CRASHING));
  await first.sees("2h", operator("0.8.0"));
  expect(await rowOf("sets", { component: "sets", target: "0.8.0" })).toMatchObject({
    state: "regressed",
    version: "0.8.0",
  });
});

test.each([
  ["in the same window", "cni", [["2h", "1.2.1"]], []],
  ["days later", "csi", [["3d", "1.2.1"]], []],
  [
    "after a rollback",
    "lb",
    [
      ["2h", "1.1.0"],
      ["3d", "1.2.1"],
    ],
    [],
  ],
  [
    "but not after a fix by hand",
    "gw",
    [
      ["2h", "1.2.0"],
      ["3h", "1.2.1"],
    ],
    ["gw"],
  ],
])("a release that fixed the canary frees its twin %s", async (_, name, later, atRisk) => {
  await (await cluster(`${name}-twin`)).sees("0", addOn(name, "1.1.0"));
  const first = await cluster(name);
  await first.sees("0", addOn(name, "1.1.0"));
  await first.sees("1h", addOn(name, "1.2.0", CRASHING));
  for (const [time, tag] of later) await first.sees(time, addOn(name, tag));
  timelines.setClock("4d");
  const ask = (target) => getForecast(runtime, `${name}-twin`, { component: name, target });
  expect(subjects(await ask("1.2.0"))).toEqual([name]);
  expect(subjects(await ask("1.2.1"))).toEqual(atRisk);
});

test("a canary proves nothing until its nodes have followed, and then says how long it has soaked", async () => {
  const [before, after] = [{ version: "v1.41.0" }, { version: "v1.42.0" }];
  const nodes = (options) => [node("a", options), node("b", options)];
  await (await cluster("half-twin")).sees("0", nodes(before), before);
  const half = await cluster("half");
  await half.sees("0", nodes(before), before);
  await half.sees("1h", nodes(before), after);
  await half.sees("2h", nodes(before), after);
  const step = { target: "1.42" };
  const words = expect.stringMatching(/control plane only, 0 of 2 nodes/i);
  expect(await half.upgrades()).toMatchObject([{ summary: words }]);
  expect(await rowOf("half", step)).toMatchObject({ state: "in-progress", remark: words });
  expect(await choices("half")).toEqual([{ component: "", ...step }]);
  const record = stepRecordOf(runtime, await readFleetRecord(runtime), step);
  expect(findRolloutFacts(runtime, "half", record)).toMatchObject({
    made: { state: "in-progress" },
    inProgress: ["half"],
  });
  expect(await getForecast(runtime, "half-twin", step)).toMatchObject({
    verdict: "inconclusive",
    summary: words,
  });

  await half.sees("3h", nodes(after), after);
  await half.sees("5h", nodes(after), after);
  expect(await getForecast(runtime, "half-twin", step)).toMatchObject({
    verdict: "ready",
    trials: [{ soakedSeconds: 7200 }],
  });
});

test("windows that were judged before lessons were stored get theirs", async () => {
  const before = await getForecast(runtime, "twin", DNS);
  await runtime.store.db.upgrade.updateMany({ data: { teaching: null } });
  expect((await getForecast(runtime, "twin", DNS)).findings).toEqual([]);
  await catchUpFleet(runtime);
  expect(await getForecast(runtime, "twin", DNS)).toEqual(before);
});

test.each([
  ["healthy", {}, "inconclusive"],
  ["regressed", CRASHING, "regressed"],
])(
  "an outage leaves a %s window's verdict as it was once it has closed",
  async (verdict, pods, meanwhile) => {
    const name = `away-${verdict}`;
    const away = await cluster(name);
    await away.sees("0", addOn(name, "1.0.0"));
    await away.sees("1h", addOn(name, "2.0.0", pods));
    const failing = { failures: 1, nextPollAt: new Date(at("2h")) };
    await runtime.store.db.cluster.update({ where: { id: away.id }, data: failing });
    timelines.setClock("2h");
    const [upgrade] = await away.upgrades();
    const shown = {
      verdict: meanwhile,
      summary: expect.stringContaining("since 2026-03-01 13:00:00 UTC"),
    };
    expect(upgrade).toMatchObject(shown);
    expect((await getUpgradeView(runtime, name, upgrade.id)).report).toMatchObject(shown);
    expect(await rowOf(name, { component: name, target: "2.0.0" })).toMatchObject({
      state: meanwhile,
    });
    timelines.setClock("2d");
    expect(await away.upgrades()).toMatchObject([{ state: "closed", verdict, outage: undefined }]);
  },
);

test("an add-on outside its range is in doubt until it is accepted, or proven by a finished upgrade", async () => {
  const istio = workload("istio-system/istiod", { image: "docker.io/istio/pilot:1.22.3" });
  const on = (version) => [[istio, node("node-1", { version })], { version }] as const;
  await (await cluster("meshed")).sees("0", ...on("v1.30.0"));
  const readiness = () => getReadiness(runtime, "meshed", { target: "1.31" });
  const isInDoubt = async () =>
    (await readiness()).doubts.some((doubt) => doubt.includes("Istio 1.22"));
  const { findings, plan } = await readiness();
  expect(plan.steps[0].title).toBe("Upgrade Istio from 1.22.3 to 1.24");
  expect(await isInDoubt()).toBe(true);

  const mark = {
    name: "meshed",
    finding: findings.find(({ doubt }) => doubt).id,
    type: "expected",
  } as const;
  await markFinding(runtime, mark, {}, "sam");
  expect(await isInDoubt()).toBe(false);
  await unmarkFinding(runtime, mark);

  const pioneer = await cluster("pioneer");
  await pioneer.sees("0", ...on("v1.30.0"));
  await pioneer.sees("1h", ...on("v1.31.0"));
  expect(await isInDoubt()).toBe(true);
  await pioneer.sees("2d", ...on("v1.31.0"));
  expect(await isInDoubt()).toBe(false);
});
