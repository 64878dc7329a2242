import { createServer, request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { deployment, hasCondition, namespace, startLab } from "@/lab";
import { listen, LOOPBACK } from "@/lab/ports";
import { Run, startShakedown } from "@/lab/shakedown";
import { snapshotOf } from "@/lib/core/testing/snapshots";
import { MINUTE, toTimestamp } from "@/lib/core/time";
import { packSnapshot } from "@/lib/sources/files";
import { scratch } from "@/lib/sources/testing/scratch";

let lab, app;
beforeAll(async () => {
  [lab, app] = await Promise.all([startLab({ controllers: true }), startShakedown()]);
});
afterAll(() => Promise.all([lab?.stop(), app?.stop()]));

async function push(cluster, { url = app.url, args = [] } = {}) {
  const KUBECONFIG = join(scratch({ admin: lab.kubeconfig() }), "admin");
  const run = new Run(["snapshot", "--push", url, "--cluster", cluster, ...args], { KUBECONFIG });
  return { status: await run.ended, output: run.output };
}

const snapshotsOf = async (name) => (await app.api("GET", `/clusters/${name}/snapshots`)).items;

test("a push whose answer is lost is tried again, and stored once", async () => {
  await app.api("POST", "/clusters", { name: "edge" });
  const statuses = [];
  const lossy = createServer((incoming, response) => {
    const { method, url, headers } = incoming;
    const forwarded = request(app.url + url, { method, headers }, (answer) => {
      if (method === "POST" && statuses.push(answer.statusCode) === 1) response.destroy();
      else answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    incoming.pipe(forwarded);
  });
  onTestFinished(() => lossy.close().closeAllConnections());

  const { status, output } = await push("edge", {
    url: `http://${LOOPBACK}:${await listen(lossy)}`,
  });
  expect(status, output).toBe(0);
  expect(statuses).toEqual([201, 201]);
  const stored = await snapshotsOf("edge");
  expect(stored).toHaveLength(1);
  expect(output).toMatch(new RegExp(`Trying again in 1s\\.\nPushed ${stored[0].id} to edge: `));
});

test("a refusal is not tried again", async () => {
  expect(await push("absent")).toEqual({
    status: 2,
    output: 'shakedown: There is no cluster named "absent".\n',
  });
});

test("a cluster whose last push is old is stale", async () => {
  await app.api("POST", "/clusters", { name: "silent" });
  const metadata = { name: "a", creationTimestamp: "2020-01-01T00:00:00Z" };
  const old = scratch({ "old.json": JSON.stringify({ ...namespace("a"), metadata }) });
  expect(await push("silent", { args: ["--from", old] })).toMatchObject({ status: 0 });
  expect(await app.api("GET", "/clusters/silent")).toMatchObject({ stale: true });
  await push("silent");
  expect(await app.api("GET", "/clusters/silent")).toMatchObject({ stale: false });
});

test("saved documents that stop where the last snapshot goes on are refused", async () => {
  await app.api("POST", "/clusters", { name: "cut" });
  const saved = (...names) => {
    const lines = names.map((name) =>
      JSON.stringify({ ...namespace(name), metadata: { name, resourceVersion: "1" } }),
    );
    return { args: ["--from", scratch({ "all.json": lines.join("\n") })] };
  };
  expect(await push("cut", saved("a", "b", "c"))).toMatchObject({ status: 0 });
  expect(await push("cut", saved("a", "b"))).toMatchObject({
    status: 2,
    output: expect.stringContaining("goes on with Namespace c"),
  });
  expect(await push("cut", saved("a", "c"))).toMatchObject({ status: 0 });
});

test("a window is not healthy once the pushes stop, unlike one of files uploaded by hand", async () => {
  const verdicts = [];
  const [program, browser] = [{}, { origin: app.url }];
  for (const [name, interval, senders] of [
    ["stopped", "1h", [program, program]],
    ["helped-once", "1h", [program, browser]],
    ["by-hand", "1h", [browser, browser]],
    ["old-files", "5m", [program, program]],
  ]) {
    await app.api("POST", "/clusters", { name, interval });
    for (const [index, headers] of senders.entries()) {
      const capturedAt = toTimestamp(Date.now() - (40 - 20 * index) * MINUTE);
      const body = await packSnapshot(
        snapshotOf([], { capturedAt, version: `v1.3${3 + index}.1` }),
      );
      await fetch(`${app.url}/api/v1/clusters/${name}/snapshots`, {
        method: "POST",
        headers,
        body,
      });
    }
    // This makes the snapshots stale without waiting.
    await app.api("PATCH", `/clusters/${name}`, { interval: "5m" });
    verdicts.push((await app.api("GET", `/clusters/${name}`)).lastUpgrade);
  }
  const stopped = {
    verdict: "inconclusive",
    outage: expect.stringContaining("no push has arrived"),
  };
  expect(verdicts).toMatchObject([
    stopped,
    stopped,
    { verdict: "healthy" },
    { verdict: "healthy" },
  ]);
});

test("pushes take turns over more logs than one can read, and the server keeps the rest", async () => {
  await app.api("POST", "/clusters", { name: "busy" });
  // Three containers each, against a budget of a hundred.
  const names = Array.from({ length: 36 }, (_, index) => `app-${index}`);
  const containers = ["a", "b", "c"].map((name) => ({ name, image: "app:1" }));
  await lab.apply(
    namespace("shop"),
    ...names.map((name) => deployment(`shop/${name}`, { podSpec: { containers } })),
  );
  await lab.waitFor("the pods", async () =>
    (await lab.list("Deployment", "shop")).every((one) => hasCondition(one, "Available", "True")),
  );
  const sampled = async () => (await app.api("GET", "/clusters/busy/log-rotation")).workloads;

  await push("busy");
  expect(await sampled()).toHaveLength(34);
  // A snapshot's time has whole seconds, and one of the same time and objects is a repeat.
  await new Promise((resolve) => setTimeout(resolve, 1000));
  expect((await push("busy")).output).toContain("logs of 34 workloads");
  const workloads = await sampled();
  expect(workloads.map(({ subject }) => subject.name).sort()).toEqual(names.sort());
  // A token that may only upload can read this, so it holds no text of any log.
  const fieldsOf = (objects) => [...new Set(objects.flatMap(Object.keys))].sort();
  expect(fieldsOf(workloads)).toEqual(["images", "sampledAt", "start", "subject"]);
  const ofStarts = fieldsOf(workloads.flatMap(({ start }) => start ?? []));
  expect(ofStarts.filter((field) => field !== "isLost")).toEqual(["at"]);
});
