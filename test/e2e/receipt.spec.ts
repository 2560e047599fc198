import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./harness/fixtures";
import { shellQuote } from "./harness/home";
import { textOf } from "./harness/messages-api";
import { bash, call, say } from "./harness/script";
import { Diff } from "./pages/diff";

const SOURCE = `export function total(prices) {
  return prices.reduce((sum, price) => sum + price, 0);
}
`;
const REMOVED_TEST = `
test("adds nothing", () => {
  assert.equal(total([]), 0);
});
`;
const TESTS = `import assert from "node:assert";
import { test } from "node:test";
import { total } from "../src/total.mjs";

test("adds prices", () => {
  assert.equal(total([1, 2]), 3);
});
${REMOVED_TEST}`;

test("the receipt of a session with no plan, and its review", async ({ editor, model, home }, info) => {
  const { page, panel, palette } = editor;
  const diff = new Diff(page);
  const picture = (name: string) => page.screenshot({ path: info.outputPath(`${name}.png`) });
  const [source, tests] = ["src/total.mjs", "test/total.test.mjs"].map((name) => join(home.workspace, name));
  const edit = (file_path: string, old_string: string, new_string: string) =>
    call("Edit", { file_path, old_string, new_string });
  home.write("shop-api/src/total.mjs", SOURCE);
  home.write("shop-api/test/total.test.mjs", TESTS);
  home.install("node", `exec ${shellQuote(process.execPath)} "$@"`);
  home.git("add", ".");
  home.git("commit", "--message", "Add up prices");
  model.on("Add the shipping fee", [
    [call("Read", { file_path: source }), call("Read", { file_path: tests })],
    edit(source, "price, 0)", "price, 5)"),
    bash("Run the tests", "node --test | tail -n 12"),
    edit(tests, REMOVED_TEST, ""),
    bash("Commit", 'git commit -am "Charge for shipping"'),
    say("The total now includes shipping."),
  ]);
  model.on("review comments", [edit(source, "price, 5)", "price, SHIPPING)"), say("The fee has a name now.")]);

  const changes = panel.region("Changes");
  const review = panel.region("Review");
  const file = (name: string) => changes.getByRole("listitem").filter({ hasText: name });
  const tick = (name: string) => file(name).getByRole("checkbox");
  await editor.openPanel();
  await expect(panel.body).toContainText("Looked in");
  const terminal = await editor.newTerminal();
  await terminal.startClaude("default", "--allowedTools=Edit,Bash");
  await terminal.enter("Add the shipping fee");

  await test.step("the panel shows the edits, the failure, the removed test and the commit", async () => {
    await expect(panel.body).toContainText("The total now includes shipping.");
    await expect(file("total.mjs")).toContainText("+1 −1");
    await expect(file("total.test.mjs")).toContainText("+0 −4");
    await expect(file("Charge for shipping")).toContainText("not pushed");
    await expect(panel.region("Checks")).toContainText(/node --test.*2 failed/);
    await expect(file("total.test.mjs")).toContainText(/total\.test\.mjs 1 \w+ removed/);
    await picture("receipt");
  });

  await test.step("a check opens its output", async () => {
    await panel
      .region("Checks")
      .getByRole("button", { name: /node --test/ })
      .first()
      .click();
    await expect(page.locator(".editor-instance .view-lines")).toContainText(/fail\s2/);
    await picture("output");
  });

  await test.step("review opens both files in the multi-file diff", async () => {
    await changes.getByRole("button", { name: "review", exact: true }).click();
    await expect(page.locator(".multiDiffEntry .header:visible")).toContainText(["total.mjs", "total.test.mjs"]);
    await expect(page.locator(".multiDiffEditor")).toContainText(/price,\s5/);
    await picture("multi-file");
  });

  await test.step("a file opens its diff after the commit, and takes comments on both sides", async () => {
    await file("total.test.mjs").getByRole("button").first().click();
    await diff.comment("before", "adds nothing", "Keep this test.");
    await file("total.mjs").getByRole("button").first().click();
    await expect(diff.side("before")).toContainText(/price,\s0/);
    await expect(diff.side("after")).toContainText(/price,\s5/);
    await expect(page.locator('[id="status.editor.mode"]')).toHaveText(/JavaScript/);
    await diff.comment("after", "export function", "Never mind.");
    await diff.delete("Never mind.");
    await diff.comment("after", "return prices", "Name it.");
    await diff.edit("Name it.", "Give the fee a name.");
    await expect(review).toContainText("2 comments");
    await tick("total.mjs").click();
    await tick("total.test.mjs").click();
    await expect(review).toContainText("2 of 2 files");
    await picture("comments");
  });

  await test.step("the diff, comments, ticks and a collapsed section outlast a reload, with no source text in the store", async () => {
    const checks = panel.region("Checks").getByRole("button", { name: "Checks", exact: true });
    await checks.click();
    await expect(checks).toHaveAttribute("aria-expanded", "false");
    await editor.reload();
    await expect(diff.side("after")).toContainText(/price,\s5/);
    await expect(diff.thread("Give the fee a name.")).toBeVisible();
    await expect(review).toContainText("2 of 2 files");
    await expect(checks).toHaveAttribute("aria-expanded", "false");
    await checks.click();
    const folder = join(home.path, ".claude/waypoint/comments");
    const stored = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
    expect(stored).toHaveLength(2);
    expect(stored.join()).not.toMatch(/reduce|adds nothing/);
    await picture("reloaded");
  });

  await test.step("the comments are kept when they cannot be pasted", async () => {
    await palette.run("Terminal: Focus Terminal");
    // After a reload, the terminal drops keys until it has connected again.
    await expect(terminal.screen).toContainText("The total now includes shipping.");
    await terminal.press("Control+z");
    await expect(terminal.screen).toContainText("Stopped");
    await review.getByRole("button", { name: "Send to agent" }).click();
    await expect(editor.notification("Nothing was pasted")).toBeVisible();
    await expect(review).toContainText("2 comments");
    await palette.run("Notifications: Clear All Notifications");
    await terminal.enter("clear; fg");
    await expect(terminal.screen).not.toContainText("Stopped");
    await expect(terminal.screen).toContainText("❯");
  });

  await test.step("both reach the prompt as one message, unsent", async () => {
    const requests = model.requests.length;
    await review.getByRole("button", { name: "Send to agent" }).click();
    await expect(terminal.screen).toContainText("Pasted text");
    // Keys arrive in order, so an Enter in the paste would have sent it before these show.
    await terminal.type(" END");
    expect(model.requests).toHaveLength(requests);
    await expect(review).toContainText("2 comments");
    await picture("pasted");
    await terminal.press("Enter");
    await expect(review).not.toContainText("comment");
    await expect(diff.thread("Give the fee a name.")).toBeHidden();
    await expect(panel.body).toContainText("The fee has a name now.");
    const said = model.requests[requests].messages.map(({ content }) => textOf(content)).join("\n");
    expect(said).toContain(
      [
        "src/total.mjs:2",
        ">   return prices.reduce((sum, price) => sum + price, 5);",
        "Give the fee a name.",
        "",
        "test/total.test.mjs:9 (before the change)",
        '> test("adds nothing", () => {',
        "Keep this test.",
      ].join("\n"),
    );
  });

  await test.step("the tick of the file that changed again is cleared", async () => {
    await expect(tick("total.mjs")).not.toBeChecked();
    await expect(tick("total.test.mjs")).toBeChecked();
    await palette.run("Waypoint: Review Changes");
    await expect(page.locator(".multiDiffEditor")).toContainText("SHIPPING");
    await picture("changed-again");
  });
});
