// The story of docs/guide.md, which takes its pictures from here.
import { expect, test } from "./harness/fixtures";
import { CREATED } from "./harness/forge-tools";
import { bash, createFile, Hold, presentPlan, say, writePlan } from "./harness/script";

const PROMPT = "Plan a CSV export for orders";
const PLAN = `# Export orders as CSV

## Changes

### 1. Format a row
Create \`src/row.ts\`, which quotes each field.

### 2. Stream the orders
Create \`src/export.ts\` and \`src/cursor.ts\`.

### 3. Describe the endpoint
Create \`docs/export.md\`.
`;

test.use({ viewport: { width: 1200, height: 750 } });

test("a new user gets from installing to a finished plan", async ({ editor, model, home, forges: { github } }) => {
  const { panel, palette } = editor;
  const create = (name: string) => createFile(home.workspace, name);
  const picture = async (name: string) => {
    await palette.run("Notifications: Clear All Notifications");
    await editor.picture(`docs/images/${name}.png`);
  };
  const pull = { title: "feat: export orders as CSV", check: "unit-tests" };
  const [midway, pullOpened] = [new Hold(), new Hold()];
  github.set(CREATED.github, { ...pull, ci: "failed" });
  model.on(PROMPT, [
    writePlan(PLAN),
    presentPlan(),
    create("src/row.ts"),
    create("src/export.ts"),
    midway,
    create("src/cursor.ts"),
    create("docs/export.md"),
    bash("Open the pull request", "gh pr create --fill"),
    pullOpened,
    say("All three steps are complete."),
  ]);

  const terminal = await editor.newTerminal();
  await editor.openPanel();
  await expect(panel.body).toContainText("Claude Code's config dir does not exist.");
  await editor.arrange({ x: 420, y: 120 });

  await test.step("the plan waits for approval", async () => {
    await terminal.startClaude("plan", "--allowedTools=Write");
    await terminal.enter(PROMPT);
    await expect(panel.waiting).toContainText("Approve the plan “Export orders as CSV”?");
    await picture("approval");
    await terminal.choose("Yes, manually approve edits");
  });

  await test.step("the edits tell the step", async () => {
    await expect(panel.body).toContainText("Step 2 of 3 · inferred from edits");
    midway.release();
  });

  await test.step("the pull request says what it needs", async () => {
    await expect(panel.waiting).toContainText("gh pr create --fill");
    await terminal.choose("Yes");
    await expect(panel.pull("#41")).toContainText(/CI failed.*unit-tests.*Send to agent/);
    await picture("pull-request");
  });

  await test.step("the plan ends", async () => {
    pullOpened.release();
    github.set(CREATED.github, { ...pull, state: "merged" });
    await palette.run("Waypoint: Refresh");
    await expect(panel.body).toContainText("3 of 3 done");
    await expect(panel.body).not.toContainText("CI failed");
  });
});
