import { join } from "node:path";
import { trustFolder } from "./harness/claude";
import { expect, test } from "./harness/fixtures";
import { bash, call, createFile, Hold, say } from "./harness/script";

const [ENDED, FINISHED, WAITING, WORKING] = [
  "Rank the search results",
  "Fix the flaky upload test",
  "Export the invoices",
  "Upgrade to Postgres 18",
];
/** Markup, which must stay text. */
const NAME = "$(zap) **Ranking**";

test("groups four sessions in two worktrees, and acts on them", async ({ editor, model, home }, info) => {
  const { page, panel, palette, sessions } = editor;
  const worktree = join(home.path, "upload");
  home.git("worktree", "add", "-b", "fix/upload", worktree);
  trustFolder(home, worktree);
  home.install("npm", 'echo "Tests: 2 failed, 3 passed, 5 total"; exit 1');
  const picture = (name: string) => page.screenshot({ path: info.outputPath(`${name}.png`) });

  const [finishing, working] = [new Hold(), new Hold()];
  model.on(ENDED, [say("The results are ranked.")]);
  model.on(FINISHED, [
    createFile(worktree, "upload.ts"),
    bash("Run the tests", "npm test"),
    finishing,
    say("The retry now waits. See [this](command:workbench.action.quit)."),
  ]);
  model.on(WAITING, [bash("Mark it", "touch EXPORTED"), say("Exported.")]);
  const shared = { file_path: join(worktree, "upload.ts") };
  model.on(WORKING, [call("Read", shared), call("Write", { ...shared, content: "// 18\n" }), working, say("Done.")]);

  await editor.status.click();
  await expect(sessions.body).toContainText("Run claude in a terminal");
  await picture("welcome");

  const start = async (prompt: string, folder: string, terminal?) => {
    terminal ??= await editor.newTerminal();
    await terminal.enter(`cd ${folder}`);
    await terminal.startClaude("default", "--allowedTools", "Write", "'Bash(npm:*)'");
    await terminal.enter(prompt);
    return terminal;
  };
  const first = await start(ENDED, "../upload");
  const { screen } = first;
  await expect(screen).toContainText("The results are ranked.");
  await first.enter("/exit");
  await expect(sessions.row(ENDED)).toContainText("Ended");
  await first.enter("clear");
  await expect(screen).not.toContainText("❯");
  await start(WAITING, "../shop-api", first);
  await start(FINISHED, "../upload");
  await expect(panel.region("Checks")).toContainText("2 failed");
  await start(WORKING, "../upload");
  await expect(panel.title).toContainText(WORKING);
  finishing.release();
  const atFirst = { "Needs you": [WAITING], Unread: [FINISHED], Working: [WORKING], "Idle and ended": [ENDED] };
  const onceRead = { "Needs you": [WAITING], Working: [WORKING], "Idle and ended": [FINISHED, ENDED] };

  await test.step("each is in its group, with its fact", async () => {
    await sessions.expectGroups(atFirst);
    await expect(sessions.row(WAITING)).toContainText("Allow touch EXPORTED");
    await expect(sessions.row(WORKING)).toHaveAccessibleName(/fix\/upload shares files/);
    await expect(sessions.row(FINISHED)).toContainText(/Needs a look.*npm test failed/);
    await expect(sessions.badge).toHaveText("1");
    await palette.run("Notifications: Clear All Notifications");
    await picture("groups");
  });

  await test.step("the hover has the place, the last words and the receipt", async () => {
    await sessions.expectHover(
      FINISHED,
      /Branch fix\/upload.*\/upload.*npm test.*See \[this\]\(command:workbench.action.quit\).*1 file \+1 −0/s,
    );
    await picture("hover");
  });

  await test.step("a selected row is shown and read, and keeps its group until the keyboard leaves it", async () => {
    await sessions.select(FINISHED);
    await expect(panel.title).toContainText(FINISHED);
    await expect(sessions.row(FINISHED)).not.toHaveAccessibleName(/unread/);
    await sessions.expectGroups(atFirst);
    for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
    await expect(panel.title).toContainText(WAITING);
    await sessions.expectGroups(onceRead);
  });

  await test.step("it is marked as unread and as read, and is read in its terminal", async () => {
    await sessions.choose(FINISHED, "Mark as Unread");
    await sessions.expectGroups(atFirst);
    await sessions.choose(FINISHED, "Mark as Read");
    await sessions.expectGroups(onceRead);
    await sessions.choose(FINISHED, "Mark as Unread");
    await sessions.expectGroups(atFirst);
    await sessions.press(FINISHED, "Go to Session");
    await expect(screen).toContainText("The retry now waits.");
    // Nothing was pinned, so the panel follows.
    await expect(panel.title).toContainText(FINISHED);
    await sessions.expectGroups(onceRead);
    // The mark holds although the session is still in sight.
    await sessions.choose(FINISHED, "Mark as Unread");
    await sessions.expectGroups(atFirst);
    await sessions.press("Unread", "Mark All as Read");
    await sessions.expectGroups(onceRead);
  });

  await test.step("its changes open for review", async () => {
    await sessions.press(FINISHED, "Review Session's Changes");
    await expect(page.locator(".tab.active")).toContainText(FINISHED);
    await expect(page.locator(".multiDiffEntry").first()).toContainText("upload.ts");
  });

  await test.step("the ended one is renamed, hidden, brought back, and resumed in its worktree", async () => {
    await sessions.choose(ENDED, "Rename Session…");
    await palette.input.fill(NAME);
    await page.keyboard.press("Enter");
    await sessions.choose(NAME, "Hide Session");
    await sessions.expectGroups({ ...onceRead, "Idle and ended": [FINISHED] });
    await palette.runInMenu("Sessions", "Unhide a Session…");
    await palette.entries.filter({ hasText: "Ranking" }).click();
    await sessions.press(NAME, "Resume Session");
    await expect(screen).toContainText("The results are ranked.", { timeout: 90_000 });
    await expect(sessions.row(NAME)).not.toContainText("Ended");
    await expect(panel.title).toContainText(NAME);
    await expect(screen).toContainText("~/upload");
  });

  await test.step("docking moves the panel, and leaves the list with its badge", async () => {
    await palette.runInMenu("Waypoint", "Dock Beside Terminal");
    await expect.poll(() => panel.isBeside(screen)).toBe(true);
    await sessions.select(WAITING);
    await expect(panel.title).toContainText(WAITING);
    await expect(sessions.badge).toHaveText("1");
    await picture("docked");
  });
});
