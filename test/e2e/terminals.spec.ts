import { expect, test } from "./harness/fixtures";
import { CREATED } from "./harness/forge-tools";
import { bash, say } from "./harness/script";

test("Send to agent reaches the owner's prompt, and nothing else", async ({ editor, model, forges }, info) => {
  const { panel, palette, page } = editor;
  const send = panel.pull("#41").getByRole("button", { name: /^Send to agent “Open it”/ });
  forges.github.set(CREATED.github, { title: "feat: middleware", ci: "failed", check: "load-test" });
  model.on("Open it", [bash("Open the pull request", "gh pr create --fill"), say("It is open.")]);

  await editor.status.click();
  const owner = await editor.newTerminal();
  const { screen } = owner;
  await owner.startClaude("default", "--allowedTools", "Bash");
  await owner.enter("Open it");
  await expect(screen).toContainText("It is open.");
  const { length } = model.requests;

  await test.step("beside a blank session, it joins the owner's draft with a space", async () => {
    await owner.type("My draft.");
    const blank = await editor.newTerminal();
    await blank.startClaude("default");
    await send.click();
    await expect(screen).toContainText(/It is open.*My draft\.\sFix the failing checks/);
    await page.screenshot({ path: info.outputPath("sent.png") });
    await blank.show();
    await expect(screen).not.toContainText("Fix the failing checks");
  });

  await test.step("after Ctrl+Z it offers to copy, and after fg it pastes again", async () => {
    await owner.show();
    await owner.press("Control+z");
    await expect(screen).toContainText("Stopped");
    await send.click();
    const refusal = editor.notification("Nothing was pasted: Claude Code is not in the foreground");
    await expect(refusal.getByRole("button", { name: "Copy Text" })).toBeVisible();
    await palette.run("Notifications: Clear All Notifications");
    await owner.enter("clear; fg");
    await expect(screen).not.toContainText("Stopped");
    await expect(screen).toContainText("My draft.");
    await send.click();
    await expect(screen).toContainText(/pull\/41\s+Fix the failing checks/);
    expect(model.requests).toHaveLength(length);
  });

  await test.step("once the owner has ended, the button resumes it", async () => {
    await palette.run("Terminal: Kill the Active Terminal Instance");
    await panel.pull("#41").getByRole("button", { name: "Resume “Open it”" }).click();
    await expect(screen).toContainText("It is open.");
    await expect(send).toBeVisible();
  });
});
