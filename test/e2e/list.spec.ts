// Draws the list of sessions in a browser, without the editor.
import { expect } from "@playwright/test";
import axe from "axe-core";
import { test } from "./harness/drawnPage";

const SIZE = { width: 300, height: 400 };

const words = (lead, tone, detail = "", isCode = false) => ({ lead, tone, detail, isCode });
const bar = (guessed, ...statuses) => statuses.map((status) => ({ status, guessed }));

const failed = { text: "#41 CI failed", short: "#41", tone: "bad", icon: "error", url: "" };
const ready = { text: "#52 ready", short: "#52", tone: "good", icon: "git-merge", url: "" };

const row = (title, [name, tone], state, rest = {}) => ({
  id: `session ${title}`,
  session: title,
  icon: { name, tone, meaning: state.lead },
  title,
  age: "52m",
  state,
  now: state,
  place: "shop-api",
  branch: "release-fix",
  segments: [],
  changes: "3 files",
  checks: { text: "checked", tone: "good", icon: "pass" },
  pulls: [],
  otherPull: null,
  comments: null,
  hover: title,
  context: "session live read",
  ...rest,
});

const group = (name, title, rows, more = 0) => ({ name, title, rows, more, count: rows.length + more });
const pageOf = (...groups) => ({
  groups,
  shown: "session Rate limiter",
  welcome: { text: "" },
  receipt: null,
  isFinding: false,
});
const ended = (title) => row(title, ["circle-outline", "muted"], words("Ended", null));

const needsYou = group("needsYou", "Needs you", [
  row(
    "Fix the release script's publish step",
    ["question", "attention"],
    words("Question", "attention", "Should the release be bumped to 2.4.1, or should 2.4.0 be tagged again?"),
  ),
  row(
    "Move the invoice export to a job queue",
    ["shield", "attention"],
    words("Allow", "attention", "git push", true),
    {
      place: "billing",
    },
  ),
  row(
    "Serve the docs as Markdown",
    ["git-merge", "good"],
    { ...words("#52 ready to merge", "good"), short: "#52 ready" },
    {
      pulls: [ready, failed, ready],
      otherPull: failed,
    },
  ),
]);
const working = group("working", "Working", [
  row("Rate limiter", ["sync", "busy"], words("Editing", null, "limits.ts"), {
    segments: bar(false, "done", "done", "active", "pending", "pending"),
    pulls: [failed],
    otherPull: failed,
    comments: { text: "2 unsent comments", short: "2", tone: "attention", icon: "comment" },
  }),
  row(
    "Typed flag parser for the command line",
    ["watch", "attention"],
    words("Silent", "attention", "bun verify", true),
    {
      segments: bar(true, "done", "done", "active"),
    },
  ),
]);
const morning = pageOf(needsYou, working, group("idle", "Idle and ended", [ended("<b>Rank</b> the results")], 11));

const cursor = (page) => page.locator('[data-active="true"]');
const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};

for (const theme of ["dark", "light", "high-contrast"])
  test(`no state or repository is cut off, and the list and the table are accessible in ${theme}`, async ({
    page,
    panel,
  }, info) => {
    for (const [name, widths] of Object.entries({ list: [180, 300, 600], overview: [600, 1000] })) {
      await panel.open(morning, SIZE, theme, name);
      await page.evaluate(axe.source);
      for (const width of widths) {
        await page.setViewportSize({ width, height: 400 });
        await page.screenshot({ path: info.outputPath(`${name}-${width}.png`) });
        const cut = await page
          .locator(name === "list" ? ".list-lead, .list-place" : ".list-lead")
          .evaluateAll((parts) =>
            parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent),
          );
        expect(cut).toEqual([]);
        await expect(page.locator(".list-place:visible")).toHaveCount(6);
        await expect(page.locator('.list-fact[title="#41 CI failed"]:visible')).toHaveCount(2);
        expect(await page.evaluate("axe.run({ preload: false }).then((result) => result.violations)")).toEqual([]);
      }
    }
  });

test("keys move, fold, select and open the menu, and the cursor follows a row that moves", async ({ page, panel }) => {
  await panel.open(morning, SIZE, "dark", "list");
  await page.getByRole("tree").focus();
  await press(page, "ArrowDown", "ArrowLeft", "ArrowLeft");
  await expect(cursor(page)).toHaveAttribute("aria-expanded", "false");
  await press(page, "ArrowDown", "ArrowRight", "Enter");
  await expect.poll(() => panel.intents).toEqual([{ kind: "select", row: "session Rate limiter" }]);
  panel.show(pageOf(working, needsYou));
  await expect(page.getByRole("treeitem").first()).toHaveAccessibleName("Working 2");
  await expect(cursor(page)).toHaveAccessibleName(
    /^Rate limiter 52m 2 of 5 done Editing limits.ts #41 CI failed 2 unsent/,
  );
  await page.evaluate(`addEventListener("contextmenu", ({ target }) => (window.menu = target.dataset.vscodeContext))`);
  await press(page, "Shift+F10");
  expect(JSON.parse(await page.evaluate("window.menu"))).toMatchObject({ row: "session Rate limiter" });
});

test("2,000 sessions scroll with few rows drawn, and typing finds one", async ({ page, panel }) => {
  const rows = Array.from({ length: 2000 }, (_, number) => ended(`Session ${number}`));
  await panel.open(pageOf(group("idle", "Idle and ended", rows)), SIZE, "dark", "list");
  await page.getByRole("tree").focus();
  await press(page, "End");
  await expect(page.getByRole("treeitem", { name: "Session 1999" })).toBeInViewport({ ratio: 1 });
  expect(await page.getByRole("treeitem").count()).toBeLessThan(40);
  await page.keyboard.type("1234 sess");
  await expect(page.locator(".list-title")).toHaveText(["Idle and ended", "Session 1234"]);
  await press(page, "Enter", "Enter");
  await expect.poll(() => panel.intents).toContainEqual({ kind: "select", row: "session Session 1234" });
  await press(page, "z");
  await expect(page.getByRole("status")).toHaveText("No session matches.");
  await press(page, "Escape");
  await expect(page.getByRole("tree")).toBeFocused();
  await expect(page.getByRole("treeitem", { name: "Session 2 52m" })).toBeInViewport();
});
