import { expect, test } from "./harness/fixtures";
import { bash, say } from "./harness/script";
import { pageNamed } from "./pages/panel";

const [FIRST, SECOND] = ["Default the burst to 50, and let a route override it", "Now explain the limit"];
const COMMIT = "echo 'export const burst = 50;' > limits.ts && git add limits.ts && git commit -m 'Default the burst'";

test("a session's page opens from its row, follows it, and leads to a diff", async ({ editor, model }, info) => {
  const { page, palette, sessions } = editor;
  const turns = pageNamed(page, "session");
  model.on(FIRST, [bash("Commit it", COMMIT), say("The default is 50, and routes can set their own.")]);
  model.on(SECOND, [say("A bucket holds 50 tokens.")]);
  const terminal = await editor.newTerminal();
  await terminal.startClaude("default", "--allowedTools", "Bash");
  await terminal.enter(FIRST);
  await palette.run("Waypoint: Show Panel");
  await sessions.choose("Default the burst", "Open Session's Page");
  await expect(turns).toContainText("routes can set their own");
  await terminal.enter(SECOND);
  await expect(turns).toContainText("A bucket holds 50 tokens.");
  await page.screenshot({ path: info.outputPath("page.png") });

  await editor.reload();
  await turns.getByRole("button", { name: /^[0-9a-f]{7}$/ }).click();
  await expect(page.locator(".editor-instance .view-lines")).toContainText("+export const burst = 50;");
});
