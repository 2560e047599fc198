import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./harness/fixtures";
import { shellQuote } from "./harness/home";
import { bash, call, createFile, Hold, say } from "./harness/script";

const PLAN = `# Stream the CSV export

### Task 1: Add a cursor to the query
Create \`src/cursor.mjs\`.

### Task 2: Write the row encoder
Create \`src/encoder.mjs\`.

### Task 3: Stream from the route
Create \`src/route.mjs\`.

## Verification

- Automated:
  - \`node --test\` passes
  - \`node src/route.mjs\`
  - \`npm run bench:export\`
- Manual:
  - Download 1 GB and watch memory
`;

test("a plan file is followed from the prompt to its verification list", async ({ editor, model, home }, info) => {
  const { page, panel } = editor;
  const picture = (name: string) => page.screenshot({ path: info.outputPath(`${name}.png`) });
  const file = join(home.workspace, "docs/plans/export.md");
  const create = (name: string) => createFile(join(home.workspace, "src"), name);
  const midway = new Hold();
  home.write("shop-api/docs/plans/export.md", PLAN);
  home.write("shop-api/test/route.test.mjs", 'import "../src/route.mjs";\n');
  home.install("node", `exec ${shellQuote(process.execPath)} "$@"`);
  model.on("Implement docs/plans/export.md", [
    call("Read", { file_path: file }),
    create("cursor.mjs"),
    create("encoder.mjs"),
    midway,
    create("route.mjs"),
    bash("Run the tests", "node --test"),
    bash("Load the route", "node src/route.mjs"),
    say("All three tasks are implemented, and the tests pass."),
  ]);

  const verification = panel.region("Checks");
  const item = (text: string) => verification.getByRole("listitem").filter({ hasText: text });
  const tick = item("Download 1 GB").getByRole("checkbox");
  const terminal = await editor.newTerminal();
  await editor.openPanel();
  await expect(panel.body).toContainText("Looked in");
  await terminal.startClaude("default", "--allowedTools=Write,Bash");
  await terminal.enter("Implement docs/plans/export.md");

  await test.step("the panel follows the work, with no box ticked", async () => {
    await expect(panel.title).toHaveText("Stream the CSV export");
    await expect(panel.currentStep).toContainText("Write the row encoder");
    await expect(verification).toContainText("1 for you");
    await picture("midway");
    midway.release();
  });

  await test.step("it finishes in full, whatever is left to verify", async () => {
    await expect(panel.body).toContainText(/finished/i);
    await expect(panel.progress).toHaveAttribute("aria-valuenow", "100");
    await expect(verification).toContainText("1 for you");
    await expect(item("node --test").getByRole("img")).toHaveAccessibleName("passed");
    await expect(item("bench:export")).toContainText("not run yet");
    await expect(item("node --test")).toHaveCount(1);
    await expect(tick).not.toBeChecked();
    await expect(panel.region("Changes")).toBeVisible();
    expect(readFileSync(file, "utf8")).toBe(PLAN);
    await picture("finished");
  });

  await test.step("a command opens its output", async () => {
    await item("node --test").getByRole("button").click();
    await expect(page.locator(".editor-instance .view-lines")).toContainText(/pass\s1/);
  });

  await test.step("a tick outlasts an edit of the plan", async () => {
    await tick.click();
    await expect(verification).not.toContainText("for you");
    writeFileSync(file, PLAN.replace("- Manual:\n", "- Manual:\n  - Cancel a download\n"));
    await expect(verification).toContainText("1 for you");
    await expect(tick).toBeChecked();
    await picture("ticked");
  });
});
