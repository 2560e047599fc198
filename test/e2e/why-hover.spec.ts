import { join } from "node:path";
import { expect, test } from "./harness/fixtures";
import { bash, call, say } from "./harness/script";

const PROMPT = "Default the burst to 50, and let a [route](command:x) override it";
const OLD = "export const limits = loadLimitsFromDisk();";
const NEW = "export const burst = limits.forRoute?.burst ?? 50;";

test("a line's hover leads to its prompt and diff, and a person's line to none", async ({
  editor,
  model,
  home,
}, info) => {
  const { page, palette, document } = editor;
  const file_path = join(home.workspace, "limits.js");
  home.write("shop-api/limits.js", `${OLD}\n`);
  home.git("add", ".");
  home.git("commit", "--message", "Load the limits");
  model.on("Default the burst", [
    call("Read", { file_path }),
    call("Edit", { file_path, old_string: OLD, new_string: `${OLD}\n${NEW}` }),
    bash("Commit", 'git commit -am "Default the burst"'),
    say("The default is 50."),
  ]);
  const terminal = await editor.newTerminal();
  await editor.openPanel();
  await terminal.startClaude("default", "--allowedTools=Edit,Bash");
  await terminal.enter(PROMPT);
  await expect(editor.panel.body).toContainText("The default is 50.");

  await palette.open("limits.js");
  await document.clickLine("loadLimitsFromDisk");
  await palette.run("Waypoint: Why Is This Line Here?");
  await expect(document.hover).toContainText("No known session wrote this line.");
  await page.keyboard.press("Escape");

  await palette.run("Waypoint: Sessions That Changed This File");
  await expect(palette.entries).toContainText([PROMPT]);
  await page.screenshot({ path: info.outputPath("file.png") });
  await page.keyboard.press("Escape");

  await document.clickLine("forRoute");
  await palette.run("Waypoint: Why Is This Line Here?");
  await expect(document.hover).toContainText(`You: “${PROMPT}”`);
  await expect(document.hover.locator("a[data-href]")).toHaveText(["Open turn", "Open diff", "Resume"]);
  await page.screenshot({ path: info.outputPath("line.png") });
  await document.hover.getByText("Open diff").click();
  await expect(document.proposedLines.filter({ hasText: "forRoute" })).toBeVisible();
});
