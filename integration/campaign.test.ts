import fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { clustersOf } from "@/lib/core/campaign/outline";
import { namespace, node } from "@/lib/core/testing/objects";
import { budget, podStatus, workload } from "@/lib/core/testing/workloads";
import { getRollout, prepareNextRollout } from "@/lib/services/campaign/campaign";
import { exportRollout, openSharedRollout, shareRollout } from "@/lib/services/campaign/outbound";
import { deleteCluster, updateCluster } from "@/lib/services/fleet/clusters";
import { nextKubernetesTarget } from "@/lib/services/forecast/choices";
import { readFleetRecord } from "@/lib/services/forecast/fleet-record";
import { getReadiness } from "@/lib/services/forecast/forecast";
import { listLinks } from "@/lib/services/links/saved";
import { requireOpenShare, revokeShare } from "@/lib/services/links/shares";
import { renderMetrics } from "@/lib/services/metrics/metrics";
import { markFinding } from "@/lib/services/triage/findings";
import { emptyExpiredShares } from "@/lib/store/links";
import { at, startTimelines } from "./support/timeline";

let timelines, runtime;

const [OLD, NEW] = ["v1.30.4-eks-a737599", "v1.31.2-eks-7f9249a"];
const STEP = { target: "1.31", wave: "wave" };
const auditor = (options = {}) =>
  workload("shop/audit", { image: "example.com/acme/auditor:1.2.0", ...options });
const PARTS = {
  auditor: auditor(),
  istio: workload("istio-system/istiod", { image: "docker.io/istio/pilot:1.22.3" }),
  budget: [workload("shop/db"), budget("db")],
};
const seenAs = (objects, version = OLD) =>
  [[namespace("shop"), node("node-1", { version }), objects], { version }] as const;
const nextTarget = async () => nextKubernetesTarget(runtime, await readFleetRecord(runtime));
const clusters = {};

async function register(name, env, objects) {
  clusters[name] = await timelines.cluster(name);
  await updateCluster(runtime, name, { interval: "7d", labels: { env } });
  await clusters[name].sees("0", ...seenAs(objects));
}

async function snapshotsOpenedBy(work) {
  const run = vi.spyOn(runtime.threads, "run");
  await work();
  const { length } = run.mock.calls.filter(([task]) => task === "makeOutlook");
  run.mockRestore();
  return length;
}

beforeAll(async () => {
  timelines = await startTimelines();
  runtime = timelines.runtime;
  await register("canary", "test", PARTS.auditor);
  await register("a", "prod", [PARTS.auditor, PARTS.istio]);
  await register("b", "prod", [PARTS.budget, PARTS.istio]);
  await register("c", "dev", []);
});
afterAll(() => timelines.stop());

test("the campaign opens on the next step, and stays there once a canary has made it", async () => {
  expect(await nextTarget()).toBe("1.31");
  await clusters.canary.sees("1h", ...seenAs(auditor({ pods: [podStatus.crashing()] }), NEW));
  expect(await nextTarget()).toBe("1.31");
});

test("clusters that nobody has checked say so, and a prepared campaign opens no snapshot", async () => {
  const unprepared = await getRollout(runtime, STEP, { outdated: "leave" });
  expect(clustersOf(unprepared).filter(({ checking }) => checking)).toHaveLength(3);
  const record = await readFleetRecord(runtime);
  expect(
    await snapshotsOpenedBy(() => prepareNextRollout(runtime, record, { outdated: "wait" })),
  ).toBe(3);
  await clusters.c.sees("2h", ...seenAs([]));
  expect(await snapshotsOpenedBy(() => getRollout(runtime, STEP))).toBe(0);
});

test("each fix is one row with its clusters, and a blocked cluster says so", async () => {
  const campaign = await getRollout(runtime, STEP);
  expect(clustersOf(campaign)).toMatchObject([
    { name: "a", state: "at-risk", blocked: true, support: { standard: "2025-07-23" } },
    { name: "b", state: "blocked", blocked: true },
    { name: "c", state: "to-go", blocked: false },
    { name: "canary", state: "regressed", upgradedAt: at("1h") },
  ]);
  expect(campaign.blockers).toMatchObject([
    { type: "blocks", rule: "budget-blocks-drain", clusters: ["b"] },
    { type: "at-risk", clusters: ["a"], lesson: { cluster: "canary" } },
    { type: "unproven", fix: expect.stringContaining("Istio to 1.24"), clusters: ["a", "b"] },
  ]);
  const metrics = await renderMetrics(runtime);
  expect(metrics).toContain('rollout_state{cluster="b",target="1.31",state="blocked"} 1');
  expect(metrics).toMatch(/version_info\{cluster="a",distribution="eks",.*version="1.30.4"\} 1/);
  const end = Date.parse("2025-07-24") / 1000;
  expect(metrics).toContain(`support_end_timestamp_seconds{cluster="a",phase="standard"} ${end}`);
});

test.each([undefined, "istio"])("the target abc is refused for %s", async (component) => {
  await expect(getRollout(runtime, { ...STEP, component, target: "abc" })).rejects.toThrow(
    'The target "abc" is not a version',
  );
});

test("an export tells nothing of the clusters that its filter leaves out", async () => {
  for (const format of ["markdown", "csv"] as const) {
    expect((await exportRollout(runtime, { ...STEP, format })).text).toContain("canary");
    const { text } = await exportRollout(runtime, { ...STEP, selector: "env=prod", format });
    expect(text).toContain("shop/audit is at risk");
    expect(text).not.toContain("canary");
  }
});

test("the campaign agrees with each cluster's Readiness, whatever changes", async () => {
  let hour = 2;
  const change = fc.record({
    name: fc.constantFrom("a", "b", "c"),
    parts: fc.subarray(Object.values(PARTS)),
    accepts: fc.boolean(),
    target: fc.constantFrom("1.31", "1.32"),
  });
  const agrees = fc.asyncProperty(change, async ({ name, parts, accepts, target }) => {
    await clusters[name].sees(`${++hour}h`, ...seenAs(parts));
    await getRollout(runtime, { ...STEP, target });
    const { findings } = await getReadiness(runtime, name, { target });
    const finding = findings.find(({ doubt }) => doubt)?.id;
    if (accepts && finding)
      await markFinding(runtime, { name, finding, type: "expected" }, {}, null);

    const campaign = await getRollout(runtime, { ...STEP, target });
    for (const row of clustersOf(campaign).filter(({ upgraded }) => !upgraded)) {
      const readiness = await getReadiness(runtime, row.name, { target });
      expect(row.blocked).toBe(readiness.verdict === "blocked");
      const listed = campaign.blockers.flatMap(({ rule, cases }) =>
        cases
          .filter((each) => each.clusters.includes(row.name))
          .map(({ subject }) => `${rule} ${subject.name}`),
      );
      const risks = readiness.findings
        .filter((risk) => (risk.blocks || risk.doubt) && !risk.setAside && !risk.causedBy)
        .map(({ rule, subject }) => `${rule} ${subject.name}`);
      expect(listed.sort()).toEqual(risks.sort());
    }
  });
  await fc.assert(agrees, { numRuns: 12, endOnFailure: true });
});

test("a share holds its filter's clusters until they are deleted, and can expire or be revoked", async () => {
  const share = (expiresIn) =>
    shareRollout(runtime, { ...STEP, selector: "env=prod", expiresIn }, "", null);
  const open = async ({ url }) =>
    clustersOf(await openSharedRollout(runtime, await requireOpenShare(runtime, url.slice(3))));
  const [brief, lasting] = [await share("1d"), await share("never")];
  expect(await open(brief)).toMatchObject([{ name: "a" }, { name: "b" }]);
  expect((await listLinks(runtime, "share", { cluster: "a" })).items).toHaveLength(2);
  await deleteCluster(runtime, "a");
  expect(await open(brief)).toMatchObject([{ name: "b" }]);

  timelines.setClock("3d");
  await expect(open(brief)).rejects.toThrow("expired");
  await revokeShare(runtime, lasting.id);
  await expect(open(lasting)).rejects.toThrow("revoked");
  await emptyExpiredShares(runtime.store, runtime.now());
  expect(await runtime.store.db.link.count({ where: { campaign: { not: null } } })).toBe(0);
});

test("once every cluster has made the step, the campaign opens on the one after", async () => {
  for (const name of ["b", "c"]) await clusters[name].sees("4d", ...seenAs([], NEW));
  expect(await nextTarget()).toBe("1.31");
  timelines.setClock("6d");
  expect(await nextTarget()).toBe("1.32");
});
