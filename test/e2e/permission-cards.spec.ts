import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "./harness/fixtures";
import { installCompanion } from "./harness/headless";
import { Listener } from "./harness/listener";
import { bash, call, say } from "./harness/script";
import { Tmux } from "./harness/tmux";

const WARNING = "Your context is PRODUCTION. Check the cluster before you go on.";
const ASKING = { hookEventName: "PreToolUse", permissionDecision: "ask", permissionDecisionReason: WARNING };
const HOOK = `if grep -q deployed; then echo '${JSON.stringify({ hookSpecificOutput: ASKING })}'; fi`;
const SETTINGS = {
  permissions: { ask: ["Bash(touch asked)"] },
  hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: HOOK }] }] },
};
const LIMITS = `// Search “all”\nlimit(50);\n${"next();\n".repeat(7)}// Checkout\nlimit(50);\n`;
/** Past the 10 s that a hook has of its own. */
const SLOW_RELOAD_MS = 12_000;

for (const release of ["current", "oldest"] as const) {
  test.describe(`on the ${release} Claude Code`, () => {
    test.use({ release, settings: { "waypoint.answers.enabled": true } });

    test("a permission's card has the terminal's warning, and outlasts a reload", async ({ editor, home, model }) => {
      const { panel, page } = editor;
      const card = panel.waiting.getByRole("article");
      const file = (name: string) => join(home.workspace, name);
      const picture = (name: string) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });
      installCompanion(home, { answering: true });
      home.write(".claude/settings.json", JSON.stringify(SETTINGS));
      home.write("shop-api/limits.ts", LIMITS);
      home.write("outside/keep", "");
      symlinkSync(join(home.path, "outside"), file("link"));
      model.on("Roll it out", [
        bash("Deploy", "touch deployed"),
        call("Write", { file_path: file("link/notes.txt"), content: "Rolled out\n" }),
        call("Read", { file_path: file("limits.ts") }),
        call("Edit", { file_path: file("limits.ts"), old_string: "50", new_string: "100", replace_all: true }),
        call("Edit", { file_path: file("limits.ts"), old_string: '"all"', new_string: "everything" }),
        bash("Ask", "touch asked"),
        say("Rolled out."),
      ]);
      await editor.openPanel();
      const terminal = await editor.newTerminal();
      await terminal.startClaude("default");
      await terminal.enter("Roll it out");

      await test.step("a hook's reason", async () => {
        await expect(card).toContainText(WARNING);
        await picture("hook");
        await panel.press("Allow once");
      });

      await test.step("a symlink that leads out of the project", async () => {
        await expect(card).toContainText(`symlink to ${join(home.path, "outside/notes.txt")}, which is outside`);
        await picture("symlink");
        await panel.press("Deny…");
        await panel.press("Deny");
      });

      await test.step("every place of a replace-all, with its context", async () => {
        await expect(card.getByRole("insertion")).toHaveText(["+limit(100);", "+limit(100);"]);
        await expect(card).toContainText(/\/\/ Search.*\/\/ Checkout/);
        await picture("edit");
        await panel.press("Allow once");
      });

      await test.step("an edit that matches only loosely stays in the terminal, and its card says so", async () => {
        await expect(card).toContainText("Answer this one in its session.");
        await expect(card.getByRole("button", { name: "Allow once" })).toHaveCount(0);
        await picture("notice");
        await terminal.choose("Yes");
      });

      await test.step("a rule's dialog, after a reload", async () => {
        await expect(card).toContainText("The rule Bash(touch asked) says to ask.");
        await editor.reload();
        await panel.press("Allow once");
        await expect.poll(() => existsSync(file("asked"))).toBe(true);
      });

      expect([file("deployed"), file("link/notes.txt")].map(existsSync)).toEqual([true, false]);
      expect(readFileSync(file("limits.ts"), "utf8")).toBe(
        LIMITS.replaceAll("50", "100").replace("“all”", "everything"),
      );
    });

    test("a dialog is offered again after a slow reload", async ({ home, model }) => {
      installCompanion(home, { answering: true });
      model.on("Tag it", [bash("Tag", "git tag late"), say("It is tagged.")]);
      const terminal = new Tmux(home);
      let window = new Listener(home);
      try {
        await terminal.startClaude("default");
        await window.send("Tag it");
        const dialog = await window.dialog("git tag late");
        await window.kill();
        await sleep(SLOW_RELOAD_MS);
        window = new Listener(home);
        expect(await window.dialog("git tag late")).toEqual(dialog);
        expect(await window.answer(dialog, { kind: "allow" })).toEqual({ arrived: true });
        await terminal.shows("It is tagged.");
        expect(terminal.screen).not.toMatch(/error|failed/i);
      } finally {
        terminal.stop();
        await window.kill();
      }
    });
  });
}
