import { expect, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";
import { APPROVAL, BOX, EDIT, formCard, permission, plainCard, QUESTIONS, waitingFor } from "../webview/formViews";
import {
  busyView,
  doubtfulView,
  emptyView,
  fullView,
  LONG_COMMAND,
  LONG_STEP,
  NOW,
  receiptView,
  saying,
  step,
  workingView,
} from "../webview/views";
import { test } from "./harness/drawnPage";

const SIZES = {
  sidebar: { width: 340, height: 760 },
  wide: { width: 720, height: 230 },
};

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const currentStep = (page: Page) => page.locator('[aria-current="step"]');
const sidewaysOverflow = (page: Page) =>
  page.locator("html, .column").evaluateAll((all) => Math.max(...all.map((box) => box.scrollWidth - box.clientWidth)));
const isCut = (text: Locator) =>
  text.evaluate((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 1);
const heading = (page: Page, name: string) => region(page, name).getByRole("button", { name, exact: true });

const LAYOUTS = [
  [180, 760, "compact"],
  [300, 760, "sidebar"],
  [600, 760, "sidebar"],
  [180, 130, "compact"],
  [300, 130, "compact"],
  [600, 130, "wide"],
  [600, 330, "wide"],
] as const;

for (const theme of ["dark", "light", "high-contrast"]) {
  test(`every layout shows what waits and the current step, and is accessible in ${theme}`, async ({
    page,
    panel,
  }, info) => {
    for (const [name, view] of Object.entries({ fullView, workingView, doubtfulView, receiptView, emptyView })) {
      await panel.open(view, { width: 340, height: 2000 }, theme);
      await page.evaluate(axe.source);
      const violations = () => page.evaluate("axe.run({ preload: false }).then((result) => result.violations)");
      expect(await violations()).toEqual([]);
      for (const [width, height, layout] of [fullView, workingView].includes(view)
        ? LAYOUTS
        : [LAYOUTS[0], LAYOUTS[5]]) {
        await page.setViewportSize({ width, height });
        await expect(page.getByRole("main")).toHaveAttribute("data-layout", layout);
        await expect(page.getByRole("heading", { level: 1 })).toHaveCount(1);
        if (view.waits.length > 0) {
          await expect(currentStep(page)).toBeInViewport({ ratio: 1 });
          await expect(page.getByRole("article").getByText("Invoice export")).toBeInViewport();
        }
        if (view.elsewhere) await expect(page.getByRole("button", { name: view.elsewhere.label })).toBeInViewport();
        expect(await sidewaysOverflow(page)).toBe(0);
        expect(await violations()).toEqual([]);
        await page.screenshot({ path: info.outputPath(`${name}-${width}x${height}.png`) });
      }
    }
  });
}

test("the setting overrules the size", async ({ page, panel }) => {
  await panel.open({ ...busyView, layout: "compact" }, SIZES.sidebar);
  await expect(page.getByRole("listitem")).toHaveText([/Middleware rollout/]);
  await expect(region(page, "Pull requests")).toContainText("#41 CI failed +1");
});

test("a closed section counts only open pull requests, and names the check that differs", async ({ page, panel }) => {
  const [open, other] = busyView.pulls.rows;
  const [failed, passed] = receiptView.checks;
  const pulls = { ...busyView.pulls, rows: [open, { ...other, icon: open.icon, over: true }] };
  const checks = [
    { ...passed, kinds: "Tests" },
    { ...failed, kinds: "Lint" },
  ];
  await panel.open({ ...busyView, layout: "compact", pulls, checks }, SIZES.sidebar);
  await expect(region(page, "Pull requests")).toContainText(/#40 ready to merge$/);
  await expect(region(page, "Checks")).toContainText("Lint 2 failed");
});

test("the bar gives the current step its own share", async ({ page, panel }) => {
  await panel.open(busyView, SIZES.sidebar);
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "33");
  await expect(page.locator(".segment").nth(2).locator("rect")).toHaveAttribute("width", "50%");
});

test("as height runs short, the sections give way, then the cards, and never the current step", async ({
  page,
  panel,
}) => {
  const parts = ["per-route overrides", "ready to merge", "Go to session", "Default burst"];
  await panel.open(busyView, SIZES.sidebar);
  for (const [position, height] of [760, 540, 300, 150].entries()) {
    await page.setViewportSize({ width: 340, height });
    const text = () => page.getByRole("main").innerText();
    await expect
      .poll(() => text().then((all) => parts.filter((part) => all.includes(part))))
      .toEqual(parts.slice(position));
    await expect(currentStep(page)).toBeInViewport({ ratio: 1 });
  }
});

test("a long command is clipped and folds nothing else, until it is clicked or focused", async ({ page, panel }) => {
  await panel.open({ ...busyView, waits: fullView.waits.slice(0, 1) }, SIZES.sidebar);
  const command = page.getByText(LONG_COMMAND);
  await expect(page.locator(".step")).toHaveCount(6);
  expect(await isCut(command)).toBe(true);
  for (const _ of ["chooser", "caption", "command"]) await page.keyboard.press("Tab");
  expect(await isCut(command)).toBe(false);
  await page.keyboard.press("Tab");
  expect(await isCut(command)).toBe(true);
  await command.click();
  expect(await isCut(command)).toBe(false);
});

test("text wraps where there is room, and elsewhere on the keyboard's focus", async ({ page, panel }) => {
  const title = page.getByRole("button", { name: LONG_STEP }).first();
  await panel.open(fullView, { width: 180, height: 760 });
  await expect(page.getByRole("article")).toHaveCount(3);
  expect(await isCut(title)).toBe(false);
  await page.setViewportSize({ width: 180, height: 110 });
  await expect.poll(() => isCut(title)).toBe(true);
  await page.keyboard.press("Tab");
  await title.focus();
  expect(await isCut(title)).toBe(false);
});

test("a check's note does not cut its command", async ({ page, panel }) => {
  await panel.open({ ...fullView, waits: [] }, { width: 260, height: 1200 });
  expect(await isCut(page.getByText("node --test test/limits"))).toBe(false);
  await expect(page.getByText("2 failed · stale: 2 edits since")).toBeVisible();
});

test("a collapsed section keeps its summary, and stays so after a reload", async ({ page, panel }) => {
  await panel.open(receiptView, SIZES.sidebar);
  await heading(page, "Checks").click();
  await page.reload();
  await expect(region(page, "Checks")).toHaveText("Checks 2 failed");
  await expect(heading(page, "Changes")).toHaveAttribute("aria-expanded", "true");
  await heading(page, "Checks").click();
  await page.reload();
  await expect(region(page, "Checks").getByRole("listitem")).toHaveCount(3);
});

test("a long plan shows the steps around the current one, and scrolls when no fold fits", async ({ page, panel }) => {
  const steps = Array.from({ length: 200 }, (_, at) =>
    step(at + 1, "Step", at < 150 ? "done" : "pending", { current: at === 150 }),
  );
  await panel.open({ ...busyView, steps }, SIZES.sidebar);
  const near = [151, 152, 153, 154].map((number) => `WP${number} Step`);
  await expect(region(page, "Steps").getByRole("listitem")).toHaveText(["150 done", ...near, "46 more"]);
  await page.setViewportSize({ width: 340, height: 120 });
  await expect(page.getByRole("listitem")).toHaveCount(1);
  await expect(currentStep(page)).toBeInViewport();
  await heading(page, "Pull requests").scrollIntoViewIfNeeded();
  await expect(heading(page, "Pull requests")).toBeInViewport();
});

test("a folded pull request keeps its need and its cause at the default width", async ({ page, panel }, info) => {
  await panel.open({ ...workingView, layout: "compact" }, { width: 300, height: 360 });
  await heading(page, "Pull requests").click();
  const line = page.locator(".pull .clipped").first();
  await expect(line).toHaveText("#41 CI failed as of 9m ago · signed out of github.com");
  expect(await isCut(line)).toBe(false);
  await page.screenshot({ path: info.outputPath("folded-pull.png") });
});

test("a finding sits on its file, and a file's note gives way to its name", async ({ page, panel }) => {
  await panel.open(receiptView, { width: 300, height: 760 });
  const row = region(page, "Changes").getByRole("listitem").filter({ hasText: "+2 −31" });
  await expect(row.getByRole("button").first()).toHaveText("upload.test.ts 2 tests removed");
  const label = page.getByRole("button", { name: "drain.generated.ts" });
  const [whole, note] = await Promise.all([label.boundingBox(), label.getByText("by a command").boundingBox()]);
  expect(note.x).toBeLessThan(whole.x + whole.width);
});

test("what is folded can be brought back, and Show less covers none of it", async ({ page, panel }) => {
  await panel.open(fullView, { width: 300, height: 130 });
  await page.getByRole("button", { name: "Show everything waiting" }).click();
  await expect(page.getByRole("button", { name: "Go to session" })).toHaveCount(3);
  await page.getByRole("button", { name: "Show all steps" }).click();
  await heading(page, "Checks").click();
  const less = page.getByRole("button", { name: "Show less" });
  for (const name of ["Go to session", "Config schema and defaults", "npm run lint"]) {
    await page.getByRole("button", { name }).first().focus();
    await expect(page.getByRole("button", { name }).first()).toBeInViewport();
    await expect(less).not.toBeInViewport();
  }
  await less.click();
  await expect(page.getByRole("listitem")).toHaveCount(1);
  await expect(page.getByRole("article")).toHaveCount(1);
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
    { kind: "showSession", session: "invoices" },
  ];
  for (const [position, intent] of expected.entries()) {
    do await page.keyboard.press("Tab");
    while (await page.locator("span:focus, [aria-expanded]:focus").count());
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
    [
      () => page.getByRole("button", { name: "drain.generated.ts" }).click(),
      { path: "/repo/src/files/drain.generated.ts" },
    ],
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
  await currentStep(page).getByRole("button", { name: "#41" }).focus();
  panel.show({ ...busyView, checks: receiptView.checks });
  await expect(region(page, "Checks")).toContainText("2 failed");
  await expect(currentStep(page).getByRole("button", { name: "#41" })).toBeFocused();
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
    expect(await sidewaysOverflow(page)).toBe(0);
  }
});

test.describe("the forms", () => {
  const TALL = { width: 340, height: 1600 };
  const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
  const submitted = (panel: PanelPage) => panel.intents.filter(({ kind }) => kind === "answer" || kind === "reply");
  const migrate = formCard("first", permission("npm run db:migrate"), "card");
  const note = plainCard("note", {
    lines: [
      {
        ...busyView.waits[0].lines[0],
        actions: [{ label: "Reply", intent: { kind: "paste" }, reply: { ...BOX, opening: "About “Burst?”:" } }],
      },
    ],
  });

  test("are accessible in every theme, and fit 180 px", async ({ page, panel }, info) => {
    const view = waitingFor(
      formCard("a", QUESTIONS),
      formCard("b", EDIT),
      formCard("c", APPROVAL),
      plainCard("d", { text: ["“Shall I go on?”"], reply: BOX }),
      plainCard("e", { code: "npm test", offer: "Answer here next time?" }),
    );
    for (const [theme, width] of [
      ["dark", 340],
      ["light", 180],
      ["high-contrast", 180],
    ] as const) {
      await panel.open(view, { width, height: 2400 }, theme);
      await expect(button(page, "Turn on")).toBeEnabled();
      await page.evaluate(axe.source);
      expect(await page.evaluate("axe.run({ preload: false }).then((result) => result.violations)")).toEqual([]);
      expect(await sidewaysOverflow(page)).toBe(0);
      await expect(page.getByRole("radio").first()).toHaveCSS("color-scheme", theme === "light" ? "light" : "dark");
      await region(page, "Waiting on you").screenshot({ path: info.outputPath(`forms-${theme}.png`) });
    }
  });

  test("show their choices in the short panel under the list", async ({ page, panel }, info) => {
    const short = { width: 300, height: 280 };
    await panel.open(waitingFor(formCard("a", QUESTIONS)), short);
    await expect(page.getByRole("radio").first()).toBeInViewport();
    await page.screenshot({ path: info.outputPath("question.png") });
    await panel.open(waitingFor(migrate), short);
    await expect(button(page, "Allow once")).toBeInViewport();
    await page.screenshot({ path: info.outputPath("permission.png") });
    const lines = ["One", "Two", "Three"].map((name) => ({
      ...note.lines[0],
      text: [`${name}: ${LONG_STEP.repeat(4)}`],
      tag: null,
      actions: [],
    }));
    await panel.open(waitingFor(plainCard("a", { isDialog: true, lines })), short);
    await expect(page.getByText(/^Three:/).first()).toBeInViewport({ ratio: 1 });
  });

  test("questions are answered by keyboard, through a redraw and a reload", async ({ page, panel }) => {
    const view = waitingFor(formCard("a", QUESTIONS));
    await panel.open(view, TALL);
    await expect(button(page, "Go to session")).toBeEnabled();
    await page.getByRole("radio", { name: "100" }).press("Space");
    await expect(button(page, "Answer")).toBeDisabled();
    for (const key of ["Tab", "Tab", "Space", "Tab", "Space", "Tab", "L", "o"]) await page.keyboard.press(key);
    panel.show({ ...view, headline: { ...view.headline, title: "Another session" } });
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Another session");
    await page.keyboard.type("gin");
    await page.reload();
    await expect(button(page, "Answer")).toBeEnabled();
    await button(page, "Answer").press("Enter");
    const choices = [
      { options: [1], text: "" },
      { options: [0, 1], text: "Login" },
    ];
    await expect.poll(() => submitted(panel)).toMatchObject([{ dialog: "a", answer: { choices } }]);
  });

  test("a card that has just appeared, moved or changed its dialog takes no click or key", async ({ page, panel }) => {
    await panel.open(waitingFor(), TALL);
    await page.clock.pauseAt(NOW + 1000);
    const allow = button(page, "Allow once");
    const next = formCard("second", permission("git push"), "card");
    for (const [text, ...waits] of [
      ["db:migrate", migrate],
      ["Default burst", note, migrate],
      ["git push", note, next],
    ]) {
      panel.show(waitingFor(...waits));
      await expect(page.getByRole("main")).toContainText(text);
      // The clock stands still, so this holds only if the paint that moved the button also disabled it.
      await expect(allow).toBeDisabled({ timeout: 1000 });
      for (const pause of [0, 400]) {
        await page.clock.runFor(pause);
        await allow.click({ force: true });
        for (const key of ["Enter", "Space"]) await allow.press(key);
      }
      // A press that began too early does not count when it ends.
      await page.mouse.down();
      await page.clock.runFor(1000);
      await page.mouse.up();
      await expect(allow).toBeEnabled();
    }
    await allow.dblclick();
    await expect.poll(() => submitted(panel)).toMatchObject([{ dialog: "second", answer: { kind: "allow" } }]);
  });

  test("Enter in a reason sends nothing, and the reason stays with its own dialog", async ({ page, panel }) => {
    await panel.open(waitingFor(migrate), TALL);
    await button(page, "Deny…").click();
    await page.keyboard.type("Not on\nFriday");
    await expect(button(page, "Allow once")).toHaveCount(0);
    panel.show(waitingFor(formCard("second", permission("git push"), "card")));
    await expect(region(page, "Not sent yet")).toContainText("gone or changed");
    await expect(region(page, "Not sent yet").getByRole("textbox")).toHaveValue("Not on\nFriday");
    await button(page, "Deny…").click();
    await expect(region(page, "Waiting on you").getByRole("textbox")).toHaveValue("");
    expect(submitted(panel)).toEqual([]);
  });

  test("a long command is whole wherever Allow is offered", async ({ page, panel }) => {
    await panel.open(waitingFor(formCard("a", permission(LONG_COMMAND.repeat(5)))), { width: 180, height: 300 });
    await expect(button(page, "Allow once")).toHaveCount(0);
    await button(page, "Show the whole card").click();
    await expect(button(page, "Allow once")).toHaveCount(1);
    await expect(page.locator(".request")).toHaveText(LONG_COMMAND.repeat(5), { useInnerText: true });
    expect(await isCut(page.locator(".request"))).toBe(false);
  });

  test("a reply that did not arrive says why and keeps its text, until one does", async ({ page, panel }) => {
    await panel.open(waitingFor(note), TALL);
    await button(page, "Reply").click();
    await page.keyboard.type("100");
    for (const [at, problem] of ["That session has ended.", null].entries()) {
      await expect(page.getByRole("textbox")).toHaveValue("100");
      await button(page, "Send").click();
      await expect.poll(() => submitted(panel)[at]).toMatchObject({ session: "main", text: "About “Burst?”: 100" });
      panel.show({ ...waitingFor(), outcomes: [{ attempt: submitted(panel)[at].attempt, problem }] });
      if (problem) await expect(region(page, "Not sent yet")).toContainText(problem);
    }
    await expect(page.getByRole("textbox")).toHaveCount(0);
  });
});
