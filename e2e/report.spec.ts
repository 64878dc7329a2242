import { deployment, waitFor } from "@/lab";
import { expectAccessible } from "./accessibility";
import { expect, test } from "./fixtures";
import { button, deploySite, heading, link, poll, region } from "./steps";

const MARKUP = `<img src=x onerror="document.title='ran'"></script><b id="injected">bold</b>`;
const BROKEN_IMAGE = "registry.example/web:2.0.0";

const configMap = (name: string, banner: string) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { namespace: "store", name },
  data: { banner, ...Object.fromEntries([..."cdefghijkl"].map((key) => [key, `value of ${key}`])) },
});

let pair: string;

test.beforeAll(async ({ app, lab }) => {
  await deploySite(lab, "store");
  await lab.apply(configMap("site", "plain"));
  await app.api("POST", "/clusters", {
    name: "staging",
    kubeconfig: lab.kubeconfig(),
    paused: true,
    labels: { note: MARKUP },
  });
  const before = await poll(app, "staging");

  lab.behave(BROKEN_IMAGE, { state: "crash-loop", logs: [`fatal error: cannot parse ${MARKUP}`] });
  await lab.apply(
    deployment("store/web", {
      image: BROKEN_IMAGE,
      spec: { strategy: { type: "Recreate", rollingUpdate: null } },
    }),
    configMap("site", MARKUP),
    // More than a page of changes, all of which sort before the two above.
    Array.from({ length: 55 }, (_, index) => ({ ...configMap(`a-${index}`, ""), data: {} })),
  );
  await waitFor("the new pod to crash", async () =>
    JSON.stringify(await lab.list("Pod", "store")).includes("CrashLoopBackOff"),
  );
  await waitFor("its endpoint to be unready", async () =>
    JSON.stringify(await lab.list("EndpointSlice", "store")).includes('"ready":false'),
  );
  pair = `before=${before}&after=${await poll(app, "staging")}&settle=0`;
});

test("an incident leads to its chain of causes, its commands and the diff to blame", async ({
  page,
  visit,
}) => {
  await visit(`/compare?${pair}`);
  await expect(region(page, "Verdict")).toContainText("Regressed");
  await expectAccessible(page);
  await page.getByRole("tab", { name: "Versions" }).click();
  await expect(page.getByRole("table", { name: "Versions" })).toContainText(/1\.0\.0.*2\.0\.0/);
  await page.goBack();

  await region(page, "Incidents")
    .getByRole("link", { name: /store\.example\.com/ })
    .click();
  const chain = region(page, "Chain of causes");
  await expect(chain).toContainText(
    /Root cause.*Deployment store\/web.*Service store\/web.*Ingress store\/web.*This finding/,
  );
  await expectAccessible(page);

  await region(page, "What to do").getByRole("link").click();
  await expect(chain).toContainText("Root cause · This finding");
  await button(page, "Copy the command").first().click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^kubectl .*store/);

  await link(chain, "See the diff").click();
  const diff = page.getByRole("article", { name: "Deployment store/web" });
  await expect(diff).toBeInViewport();
  await expect(diff.locator("mark")).toContainText(["1.0.0", "2.0.0"]);
});

test("a URL restores a diff's filter, layout, open folds and line", async ({ page, visit }) => {
  await visit(`/compare/namespaces/store?${pair}`);
  await page.getByRole("searchbox").fill("configmap site");
  await expect(page.getByRole("article")).toHaveAccessibleName("ConfigMap store/site");
  await button(page, "Split").click();
  const row = page.getByRole("row").filter({ hasText: "value of j" });
  await expect(row).toBeHidden();
  await page
    .getByRole("button", { name: /unchanged lines/ })
    .last()
    .click();
  await row.getByRole("link", { name: /after$/ }).click();
  await expect(page).toHaveURL(/line=R\d+/);

  await visit(page.url());
  await expect(page.getByRole("article")).toHaveCount(1);
  await expect(row.getByRole("cell")).toHaveCount(4);
  await expect(row.locator("[aria-current=location]")).toBeInViewport();
  await expectAccessible(page);
});

test("any two snapshots can be chosen, in either order", async ({ page, visit }) => {
  await visit("/clusters/staging/snapshots");
  await expectAccessible(page);
  await page.setViewportSize({ width: 375, height: 900 });
  await expect(page.getByRole("button", { name: /^Remove the snapshot/ }).first()).toBeInViewport();
  await page
    .getByRole("radio", { name: /^Before/ })
    .first()
    .check();
  await page
    .getByRole("radio", { name: /^After/ })
    .last()
    .check();
  await link(page.getByRole("main"), "Compare").click();
  await expect(heading(page)).toHaveText("What changed in staging");
  await expect(region(page, "What was upgraded")).toContainText(/2\.0\.0.*1\.0\.0/);
  await link(page, "Swap the sides").click();
  await expect(region(page, "What was upgraded")).toContainText(/1\.0\.0.*2\.0\.0/);
});

test("markup in a label, a log and an object stays text", async ({ page, visit }) => {
  for (const path of [
    "/?q=staging",
    `/compare?${pair}`,
    `/compare/namespaces/store?${pair}&q=site`,
  ]) {
    await visit(path);
    await expect(page.getByRole("main")).toContainText(MARKUP);
    await expect(page.locator("#injected, img")).toHaveCount(0);
    await expect(page).toHaveTitle(/Shakedown$/);
  }
});
