import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./harness/fixtures";
import { bash, call, say } from "./harness/script";
import { pageNamed } from "./pages/panel";

const LONG_AGO = 20 * 86_400_000;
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
  home.install("npm", "echo 'Tests  3 passed (3)'");
  model.on("Default the burst", [
    call("Read", { file_path }),
    call("Edit", { file_path, old_string: OLD, new_string: `${OLD}\n${NEW}` }),
    bash("Test", "npm test"),
    bash("Commit", 'git commit -am "Default the burst"'),
    say("The default is 50."),
  ]);
  const terminal = await editor.newTerminal();
  await editor.openPanel();
  await terminal.startClaude("default", "--allowedTools=Edit,Bash");
  await terminal.enter(PROMPT);
  await expect(editor.panel.body).toContainText("The default is 50.");

  // A menu ignores clicks just after it opens.
  const choose = (name: string) => page.getByRole("menuitem", { name }).click({ delay: 200 });
  const askWhy = async (text: string): Promise<void> => {
    await palette.open("limits.js");
    await document.line(text).click({ button: "right", position: { x: 12, y: 8 } });
    await choose("Why Is This Line Here?");
  };

  await test.step("the editor's menu tells a session's line from a person's", async () => {
    await askWhy("loadLimitsFromDisk");
    await expect(document.hover).toContainText("No known session wrote this line.");
    await page.keyboard.press("Escape");
    await askWhy("forRoute");
    await expect(document.hover).toContainText(`You: “${PROMPT}”`);
    await expect(document.hover).toContainText("Tests passed after it");
    await expect(document.hover.locator("a[data-href]")).toHaveText(["Open turn", "Open diff", "Resume"]);
    await page.screenshot({ path: info.outputPath("line.png") });
    await document.hover.getByText("Open diff").click();
    await expect(document.proposedLines.filter({ hasText: "forRoute" })).toBeVisible();
    await palette.run("View: Close All Editors");
  });

  await test.step("the session grows too old for the list, and the hover is switched on", () =>
    editor.restart(() => {
      rmSync(join(home.path, ".claude/waypoint"), { recursive: true });
      const projects = join(home.path, ".claude/projects");
      const earlier = (time: string | number): Date => new Date(new Date(time).getTime() - LONG_AGO);
      for (const name of readdirSync(projects, { recursive: true, encoding: "utf8" })) {
        if (!name.endsWith(".jsonl")) continue;
        const path = join(projects, name);
        const text = readFileSync(path, "utf8");
        writeFileSync(
          path,
          text.replace(/(?<="timestamp":")[^"]+/g, (time) => earlier(time).toISOString()),
        );
        utimesSync(path, earlier(Date.now()), earlier(Date.now()));
      }
      const settings = join(home.path, ".editor/Machine/settings.json");
      writeFileSync(
        settings,
        JSON.stringify({ ...JSON.parse(readFileSync(settings, "utf8")), "waypoint.why.hover": true }),
      );
    }));

  await test.step("the Explorer's menu lists the file's turns", async () => {
    await palette.run("File: Focus on Files Explorer");
    await page.locator(".explorer-folders-view").getByText("limits.js").click({ button: "right" });
    await choose("Sessions That Changed This File");
    await expect(palette.entries).toContainText([PROMPT]);
    await page.screenshot({ path: info.outputPath("file.png") });
    await page.keyboard.press("Escape");
  });

  await test.step("the hover's links open the old session's diff and turn, and resume it", async () => {
    const follow = async (link: string): Promise<void> => {
      await palette.open("limits.js");
      await document.pointAt("forRoute");
      await expect(document.hover).toContainText("20 days ago");
      await document.hover.getByText(link).click();
    };
    await follow("Open diff");
    await expect(document.proposedLines.filter({ hasText: "forRoute" })).toBeVisible();
    await palette.run("View: Close All Editors");
    await follow("Open turn");
    await expect(pageNamed(page, "session").locator("body")).toContainText("The default is 50.");
    await palette.run("View: Close All Editors");
    await follow("Resume");
    await expect(terminal.screen).toContainText("The default is 50.");
  });
});
