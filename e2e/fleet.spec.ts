import { uploadBrokenUpgrade, uploadObjects } from "@/integration/support/broken-upgrade";
import { ingress } from "@/lib/core/testing/traffic";
import { toTimestamp } from "@/lib/core/time";
import { expectAccessible } from "./accessibility";
import { expect, test } from "./fixtures";
import { alert, button, heading, link, region } from "./steps";

test.beforeAll(async ({ app }) => {
  await app.api("POST", "/clusters", { name: "harbour-a", labels: { tier: "gold" } });
  await app.api("POST", "/clusters", { name: "harbour-b", labels: { tier: "silver" } });
});

test("filters live in the URL, and Back undoes them", async ({ page, visit }) => {
  const names = page.getByRole("rowheader").getByRole("link");
  await visit("/?q=harbour");
  await expect(names).toHaveText(["harbour-a", "harbour-b"]);
  await expectAccessible(page);

  await page.getByRole("combobox", { name: "Label" }).selectOption("tier=silver");
  await expect(page).toHaveURL(/label=tier/);
  await expect(names).toHaveText(["harbour-b"]);
  await page.goBack();
  await expect(names).toHaveText(["harbour-a", "harbour-b"]);

  await visit("/?version=0.1");
  await expect(page.getByText("No cluster matches")).toBeVisible();
  await button(page, "Clear the filters").click();
  await expect(link(page, "harbour-a")).toBeVisible();
});

test("the tally is the filter, and a red row says why", async ({ page, visit, app }) => {
  await uploadBrokenUpgrade(app, "harbour-wreck");
  const names = page.getByRole("rowheader").getByRole("link");
  await visit("/?q=harbour");
  await expect(names).toHaveText(["harbour-wreck", "harbour-a", "harbour-b"]);
  await button(page, "No data yet 2").click();
  await expect(names).toHaveText(["harbour-a", "harbour-b"]);
  await button(page, "Cluster").click();
  await button(page, "Cluster").click();
  await expect(names).toHaveText(["harbour-b", "harbour-a"]);

  // This is how 0.2.0 wrote the filter.
  await visit("/?q=harbour&state=Regressed");
  await expect(button(page, "Regressed 1")).toHaveAttribute("aria-pressed", "true");
  await expect(names).toHaveText(["harbour-wreck"]);
  await expectAccessible(page);
  await page.getByRole("link", { name: /routes to/ }).click();
  await expect(heading(page)).toContainText("routes to");
  await page.close();
  await app.api("DELETE", "/clusters/harbour-wreck");
});

test("the search lists every use of an annotation, and what it could not search", async ({
  page,
  visit,
  app,
}) => {
  const metadata = { annotations: { "nginx.ingress.kubernetes.io/configuration-snippet": "x" } };
  await app.api("POST", "/clusters", { name: "snippets" });
  await uploadObjects(
    app,
    "snippets",
    Array.from({ length: 101 }, (_, n) => ingress(`shop/site-${100 + n}`, { metadata })),
  );
  await visit("/");
  await page.keyboard.press("Control+k");
  await page.getByRole("dialog").getByRole("combobox").fill("configuration-snippet");
  await page.getByRole("option", { name: /Annotation · 1 cluster/ }).click();
  await expect(region(page, "Matches")).toContainText("101 objects");
  await expect(page.getByText(/Not searched, because there is no snapshot/)).toContainText(
    "harbour-a",
  );
  await button(page, "Next").click();
  await expect(region(page, "Uses").getByRole("rowheader")).toHaveText(["shop/site-200"]);
  await expectAccessible(page);
  await link(page, "shop/site-200").click();
  await expect(region(page, "Ingress shop/site-200")).toContainText("configuration-snippet");
  await page.close();
  await app.api("DELETE", "/clusters/snippets");
});

test("the keyboard searches, moves, opens and lists its keys", async ({ page, visit }) => {
  await visit("/");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Search clusters");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.keyboard.press("/");
  await page.keyboard.type("harbour");
  await expect(page).toHaveURL(/q=harbour$/);
  await expect(page.locator("main [aria-busy=true]")).toHaveCount(0);
  for (const key of ["Escape", "j", "j"]) await page.keyboard.press(key);
  await expect(link(page, "harbour-b")).toBeFocused();
  for (const key of ["k", "Enter"]) await page.keyboard.press(key);
  await expect(heading(page)).toHaveText("harbour-a");
});

test("a chosen theme beats the system's, and is in the first HTML", async ({
  page,
  visit,
  app,
}) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await visit("/");
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);

  await button(page, "Light theme").click();
  expect(await background()).toBe(light);
  expect(await (await page.request.get(app.url)).text()).toContain('data-theme="light"');
});

test("the page says when it can no longer be refreshed", async ({
  page,
  visit,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_INTERNET_DISCONNECTED/);
  await visit("/?q=harbour");
  await page.context().setOffline(true);
  await expect(alert(page)).toContainText("no longer being refreshed");
  await expect(link(page, "harbour-a")).toBeVisible();
  await page.context().setOffline(false);
  await expect(alert(page)).toBeHidden();
});

test("the page stops being green when the server hangs", async ({ page, app, visit }) => {
  await app.api("POST", "/clusters", { name: "lighthouse" });
  await uploadObjects(app, "lighthouse", [], { capturedAt: toTimestamp(Date.now()) });
  await page.clock.install();
  await visit("/?q=lighthouse");
  const row = page.getByRole("row", { name: /^lighthouse/ });
  await expect(row).toContainText("Healthy");
  // These requests are neither answered nor refused. The clock jumps only once a refresh hangs:
  // before that, the page's scripts may not have started, or an answer may still be on its way.
  await new Promise((hangs) => void page.route("**/api/v1/**", hangs));
  await page.clock.fastForward(45_000);
  await expect(alert(page)).toContainText("has not answered for a while");
  await expect(row).not.toContainText("Healthy");
  await app.api("DELETE", "/clusters/lighthouse");
});

test("a link to nothing says so", async ({ page, visit, app, expectedErrors }) => {
  expectedErrors.push(/status of 404/);
  for (const path of ["/compare?before=a&after=b", "/compare/findings/x?before=a&after=b"]) {
    await visit(path);
    await expect(heading(page)).toHaveText("Comparison not found");
  }
  for (const [path, title] of [
    ["/clusters/%00/polls", "Cluster not found"],
    ["/clusters/unknown", "Cluster not found"],
    ["/clusters/unknown/upgrades/1/findings/2", "Upgrade not found"],
    ["/p/unknown", "Link not found"],
    ["/nowhere", "Not found"],
  ]) {
    expect((await page.goto(app.url + path)).status(), path).toBe(404);
    await expect(heading(page)).toHaveText(title);
  }
  await expectAccessible(page);
});
