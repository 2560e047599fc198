import { expect, test } from "./harness/fixtures";
import { createFile, Hold, presentPlan, say, writePlan } from "./harness/script";

const PROMPT = "Plan the CSV export";
const PLAN = `# Export orders as CSV

### 1. Format a row
Create \`src/row.ts\`.

### 2. Add the endpoint
Create \`src/export.ts\`.

### 3. Describe the endpoint
Create \`docs/export.md\`.
`;
const AWAY_MS = 3000;

test.use({ settings: { "waypoint.awayMinutes": AWAY_MS / 60_000 } });

test("coming back to a plan", async ({ editor, model, home }, info) => {
  const { panel, palette, page } = editor;
  const away = new Hold();
  model.on(PROMPT, [
    writePlan(PLAN),
    presentPlan(),
    away,
    createFile(home.workspace, "src/row.ts"),
    createFile(home.workspace, "src/export.ts"),
    say("The endpoint has no tests yet."),
  ]);

  const terminal = await editor.newTerminal();
  await editor.openPanel();
  await expect(panel.body).toContainText("Looked in");
  await terminal.startClaude("plan", "--allowedTools=Write");
  await terminal.enter(PROMPT);
  await terminal.choose("Yes, manually approve edits");
  await expect(panel.body).toContainText("no work seen yet");

  await test.step("the panel says what changed while it was out of sight", async () => {
    await palette.run("View: Close Primary Side Bar");
    await page.waitForTimeout(AWAY_MS);
    away.release();
    await editor.expectStatus("Step 2 of 3 (inferred)", "plain");
    await editor.status.click();
    const awaySummary = panel.frame.getByRole("region", { name: "While you were away" });
    await expect(awaySummary).toContainText("Step 1 is probably done: Format a row");
    await page.screenshot({ path: info.outputPath("digest.png") });
    await awaySummary.getByRole("button", { name: "Got it" }).click();
    await expect(awaySummary).toBeHidden();
  });

  await test.step("a guess is corrected, and the correction taken back", async () => {
    async function correct(status: string) {
      await palette.runInMenu("Waypoint", "Plan", "Correct a Step…");
      await palette.entries.filter({ hasText: "Add the endpoint" }).click();
      await palette.entries.filter({ hasText: status }).click();
    }
    await correct("done");
    await expect(panel.progress).toHaveAttribute("aria-valuenow", "66");
    await page.screenshot({ path: info.outputPath("corrected.png") });
    await correct("Go by the evidence");
    await editor.expectStatus("Step 2 of 3 (inferred)", "plain");
  });

  await test.step("the library resumes the plan's ended session", async () => {
    await terminal.enter("/exit");
    await expect(terminal.screen).toContainText("Resume this session with");
    await palette.runInMenu("Waypoint", "Open Plan…");
    await palette.pick("Export orders as CSV");
    await palette.entries.filter({ hasText: "Resume Its Session" }).click();
    await expect(page.locator(".terminal-tabs-entry", { hasText: "claude" })).toBeVisible();
    await expect(terminal.screen).toContainText("The endpoint has no tests yet.");
    await page.screenshot({ path: info.outputPath("resumed.png") });
  });
});
