import { defineConfig } from "@playwright/test";
import { run } from "./harness/run";

export default defineConfig({
  testMatch: "*.spec.ts",
  outputDir: run.results,
  reporter: [["list", { printSteps: true }]],
  forbidOnly: Boolean(process.env.CI),
  // A test waits for about half of its time, so it takes three of them to keep two cores busy.
  workers: 3,
  // The editor and Claude Code have races of their own. A test that needed its retry is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 600_000,
  expect: { timeout: 45_000 },
  use: {
    actionTimeout: 45_000,
    viewport: { width: 1440, height: 900 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: run.chromium,
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    },
  },
});
