import { parse, stringify } from "yaml";
import { uploadObjects } from "@/integration/support/broken-upgrade";
import { ago } from "@/lib/core/testing/objects";
import { app as workingApp, crashedApp, ingress } from "@/lib/core/testing/traffic";
import { expectAccessible } from "./accessibility";
import { expect, test } from "./fixtures";
import { alert, button, heading, link, region } from "./steps";

test("a cluster is edited, paused, resumed and deleted", async ({
  page,
  visit,
  app,
  lab,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 40[049].*clusters\/edited/);
  await app.api("POST", "/clusters", { name: "edited", kubeconfig: lab.kubeconfig() });
  await visit("/clusters/edited/settings");
  expect(await page.content()).not.toContain(parse(lab.kubeconfig()).users[0].user.token);

  await page.getByLabel("Labels").fill("env=qa team=web");
  await page.getByLabel("Interval").fill("1s");
  await button(page, "Save").click();
  await expect(alert(page)).toContainText("“Interval” must be between 15s");
  await page.getByLabel("Interval").fill("1h");
  await app.api("PATCH", "/clusters/edited", { interval: "2h", logs: false });
  await button(page, "Save").click();
  await expect(alert(page)).toContainText(/“Interval” was changed by somebody else.*2h/);
  await button(page, "Save").click();
  await expect(page.getByText("Saved")).toBeVisible();
  expect(await app.api("GET", "/clusters/edited")).toMatchObject({ interval: "1h", logs: false });
  await page.reload({ waitUntil: "networkidle" });
  await expect(page.getByText("Polled every 1h")).toBeVisible();
  await expect(page.getByText("team=web", { exact: true })).toBeVisible();
  await expectAccessible(page);

  await button(page, "Pause polling").click();
  await expect(page.getByText("Polling is paused")).toBeVisible();
  await button(page, "Resume polling").click();
  await expect(page.getByText("Polled every 1h")).toBeVisible();

  await button(page, "Delete cluster").click();
  await expect(button(page, "Delete permanently")).toBeDisabled();
  await page.getByLabel("Type its name to confirm").fill("edited");
  await button(page, "Delete permanently").click();
  await expect(page).toHaveTitle(/^Fleet/);
  await expect(link(page, "edited")).toBeHidden();
  await visit("/clusters/edited");
  await expect(heading(page)).toHaveText("Cluster not found");
});

test("a failing poll shows its cause and keeps the last good snapshot", async ({
  page,
  visit,
  app,
  lab,
}) => {
  await app.api("POST", "/clusters", { name: "expired", kubeconfig: lab.kubeconfig() });
  await visit("/clusters/expired");
  await expect(region(page, "About")).toContainText(`v${lab.version}.`);

  const config = parse(lab.kubeconfig());
  config.users[0].user.token = "no-longer-valid";
  const tabs = page.getByRole("navigation", { name: "Cluster" }).getByRole("link");
  await expect(tabs).toHaveText(["Overview", "Upgrades", "Readiness", "Inventory", "Manage"]);
  await link(page, "Manage").click();
  await link(page, "Settings").click();
  await button(page, "Replace credentials").click();
  await page.getByRole("textbox", { name: "Kubeconfig" }).fill(stringify(config));
  await button(page, "Test connection").click();
  await expect(alert(page)).toContainText(/credentials/i);
  await button(page, "Save credentials anyway").click();
  await expect(page.getByText("Saved")).toBeVisible();
  await button(page, "Poll now").click();

  await expect(page.getByText(/^The last .*failed\. .*credentials/i)).toBeVisible();
  await expect(page.getByText("This page shows the last good snapshot")).toContainText("UTC");
  await link(page, "Polls").click();
  await expect(page.getByRole("table")).toContainText(/Failed.*On request.*Succeeded/);
  await expectAccessible(page);

  await visit("/?q=expired");
  const row = page.getByRole("row", { name: /^expired/ });
  await expect(row).toContainText("Poll failing");
  await expect(row).not.toContainText("Healthy");

  const credentials = { kubeconfig: lab.kubeconfig() };
  await app.api("PATCH", "/clusters/expired", { paused: true, credentials });
  await expect(row).not.toContainText("Poll failing");
  await page.setViewportSize({ width: 375, height: 700 });
  await visit("/clusters/expired/settings");
  await expect(link(page, "Settings")).toBeInViewport();
  await expect(link(page, "Manage")).toHaveAttribute("aria-current", "true");
});

test("the timeline gives each incident a row, and labels an upgrade however short", async ({
  page,
  visit,
  app,
}) => {
  const sites = (make) =>
    Array.from({ length: 9 }, (_, index) => [make(`s${index}/web`), ingress(`s${index}/web`)]);
  await app.api("POST", "/clusters", { name: "crowded" });
  await uploadObjects(app, "crowded", sites(workingApp), { capturedAt: ago("20d") });
  await uploadObjects(app, "crowded", sites(crashedApp), { capturedAt: ago("10d") });
  await uploadObjects(app, "crowded", sites(crashedApp), { version: "v1.34.1" });
  await visit("/clusters/crowded");
  const rows = page.getByTestId("timeline-row");
  await expect(rows.first()).toContainText(/Kubernetes .* → v1\.34/);
  expect((await rows.first().locator("a").last().boundingBox())!.width).toBeGreaterThanOrEqual(8);

  const incidents = rows.filter({ hasText: /Deployment s\d\/web is down.*3 findings/ });
  await expect(incidents).toHaveCount(6);
  await button(region(page, "Timeline"), "Show 3 more").click();
  await expect(incidents).toHaveCount(9);
  const tops = await incidents.evaluateAll((all) => all.map((row) => row.offsetTop));
  expect(new Set(tops).size).toBe(9);
  await expectAccessible(page);
  await incidents.first().locator("a").last().click();
  await expect(heading(page)).toContainText(/^Deployment s\d\/web is down/);
});
