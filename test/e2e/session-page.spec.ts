// Draws a session's page in a browser, without the editor.
import { expect } from "@playwright/test";
import axe from "axe-core";
import { test } from "./harness/drawnPage";

const SIZE = { width: 600, height: 400 };
const AT = Date.UTC(2026, 11, 27, 14, 5);
const OUTPUT = { kind: "openOutput", session: "s", call: "c" };

const turn = (number, rest = {}) => ({
  number,
  at: AT,
  prompt: `Prompt ${number}.`,
  lastWords: "The default is 50.\n".repeat(1 + (number % 4)),
  facts: [
    { label: "3 files", intent: null, lines: { added: 41, removed: 6 } },
    { label: "tests passed", tone: "good", intent: OUTPUT },
    { label: "#40", intent: { kind: "openLink", url: "https://example.test/40" } },
  ],
  files: [],
  commits: [],
  ...rest,
});
const turns = (count) => Array.from({ length: count }, (_, index) => turn(index + 1));
const pageOf = (turns, target = null, title = "Rate limiter") => ({
  session: "s",
  status: "",
  target,
  view: {
    session: "s",
    title,
    places: ["shop-api", "limiter"],
    from: AT,
    to: AT + 8_100_000,
    resume: { label: "Resume", cwd: "/shop-api", configDir: "/claude" },
    notice: null,
    turns,
  },
});

for (const theme of ["dark", "light", "high-contrast"])
  test(`a session's page is accessible in ${theme}`, async ({ page, panel }) => {
    await panel.open(pageOf(turns(8)), SIZE, theme, "session");
    await page.getByRole("button", { name: "tests passed" }).first().click();
    await page.getByRole("button", { name: "Resume" }).click();
    await expect.poll(() => panel.intents).toEqual([OUTPUT, { kind: "resumeSession" }]);
    await page.evaluate(axe.source);
    expect(await page.evaluate("axe.run({ preload: false }).then((result) => result.violations)")).toEqual([]);
  });

test("markup from a transcript stays text", async ({ page, panel }) => {
  const text = '<img src="x.png"> ![a](x.png) <a href="command:a">b</a>';
  const marked = turn(1, { prompt: text, lastWords: text, facts: [{ label: text, note: text, intent: OUTPUT }] });
  await panel.open(pageOf([marked], null, text), SIZE, "dark", "session");
  await expect(page.getByText(text, { exact: true })).toHaveCount(4);
  await expect(page.locator("img, a")).toHaveCount(0);
});

test("code and emphasis lose their signs, and an app's instructions wait behind a click", async ({ page, panel }) => {
  const lastWords = "## Done\n**In `a.ts`:** 2 ** 3\n```ts\nlet a = `b`;\n```";
  await panel.open(
    pageOf([turn(1, { prompt: "<app>Be brief.</app> Fix it", ownWords: "Fix it", lastWords })]),
    SIZE,
    "dark",
    "session",
  );
  await expect(page.locator(".turn-words")).toHaveText("Done In a.ts: 2 ** 3 let a = `b`;");
  await expect(page.locator(".turn-prompt")).toHaveText(/^Fix it/);
  await page.getByRole("button", { name: "Show more" }).click();
  await expect(page.locator(".turn-prompt")).toContainText("Be brief.");
});

test("a long prompt or reply is folded", async ({ page, panel }) => {
  const long = turn(1, { prompt: `${"Word ".repeat(3000)}Asked.`, lastWords: `${"Line\n".repeat(500)}Said.` });
  await panel.open(pageOf([long, turn(2)]), SIZE, "dark", "session");
  await expect(page.getByText("Prompt 2.")).toBeInViewport();
  await page.getByRole("button", { name: "Show more" }).last().click();
  await expect(page.getByText("Said.")).toBeVisible();
  await page.getByRole("button", { name: "Show less" }).click();
  await expect(page.getByRole("button", { name: "Show more" }).last()).toBeInViewport();
});

test("it asks for the turns that it nears, and nothing moves as they come", async ({ page, panel }) => {
  const prompt = (number) => page.getByText(`Prompt ${number}.`);
  const target = { turn: 1000, request: "first" };
  const around = (near) =>
    pageOf(
      turns(2000).map((one) => (Math.abs(one.number - near) <= 60 ? one : null)),
      target,
    );
  const asked = () => panel.intents.at(-1)?.turn;
  await panel.open(around(1050), SIZE, "dark", "session");
  await expect(prompt(1000)).toBeInViewport();
  await expect.poll(asked).toBe(1000);
  const { y } = await prompt(1000).boundingBox();
  panel.show(around(1058));
  await expect(page.locator("[aria-busy]")).not.toHaveCount(0);
  panel.show(around(1000));
  await expect(page.locator("[aria-busy]")).toHaveCount(0);
  expect((await prompt(1000).boundingBox()).y).toBeCloseTo(y, 0);
  expect(panel.intents.filter(({ turn }) => Math.abs(turn - 1000) > 1)).toEqual([]);

  await page.keyboard.press("End");
  await expect.poll(asked).toBeGreaterThan(1990);
  panel.show(around(asked()));
  await expect(prompt(2000)).toBeInViewport();
  await page.keyboard.press("Home");
  await expect.poll(asked).toBe(1);
  panel.show(around(1));
  await expect(prompt(1)).toBeInViewport();
});

test("the keys scroll it before anything was clicked", async ({ page, panel }) => {
  await panel.open(pageOf(turns(20)), SIZE, "dark", "session");
  await expect(page.getByText("Prompt 1.")).toBeInViewport();
  await page.keyboard.press("PageDown");
  await expect(page.getByText("Prompt 1.")).not.toBeInViewport();
});

test("of 2,000 turns it draws those in sight, goes to one, and follows only from the end", async ({ page, panel }) => {
  const prompt = (number) => page.getByText(`Prompt ${number}.`);
  const target = { turn: 1500, request: "first" };
  await panel.open(pageOf(turns(2000), target), SIZE, "dark", "session");
  await expect(prompt(1500)).toBeInViewport();
  expect(await page.locator(".turn").count()).toBeLessThan(30);

  panel.show(pageOf(turns(2001), target));
  await expect(page.locator(".turn").first()).toHaveAttribute("aria-setsize", "2001");
  await expect(prompt(1500)).toBeInViewport();

  const last = { turn: 2001, request: "second" };
  panel.show(pageOf(turns(2001), last));
  await expect(prompt(2001)).toBeInViewport();
  panel.show(pageOf(turns(2010), last));
  await expect(prompt(2010)).toBeInViewport();
});
