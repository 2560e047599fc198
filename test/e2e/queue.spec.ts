import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ScratchSession } from "../support/configDir";
import { handoff, prompt, ask as question } from "../support/transcript";
import { expect, test } from "./harness/fixtures";
import { ask, bash, Hold, say } from "./harness/script";

const NEXT_WAITING = "Control+Alt+w";

test("queues the waits of three sessions, and acts on them", async ({ editor, model, home }, info) => {
  const { page, panel, palette } = editor;
  const configDir = join(home.path, ".claude");
  const card = (text: string) => panel.waiting.getByRole("article").filter({ hasText: text });
  const press = (text: string, name: string) => card(text).getByRole("button", { name, exact: true }).click();
  const others = panel.frame.getByRole("button", { name: /others? needs? you/ });
  const alerts = editor.notifications.filter({ has: page.getByRole("button", { name: "Show Queue" }) });
  const clearNotifications = () => palette.run("Notifications: Clear All Notifications");

  const [together, working, again] = [new Hold(), new Hold(), new Hold()];
  model.on("Pick a burst size", [
    together,
    ask("Burst", "Which default burst size?", { 50: "Safer", 100: "Suits batch jobs" }),
    say("The burst size is set."),
  ]);
  model.on("Add a changelog", [
    together,
    bash("Create it", "touch CHANGELOG.md"),
    again,
    bash("Create the notes", "touch NOTES.md"),
    say("Both files exist."),
  ]);
  model.on("Tidy the imports", [working, bash("Mark it", "touch TIDY"), say("The imports are tidy.")]);

  await editor.openPanel();
  const terminals = [];
  for (const text of ["Pick a burst size", "Add a changelog", "Tidy the imports"]) {
    const terminal = await editor.newTerminal();
    await terminal.startClaude("default");
    await terminal.enter(text);
    terminals.push(terminal);
  }
  const [asking, permitting, busy] = terminals;
  const { screen } = busy;
  await clearNotifications();

  await test.step("two of the three wait, and one notification tells of both", async () => {
    together.release();
    await expect(alerts).toHaveText([/2 things wait on you/]);
    await expect(others).toHaveText("2 others need you");
    await expect(panel.waiting).toBeHidden();
    await editor.expectStatus(/2 need you$/, "warning");
    await page.screenshot({ path: info.outputPath("queue.png") });
    await clearNotifications();
  });

  await test.step("the line leads to each card, whose button goes to its terminal, and the key cycles from inside one", async () => {
    const dialogs = ["Which default burst size?", "touch CHANGELOG.md"];
    await others.click();
    const top = await panel.waiting.getByRole("article").innerText();
    const [first, second] = top.includes(dialogs[0]) ? dialogs : dialogs.toReversed();
    await press(first, "Go to session");
    await expect(screen).toContainText(first);
    await others.click();
    await press(second, "Go to session");
    await expect(screen).toContainText(second);

    for (const dialog of [first, second, first]) {
      await expect(page.locator(".terminal-wrapper.active .xterm-helper-textarea")).toBeFocused();
      await page.keyboard.press(NEXT_WAITING);
      await expect(screen).toContainText(dialog);
    }
  });

  await test.step("each wait clears on its answer", async () => {
    await permitting.show();
    await permitting.choose("Yes");
    await expect(panel.waiting).toBeHidden();
    await expect(others).toHaveText("1 other needs you");
    await page.keyboard.press(NEXT_WAITING);
    await expect(card("Which default burst size?")).toBeVisible();
    await asking.choose("50");
    await expect(panel.waiting).toBeHidden();
    expect(await alerts.count()).toBe(0);
  });

  await test.step("a terminal out of sight notifies, and the one in sight does not", async () => {
    working.release();
    await expect(alerts).toHaveText([/Tidy the imports: Allow Bash: touch TIDY/]);
    await alerts.getByRole("button", { name: "Go to session" }).click();
    await expect(screen).toContainText("touch TIDY");
    await busy.choose("Yes");

    await permitting.show();
    await editor.expectUnnotified(() => again.release());
    await expect(card("touch NOTES.md")).toBeVisible();
    expect(await alerts.count()).toBe(0);
  });

  const registered = readdirSync(join(configDir, "sessions"))
    .filter((name) => /^\d+\.json$/.test(name))
    .map((name) => JSON.parse(readFileSync(join(configDir, "sessions", name), "utf8")));
  const atDialog = new ScratchSession(
    configDir,
    home.workspace,
    registered.find((one) => one.status === "waiting").sessionId,
  );
  const lastEntry = readFileSync(atDialog.transcript, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .findLast(({ uuid }) => uuid);

  await test.step("Reply refuses while a dialog is open, and then pastes without sending", async () => {
    const [left, recorded] = handoff({
      summary: "Nearly there.",
      items: [{ kind: "decision", text: "Ship on Friday?" }],
    });
    appendFileSync(atDialog.transcript, atDialog.lines([{ ...left, parentUuid: lastEntry.uuid }, recorded]));
    await press("Nearly there.", "Reply");
    await expect(editor.notification("Nothing was pasted: a dialog is open")).toBeVisible();
    await permitting.choose("Yes");
    await expect(screen).toContainText("Both files exist.");

    const { length } = model.requests;
    await press("Nearly there.", "Reply");
    await expect(screen).toContainText("About “Ship on Friday?”:");
    await press("Nearly there.", "Dismiss");
    await expect(panel.waiting).toBeHidden();
    expect(model.requests).toHaveLength(length);
  });

  await test.step("a dismissal is undone, by its button or from the list", async () => {
    await editor.notification("Dismissed").getByRole("button", { name: "Undo" }).click();
    await press("Nearly there.", "Dismiss");
    await expect(panel.waiting).toBeHidden();
    await palette.runInMenu("Waypoint", "Restore Dismissed…");
    await palette.entries.filter({ hasText: "Nearly there." }).click();
    await expect(card("Nearly there.")).toBeVisible();
  });

  await test.step("an ended session resumes in a new terminal", async () => {
    process.kill(registered.find(({ sessionId }) => sessionId === atDialog.id).pid);
    const tabs = page.locator(".terminal-tabs-entry");
    const before = await tabs.count();
    // The panel leaves a session that has ended for one that is live.
    await others.click();
    await press("from an earlier session", "Resume");
    await expect(card("Nearly there.").getByRole("button", { name: "Go to session" })).toBeVisible();
    await expect(tabs).toHaveCount(before + 1);
    await expect(screen).toContainText("Both files exist.");
  });

  await test.step("another folder's wait notifies, and says where it runs", async () => {
    await press("Nearly there.", "Dismiss");
    await clearNotifications();
    new ScratchSession(configDir, join(home.path, "billing"))
      .add(prompt("Round the totals"), question("Round half up?", "Yes", "No"))
      .waiting("input needed");
    await expect(alerts).toHaveText([/Round the totals/]);
    await clearNotifications();
    await others.click();
    await press("Round half up?", "Go to session");
    await expect(editor.notification(/runs in a terminal outside this window.*billing/)).toBeVisible();
  });
});
