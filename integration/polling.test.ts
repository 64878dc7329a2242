import { writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join, relative } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { grant, namespace, service, startLab, waitFor } from "@/lab";
import { freePort, listen } from "@/lab/ports";
import { startPostgres } from "@/lab/postgres";
import { Parts, scratchFolder } from "@/lab/processes";
import { Run, startShakedown } from "@/lab/shakedown";
import { HOUR, toTimestamp } from "@/lib/core/time";
import { createCluster, getCluster } from "@/lib/services/fleet/clusters";
import { pollCluster } from "@/lib/services/polling/poll-cluster";
import { startFront } from "./support/front";
import { at, startTimelines } from "./support/timeline";

const parts = new Parts();
const silent = { sockets: new Set(), kubeconfig: "" };
let lab, server;

const kubeconfigAt = (port) => lab.kubeconfig().replace(lab.url, `https://127.0.0.1:${port}`);
const cluster = (name) => server.api("GET", `/clusters/${name}`);
const polls = async (name) => (await server.api("GET", `/clusters/${name}/polls`)).items;
const register = (name, fields) => server.api("POST", "/clusters", { name, ...fields });

/** The next poll of the cluster to finish after the given one. */
function finished(name, after = undefined) {
  return waitFor(`a poll of ${name}`, async () => {
    const { last } = (await cluster(name)).polling;
    return last?.id !== after?.id && last;
  });
}

async function pollNow(name) {
  const { polling } = await server.api("POST", `/clusters/${name}/polls`);
  return finished(name, polling.last);
}

beforeAll(async () => {
  lab = parts.add(await startLab());
  await lab.apply(namespace("shop"), service("shop/web"));
  // It takes connections and never says a word, as a cluster behind a broken network does.
  const listener = createServer((socket) => {
    silent.sockets.add(socket.resume().on("error", () => undefined));
    socket.on("close", () => silent.sockets.delete(socket));
  });
  silent.kubeconfig = kubeconfigAt(await listen(listener));
  parts.add({ stop: async () => void listener.close() });
});
afterAll(() => parts.stop());

test("a poll passes its snapshot on for checks only if an object has changed", async () => {
  const timelines = parts.add(await startTimelines());
  await createCluster(timelines.runtime, { name: "lab", kubeconfig: lab.kubeconfig() });
  const { id } = await timelines.existing("lab");
  async function isChanged(time) {
    timelines.setClock(time);
    const onChange = vi.fn(async () => expect(timelines.runtime.changing).toContain("lab"));
    await pollCluster(timelines.runtime, id, new AbortController().signal, { onChange });
    expect((await getCluster(timelines.runtime, "lab")).polling.last).toMatchObject({
      state: "succeeded",
      startedAt: new Date(at(time)).toISOString(),
    });
    return onChange.mock.calls.length > 0;
  }
  expect(await isChanged("0")).toBe(true);
  expect(await isChanged("1h")).toBe(false);
  await lab.apply(service("shop/till"));
  expect(await isChanged("2h")).toBe(true);
});

describe("one server with the embedded database", () => {
  beforeAll(async () => {
    const file = join(parts.add(await scratchFolder("kubeconfig")).path, "config");
    await writeFile(file, lab.kubeconfig());
    server = parts.add(await startShakedown({ env: { KUBECONFIG: relative(".", file) } }));
  });
  afterAll(() => server.stop());

  test("tells what credentials can read, or why they cannot connect", async () => {
    const tryOut = (kubeconfig) => server.api("POST", "/connections/tests", { kubeconfig });
    await lab.apply(grant("guest-1", [{ apiGroups: [""], resources: ["pods"], verbs: ["list"] }]));
    const { serverVersion, access } = await tryOut(lab.kubeconfig("guest-1"));
    const of = (name) => access.find(({ group, resource }) => group === "" && resource === name);
    expect(serverVersion).toContain(lab.version);
    expect(["pods", "services", "secrets", "pods/log"].map(of)).toMatchObject([
      { allowed: true, tier: "base" },
      { allowed: false, tier: "base" },
      { allowed: false, tier: "helm" },
      { allowed: false, tier: "logs" },
    ]);
    const powerless = await tryOut(lab.kubeconfig("guest-2"));
    expect(powerless).toMatchObject({ ok: false, failure: { cause: "forbidden" } });
    const dead = await tryOut(kubeconfigAt(await freePort()));
    expect(dead).toMatchObject({ ok: false, failure: { cause: "refused" } });
  });

  test("polls a new cluster at once, and again by its interval", async () => {
    await register("prod", { kubeconfig: lab.kubeconfig(), interval: "15s" });
    const first = await finished("prod");
    expect(first).toMatchObject({ state: "succeeded", trigger: "schedule" });
    expect(Math.min(first.requests, first.bytes)).toBeGreaterThan(20);

    await lab.delete("Service", "shop/web");
    const second = await finished("prod", first);
    await server.api("PATCH", "/clusters/prod", { interval: "1h", paused: true });
    const pair = `before=${first.snapshotId}&after=${second.snapshotId}`;
    expect((await server.api("GET", `/compare?${pair}&namespace=shop`)).changes).toMatchObject([
      { type: "removed", subject: { kind: "Service", name: "web" } },
    ]);
    expect(Date.parse(second.startedAt) - Date.parse(first.finishedAt)).toBeGreaterThan(13_000);
  });

  test("polls on request while paused, and finds an idle cluster unchanged", async () => {
    const [one, two] = [await pollNow("prod"), await pollNow("prod")];
    expect(two).toMatchObject({ state: "succeeded", trigger: "request" });
    expect((await cluster("prod")).polling).toMatchObject({ state: "paused", nextAt: null });
    const pair = `before=${one.snapshotId}&after=${two.snapshotId}`;
    expect((await server.api("GET", `/compare?${pair}`)).changes).toEqual([]);
  });

  test("uses a context of its own kubeconfig, and sees that it is a known cluster", async () => {
    await register("alias", { context: "lab" });
    expect((await finished("alias")).state).toBe("succeeded");
    expect((await cluster("alias")).identity.sharedWith).toEqual(["prod"]);
    expect(await server.api("GET", "/connections")).toMatchObject({
      contexts: [{ name: "lab", server: lab.url, usedBy: ["alias"] }],
    });
  });

  test("keeps the last good snapshot and the cause when a poll fails", async () => {
    const { latest } = await cluster("alias");
    const replace = async (kubeconfig) => {
      const { polling } = await server.api("PATCH", "/clusters/alias", {
        credentials: { kubeconfig },
      });
      return finished("alias", polling.last);
    };
    const failed = await replace(lab.kubeconfig().replace("token: ", "token: expired-"));
    expect(failed).toMatchObject({ state: "failed", failure: { cause: "expired-credentials" } });
    expect(Math.min(failed.requests, failed.bytes)).toBeGreaterThan(0);
    expect(await cluster("alias")).toMatchObject({ latest, polling: { failures: 1 } });
    expect((await replace(lab.kubeconfig())).state).toBe("succeeded");
    expect((await cluster("alias")).polling.failures).toBe(0);
  });

  test("dates a poll by its own clock when the cluster's is fast", async () => {
    const ahead = new Date(Date.now() + 2 * HOUR);
    const { cluster: front } = await startFront(lab, {
      fault: (_url, response) => void response.setHeader("Date", ahead.toUTCString()),
      async relay(_url, ask) {
        const { status, text } = await ask();
        const stamp = `"creationTimestamp":"${toTimestamp(ahead.getTime())}"`;
        return { status, text: text.replace(/"creationTimestamp": ?"[^"]+"/g, stamp) };
      },
    });
    const config = parse(lab.kubeconfig());
    config.clusters[0].cluster = front;
    await register("fast", { kubeconfig: JSON.stringify(config) });
    expect((await finished("fast")).state).toBe("succeeded");
    expect(Date.parse((await cluster("fast")).latest.capturedAt)).toBeLessThanOrEqual(Date.now());
    await server.api("DELETE", "/clusters/fast");
  });

  test("polls others while a cluster hangs, and lets go of one that is deleted", async () => {
    await register("hung", { kubeconfig: silent.kubeconfig });
    const hanging = await waitFor("progress", async () => {
      const { running } = (await cluster("hung")).polling;
      return running?.progress && running;
    });
    expect(hanging.progress.step).toBe("Connecting");
    await server.api("POST", "/clusters/hung/polls");
    const healthy = await pollNow("prod");
    const history = await polls("hung");
    const hungUntil = history.at(-1).finishedAt ?? healthy.finishedAt;
    expect([healthy.state, healthy.startedAt < hungUntil]).toEqual(["succeeded", true]);
    expect(history.filter(({ state }) => state === "running").length).toBeLessThan(2);

    await server.api("DELETE", "/clusters/hung");
    await waitFor("its poll to be cut off", () => /"hung".*"interrupted"/.test(server.run.output));
    await waitFor("its connection to close", () => silent.sockets.size === 0);
  });

  test("never sends back or logs a credential", async () => {
    const [, token] = /token: (\S+)/.exec(lab.kubeconfig());
    const pages = ["/api/v1/clusters", "/api/v1/clusters/prod/polls", "/clusters/prod/settings"];
    for (const page of pages)
      expect(await (await fetch(server.url + page)).text()).not.toContain(token);
    expect(server.run.output).not.toContain(token);
  });

  test("after kill -9 with a wrong key, ends the lost poll and destroys nothing", async () => {
    await register("hung", { kubeconfig: silent.kubeconfig });
    await waitFor("a poll", async () => (await cluster("hung")).polling.running);
    await server.restart("SIGKILL", { SHAKEDOWN_ENCRYPTION_KEY: "wrong".repeat(8) });
    expect((await polls("hung")).at(-1).failure.cause).toBe("interrupted");
    expect(server.run.output).toContain("The encryption key cannot decrypt");
    expect((await pollNow("prod")).failure.cause).toBe("encryption-key");

    await server.restart();
    expect((await pollNow("prod")).state).toBe("succeeded");
  });
});

describe("two workers on a PostgreSQL server", () => {
  let postgres, env, workers;
  const storedBy = ({ output }) => output.match(/Stored a snapshot/g)?.length ?? 0;
  const startWorker = (more) => parts.add(new Run(["worker"], { ...env, ...more }));

  beforeAll(async () => {
    postgres = parts.add(await startPostgres());
    env = {
      DATABASE_URL: await postgres.createDatabase(),
      SHAKEDOWN_ENCRYPTION_KEY: "k".repeat(32),
    };
    // All three migrate the empty database at once.
    workers = [1, 2].map(() => startWorker({ SHAKEDOWN_POLL_CONCURRENCY: "1" }));
    server = parts.add(await startShakedown({ env: { ...env, SHAKEDOWN_POLL_CONCURRENCY: "0" } }));
    for (const worker of workers) await worker.logged("Polling");
  });

  test("share the fleet, and poll each cluster once", async () => {
    const names = ["a", "b", "c", "d", "e", "f"];
    await Promise.all(names.map((name) => register(name, { kubeconfig: lab.kubeconfig() })));
    for (const name of names) await finished(name);
    for (const name of names) expect(await polls(name)).toMatchObject([{ state: "succeeded" }]);
    await waitFor("their logs", () => storedBy(workers[0]) + storedBy(workers[1]) === names.length);
    expect(Math.min(...workers.map(storedBy))).toBeGreaterThan(0);
  });

  test("give the slots of hanging polls to a healthy cluster", async () => {
    const names = ["mute-1", "mute-2"];
    for (const name of names) await register(name, { kubeconfig: silent.kubeconfig });
    const firstPolls = () => Promise.all(names.map(async (name) => (await polls(name)).at(-1)));
    await waitFor("both slots to be taken", async () => (await firstPolls()).every(Boolean));
    await register("beside", { kubeconfig: lab.kubeconfig() });
    const { startedAt } = await finished("beside");
    const endedBefore = ({ finishedAt }) => finishedAt !== null && finishedAt <= startedAt;
    expect((await firstPolls()).filter(endedBefore)).toEqual([]);
    for (const name of names) await server.api("DELETE", `/clusters/${name}`);
  });

  test("a third with another key is refused", async () => {
    const stranger = startWorker({ SHAKEDOWN_ENCRYPTION_KEY: "x".repeat(32) });
    expect(await stranger.ended).toBe(2);
    expect(stranger.output).toMatch(/^shakedown: This worker's encryption key cannot decrypt.*\n$/);
  });

  test("hand a poll on when they are stopped, and lose it when they are killed", async () => {
    const runningAfter = (poll) =>
      waitFor("a poll", async () => {
        const { running } = (await cluster("hung")).polling;
        return running?.id !== poll?.id && running;
      });
    await register("hung", { kubeconfig: silent.kubeconfig });
    const first = await runningAfter();
    for (const worker of workers) worker.signal("SIGTERM");
    expect(await Promise.all(workers.map((worker) => worker.ended))).toEqual([0, 0]);
    expect((await cluster("hung")).polling).toMatchObject({ state: "queued", failures: 0 });

    const doomed = startWorker();
    const second = await runningAfter(first);
    doomed.signal("SIGKILL");
    startWorker();
    await server.api("PATCH", "/clusters/hung", { credentials: { kubeconfig: lab.kubeconfig() } });
    await waitFor("a snapshot", async () => (await cluster("hung")).latest);
    expect((await polls("hung")).find(({ id }) => id === second.id).failure.cause).toBe(
      "interrupted",
    );
  });

  test("the server stays alive, and says why it is not ready, without its database", async () => {
    await postgres.stop();
    const status = async (path) => (await fetch(server.url + path)).status;
    expect([await status("/healthz"), await status("/readyz")]).toEqual([200, 503]);
    await expect(cluster("a")).rejects.toThrow(/503.*The database does not answer/);
  });
});
