import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { clustersOf } from "@/lib/core/campaign/outline";
import { repeated } from "@/lib/core/testing/objects";
import { operator } from "@/lib/core/testing/routines";
import { snapshotAfter } from "@/lib/core/testing/timeline";
import { podStatus, workload } from "@/lib/core/testing/workloads";
import { getRollout } from "@/lib/services/campaign/campaign";
import { catchUpFleet } from "@/lib/services/history/catch-up";
import { getUpgradeReport } from "@/lib/services/history/read";
import { removeSnapshot } from "@/lib/services/history/remove";
import { writeDraft } from "@/lib/services/ingest/draft";
import { ingest } from "@/lib/services/ingest/ingest";
import { markFinding, unmarkFinding } from "@/lib/services/triage/findings";
import { muteRule } from "@/lib/services/triage/mutes";
import { findAddressesBetween, findOtherClusters } from "@/lib/store/attribution";
import { blobsOf } from "@/lib/store/blobs";
import { findTeaching } from "@/lib/store/upgrades";
import { startTimelines } from "./support/timeline";

vi.mock("@/lib/store/attribution", { spy: true });

const [OLD, NEW] = [{ version: "v1.33.4" }, { version: "v1.34.1" }];
const well = (name) => workload(name);
const down = (name, age) => workload(name, { pods: [podStatus.crashing(age)] });
let timelines, runtime;

beforeAll(async () => {
  timelines = await startTimelines();
  runtime = timelines.runtime;
});
afterAll(() => timelines.stop());

/** Ages such as `crashing("10m")` count from each snapshot's own time. */
async function cluster(name) {
  const { id, upgrades } = await timelines.cluster(name);
  timelines.setClock("12h");
  const sees = async (time, objects, options = OLD) => {
    const draft = await writeDraft(blobsOf(runtime.store), snapshotAfter(time, objects, options));
    return (await ingest(runtime, id, draft)).summary.id;
  };
  async function window() {
    const [upgrade] = await upgrades();
    const { regressions } = await getUpgradeReport(runtime, name, upgrade.id);
    const { lessons } = await findTeaching(runtime.store, upgrade.id);
    return { ...upgrade, ...regressions[0]?.finding, lessons: Object.keys(lessons).length };
  }
  return { sees, window };
}

test("recurring trouble teaches nothing, until a person has it counted", async () => {
  const { sees, window } = await cluster("noisy");
  await sees("0", well("media/thumbs"));
  await sees("2h", down("media/thumbs", "30m"));
  await sees("3h", well("media/thumbs"));
  await sees("5h", down("media/thumbs", "30m"), NEW);
  await sees("6h", well("media/thumbs"), NEW);
  const setAside = { worstVerdict: "healthy", setAside: "recurring", lessons: 0 };
  expect(await window()).toMatchObject(setAside);

  const mark = { name: "noisy", finding: (await window()).id, type: "counted" };
  await markFinding(runtime, mark, {}, "ada");
  expect(await window()).toMatchObject({ worstVerdict: "regressed", lessons: 1 });
  await unmarkFinding(runtime, mark);
  expect(await window()).toMatchObject(setAside);
});

test("an error that an old sample of the log had is no news", async () => {
  const { sees, window } = await cluster("chatty");
  const logging = (text, options) => [
    well("shop/feed"),
    { ...options, logs: { "shop/feed-0/main": text } },
  ];
  const error = (count) => repeated('level=error msg="the partner answered Bad Gateway"', count);
  const old = await sees("0", ...logging(error(2), OLD));
  await sees("2h", ...logging("started", OLD));
  await sees("4h", ...logging(error(30), NEW));
  expect(await window()).toMatchObject({ rule: "log-error-repeating", setAside: "recurring" });

  await removeSnapshot(runtime, old);
  expect(await window()).toMatchObject({ verdict: "regressed" });
});

test("a routine is looked up once, and counts when it outlasts its past", async () => {
  const { sees, window } = await cluster("thrifty");
  await sees("0", operator(1));
  await sees("30m", operator(0));
  await sees("1h", operator(1));
  await sees("2h", operator(0), NEW);
  expect(await window()).toMatchObject({ rule: "controller-stopped", setAside: "recurring" });

  vi.mocked(findAddressesBetween).mockClear();
  await sees("5h", operator(0), NEW);
  expect(findAddressesBetween).not.toHaveBeenCalled();
  expect(await window()).toMatchObject({ verdict: "regressed" });
});

test("a mute that expired by a clock that was ahead holds again once the clock is right", async () => {
  const { sees, window } = await cluster("early");
  await sees("0", well("shop/cart"));
  await sees("4h", down("shop/cart", "30m"), NEW);
  const mute = { rule: (await window()).rule, scope: { type: "cluster" }, reason: "Known" };
  await muteRule(runtime, "early", { ...mute, expiresIn: "7d" }, "ada");
  for (const [time, verdict] of [
    ["100d", "regressed"],
    ["12h", "healthy"],
  ]) {
    timelines.setClock(time);
    await catchUpFleet(runtime);
    expect(await window()).toMatchObject({ verdict });
  }
});

test("a verdict follows other clusters' snapshots, and a poll with nothing new asks for none", async () => {
  const [upgraded, other] = [await cluster("upgraded"), await cluster("other")];
  await other.sees("0", well("tools/docs"));
  await upgraded.sees("0", well("tools/docs"));
  await upgraded.sees("8h", down("tools/docs", "20m"), NEW);
  expect(await upgraded.window()).toMatchObject({ verdict: "regressed" });
  expect(findOtherClusters).toHaveBeenCalled();

  vi.mocked(findOtherClusters).mockClear();
  await upgraded.sees("8h10m", down("tools/docs", "30m"), NEW);
  expect(findOtherClusters).not.toHaveBeenCalled();

  const witness = await other.sees("8h5m", down("tools/docs", "15m"));
  expect(await upgraded.window()).toMatchObject({
    worstVerdict: "healthy",
    setAside: "fleet-wide",
  });

  await removeSnapshot(runtime, witness);
  await catchUpFleet(runtime);
  expect(await upgraded.window()).toMatchObject({ verdict: "regressed" });
});

test("Rollout counts exactly the regressions of the window's own verdict", async () => {
  const { sees } = await cluster("mixed");
  const apps = ["flaky/flaky", "muted/muted", "fixed/fixed", "open/open"];
  const failing = (...names) => apps.map((id) => (names.includes(id) ? down(id, "30m") : well(id)));
  await sees("0", failing());
  await sees("2h", failing("flaky/flaky"));
  await sees("3h", failing());
  await sees("5h", failing(...apps), NEW);
  await sees("6h", failing("muted/muted", "open/open"), NEW);
  const scope = { type: "namespace", namespace: "muted" };
  await muteRule(runtime, "mixed", { rule: "workload-unavailable", scope, reason: "Known" }, "ada");

  const rollout = await getRollout(runtime, { target: "1.34", wave: "wave" });
  const { state, causes, upgrade } = clustersOf(rollout).find(({ name }) => name === "mixed");
  const { findings } = (await getUpgradeReport(runtime, "mixed", upgrade)).worst;
  expect(Object.fromEntries(findings.map((each) => [each.subject.name, each.setAside]))).toEqual({
    flaky: "recurring",
    muted: "muted",
    fixed: undefined,
    open: undefined,
  });
  const counted = findings.filter(({ setAside }) => !setAside).map(({ title }) => title);
  expect([state, causes.sort()]).toEqual(["regressed", counted.sort()]);
});
