import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./harness/fixtures";
import { createFile, editPlan, Hold, presentPlan, say, writePlan } from "./harness/script";

const PROMPT = "Plan the CSV export";
const FEEDBACK = "Stream the rows";
const PLAN = `# Export orders as CSV

## Changes

### 1. Format a row
Create \`src/row.ts\`, which quotes each field.

### 2. Add the endpoint
Create \`src/export.ts\`, which loads every order.

### 3. Describe the endpoint
Update \`README.md\`.
`;

test.use({ settings: { "window.dialogStyle": "custom" } });

test("follows an unmarked plan to its end, and keeps it", async ({ editor, model, home }, info) => {
  const { panel, palette, document, page } = editor;
  const picture = (name: string) => page.screenshot({ path: info.outputPath(`${name}.png`) });
  const plans = join(home.path, ".claude/plans");
  const [firstStep, secondStep, end] = [new Hold(), new Hold(), new Hold()];
  model.on(PROMPT, [
    writePlan(PLAN),
    presentPlan(),
    editPlan("loads every order", "streams the orders"),
    presentPlan(),
    firstStep,
    createFile(home.workspace, "src/row.ts"),
    secondStep,
    createFile(home.workspace, "src/export.ts"),
    end,
    say("The implementation is complete."),
  ]);

  const terminal = await editor.newTerminal();
  await editor.openPanel();
  await expect(panel.body).toContainText("Looked in");
  await editor.arrange({ x: 440, y: 480 });
  await terminal.startClaude("plan", "--allowedTools=Write");
  await terminal.enter(PROMPT);

  await test.step("a revision shows what changed, beside the feedback", async () => {
    await expect(panel.waiting).toContainText(/approv/i);
    await terminal.choose("Tell Claude what to change");
    await terminal.enter(FEEDBACK);
    await expect(panel.waiting).toContainText(`You asked: “${FEEDBACK}”`);
    await palette.run("Notifications: Clear All Notifications");
    await panel.waiting.getByRole("button", { name: "What changed?" }).click();
    await expect(document.proposedLines.filter({ hasText: /streams/ })).toBeVisible();
    await expect(document.proposedLines.filter({ hasText: /Stream\sthe\srows/ })).toBeVisible();
    await picture("revision");
  });

  await test.step("after approval there is no work seen yet, and then the edits tell the step", async () => {
    await terminal.choose("Yes, manually approve edits");
    await expect(panel.body).toContainText("no work seen yet");
    firstStep.release();
    await expect(panel.body).toContainText("Step 1 of 3 · inferred from edits");
    secondStep.release();
    await editor.expectStatus("Step 2 of 3 (inferred)", "plain");
    await panel.frame.getByText("why?").click();
    await expect(palette.entries).toContainText(["Format a row", "src/row.ts", "Add the endpoint", "src/export.ts"]);
    await picture("evidence");
    await page.keyboard.press("Escape");
  });

  await test.step("the guesses become markers in one edit, which one undo takes back", async () => {
    const onDisk = () => readFileSync(join(plans, readdirSync(plans)[0] ?? ""), "utf8");
    await palette.runInMenu("Waypoint", "Plan", "Write Progress into the Plan");
    await expect.poll(onDisk).toMatch(/a row \(done\).*endpoint \(in progress\).*Describe the endpoint\n/s);
    await expect(document.lines.filter({ hasText: /row\s\(done\)/ })).toBeVisible();
    await palette.runInMenu("Waypoint", "Plan", "Changes Since Approval");
    await expect(editor.notification("Nothing but progress has changed")).toBeVisible();
    await document.clickLine("Changes");
    await page.keyboard.press("ControlOrMeta+z");
    await page.keyboard.press("ControlOrMeta+s");
    await expect.poll(onDisk).not.toContain("(done)");
  });

  await test.step("the step that the work leaves out is skipped, and is worth a look", async () => {
    end.release();
    await expect(panel.body).toContainText("Probably finished");
    await expect(
      panel.frame.getByRole("note").filter({ hasText: "Step 3 shows no work, but the rest of the plan is done" }),
    ).toBeVisible();
    await palette.runInMenu("Waypoint", "Plan", "Show Timeline");
    await expect(document.line("Waited on you")).toBeVisible();
    await picture("left-out");
  });

  await test.step("without its file and transcript, the plan opens whole after a restart", async () => {
    await palette.run("View: Close All Editors");
    await editor.restart(() => {
      for (const folder of [plans, join(home.path, ".claude/projects")]) rmSync(folder, { recursive: true });
    });
    await palette.run("View: Close All Editors");
    await palette.run("Waypoint: Open Plan…");
    await expect(palette.entries).toContainText([/Export orders as CSV.*file gone/]);
    await palette.input.fill("quotes field");
    await expect(palette.entries).toContainText(["which quotes each field"]);
    await picture("library");
    await palette.pick("Export orders as CSV");
    await palette.pick("Open Read-Only");
    await expect(document.lines).toHaveText(PLAN.replace("loads every order", "streams the orders").split("\n"));
    await palette.run("Waypoint: Show Panel");
    await expect(panel.frame.getByRole("note").filter({ hasText: "No change to README.md" })).toBeVisible();
    await picture("kept");
  });

  await test.step("it is saved into the repository, and forgotten", async () => {
    // A panel that is still opening takes the focus back, which closes the list.
    const pickPlan = () =>
      expect(async () => {
        await palette.runInMenu("Waypoint", "Open Plan…");
        await palette.pick("Export orders as CSV", 15_000);
      }).toPass();
    await pickPlan();
    await palette.pick("Save into the Repository…");
    await expect(palette.input).toHaveValue(/shop-api\/export-orders-as-csv\.md$/);
    await page.keyboard.press("Enter");
    await expect(document.tab).toContainText("export-orders-as-csv.md");
    expect(readFileSync(join(home.workspace, "export-orders-as-csv.md"), "utf8")).toContain("streams the orders");

    await pickPlan();
    await palette.pick("Forget…");
    await page.getByRole("button", { name: "Forget", exact: true }).click();
    await expect(panel.body).not.toContainText("Export orders as CSV");
    expect(readdirSync(join(home.path, ".claude/waypoint/plans"))).toEqual([]);
  });
});
