import { expect, test } from "./harness/fixtures";
import { installCompanion } from "./harness/headless";
import { editPlan, presentPlan, say, writePlan } from "./harness/script";
import { commentOn, threadOf } from "./pages/comments";

const PLAN = "# Rate limiter\n\n### [ ] WP1: Token bucket\nKeep it in memory.\n\n### [ ] WP2: Rollout\nAll at once.\n";

/** A note that is typed into the plan must not reach its file. */
const SETTINGS = { "files.autoSave": "off" };

test.use({ permissions: ["clipboard-read", "clipboard-write"], settings: SETTINGS });

test("comments on a plan are copied, or with the opt-in sent, as its feedback", async ({ editor, model, home }) => {
  const { page, panel, palette, document } = editor;
  const plan = page.locator(".editor-instance > .monaco-editor");
  const told = () => JSON.stringify(model.requests.at(-1).messages.slice(-2));
  installCompanion(home, { answering: true });
  model.on("Plan a limiter", [
    writePlan(PLAN),
    presentPlan(),
    editPlan("in memory", "in Redis"),
    presentPlan(),
    editPlan("All at once", "Route by route"),
    presentPlan(),
    say("Starting."),
  ]);
  const terminal = await editor.newTerminal();
  await terminal.startClaude("plan");
  await terminal.enter("Plan a limiter");
  await editor.openPanel();
  await panel.waiting.getByRole("button", { name: "Open plan" }).click();
  // The lenses push the lines down as they appear.
  await expect(document.lenses.first()).toBeVisible();

  await test.step("without the opt-in they are copied, and kept until they were given", async () => {
    await commentOn(plan, "Keep it in memory", "Use Redis");
    await panel.waiting.getByRole("button", { name: "Request changes (1 comment)" }).click();
    await expect(editor.notification("Copied. Choose")).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      "Please revise the plan:\n\nWP1: Token bucket (line 4)\n> Keep it in memory.\nUse Redis",
    );
    await expect(threadOf(page, "Use Redis")).toBeVisible();
    home.write(".editor/Machine/settings.json", JSON.stringify({ ...SETTINGS, "waypoint.answers.enabled": true }));
    await terminal.choose("Tell Claude what to change");
    await terminal.press("ControlOrMeta+Shift+V");
    await expect(terminal.screen).toContainText(/Use Redis|Pasted text/);
    await terminal.press("Enter");
    await expect(panel.waiting).toContainText("You asked: “Please revise the plan");
    await expect(threadOf(page, "Use Redis")).toHaveCount(0);
  });

  await test.step("a thread follows its line", async () => {
    await expect(document.line("in Redis")).toBeVisible();
    await commentOn(plan, "All at once", "Go route by route");
    await document.clickLine("# Rate limiter");
    await page.keyboard.press("End");
    await page.keyboard.insertText("\n\nA note.");
    await expect(document.line("A note.")).toBeVisible();
    await expect
      .poll(async () => {
        const line = await document.line("All at once").boundingBox();
        const thread = await page.locator(".review-widget", { hasText: "Go route by route" }).boundingBox();
        return line && thread && Math.abs(thread.y - line.y - line.height) < line.height;
      })
      .toBe(true);
    await palette.run("File: Revert File");
  });

  await test.step("with the opt-in they answer the dialog, as the user's own feedback", async () => {
    await expect(panel.waiting.getByRole("button", { name: /^Approve/ }).first()).toBeVisible();
    await panel.press("Request changes (1 comment)…");
    await page.keyboard.insertText("Be brief");
    await page.screenshot({ path: test.info().outputPath("request-changes.png") });
    await page.locator(".editor-actions").getByRole("button", { name: "Request Changes" }).click();
    await expect.poll(told).toContain("Route by route");
    expect(JSON.stringify(model.requests.at(-1))).toContain(
      "Be brief\\n\\nPlease revise the plan:\\n\\nWP2: Rollout (line 7)\\n> All at once.\\nGo route by route",
    );
    await expect(threadOf(page, "Go route by route")).toHaveCount(0);
    await expect(panel.waiting).toContainText(/You asked: .*Be brief/);
    await expect(panel.frame.getByRole("region", { name: "Not sent yet" })).toHaveCount(0);
    await panel.waiting.getByRole("button", { name: "What changed?" }).click();
    await expect(page.locator(".monaco-diff-editor")).toContainText(/Your\sfeedback:.*Go\sroute\sby\sroute/);
  });
});
