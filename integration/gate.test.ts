import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ingress, namespace, service, startLab, waitFor } from "@/lab";
import { freePort } from "@/lab/ports";
import { Parts } from "@/lab/processes";
import { Run } from "@/lab/shakedown";
import { startWithSignIn } from "@/lab/sign-in";
import { node } from "@/lib/core/testing/objects";
import { packSnapshot } from "@/lib/sources/files";

const parts = new Parts();
// It needs no pods to be healthy, so the lab needs no controllers.
const backend = service("shop/web", {
  type: "ExternalName",
  spec: { externalName: "example.net" },
});
let lab, app, env;

// The server keeps its settling time of five minutes, which no test here waits for.
beforeAll(async () => {
  lab = parts.add(await startLab({ version: "1.33" }));
  await lab.apply(namespace("shop"), backend, ingress("shop/web"));
  const signedIn = await startWithSignIn();
  app = parts.add(signedIn.app);
  await app.api("POST", "/clusters", { name: "prod", kubeconfig: lab.kubeconfig() });
  await app.api("POST", "/clusters", { name: "pushed" });
  env = { SHAKEDOWN_TOKEN: await signedIn.token({ scope: "gate" }) };
});
afterAll(() => parts.stop());

function gate(
  step,
  { cluster = "prod", timeout = "4m", settle = "2s", server = app.url } = {},
  ...flags
) {
  const options = Object.entries({ server, cluster, timeout, settle });
  return parts.add(
    new Run(["gate", step, ...options.flatMap(([k, v]) => [`--${k}`, v]), ...flags], env),
  );
}
async function ends(run, status) {
  expect(await run.ended, run.output).toBe(status);
  return run.output;
}
const says = (run, text) => waitFor(text, () => run.output.includes(text));
const upgrades = async (name = "prod") =>
  (await app.api("GET", `/clusters/${name}/upgrades`)).items;

test("wait without a window, or for an unknown cluster, is a wrong call", async () => {
  expect(await ends(gate("wait"), 2)).toContain("has no upgrade window");
  expect(await ends(gate("start", { cluster: "nowhere" }), 2)).toContain("nowhere");
});

test("a healthy upgrade passes, but not before it has settled", async () => {
  const started = await ends(gate("start"), 0);
  const [{ url, state }] = await upgrades();
  expect([started, state]).toEqual([expect.stringContaining(url), "open"]);
  await lab.upgrade("1.34");
  const output = await ends(gate("wait"), 0);
  expect(output).toMatch(/HEALTHY[^]*v1\.33.*v1\.34/);
  expect(output).toContain(url);
  expect(await ends(gate("wait", { settle: "1h", timeout: "10s" }), 3)).toContain("Time ran out");
});

test("wait holds out for old nodes unless told not to, and for the soak", async () => {
  await lab.apply(node("old", { version: "v1.33.4" }));
  // A busy machine may end no poll within a short time-out, so the reasons are read from waits that go on.
  const brief = { timeout: "3s" };
  const held = gate("wait");
  await says(held, "control plane only, 0 of 1 node");
  expect(await ends(gate("wait", brief), 3)).toContain("Time ran out");
  expect(await ends(gate("wait", {}, "--control-plane-only"), 0)).toContain("0 of 1 node");
  expect(await Promise.race([held.ended, "waiting"])).toBe("waiting");
  await lab.delete("Node", "old");
  await ends(held, 0);

  const soaking = gate("wait", {}, "--soak", "1h");
  await says(soaking, "soak for 1h");
  await soaking.stop();
  expect(await ends(gate("wait", brief, "--soak", "1h"), 3)).toContain("Time ran out");
  expect(await ends(gate("wait", {}, "--soak", "2d"), 2)).toContain("at most 23h");
});

test("a new start closes that window, and a fault fails the gate", async () => {
  await ends(gate("start"), 0);
  expect(await upgrades()).toMatchObject([{ state: "open" }, { state: "closed" }]);
  await lab.delete("Service", "shop/web");
  const output = await ends(gate("wait"), 1);
  expect(output).toContain("web.example.com");
  expect(output).toContain((await upgrades())[0].url);
  // A pipeline that is run again must not take the fault into its baseline.
  await ends(gate("start"), 0);
  expect(await ends(gate("wait"), 1)).toContain("web.example.com");
  await lab.apply(backend);
  expect(await ends(gate("wait"), 0)).toContain("No version has changed");
});

test("an unreachable cluster is inconclusive, though the window's last verdict is healthy", async () => {
  await waitFor("a healthy window", async () => (await upgrades())[0].verdict === "healthy");
  await lab.stopApiServer();
  expect(await ends(gate("wait", { timeout: "10s" }), 3)).toContain("INCONCLUSIVE");
  await ends(gate("start", { timeout: "3s" }), 3);
});

test("wait outlasts an outage of the cluster and a restart of the server", async () => {
  // An API server that has just started fails its readiness checks for some seconds.
  const waiting = gate("wait", { settle: "30s" });
  await says(waiting, "The poll of prod failed");
  await app.restart();
  await lab.startApiServer();
  await ends(waiting, 0);
});

test("a lost server is inconclusive", async () => {
  const server = `http://127.0.0.1:${await freePort()}`;
  expect(await ends(gate("wait", { server, timeout: "2s" }), 3)).toContain("Cannot reach");
});

test("so is a proxy that closes each connection at once", async () => {
  const port = await freePort();
  const proxy = createServer((socket) => socket.destroy());
  await once(proxy.listen(port, "127.0.0.1"), "listening");
  const options = { server: `http://127.0.0.1:${port}`, timeout: "2s" };
  const outputs = await Promise.all(
    ["start", "wait"].map((step) => ends(gate(step, options), 3)),
  ).finally(() => proxy.close());
  for (const output of outputs) expect(output).toContain("connection was reset");
});

test("a cluster that takes uploads only passes on an upload from after wait began", async () => {
  const push = async () =>
    app.upload("pushed", new Uint8Array(await packSnapshot(await lab.snapshot())));
  const cluster = "pushed";
  await ends(gate("start", { cluster, timeout: "2s" }), 3);
  await push();
  await ends(gate("start", { cluster }), 0);
  const waiting = gate("wait", { cluster, settle: "0" });
  await says(waiting, "only accepts uploads");
  // Only a snapshot of a later second is known to be from after the start.
  await sleep(1_000);
  await push();
  await ends(waiting, 0);
});
