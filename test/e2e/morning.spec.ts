import { morning } from "../demo/morning";
import { story } from "../demo/story";
import { ScratchHome } from "../support/configDir";
import { expect, test } from "./harness/fixtures";
import { Sessions } from "./pages/sessions";

test("the demo's busy morning has one count, with a second repository", async ({ editor, home, forges }) => {
  const scratch = new ScratchHome(home.path);
  await editor.status.click();
  morning(scratch, forges.github);
  for (const { play } of story(scratch, forges.github)) play();
  await editor.palette.run("Waypoint: Refresh");

  await expect(editor.status).toContainText(/3 need you · 2 working \(1 silent\)/);
  await expect(editor.sessions.badge).toHaveText("3");
  await expect(editor.sessions.row("Move the invoice export")).toContainText(/Allow\s*git push.*billing/);
  await editor.palette.run("Waypoint: Open Overview");
  await editor.outlastBurst();
  const overview = new Sessions(editor.page, "overview");
  await expect(overview.row("Serve the docs").locator('[data-column="Checks"]')).toHaveText("checked");
  await editor.palette.run("Notifications: Clear All Notifications");
  await editor.picture("media/screenshot.png");

  await test.step("Go to session says where another folder's session is, and opens that folder", async () => {
    await editor.sessions.press("Move the invoice export", "Go to Session");
    const location = editor.notification(/That session runs in a terminal.*billing/);
    const opened = editor.page.context().waitForEvent("page");
    await location.getByRole("button", { name: "Open Its Folder" }).click({ trial: true });
    await editor.page.screenshot({ path: test.info().outputPath("elsewhere.png") });
    await location.getByRole("button", { name: "Open Its Folder" }).click();
    await expect(await opened).toHaveURL(/folder=.*billing$/);
  });
});
