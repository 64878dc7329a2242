import { chromium, expect, type Browser, type Locator, type Page } from "@playwright/test";
import type { Shakedown } from "@/lab/shakedown";
import { chromiumProgram } from "@/lab/tools";
import { upgradeSchema, upgradeViewSchema } from "@/lib/contracts/upgrades";
import { HOUR, MINUTE } from "@/lib/core/time";
import { KUBERNETES } from "../cluster/lists";
import { STANDARD, type Shape } from "../cluster/shape";
import { amount, type Bench, type Row } from "../figure";
import { CHANGES_PER_DEPLOYMENT, filesOf, snapshotOfShape } from "../history/stages";
import { memoryMib } from "../measure";
import { startServer } from "../server";

const VARIANTS = { "many namespaces": 3, "one namespace": 1e9 };
const TINY_CHANGES = 16;
const SAMPLE_MS = 50;
const LOADS = 10;
const MEGABYTES_PER_MIB = 1.048576;

/** An upgrade in which every workload gets a new image and breaks. It gives the page's URL. */
async function makeUpgrade(
  bench: Bench,
  app: Shakedown,
  name: string,
  { changes, perNamespace }: { changes: number; perNamespace: number },
): Promise<string> {
  const deployments = Math.ceil(changes / CHANGES_PER_DEPLOYMENT);
  const shape: Shape = {
    ...STANDARD,
    deployments,
    deploymentsPerNamespace: perNamespace,
    nodes: 50,
    crds: 5,
  };
  const version = KUBERNETES.gitVersion;
  const cluster = `/clusters/${name}`;
  await app.api("POST", "/clusters", { name });
  const before = await snapshotOfShape(bench, shape);
  await app.upload(name, filesOf({ snapshot: before, agoMs: HOUR, version })());
  const { id } = upgradeSchema.parse(await app.api("POST", `${cluster}/upgrades`, {}));
  const after = await snapshotOfShape(bench, { ...shape, releasedEvery: 1, broken: true });
  await app.upload(name, filesOf({ snapshot: after, agoMs: 0, version, chart: "2" })());
  return `${cluster}/upgrades/${id}`;
}

/** From navigation until the verdict shows and a click on a tab has shown that tab. */
async function secondsUntilUsable(page: Page, url: string): Promise<number> {
  const start = performance.now();
  await page.goto(url, { waitUntil: "commit" });
  await page.locator("[aria-label=Verdict]", { hasText: "Regressed" }).waitFor();
  const table = page.locator("table[aria-label=Versions]");
  // A click does nothing until the page's scripts have taken over.
  while (!(await table.isVisible()))
    await page.locator("[role=tab]", { hasText: "Versions" }).click();
  return (performance.now() - start) / 1000;
}

/** Every tab, more incidents, and a namespace's changes: loaded, scrolled through and searched. */
async function lookAround(page: Page): Promise<void> {
  const panel = (name: string): Locator => page.getByRole("region", { name, exact: true });
  for (const tab of (await page.getByRole("tab").all()).toReversed()) {
    await tab.click();
    await expect(page.locator("main :is([aria-busy=true], [aria-label=Loading])")).toHaveCount(0, {
      timeout: MINUTE,
    });
  }
  const more = panel("Incidents").locator("> div > ul > li:last-child > span");
  if (await more.count()) {
    await more.getByRole("button", { name: "more" }).click();
    await more.getByRole("button", { name: "Last" }).click();
    await more.getByRole("button", { name: "Last", disabled: true }).waitFor();
  }
  await panel("Namespaces")
    .locator("a[data-row]", { hasText: /^team-0$/ })
    .click();
  const changes = page.locator("section[aria-label=Changes]");
  await changes.locator("article").first().waitFor();
  const loadMore = changes.locator("button", { hasText: "Load more" });
  for (let load = 0; load < LOADS && (await loadMore.count()); load++) {
    const label = await loadMore.innerText();
    await loadMore.click();
    await changes.locator("button", { hasText: label }).waitFor({ state: "detached" });
  }
  await changes.getByRole("searchbox").fill("Service/app-0");
  await expect(changes.locator("article")).toHaveAccessibleName(/^Service .*app-0/, {
    timeout: MINUTE,
  });
}

interface Visit {
  seconds: number;
  /** The tab's own memory at its peak, as Chromium's task manager counts it. */
  megabytes: number;
  /** With the browser's program and libraries, which all tabs share. */
  residentMegabytes: number;
}

async function renderersOf(browser: Browser): Promise<number[]> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
}

/** Of the largest renderer. A spare one may end at any time. */
async function megabytesOf(pids: number[], field: "RssAnon" | "VmHWM"): Promise<number> {
  const sizes = await Promise.all(pids.map((pid) => memoryMib(pid, field).catch(() => 0)));
  return Math.max(...sizes.map((size) => size || 0)) * MEGABYTES_PER_MIB;
}

/** A new browser, whose cache is empty. */
async function visit(url: string): Promise<Visit> {
  const browser = await chromium.launch({ executablePath: await chromiumProgram() });
  let sampling: NodeJS.Timeout | undefined;
  try {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    page.setDefaultTimeout(2 * MINUTE);
    let pids = await renderersOf(browser);
    const samples: Promise<number>[] = [];
    sampling = setInterval(() => samples.push(megabytesOf(pids, "RssAnon")), SAMPLE_MS);
    const seconds = await secondsUntilUsable(page, url);
    // The navigation may have moved the tab to another process.
    pids = await renderersOf(browser);
    await lookAround(page);
    const megabytes = Math.max(...(await Promise.all(samples)));
    return { seconds, megabytes, residentMegabytes: await megabytesOf(pids, "VmHWM") };
  } finally {
    clearInterval(sampling);
    await browser.close();
  }
}

/** Each figure is of the first visit that anybody pays to that upgrade. */
export function browser(changes = 20_000): Row {
  return async function* (bench) {
    const { app } = await startServer(bench);
    const small = await makeUpgrade(bench, app, "tiny", { changes: TINY_CHANGES, perNamespace: 3 });
    // The first visit of all has the server load its pages' code.
    await visit(app.url + small);
    const tiny = await visit(app.url + small);
    for (const [variant, perNamespace] of Object.entries(VARIANTS)) {
      const path = await makeUpgrade(bench, app, variant.replace(" ", "-"), {
        changes,
        perNamespace,
      });
      const { seconds, megabytes, residentMegabytes } = await visit(app.url + path);
      const view = await app.api("GET", `${path}/report?focus=overview&limit=1`);
      const { changesTotal, summary } = upgradeViewSchema.parse(view).report;
      if (changesTotal < changes) throw new Error(`The upgrade has only ${changesTotal} changes.`);
      const what = `${changesTotal} changes, ${variant}`;
      const baseline = (value: number, unit: string): string =>
        `${TINY_CHANGES} changes: ${amount(value, unit)}`;
      yield {
        what: `${what}, usable`,
        value: seconds,
        unit: "s",
        baseline: `${baseline(tiny.seconds, "s")}; ${summary}`,
        target: 2,
      };
      yield {
        what: `${what}, tab's peak`,
        value: megabytes,
        unit: "MB",
        baseline: `${baseline(tiny.megabytes, "MB")}; with shared code ${amount(residentMegabytes, "MB")}`,
        target: 300,
      };
    }
  };
}
