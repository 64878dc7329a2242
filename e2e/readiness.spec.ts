import type { Page } from "@playwright/test";
import { annotatedPods, karpenterPool } from "@/lib/core/testing/karpenter";
import { snapshotOf } from "@/lib/core/testing/snapshots";
import { workload } from "@/lib/core/testing/workloads";
import { packSnapshot } from "@/lib/sources/files/write";
import { expectAccessible } from "./accessibility";
import { expect, test } from "./fixtures";

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const elsewhere = (page: Page) => region(page, "What this step broke elsewhere");
const row = (page: Page, cluster: string) =>
  page
    .getByRole("region", { name: /^wave=/ })
    .getByRole("listitem")
    .filter({ has: page.getByRole("link", { name: cluster }) });

test("the twin is warned of the canary's regression, with a link to it", async ({ page, demo }) => {
  await page.goto(`${demo.url}/clusters/prod-eu`, { waitUntil: "networkidle" });
  await page.getByRole("link", { name: "Readiness" }).click();
  await expect(page.getByLabel("Target version")).toHaveValue("1.34");
  await expect(region(page, "Verdict")).toContainText("Blocked");
  await expect(elsewhere(page).getByRole("heading", { level: 3 })).toHaveText([
    /policy-auditor is at risk/,
  ]);
  await expect(region(page, "How it went elsewhere")).toContainText(/staging-eu\s*Healthy/);
  await expect(region(page, "Plan from 1.33 to 1.34")).toContainText(
    "Fix: Deployment compliance/policy-auditor is at risk. In canary-eu:",
  );
  await elsewhere(page).getByRole("button", { name: "Evidence and commands" }).click();
  await expect(elsewhere(page)).toContainText("kubectl");
  await expectAccessible(page);

  await elsewhere(page)
    .getByRole("link", { name: /^canary-eu: / })
    .first()
    .click();
  await expect(page).toHaveURL(/\/clusters\/canary-eu\/upgrades\/[^/]+\/findings\//);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("policy-auditor");
});

test("a cluster without that software gets no warning, and no evidence is not ready", async ({
  page,
  demo,
}) => {
  await page.goto(`${demo.url}/clusters/prod-us/readiness`, { waitUntil: "networkidle" });
  await expect(elsewhere(page)).toContainText("Nothing that this cluster is seen to have");
  await expect(region(page, "What nobody has tried")).toContainText("nowhere in the fleet");

  await page.getByLabel("Target version").fill("soon");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("main").getByRole("alert")).toContainText('"soon"');
  await page.goBack();
  await expect(page.getByLabel("Target version")).toHaveValue("1.34");

  await page.goto(`${demo.url}/clusters/staging-eu/readiness`, { waitUntil: "networkidle" });
  await expect(elsewhere(page)).toContainText("No evidence yet");
  await expect(region(page, "Verdict")).toContainText("Inconclusive");
});

test("an add-on's step heads for the newest version in the fleet", async ({ page, demo }) => {
  await page.goto(`${demo.url}/clusters/infra/readiness`, { waitUntil: "networkidle" });
  await page.getByLabel("What to upgrade").selectOption("coredns");
  await expect(region(page, "Verdict")).toContainText(/upgrade to coredns v?\d/);
  await expect(region(page, "Known hazards")).toHaveCount(0);
  await page.getByRole("link", { name: "See the rollout" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Rollout of coredns");
});

test("the rollout shows one step across the fleet, by wave", async ({ page, demo }) => {
  await page.goto(demo.url, { waitUntil: "networkidle" });
  await page
    .getByRole("navigation", { name: "Main" })
    .getByRole("link", { name: "Rollout" })
    .click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Rollout of Kubernetes 1.34");
  await expect(region(page, "wave=1")).toContainText("canary-eu");
  for (const [cluster, state] of Object.entries({
    "canary-eu": "Regressed",
    "staging-eu": "Done and healthy",
    "staging-us": "In progress",
    "prod-eu": "Blocked: broke elsewhere",
    "prod-us": /Not upgraded|Blocked/,
  })) {
    await expect(row(page, cluster)).toContainText(state);
  }
  await expectAccessible(page);

  await page.getByLabel("Waves by the label").selectOption("env");
  await expect(region(page, "env=staging").getByRole("link")).toHaveCount(2);
  await region(page, "env=prod").getByRole("link", { name: "prod-eu" }).click();
  await expect(page).toHaveURL(/\/clusters\/prod-eu\/readiness\?target=1\.34$/);
  await expect(elsewhere(page)).toContainText("policy-auditor");

  for (const [path, state] of [
    ["prod-eu/readiness", "Blocked"],
    ["canary-eu/readiness?target=1.34", "Regressed"],
    ["staging-us/readiness", "In progress"],
  ]) {
    await page.goto(`${demo.url}/clusters/${path}`);
    await expect(region(page, "Verdict").getByRole("heading")).toHaveText(state);
  }
});

test("the plan orders the steps to the target, and is copied as a checklist", async ({
  page,
  context,
  demo,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${demo.url}/clusters/prod-us/readiness?target=1.35`, {
    waitUntil: "networkidle",
  });
  const plan = region(page, "Plan from 1.33 to 1.35");
  await expect(plan).toContainText(/The catalogue is \d+ days? old/);
  await expect(plan).toContainText(
    /control plane to 1\.34.*nodes to 1\.34.*control plane to 1\.35/,
  );
  await plan.getByRole("button", { name: "Copy the plan as a Markdown checklist" }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(
    "- [ ] Upgrade the nodes to 1.35",
  );
  await expectAccessible(page);
});

test("a risk can be accepted, and a held rollout of nodes says what holds it", async ({
  page,
  app,
  visit,
}) => {
  const objects = [
    karpenterPool(),
    annotatedPods({ "karpenter.sh/do-not-disrupt": "true" }),
    workload("istio-system/istiod", { image: "docker.io/istio/pilot:1.25.2" }),
    workload("secrets/operator", { image: "ghcr.io/external-secrets/external-secrets:v0.15.1" }),
  ];
  const upload = async (options) =>
    app.upload("planned", await packSnapshot(snapshotOf(objects, options)));
  await app.api("POST", "/clusters", { name: "planned" });
  await upload({
    version: "v1.33.5-eks-1",
    capturedAt: new Date(Date.now() - 120_000).toISOString(),
  });
  await visit("/clusters/planned/readiness?target=1.34");
  const istio = region(page, "Known hazards")
    .getByRole("listitem")
    .filter({ hasText: "Istio 1.25.2 supports" });
  await istio.getByRole("button", { name: "Accept the risk" }).click();
  await expect(istio).toContainText("Accepted");
  await expect(region(page, "Verdict")).not.toContainText("Istio 1.25 is not known");
  await expectAccessible(page);

  await upload({ version: "v1.34.1-eks-1", capturedAt: new Date().toISOString() });
  await visit("/clusters/planned/upgrades");
  await page.getByRole("main").getByRole("link", { name: /1\.34/ }).first().click();
  await expect(region(page, "Progress")).toContainText(
    "shop/db is annotated karpenter.sh/do-not-disrupt",
  );
  await visit("/add-ons");
  await expect(page.getByRole("main")).toContainText(/The catalogue is \d+ days? old/);
});

test("the campaign has a row for each fix, and passes on what its filter keeps", async ({
  page,
  demo,
  expectedErrors,
}) => {
  await page.goto(`${demo.url}/rollout`, { waitUntil: "networkidle" });
  await expect(page.getByRole("img", { name: /^Upgraded clusters over time/ })).toBeVisible();
  await expect(region(page, "Support deadlines")).toContainText(/EKS 1\.33/);
  const certManager = region(page, "Blockers")
    .getByRole("row")
    .filter({ hasText: "Upgrade cert-manager to 1.19 first" });
  await expect(certManager).toContainText(/prod-eu.*prod-us/);
  await expect(row(page, "analytics")).toContainText("Blocked");

  await page.getByLabel("Cluster label").selectOption("env=prod");
  await expect(page).toHaveURL(/selector=env(=|%3D)prod/);
  await expect(region(page, "wave=1")).toHaveCount(0);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("menuitem", { name: /^CSV/ }).click();
  expect((await download).suggestedFilename()).toMatch(/^rollout-kubernetes-1\.34-.*\.csv$/);

  await page.getByRole("button", { name: "Share", exact: true }).click();
  await page.getByRole("button", { name: "Make the link" }).click();
  const url = await page.getByLabel("Share link", { exact: true }).inputValue();
  const guest = await page.context().newPage();
  await guest.goto(url);
  await expect(region(guest, "Blockers")).toContainText("policy-auditor is at risk");
  expect(await guest.content()).not.toContain("canary-eu");
  await expectAccessible(guest);

  await page.keyboard.press("Escape");
  await region(page, "Shares").getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("button", { name: "Revoke permanently" }).click();
  await expect(region(page, "Shares")).toContainText("Revoked");
  expectedErrors.push(/status of 410/);
  expect((await guest.reload())?.status()).toBe(410);

  await page.getByLabel("Target version").fill("abc");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("main").getByRole("alert")).toContainText('"abc" is not a version');
});
