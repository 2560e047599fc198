import { readFileSync } from "node:fs";
import { expect, test } from "./harness/fixtures";
import { type Block, createFile, editPlan, Hold, presentPlan, say, writePlan } from "./harness/script";

const PROMPT = "Plan the CSV export";
const PLAN = `# Export orders as CSV

## Steps

1. Format a row in \`src/row.ts\`
2. Add the endpoint in \`src/export.ts\`
3. Add the button in \`src/button.ts\`
4. Describe the endpoint
5. Announce the release
`;

test.use({ settings: { "files.autoSave": "off" } });

test("the user's marks stick while the agent works", async ({ editor, model, home }, info) => {
  const { panel, palette, document, page } = editor;
  const [racing, ticking, inserting] = [new Hold(), new Hold(), new Hold()];
  let path = "";
  const readPlan: Block = ({ planPath }) => {
    path = planPath();
    return { type: "tool_use", name: "Read", input: { file_path: path } };
  };
  const onDisk = () => readFileSync(path, "utf8");
  const expectIcons = (icons: string) => expect.poll(async () => (await document.gutterIcons()).join(" ")).toBe(icons);
  const lens = (verb: string) => document.lenses.filter({ hasText: verb });
  model.on(PROMPT, [
    writePlan(PLAN),
    presentPlan(),
    readPlan,
    createFile(home.workspace, "src/row.ts"),
    createFile(home.workspace, "src/export.ts"),
    createFile(home.workspace, "src/button.ts"),
    racing,
    editPlan("as CSV\n", "as CSV\n\nWith a header row.\n"),
    ticking,
    editPlan("2. Add the endpoint", "2. [x] Add the endpoint"),
    inserting,
    editPlan("4. Describe the endpoint\n5.", "4. Limit the rate\n5. Describe the new endpoint\n6."),
    say("The endpoint has no tests yet."),
  ]);

  const terminal = await editor.newTerminal();
  await editor.openPanel();
  await expect(panel.body).toContainText("Looked in");
  await terminal.startClaude("plan", "--allowedTools=Write,Edit,Read");
  await terminal.enter(PROMPT);
  await terminal.choose("Yes, manually approve edits");
  await expect(editor.status).toContainText("Step 3 of 5 (inferred)");

  await test.step("the editor agrees with the panel", async () => {
    await palette.runInMenu("Waypoint", "Plan", "Correct a Step…");
    await palette.entries.filter({ hasText: "Describe the endpoint" }).click();
    await palette.entries.filter({ hasText: "skipped" }).click();
    await palette.run("Waypoint: Open Current Plan");
    await palette.run("Waypoint: Go to Current Step");
    await expect(document.cursorLine).toHaveText("7");
    await expectIcons("done done active skipped pending");
    await expect.poll(() => document.decoration("Format a row")).toBe("probably done");
    await document.pointAt("Add the endpoint");
    await expect(document.hover).toContainText("Guessed from the agent's work");
    await page.screenshot({ path: info.outputPath("guessed.png") });
    // The hover covers the line above.
    await page.mouse.move(0, 0);
    await page.keyboard.press("Escape");
    await expect(document.hover).toHaveCount(0);
  });

  await test.step("Finish changes its own step and nothing else, and can be undone", async () => {
    await document.clickLine("Format a row");
    await palette.run("Waypoint: Finish Step");
    await expect(document.line("1. [x] Format a row")).toBeVisible();
    await expect(document.cursorLine).toHaveText("5");
    expect(onDisk()).toBe(PLAN.replace("1. ", "1. [x] "));
    await expectIcons("done done active skipped pending");
    await page.keyboard.press("ControlOrMeta+z");
    await expect(document.line("1. Format a row")).toBeVisible();
    await page.keyboard.press("ControlOrMeta+Shift+z");
    await expect(document.tab).not.toHaveClass(/dirty/);
  });

  await test.step("a mark just after the agent's edit lands beside it", async () => {
    const block = await lens("Block").last().boundingBox();
    await page.mouse.move((block?.x ?? 0) + 5, (block?.y ?? 0) + 5);
    racing.release();
    await expect.poll(onDisk, { intervals: [5] }).toContain("With a header row.");
    await page.mouse.down();
    await page.mouse.up();
    await expect.poll(onDisk).toMatch(/With a header row.*5\. \[!\] Announce/s);
  });

  await test.step("the agent's marker lands just after it, and the guesses and the correction stay", async () => {
    ticking.release();
    await expect(document.line("2. [x] Add the endpoint")).toBeVisible();
    await expectIcons("done done active skipped blocked");
    await expect(document.tab).not.toHaveClass(/dirty/);
    await expect(editor.notification("Failed to save")).toHaveCount(0);
  });

  await test.step("the correction follows its step when that is renumbered and reworded", async () => {
    inserting.release();
    await expectIcons("done done active pending skipped blocked");
    await expect(panel.currentStep).toContainText("Add the button");
    await page.screenshot({ path: info.outputPath("renumbered.png") });
  });

  await test.step("a mark among unsaved changes says what the panel waits for", async () => {
    await document.clickLine("Limit the rate");
    await page.keyboard.press("End");
    await page.keyboard.type(" too");
    await palette.run("Waypoint: Finish Step");
    await editor.notification("unsaved changes").getByRole("button", { name: "Save" }).click();
    await expect(panel.progress).toHaveAttribute("aria-valuenow", "66");
  });
});
