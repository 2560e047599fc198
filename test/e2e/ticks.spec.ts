import { expect, test } from "./harness/fixtures";
import { bash, say } from "./harness/script";

test("a command's change is labelled, and its tick clears on an edit by hand", async ({
  editor,
  model,
  home,
}, info) => {
  const { page, panel } = editor;
  home.write("shop-api/fee.mjs", "export const fee = 1;\n");
  home.git("add", ".");
  home.git("commit", "--message", "Add a fee");
  model.on("Raise the fee", [bash("Raise it", "echo 'export const fee = 5;' > fee.mjs"), say("It is 5 now.")]);
  await editor.openPanel();
  const terminal = await editor.newTerminal();
  await terminal.startClaude("default", "--allowedTools=Bash");
  await terminal.enter("Raise the fee");

  const row = panel.region("Changes").getByRole("listitem").filter({ hasText: "fee.mjs" });
  await expect(row).toContainText("by a command");
  await row.getByRole("button").first().click();
  await expect(page.getByRole("tab", { name: /fee\.mjs \(by a command/ })).toBeVisible();
  await row.getByRole("checkbox").click();
  await expect(panel.region("Review")).toContainText("1 of 1 file");
  await page.screenshot({ path: info.outputPath("ticked.png") });
  home.write("shop-api/fee.mjs", "export const fee = 6;\n");
  await expect(row.getByRole("checkbox")).not.toBeChecked();
});
