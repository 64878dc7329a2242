import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { startLab, waitFor } from "@/lab";
import { freePort, LOOPBACK } from "@/lab/ports";
import { scratchFolder } from "@/lab/processes";
import { Run, startShakedown } from "@/lab/shakedown";

let lab, folder, app, file;

const prometheus = {
  url: `http://${LOOPBACK}:${await freePort()}`,
  credentials: {
    token: { env: "HOOK" },
    headers: { "X-Scope-OrgID": "a", "X-Amz-Security-Token": { env: "AWS_SESSION_TOKEN" } },
  },
};
const prod = {
  name: "prod",
  kubeconfig: { file: "prod.kubeconfig" },
  labels: { env: "prod" },
  prometheus,
};
const edge = { name: "edge", interval: "10m" };
const mute = {
  cluster: "prod",
  rule: "workload-unavailable",
  scope: { type: "cluster" },
  reason: "Known",
  expiresAt: "2100-01-01",
};
const destinations = ["chat", "pager"].map((name) => ({
  name,
  type: "slack",
  url: { env: "HOOK" },
}));
const alerting = {
  destinations,
  routes: [{ name: "none", destination: "chat", labels: { a: "z" } }],
};
const itemsOf = async (path) => (await app.api("GET", path)).items;
const declare = (config) => writeFileSync(file, stringify(config));
const cluster = (name) => app.api("GET", `/clusters/${name}`);

beforeAll(async () => {
  [lab, folder] = await Promise.all([startLab(), scratchFolder("config")]);
  file = join(folder.path, "shakedown.yaml");
  writeFileSync(join(folder.path, "prod.kubeconfig"), lab.kubeconfig());
  declare({ clusters: [prod, edge], mutes: [mute], ...alerting });
  const KUBECONFIG = join(folder.path, "own.kubeconfig");
  const script = 'echo "sees [$HOOK] [$AWS_SESSION_TOKEN] [$OTHER]" >&2; exit 1';
  const own = parse(lab.kubeconfig());
  own.users[0].user = { exec: { command: "sh", args: ["-c", script] } };
  own.contexts[0].name = "own";
  writeFileSync(KUBECONFIG, stringify(own));
  const env = { HOOK: "http://127.0.0.1:1/hook", AWS_SESSION_TOKEN: "cloud", OTHER: "other" };
  app = await startShakedown({ env: { SHAKEDOWN_CONFIG: file, KUBECONFIG, ...env } });
  await waitFor("the first poll", async () => (await cluster("prod")).latest);
});
afterAll(() => Promise.all([app?.stop(), lab?.stop(), folder?.stop()]));

test("what the file declares is marked, and only the file can change it", async () => {
  expect(await cluster("prod")).toMatchObject({ declared: true, labels: { env: "prod" } });
  expect(await cluster("edge")).toMatchObject({ interval: "10m", connection: { type: "uploads" } });
  const refusal = /409.*is declared in the configuration file/;
  for (const patch of [{ paused: true }, { interval: "1m" }, { credentials: {} }]) {
    await expect(app.api("PATCH", "/clusters/prod", patch)).rejects.toThrow(refusal);
  }
  await expect(app.api("DELETE", "/clusters/prod")).rejects.toThrow(refusal);
  await app.api("PATCH", "/clusters/prod", { acceptIdentity: true });
  await expect(app.api("DELETE", "/clusters/prod/prometheus")).rejects.toThrow(refusal);
  expect(await app.api("GET", "/clusters/prod/prometheus")).toMatchObject({
    settings: { url: prometheus.url },
    credentials: ["token", "header X-Scope-OrgID", "header X-Amz-Security-Token"],
  });

  const [stored] = await itemsOf("/clusters/prod/mutes");
  expect(stored).toMatchObject({ declared: true, expiresAt: "2100-01-01T00:00:00.000Z" });
  expect(await itemsOf("/alerts/routes")).toMatchObject([{ name: "none", declared: true }]);
  for (const [method, path, body] of [
    ["DELETE", `/clusters/prod/mutes/${stored.id}`],
    ["DELETE", "/alerts/routes/none"],
    ["PUT", "/alerts/routes/none", { destination: "pager" }],
    ["DELETE", "/alerts/destinations/chat"],
    ["PUT", "/alerts/destinations/chat", { type: "slack", url: "http://127.0.0.1:1" }],
  ]) {
    await expect(app.api(method, path, body)).rejects.toThrow(refusal);
  }

  const page = await (await fetch(`${app.url}/clusters/prod/settings`)).text();
  expect(page).toContain("Set in the configuration file");
  expect(page).not.toContain("Delete cluster");
});

test("an exec plugin gets no variable that the file names, but for its cloud's own", async () => {
  const tested = await app.api("POST", "/connections/tests", { context: "own" });
  await app.api("POST", "/clusters", { name: "own", context: "own" });
  const polled = await waitFor("a poll", async () => (await cluster("own")).polling.last?.failure);
  await app.api("DELETE", "/clusters/own");
  for (const { message } of [tested.failure, polled])
    expect(message).toContain("sees [] [cloud] [other]");
});

test("a restart applies changes, takes over a cluster of the same name, and polls no sooner", async () => {
  await app.api("POST", "/clusters", { name: "by-hand" });
  await app.api("POST", "/clusters", { name: "left-alone" });
  const { polling } = await cluster("prod");
  const mutes = await itemsOf("/clusters/prod/mutes");
  const clusters = [{ ...prod, labels: {} }, edge, { name: "by-hand", labels: { a: "b" } }];
  declare({ clusters, mutes: [mute], ...alerting });
  await app.restart();

  expect((await cluster("prod")).labels).toEqual({});
  expect((await cluster("prod")).polling.nextAt).toBe(polling.nextAt);
  expect(await cluster("by-hand")).toMatchObject({ declared: true, labels: { a: "b" } });
  expect(await itemsOf("/clusters/prod/mutes")).toEqual(mutes);
  expect(await cluster("left-alone")).toMatchObject({ declared: false });
});

test("a file with a fault ends the start and changes nothing, nor does a start without it", async () => {
  await app.run.stop();
  declare({ clusters: [{ name: "new" }, { name: "other", kubeconfig: { env: "UNSET" } }] });
  const run = new Run(["serve", "--port", "0", "--data-dir", app.dataDir, "--config", file]);
  expect(await run.ended).toBe(2);
  expect(run.output).toBe(`shakedown: ${file}, line 3: The variable UNSET is not set.\n`);

  await app.restart("SIGTERM", { SHAKEDOWN_CONFIG: "" });
  expect(app.run.output).toContain("No configuration file is given");
  await expect(cluster("new")).rejects.toThrow("404");
  expect(await cluster("prod")).toMatchObject({ declared: true, polling: { state: "idle" } });
});

test("what leaves the file takes along no history, and nothing that was made by hand", async () => {
  const { latest } = await cluster("prod");
  await app.api("PUT", "/alerts/routes/mine", { destination: "pager", labels: { a: "z" } });
  await app.api("POST", "/clusters/prod/mutes", {
    rule: mute.rule,
    scope: mute.scope,
    reason: "Mine",
  });
  declare({});
  await app.restart();

  expect(await itemsOf("/clusters/prod/mutes")).toMatchObject([{ reason: "Mine" }]);
  expect(await itemsOf("/alerts/routes")).toMatchObject([{ name: "mine" }]);
  expect(await itemsOf("/alerts/destinations")).toMatchObject([{ name: "pager", declared: false }]);

  expect(app.run.output).toMatch(/"cluster":"prod".*has left the configuration file/);
  expect(await cluster("prod")).toMatchObject({
    declared: false,
    latest,
    connection: { type: "uploads" },
    polling: { state: "off" },
  });
  await app.api("DELETE", "/clusters/prod");
});

test("the audit log has each file that was applied, once", async () => {
  await app.restart();
  const entries = await itemsOf("/audit?action=config");
  expect(entries.map(({ details }) => details.clusters)).toEqual([
    undefined,
    "prod, edge, by-hand",
    "prod, edge",
  ]);
  expect(entries[0].details).toEqual({
    sha256: createHash("sha256").update(readFileSync(file)).digest("hex"),
  });
});
