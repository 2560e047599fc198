import { expect, test } from "./harness/fixtures";
import { ask, bash, Hold, presentPlan, say, writePlan } from "./harness/script";
import { commentOn } from "./pages/comments";

const [FILES, PLANNER, NAME] = ["Make the files", "Plan a limiter", "Friday's limiter"];
const PLAN = "# Rate limiter\n\n### [ ] WP1: Token bucket\nKeep it in memory.\n\n### [ ] WP2: Rollout\nAll at once.\n";

test("notifies and reads by what the user did, though a terminal may be hidden", async ({ editor, model, home }) => {
  const { page, palette, sessions } = editor;
  const alerts = editor.notification("Allow Bash");
  const [first, second, last] = [new Hold(), new Hold(), new Hold()];
  model.on(FILES, [first, bash("One", "touch ONE"), second, bash("Two", "touch TWO"), last, say("Both exist.")]);
  home.write("shop-api/notes.txt", "Some notes\n");
  const toggleTerminal = () => palette.run("View: Toggle Panel Visibility");
  const terminal = await editor.newTerminal();
  await terminal.startClaude("default");
  await editor.log.expectAfter("is working", () => terminal.enter(FILES));

  await test.step("answering a dialog counts as using its terminal, after a file was clicked", async () => {
    await editor.log.expectAfter("The user turned to an editor", () => palette.open("notes.txt"));
    await editor.document.clickLine("Some notes");
    await editor.expectNotifiedAtOnce(() => first.release());
    await expect(alerts).toHaveText([/touch ONE/]);
    await palette.run("Notifications: Clear All Notifications");
    await terminal.choose("Yes");
    await expect(editor.status).not.toContainText("need");
    await editor.expectUnnotified(() => second.release());
    expect(await alerts.count()).toBe(0);
  });

  await test.step("a wait in a terminal that was hidden notifies once it has stood", async () => {
    await toggleTerminal();
    await expect(terminal.screen).toBeHidden();
    await expect(alerts).toHaveText([/touch TWO/]);
    await alerts.getByRole("button", { name: "Go to session" }).click();
    await terminal.choose("Yes");
  });

  await test.step("neither a hidden terminal nor a reload reads a turn, and going to it does", async () => {
    await editor.status.click();
    await page.locator(".part.sidebar .pane-header").last().click();
    await expect(page.locator(".part.sidebar .pane-header").last()).toHaveAttribute("aria-expanded", "false");
    await toggleTerminal();
    last.release();
    await expect(sessions.row(FILES)).toHaveAccessibleName(/unread/i);
    await toggleTerminal();
    await editor.reload();
    await expect(terminal.screen).toContainText("Both exist.");
    await expect(sessions.row(FILES)).toHaveAccessibleName(/unread/i);
    await sessions.press(FILES, "Go to Session");
    await expect(sessions.row(FILES)).not.toHaveAccessibleName(/unread/i);
  });
});

test("the panel, a name and a comment follow the user from session to session", async ({ editor, model, home }) => {
  const { page, panel, palette, sessions, document } = editor;
  home.write(".claude/settings.json", JSON.stringify({ showClearContextOnPlanAccept: true }));
  model.on(FILES, [say("They exist.")]);
  model.on(PLANNER, [writePlan(PLAN), presentPlan()]);
  model.on("Implement the following plan", [
    ask("Burst", "Which burst size?", { 50: "Safer", 100: "Faster" }),
    say("Starting."),
  ]);
  await editor.status.click();
  const files = await editor.newTerminal();
  await files.startClaude("default");
  await files.enter(FILES);
  await expect(files.screen).toContainText("They exist.");
  await files.enter("/exit");
  const planner = await editor.newTerminal();
  await planner.startClaude("plan");
  await planner.enter(PLANNER);
  await expect(panel.title).toContainText("Rate limiter");

  await test.step("a name reaches a panel with a plan, and survives clearing the context", async () => {
    await sessions.choose("Rate limiter", "Rename Session…");
    await palette.input.fill(NAME);
    await page.keyboard.press("Enter");
    await expect(panel.title).toContainText(NAME);
    await panel.waiting.getByRole("button", { name: "Open plan" }).click();
    await expect(document.lenses.first()).toBeVisible();
    await commentOn(page.locator(".editor-instance > .monaco-editor"), "Keep it in memory", "Use Redis");
    // VS Code shows its Comments view in place of the terminal.
    await panel.waiting.getByRole("button", { name: "Go to session" }).click();
    await planner.choose("Yes, clear context");
    await expect(panel.waiting).toContainText("Which burst size?");
    await expect(panel.title).toContainText(NAME);
  });

  await test.step("an unsent comment shows on its session's row", async () => {
    await expect(sessions.row(NAME).first()).toHaveAccessibleName(/1 unsent comment/);
  });

  await test.step("the panel leaves a clicked row when the user answers another session", async () => {
    await sessions.select(FILES);
    await expect(panel.title).toContainText(FILES);
    await planner.choose("50");
    await expect(panel.title).toContainText(NAME);
  });

  await test.step("it leaves a clicked row for a resumed session, which can be resumed again at once", async () => {
    await sessions.row(NAME).first().click();
    await palette.run("Notifications: Clear All Notifications");
    for (const _ of ["first", "again"]) {
      await sessions.press(FILES, "Resume Session");
      await expect(sessions.row(FILES)).not.toContainText(/ended/i);
      await expect(panel.title).toContainText(FILES);
      await expect(files.screen).toContainText(/They exist.*❯/);
      await files.enter("/exit");
      await expect(sessions.row(FILES)).toContainText(/ended/i);
    }
  });

  await test.step("a comment from before the context was cleared is listed after a restart", async () => {
    await palette.run("View: Close All Editors");
    await editor.restart();
    await editor.status.click();
    await expect(sessions.row(FILES)).toBeVisible();
    await expect(async () => {
      await palette.run("Waypoint: List Unsent Comments…");
      await expect(palette.entries).toHaveText([new RegExp(`Use Redis.*${NAME}`)], { timeout: 5000 });
    }).toPass();
    await page.screenshot({ path: test.info().outputPath("comments.png") });
    await palette.entries.click();
    await expect(page.locator(".review-comment", { hasText: "Use Redis" })).toBeVisible();
  });
});
