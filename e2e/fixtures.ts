import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { startLab, type Lab } from "@/lab";
import { startShakedown, type Shakedown } from "@/lab/shakedown";

interface TestFixtures {
  /** Fails the test on any console error. Push a pattern for each that the test provokes. */
  expectedErrors: RegExp[];
  /** Opens a page of `app`, or any URL, and waits until it answers to clicks. */
  visit: (url: string) => Promise<void>;
}

interface WorkerFixtures {
  /** The server's own kubeconfig. It is empty until a test writes to it. */
  serverKubeconfig: string;
  /** One server for all tests, so each needs cluster names of its own. */
  app: Shakedown;
  /** The demo fleet, for tests that change nothing in it. */
  demo: Shakedown;
  /** One control plane with nodes for all tests, so each needs namespaces of its own. */
  lab: Lab;
}

const SLOW_START = { scope: "worker", timeout: 600_000 } as const;

export const test = base.extend<TestFixtures, WorkerFixtures>({
  serverKubeconfig: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), "shakedown-e2e-"));
      await writeFile(join(folder, "kubeconfig"), "");
      await use(join(folder, "kubeconfig"));
      await rm(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  app: [
    async ({ serverKubeconfig }, use) => {
      const app = await startShakedown({ env: { KUBECONFIG: serverKubeconfig } });
      await use(app);
      await app.stop();
    },
    SLOW_START,
  ],
  demo: [
    // eslint-disable-next-line no-empty-pattern -- as above
    async ({}, use) => {
      const demo = await startShakedown({ args: ["--demo"] });
      await use(demo);
      await demo.stop();
    },
    SLOW_START,
  ],
  lab: [
    // eslint-disable-next-line no-empty-pattern -- as above
    async ({}, use) => {
      const lab = await startLab({ controllers: true });
      await use(lab);
      await lab.stop();
    },
    SLOW_START,
  ],
  expectedErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      const expected: RegExp[] = [];
      context.on("console", (message) => {
        if (message.type() === "error") errors.push(`${message.text()} ${message.location().url}`);
      });
      context.on("weberror", (event) => errors.push(String(event.error())));
      await use(expected);
      const unexpected = errors.filter((error) => !expected.some((pattern) => pattern.test(error)));
      expect(unexpected, "console errors").toEqual([]);
    },
    { auto: true },
  ],
  visit: async ({ page, app }, use) => {
    await use(async (url) => {
      await page.goto(new URL(url, app.url).href, { waitUntil: "networkidle" });
      // On a busy machine the scripts are still starting when the last of them has arrived.
      await page.evaluate(() => new Promise((idle) => requestIdleCallback(idle)));
    });
  },
});

export { expect };
