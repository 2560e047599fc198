import { expect, test } from "./harness/fixtures";
import { CREATED } from "./harness/forge-tools";
import { bash, Hold, presentPlan, say, writePlan } from "./harness/script";

const PLAN = "# Limit the rate\n\n## Steps\n\n### 1. Add the middleware\n\n### 2. Roll it out\n";

test("Send to agent reaches the owner's prompt, and nothing else", async ({ editor, model, forges }, info) => {
  const { panel, palette, page } = editor;
  const send = panel.pull("#41").getByRole("button", { name: "Send to agent" });
  forges.github.set(CREATED.github, { title: "feat: middleware", ci: "failed", check: "load-test" });
  model.on("Open it", [
    writePlan(PLAN),
    presentPlan(),
    bash("Open the pull request", "gh pr create --fill"),
    say("It is open."),
  ]);

  await editor.openPanel();
  const owner = await editor.newTerminal();
  const { screen } = owner;
  await owner.startClaude("plan", "--allowedTools", "Bash");
  await owner.enter("Open it");
  await owner.choose("Yes, manually approve edits");
  await expect(screen).toContainText("It is open.");
  const { length } = model.requests;
  // The plan and its pull request then stay in the panel beside another session's terminal.
  await palette.runInMenu("Waypoint", "Pin a Plan or Session…");
  await palette.entries.filter({ hasText: "Limit the rate" }).first().click();

  await test.step("beside a blank session, it joins the owner's draft with a space", async () => {
    await owner.type("My draft.");
    const blank = await editor.newTerminal();
    await blank.startClaude("default");
    await expect(panel.title).toHaveText("Limit the rate");
    await send.click();
    await expect(screen).toContainText(/It is open.*My draft\.\s\(via Waypoint\): Fix the failing checks/);
    await page.screenshot({ path: info.outputPath("sent.png") });
    await blank.show();
    await expect(screen).not.toContainText("Fix the failing checks");
  });

  await test.step("after Ctrl+Z it offers to copy, and after fg it pastes again", async () => {
    // A click within a second of the last one counts as a double click, and does nothing.
    const sendUntil = (isShown) => expect(() => send.click().then(() => isShown({ timeout: 3000 }))).toPass();
    await owner.show();
    await owner.press("Control+z");
    await expect(screen).toContainText("Stopped");
    const refusal = editor.notification("Nothing was pasted: Claude Code is not in the foreground");
    await sendUntil((soon) => expect(refusal.getByRole("button", { name: "Copy Text" })).toBeVisible(soon));
    await palette.run("Notifications: Clear All Notifications");
    await owner.enter("clear; fg");
    await expect(screen).not.toContainText("Stopped");
    await expect(screen).toContainText("My draft.");
    await sendUntil((soon) => expect(screen).toContainText(/pull\/41\s+\(via Waypoint\): Fix/, soon));
    expect(model.requests).toHaveLength(length);
  });

  await test.step("once the owner has ended, the button resumes it", async () => {
    await palette.run("Terminal: Kill the Active Terminal Instance");
    await panel.pull("#41").getByRole("button", { name: "Resume" }).click();
    await expect(screen).toContainText("It is open.");
    await expect(send).toBeVisible();
  });
});

test("Send to agent leaves its text at hand, whatever the terminal shows", async ({ editor, model, forges }, info) => {
  const { panel, page, palette } = editor;
  const send = panel.pull("#41").getByRole("button", { name: /^Send to agent/ });
  const copy = editor.notification("Pasted, for you to send").getByRole("button", { name: "Copy Text" });
  const clear = () => palette.run("Notifications: Clear All Notifications");
  // A click within a second of the last paste counts as half of a double click.
  const sendUntil = (notice) =>
    expect(async () => {
      await send.click();
      await expect(notice).toBeVisible({ timeout: 5000 });
    }).toPass();
  forges.github.set(CREATED.github, { title: "feat: middleware", ci: "failed", check: "load-test" });
  model.on("Open it", [bash("Open the pull request", "gh pr create --fill"), say("It is open.")]);
  model.on("syntax error", [say("Nothing ran.")]);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);

  await editor.openPanel();
  const terminal = await editor.newTerminal();
  const { screen } = terminal;
  await terminal.startClaude("default", "--allowedTools", "Bash");
  await terminal.enter("Open it");
  await expect(screen).toContainText("It is open.");

  for (const [key, view, exit] of [
    ["Control+o", "detailed transcript", "Control+o"],
    ["Control+r", /search prompts/i, "Control+c"],
  ] as const) {
    await test.step(`after ${key}, it can be copied`, async () => {
      await page.evaluate(() => navigator.clipboard.writeText(""));
      await terminal.press(key);
      await expect(screen).toContainText(view);
      await sendUntil(copy);
      await copy.hover();
      await page.screenshot({ path: info.outputPath(`${key}.png`) });
      await copy.click();
      await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^Fix the failing checks/);
      await terminal.press(exit);
      await expect(screen).not.toContainText(view);
      await clear();
    });
  }

  await test.step("it is refused in the agent view, and a double click pastes once after it", async () => {
    await editor.log.expectAfter("background job, off screen", () => terminal.press("ArrowLeft"));
    await expect(screen).toContainText("describe a task");
    await sendUntil(editor.notification("Nothing was pasted: that session is in the background"));
    await clear();
    await editor.log.expectAfter("background job, on screen", () => terminal.press("Escape"));
    await expect(screen).not.toContainText("describe a task");
    await send.dblclick();
    await expect(copy).toBeVisible();
    await terminal.type("END");
    expect((await screen.innerText()).match(/via\sWaypoint/g)).toHaveLength(1);
    await terminal.press("Control+c");
    await expect(screen).not.toContainText("via Waypoint");
    await clear();
  });

  await test.step("after !, the shell runs none of it", async () => {
    await terminal.press("!");
    await expect(screen).toContainText("shell mode");
    await send.click();
    await expect(screen).toContainText("via Waypoint");
    await terminal.press("Enter");
    await expect(screen).toContainText("syntax error");
    await expect(copy).toBeVisible();
  });
});

test("a hidden terminal notifies, until the user turns to it again", async ({ editor, model, home }) => {
  const { page, palette, panel } = editor;
  const alerts = editor.notification("Allow Bash");
  const holds = { ONE: new Hold(), TWO: new Hold(), THREE: new Hold() };
  model.on(
    "Make the files",
    Object.entries(holds).flatMap(([name, hold]) => [hold, bash("Create it", `touch ${name}`)]),
  );
  home.write("shop-api/long.txt", "A line to read\n".repeat(300));

  await editor.openPanel();
  const terminal = await editor.newTerminal();
  await terminal.startClaude("default");
  await terminal.enter("Make the files");
  await expect(panel.title).toHaveText("Make the files");

  await test.step("reading a file notifies at once", async () => {
    await palette.run("View: Toggle Panel Visibility");
    await editor.log.expectAfter("The user turned to an editor", () => palette.open("long.txt"));
    await editor.expectNotifiedAtOnce(() => holds.ONE.release());
    await expect(alerts).toHaveText([/touch ONE/]);
  });

  await test.step("after Go to session, the next dialog is quiet", async () => {
    await alerts.getByRole("button", { name: "Go to session" }).click();
    await terminal.choose("Yes");
    await editor.expectUnnotified(() => holds.TWO.release());
    await expect(panel.waiting).toContainText("touch TWO");
    expect(await alerts.count()).toBe(0);
    await terminal.choose("Yes");
  });

  await test.step("scrolling alone is using the editor", async () => {
    await editor.document.lines.nth(3).hover();
    await editor.log.expectAfter("An editor is scrolled", () => page.mouse.wheel(0, 600));
    await expect(page.locator(".line-numbers", { hasText: /^1$/ })).toHaveCount(0);
    await editor.expectNotifiedAtOnce(() => holds.THREE.release());
    await expect(alerts).toHaveText([/touch THREE/]);
  });
});

test("Go to session attaches to a background session, once", async ({ editor, model }, info) => {
  const { page, palette, panel } = editor;
  const alerts = editor.notification("Allow Bash");
  const goToSession = panel.waiting.getByRole("button", { name: "Go to session" });
  model.on("Mark the release", [
    bash("Mark it", "touch RELEASED"),
    bash("Tag it", "touch TAGGED"),
    say("It is marked."),
  ]);

  await editor.openPanel();
  const terminal = await editor.newTerminal();
  await terminal.enter("claude --bg --permission-mode default 'Mark the release'");

  await test.step("it notifies, though the terminal that started it is active", async () => {
    await expect(alerts).toHaveText([/touch RELEASED/]);
    await palette.run("Notifications: Clear All Notifications");
  });

  await test.step("once attached, the next dialog is quiet", async () => {
    await goToSession.click();
    await expect(terminal.screen).toContainText(/touch RELEASED.*Yes/);
    await page.screenshot({ path: info.outputPath("attached.png") });
    await editor.expectUnnotified(() => terminal.choose("Yes"));
    await expect(panel.waiting).toContainText("touch TAGGED");
    expect(await alerts.count()).toBe(0);
  });

  await test.step("going there again opens no third terminal", async () => {
    await terminal.show();
    await goToSession.click();
    await terminal.choose("Yes");
    await expect(terminal.screen).toContainText("It is marked.");
    await expect(page.locator(".tabs-list .monaco-list-row")).toHaveCount(2);
  });
});
