import { expect, test } from "./harness/fixtures";
import { say } from "./harness/script";

test("a new user finds the walkthrough, and the doctor and the log find their session", async ({
  editor,
  model,
}, info) => {
  const { palette, document, page } = editor;
  model.on("Hello", [say("Hello.")]);

  await test.step("the walkthrough opens", async () => {
    await palette.run("Welcome: Open Walkthrough...");
    await palette.pick("Get Started with Waypoint");
    await expect(page.getByText("Put the panel beside the terminal").first()).toBeVisible();
    await page.screenshot({ path: info.outputPath("walkthrough.png") });
  });

  await test.step("the doctor understands all that the real CLI wrote", async () => {
    const terminal = await editor.newTerminal();
    await terminal.startClaude("default");
    await terminal.enter("Hello");
    await expect(terminal.screen).toContainText("Hello.");
    await palette.run("Waypoint: Doctor");
    await expect(document.line("1 session in scope, 1 live")).toBeVisible();
    await expect(document.line("Entries not understood: 0 of")).toBeVisible();
    await expect(document.line("You are not signed in to github.com")).toBeVisible();
  });

  await test.step("the log has the session", async () => {
    await palette.runInMenu("Waypoint", "Show Log");
    await expect(page.locator(".part.panel")).toContainText(/Session\s[\w-]+\sis\s(?:idle|working)/);
    await page.screenshot({ path: info.outputPath("doctor.png") });
  });
});
