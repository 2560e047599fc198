import { join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import axe from "axe-core";
import { buildSync } from "esbuild";
import type { Intent } from "../../src/core/view/intent";
import type { PanelView } from "../../src/core/view/panel";
import { servePanel } from "../demo/panelServer";
import { busyView, crowdedView, doubtfulView, emptyView, NOW, receiptView, saying, step } from "../webview/views";
import { run } from "./harness/run";

const fromHere = (path: string) => join(base.info().file, "..", path);
const BUILD = join(run.scratch, "panel");
const SIZES = {
  sidebar: { width: 340, height: 760 },
  wide: { width: 720, height: 230 },
  compact: { width: 220, height: 160 },
};

interface PanelPage {
  open(view: PanelView, size: { width: number; height: number }, theme?: string): Promise<void>;
  show(view: PanelView): void;
  intents: Intent[];
}

const test = base.extend<{ panel: PanelPage }>({
  panel: async ({ page }, use) => {
    const intents: Intent[] = [];
    const errors: string[] = [];
    const server = await servePanel([BUILD, fromHere("../demo/page")], (intent) => intents.push(intent));
    // A breach of the page's policy is reported on the console.
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    await page.clock.setFixedTime(NOW);
    await use({
      intents,
      show: server.show,
      async open(view, size, theme = "dark") {
        server.show(view);
        await page.setViewportSize(size);
        await page.goto(`${server.url}?theme=${theme}`);
        await page.getByRole("main").waitFor();
        await page.evaluate(() => document.fonts.ready);
      },
    });
    await page.close();
    server.close();
    expect(errors).toEqual([]);
  },
});

test.beforeAll(() => {
  const entryPoints = { webview: fromHere("../../webview/main.tsx") };
  buildSync({ entryPoints, bundle: true, minify: true, loader: { ".ttf": "file" }, outdir: BUILD });
});

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const currentStep = (page: Page) => page.locator('[aria-current="step"]');
const overflow = (page: Page) =>
  page
    .locator("html, .column")
    .evaluateAll((all) =>
      Math.max(...all.flatMap((box) => [box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth])),
    );

for (const [layout, size] of Object.entries(SIZES)) {
  for (const theme of ["dark", "light", "high-contrast"]) {
    test(`the ${layout} layout fits and is accessible in ${theme}`, async ({ page, panel }, info) => {
      for (const [name, view] of Object.entries({ busyView, doubtfulView, emptyView, receiptView, crowdedView })) {
        await panel.open(view, size, theme);
        await page.screenshot({ path: info.outputPath(`${layout}-${theme}-${name}.png`) });
        await expect(page.getByRole("main")).toHaveAttribute("data-layout", layout);
        await expect(page.getByRole("heading", { level: 1 })).toHaveCount(1);
        if (view.headline) expect(await overflow(page)).toBe(0);
        await page.evaluate(axe.source);
        expect(await page.evaluate("axe.run({ preload: false }).then((result) => result.violations)")).toEqual([]);
      }
    });
  }
}

test("the setting overrules the size", async ({ page, panel }) => {
  await panel.open({ ...busyView, layout: "compact" }, SIZES.sidebar);
  await expect(page.getByRole("listitem")).toHaveText([/Middleware rollout/, /#40ready to merge\+1/]);
});

test("the bar gives the current step its own share", async ({ page, panel }) => {
  await panel.open(busyView, SIZES.sidebar);
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "33");
  await expect(page.locator(".segment").nth(2).locator("rect")).toHaveAttribute("width", "50%");
});

test("as height runs short, steps give way before pull requests and waits", async ({ page, panel }) => {
  const parts = [
    "per-route overrides",
    "Config schema",
    "Docs and changelog",
    "Invoice export",
    "3 more",
    "CI failed",
    "load test fails",
    "Go to session",
  ];
  const gone: string[] = [];
  let before: string[] = [];
  await panel.open(busyView, SIZES.sidebar);
  for (let height = SIZES.sidebar.height; height >= 200; height -= 20) {
    await page.setViewportSize({ width: 340, height });
    await expect.poll(() => overflow(page)).toBe(0);
    await expect(currentStep(page)).toBeInViewport({ ratio: 1 });
    const text = await page.getByRole("main").innerText();
    const shown = parts.filter((part) => text.includes(part));
    const lost = before.filter((part) => !shown.includes(part));
    if (lost.length > 0) gone.push(lost.join(" and "));
    before = shown;
  }
  expect(gone).toEqual(parts);
  await expect(currentStep(page)).toContainText("2/4");
  await expect(region(page, "Waiting on you")).toHaveText("Default burst: 50 or 100?");
});

test("the current step of a long plan shows, and the panel scrolls when no fold fits", async ({ page, panel }) => {
  const steps = Array.from({ length: 200 }, (_, at) =>
    step(at + 1, "Step", at < 150 ? "done" : "pending", { current: at === 150 }),
  );
  await panel.open({ ...busyView, steps }, SIZES.sidebar);
  await expect(region(page, "Steps").getByRole("listitem")).toHaveText(["150 done", "WP151 Step", "49 more"]);
  await page.setViewportSize({ width: 340, height: 120 });
  await expect(page.getByRole("listitem")).toHaveCount(2);
  await expect(currentStep(page)).toBeInViewport();
  await page.getByText("rate-limiter.md").scrollIntoViewIfNeeded();
  await expect(page.getByText("rate-limiter.md")).toBeInViewport();
});

test("a wide panel gives the title its room before the plan's path", async ({ page, panel }) => {
  await panel.open(busyView, { width: 560, height: 200 });
  const title = page.getByRole("heading", { level: 1 });
  expect(await title.evaluate((heading) => heading.scrollWidth - heading.clientWidth)).toBe(0);
  await page.screenshot({ path: test.info().outputPath("wide-narrow.png") });
});

test("what is folded can be brought back", async ({ page, panel }) => {
  await panel.open(busyView, SIZES.wide);
  await page.getByRole("button", { name: "2 done" }).click();
  await expect(page.getByText("Config schema and defaults")).toBeVisible();
  await page.getByRole("button", { name: "Show less" }).click();
  await expect(page.getByText("Config schema and defaults")).toHaveCount(0);
});

test("the keyboard reaches every action, in reading order", async ({ page, panel }) => {
  await panel.open({ ...busyView, waits: [], steps: busyView.steps.slice(0, 2) }, SIZES.sidebar);
  const expected = [
    { kind: "command", name: "pin" },
    { kind: "openPlanFile", line: 10 },
    { kind: "openLink", url: "https://github.com/acme/api/pull/40" },
    { kind: "openPlanFile", line: 20 },
    { kind: "openLink", url: "https://github.com/acme/api/pull/40" },
    { kind: "openLink", url: "https://github.com/acme/api/pull/41" },
    { kind: "pinSubject", subject: { id: "invoices" } },
    { kind: "pinSubject", subject: { id: "postgres" } },
    { kind: "openPlanFile", line: 1 },
  ];
  for (const [position, intent] of expected.entries()) {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect.poll(() => panel.intents[position]).toMatchObject(intent);
  }
});

test("a link on a row takes its own clicks", async ({ page, panel }) => {
  await panel.open(busyView, SIZES.sidebar);
  await currentStep(page).getByRole("button", { name: "#41" }).click();
  await expect.poll(() => panel.intents).toEqual([{ kind: "openLink", url: "https://github.com/acme/api/pull/41" }]);
});

test("a receipt's rows open their output and diffs, and its span can be chosen", async ({ page, panel }) => {
  await panel.open(receiptView, SIZES.sidebar);
  const actions = [
    [() => page.getByRole("button", { name: "npm run lint" }).click(), { kind: "openOutput" }],
    [() => page.getByRole("button", { name: "drain.ts" }).click(), { path: "/repo/src/files/drain.ts" }],
    [() => page.getByRole("button", { name: "review", exact: true }).click(), { kind: "openDiff", path: null }],
    [() => page.getByRole("combobox").selectOption("in this session"), { kind: "chooseSpan", span: "session" }],
  ] as const;
  for (const [position, [act, intent]] of actions.entries()) {
    await act();
    await expect.poll(() => panel.intents[position]).toMatchObject(intent);
  }
});

test("a new view leaves the focus where it is", async ({ page, panel }) => {
  await panel.open(busyView, SIZES.wide);
  await page.getByRole("button", { name: "2 done" }).focus();
  panel.show({ ...busyView, pulls: { ...busyView.pulls, polledAt: NOW } });
  await expect(region(page, "Pull requests")).toContainText("0s ago");
  await expect(page.getByRole("button", { name: "2 done" })).toBeFocused();
});

test("ages count on without a new view", async ({ page, panel }) => {
  await panel.open(busyView, SIZES.sidebar);
  await expect(region(page, "Pull requests")).toContainText("2 open · 4s ago");
  await page.clock.setFixedTime(NOW + 120_000);
  await expect(region(page, "Pull requests")).toContainText("2 open · 2m ago");
});

test("markup stays text", async ({ page, panel }) => {
  const markup = '<img src="x"><a href="command:quit">**b**</a>';
  for (const view of [busyView, doubtfulView, emptyView, receiptView]) {
    await panel.open(saying(markup, view), { width: 340, height: 2000 });
    await expect(page.getByRole("main")).toContainText(markup);
    await expect(page.locator("main :is(img, a, [style])")).toHaveCount(0);
    expect(await overflow(page)).toBe(0);
  }
});
