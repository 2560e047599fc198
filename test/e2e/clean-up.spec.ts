import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./harness/fixtures";
import { bash, call, say } from "./harness/script";
import { pageNamed } from "./pages/panel";

const REQUEST = "Give the upload a jittered backoff";
const SECRET = `ghp_${"a1B2".repeat(9)}`;
const OLD = "export const attempts = loadAttemptsFromDisk();";
const NEW = "export const delay = (attempt) => 2 ** attempt * Math.random();";

test("a squashed line leads to its prompt, and a word to its session, once the transcript is gone", async ({
  editor,
  model,
  home,
}, info) => {
  const { page, palette, document } = editor;
  const picture = (name: string) => page.screenshot({ path: info.outputPath(`${name}.png`) });
  const own = join(home.path, ".claude/waypoint");
  const textIn = (folder: string): string =>
    (existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [])
      .flatMap((entry) => (entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), "utf8") : []))
      .join("\n");
  const file_path = join(home.workspace, "upload.js");
  home.write("shop-api/upload.js", `${OLD}\n`);
  home.git("add", ".");
  home.git("commit", "--message", "Count the attempts");
  home.git("switch", "--create", "backoff");
  model.on(REQUEST, [
    call("Read", { file_path }),
    call("Edit", { file_path, old_string: OLD, new_string: `${OLD}\n${NEW}` }),
    bash("Commit", 'git commit -am "Back off"'),
    say("The delay doubles each time."),
  ]);

  await test.step("the agent writes a line and commits it", async () => {
    const terminal = await editor.newTerminal();
    await terminal.startClaude("default", "--allowedTools=Edit,Bash");
    await terminal.enter(`${REQUEST}, and try it with ${SECRET}`);
    await expect(() => expect(textIn(join(own, "trails"))).toContain("The delay doubles each time.")).toPass();
    expect(textIn(join(own, "trails"))).not.toMatch(/a1B2|Math\.random/);
  });

  await test.step("the commit is squashed, and the transcript and the index are deleted", () =>
    editor.restart(() => {
      home.git("switch", "main");
      home.git("merge", "--squash", "backoff");
      home.git("commit", "--message", "Retry uploads (#12)");
      home.git("branch", "--delete", "--force", "backoff");
      home.git("reflog", "expire", "--expire=now", "--all");
      home.git("gc", "--prune=now");
      for (const folder of [join(home.path, ".claude/projects"), join(own, "cache")])
        rmSync(folder, { recursive: true });
    }));

  const askWhy = async (): Promise<void> => {
    await palette.open("upload.js");
    await document.clickLine("random");
    await palette.run("Waypoint: Why Is This Line Here?");
  };

  await test.step("the line leads to its prompt", async () => {
    await askWhy();
    await expect(document.hover).toContainText(`You: “${REQUEST}, and try it with ***”`);
    await picture("why");
    await page.keyboard.press("Escape");
  });

  await test.step("a word of the prompt leads to the session", async () => {
    await palette.run("Waypoint: Search Sessions…");
    await expect(palette.input).toHaveAttribute("placeholder", /^Search by words/);
    await palette.input.fill("jittered");
    await expect(palette.entries).toHaveText([/turn 1.*jittered backoff/s]);
    await picture("search");
    await page.keyboard.press("Enter");
    await expect(pageNamed(page, "session").locator("body")).toContainText("The delay doubles each time.");
    await picture("page");
  });

  await test.step("Forget Session asks, and then leaves nothing", async () => {
    await palette.run("Waypoint: Show Panel");
    // A panel that is still opening takes the focus back, which closes the list.
    await expect(async () => {
      await palette.runInMenu("Sessions", "Forget Session…");
      await palette.entries.filter({ hasText: "shop-api" }).click({ timeout: 15_000 });
    }).toPass();
    const dialog = page.locator(".monaco-dialog-box");
    await expect(dialog).toContainText("for good");
    await picture("forget");
    await dialog.getByRole("button", { name: "Forget" }).click();
    await expect(() => expect(textIn(own)).not.toContain("jittered")).toPass();
    await askWhy();
    await expect(document.hover).toContainText("No known session wrote this line.");
  });
});
