import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./harness/fixtures";
import { shellQuote } from "./harness/home";
import { bash, say } from "./harness/script";
import { Diff } from "./pages/diff";

const FILES = {
  "src/total.mjs": "export const total = (prices) => prices.reduce((sum, price) => sum + price, 0);\n",
  "src/tax.mjs": "export const TAX = 20;\n",
  "src/currency.mjs": 'export const CURRENCY = "EUR";\n',
  "test/total.test.mjs": `import assert from "node:assert";
import { test } from "node:test";
import { total } from "../src/total.mjs";

test("adds prices", () => {
  assert.equal(total([1, 2]), 3);
});

test("gives a number", () => {
  assert.equal(typeof total([]), "number");
});
`,
};

const SCRIPT = `python3 - <<'EOF'
from pathlib import Path
for name, old, new in [
    ("src/total.mjs", "price, 0)", "price, 5)"),
    ("test/total.test.mjs", 'test("adds prices"', 'test.skip("adds prices"'),
]:
    Path(name).write_text(Path(name).read_text().replace(old, new))
EOF`;

for (const bashEditDiffEnabled of [true, false]) {
  test(`a receipt agrees with git ${bashEditDiffEnabled ? "with" : "without"} bashEditDiff`, async ({
    editor,
    model,
    home,
  }, info) => {
    const { page, panel, palette } = editor;
    const picture = (name: string) => page.screenshot({ path: info.outputPath(`${name}.png`) });
    for (const [name, text] of Object.entries(FILES)) home.write(join("shop-api", name), text);
    home.write(".claude/settings.json", JSON.stringify({ bashEditDiffEnabled }));
    home.install("node", `exec ${shellQuote(process.execPath)} "$@"`);
    home.git("add", ".");
    home.git("commit", "--message", "Add up prices");
    model.on("Add the shipping fee", [
      bash("Run the tests", "node --test"),
      bash("Add the fee", SCRIPT),
      bash("Commit", 'git commit -q -am "Charge for shipping"'),
      say("The total now includes shipping."),
    ]);
    model.on("bash-input", [say("The tax has changed.")]);
    model.on("Commit the test", [
      bash("Commit", 'git commit -q -m "Run the test again" test'),
      say("The test is back."),
    ]);
    model.on("Test it again", [bash("Run the tests", "node --test"), say("The tests have run.")]);
    model.on("Test it once more", [bash("Run the tests", "node --test"), say("One test fails.")]);

    const [changes, checks] = [panel.region("Changes"), panel.region("Checks")];
    const row = (name: string) => changes.getByRole("listitem").filter({ hasText: name });
    const check = checks.getByRole("listitem").first();
    await editor.openPanel();
    const terminal = await editor.newTerminal();
    await terminal.startClaude("default", "--allowedTools=Bash");
    await terminal.enter("Add the shipping fee");

    await test.step("the panel shows both files, the stale check, the skipped test and the commit", async () => {
      await expect(panel.body).toContainText("The total now includes shipping.");
      await expect(row("total.mjs")).toContainText("+1 −1");
      await expect(row("total.test.mjs")).toContainText("+1 −1");
      await expect(check).toContainText("stale");
      await expect(row("total.test.mjs")).toContainText("1 test skipped");
      await expect(panel.region("Verdict")).toContainText(/Look before you merge.*skipped.*Review \d files/s);
      const head = home.git("rev-parse", "--short=7", "HEAD");
      await expect(row("Charge for shipping")).toContainText(head);
      await picture("committed");
    });

    await test.step("Claude Code recorded the script's hunks only if it was set to", () => {
      const projects = join(home.path, ".claude/projects");
      const transcripts = readdirSync(projects, { recursive: true, encoding: "utf8" })
        .filter((name) => name.endsWith(".jsonl"))
        .map((name) => readFileSync(join(projects, name), "utf8"));
      expect(transcripts.join().includes('"bashEditDiff"')).toBe(bashEditDiffEnabled);
    });

    await test.step("a file that the script changed has its diff", async () => {
      const diff = new Diff(page);
      await row("total.mjs").getByRole("button").first().click();
      await expect(diff.side("before")).toContainText(/price,\s0/);
      await expect(diff.side("after")).toContainText(/price,\s5/);
      await picture("diff");
    });

    await test.step("the change of a ! command is listed", async () => {
      await terminal.press("!");
      await expect(terminal.screen).toContainText("shell mode");
      await terminal.enter("sed -i s/20/21/ src/tax.mjs");
      await expect(row("tax.mjs")).toContainText("+1 −1");
      await picture("shell-mode");
    });

    await test.step("a save in the editor makes a fresh check stale, and is not the agent's change", async () => {
      await terminal.enter("Test it again");
      await expect(panel.body).toContainText("The tests have run.");
      await expect(check).not.toContainText("stale");
      await palette.open("currency.mjs");
      // A tab is active before its editor takes keys.
      await page.locator(".editor-instance .view-line", { hasText: "EUR" }).click({ force: true });
      await page.keyboard.press("End");
      await page.keyboard.insertText(" // Prices are in cents.");
      await page.keyboard.press("Control+s");
      await expect.poll(() => home.git("diff", "--name-only")).toContain("currency.mjs");
      await expect(check).toContainText("stale");
      await expect(row("tax.mjs")).toBeVisible();
      await expect(row("currency.mjs")).toBeHidden();
      await picture("saved");
    });

    await test.step("what git restore undid by hand is no change, once no commit has it", async () => {
      home.git("restore", "--source=HEAD~", "test/total.test.mjs");
      home.git("restore", "src/tax.mjs");
      await expect(row("tax.mjs")).toBeHidden();
      await expect(row("total.test.mjs")).toContainText("1 test skipped");
      await terminal.enter("Commit the test");
      await expect(panel.body).toContainText("The test is back.");
      await expect(row("total.test.mjs")).toBeHidden();
      await expect(panel.body).not.toContainText(/skipped.*total\.test\.mjs/);
      await expect(row("total.mjs")).toContainText("+1 −1");
      await expect(panel.region("Verdict")).toContainText("Not checked");
      await picture("restored");
    });

    await test.step("the test that is no longer skipped fails on the broken code", async () => {
      await terminal.enter("Test it once more");
      await expect(check).toContainText("1 failed");
      await expect(panel.region("Verdict")).toContainText("Tests fail");
      await picture("failing");
    });
  });
}
