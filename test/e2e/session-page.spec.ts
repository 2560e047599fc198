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
