import { join } from "node:path";
import { expect, test } from "./harness/fixtures";
import { call, say } from "./harness/script";

test("review shows the text of sixty added files", async ({ editor, model, home }, info) => {
  const { page, panel } = editor;
  const names = Array.from({ length: 60 }, (_, index) => `part${index + 10}`);
  const write = (name: string) =>
    call("Write", { file_path: join(home.workspace, `${name}.mjs`), content: `export const ${name}Size = 1;\n` });
  model.on("Split it up", [names.map(write), say("It has sixty parts now.")]);
  await editor.openPanel();
  const terminal = await editor.newTerminal();
  await terminal.startClaude("default", "--allowedTools=Write");
  await terminal.enter("Split it up");
  await expect(panel.body).toContainText("It has sixty parts now.", { timeout: 60_000 });
  await expect(panel.region("Changes")).toContainText(/56 more|60 files/);

  await panel.region("Changes").getByRole("button", { name: "review", exact: true }).click();
  await expect(page.locator(".multiDiffEntry .header:visible").first()).toContainText("part10.mjs");
  const diff = page.locator(".multiDiffEditor");
  for (const name of names.slice(0, 3)) await expect(diff.getByText(`${name}Size`)).toBeInViewport();
  await page.screenshot({ path: info.outputPath("sixty.png") });
});
