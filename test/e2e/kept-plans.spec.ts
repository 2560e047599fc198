import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./harness/fixtures";
import { createFile, say } from "./harness/script";

const PROMPT = "Implement @PLAN.md now";
const PLAN = `# Export orders as CSV

### 1. Format a row
Create \`src/row.ts\`, which quotes each field.

### 2. Add the endpoint
Create \`src/export.ts\`, which loads every order.

### 3. Describe the endpoint
Create \`docs/export.md\`.
`;
const NEXT = "# Sign in by email\n\n### 1. Send a link\nChange `src/row.ts`.\n\n### 2. Set the cookie\n";

test("follows a plan file by @-mention, and keeps each plan that the file held", async ({ editor, model, home }) => {
  const { panel, palette, document } = editor;
  const file = join(home.workspace, "PLAN.md");
  writeFileSync(file, PLAN);
  model.on(PROMPT, [
    createFile(home.workspace, "src/row.ts"),
    createFile(home.workspace, "src/export.ts"),
    say("Paused."),
  ]);

  await test.step("the file is followed with no set-up", async () => {
    await editor.openPanel();
    await expect(panel.body).toContainText("Looked in");
    const terminal = await editor.newTerminal();
    await terminal.startClaude("default", "--allowedTools=Write");
    await terminal.enter(PROMPT);
    await expect(panel.body).toContainText("Step 2 of 3");
  });

  await test.step("once tracked, an emptied file keeps its text", async () => {
    await palette.open("PLAN.md");
    await expect(document.tab).toContainText("PLAN.md");
    await palette.run("Waypoint: Track This Plan");
    await palette.run("View: Close All Editors");
    writeFileSync(file, "");
    await expect(panel.body).toContainText("PLAN.md is empty");
    await expect(panel.body).toContainText("Step 2 of 3");
  });

  await test.step("the next plan in the file starts with no progress", async () => {
    writeFileSync(file, NEXT);
    await expect(panel.body).toContainText("Sign in by email");
    await expect(panel.body).toContainText("0 of 2 done");
  });

  await test.step("both can be found after the file is deleted and tracking is stopped", async () => {
    rmSync(file);
    await expect(panel.body).toContainText("PLAN.md is gone");
    await palette.runInMenu("Waypoint", "Plan", "Stop Tracking Plan");
    await expect(editor.notification("Waypoint has the only copy")).toBeVisible();
    await palette.runInMenu("Waypoint", "Open Plan…");
    await expect(palette.entries).toContainText([/Sign in by email.*0\/2/, /Export orders as CSV.*1\/3/]);
  });
});
