import { defineConfig } from "@playwright/test";
import { chromiumProgram } from "./lab/tools";

export default defineConfig({
  testDir: "e2e",
  // The tests share a server and a control plane, and a flaky test is a bug to fix.
  workers: 1,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 300_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  use: {
    actionTimeout: 60_000,
    viewport: { width: 1400, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    screenshot: "only-on-failure",
    launchOptions: { executablePath: await chromiumProgram() },
  },
});
