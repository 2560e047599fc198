import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./harness/fixtures";

const PATH = "shop-api/docs/plans/limiter.md";
const PLAN = `# Plan: Rate limiter

## Step 1: Token bucket
- [ ] refill \`[now](https://example.com)\`

## Step 2: Gateway

## Step 3: Rollout
`;
const asSavedOnWindows = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;

test.use({ settings: { "files.autoSave": "off" } });

// Before the editor starts, because its watcher misses nested folders that are made at once.
test.beforeEach(({ home }) => {
  home.write(PATH, asSavedOnWindows(PLAN));
  home.write("shop-api/docs/plans/README.md", "# About these plans\n");
  home.write("shop-api/.kiro/specs/search/tasks.md", "# Search tasks\n\n- [ ] 1. Index\n- [ ] 2. Query\n");
  home.write("shop-api/.kiro/specs/search/requirements.md", PLAN);
  home.write("shop-api/.vscode/settings.json", "{}");
  // Tracking a plan needs a config dir, and no Claude Code runs here to make one.
  home.write(".claude/settings.json", "{}");
});

test("keeps a plan in shape in the text editor", async ({ editor, home }, info) => {
  const { palette, document, problems, page } = editor;
  const onDisk = () => readFileSync(join(home.path, PATH), "utf8");
  const expectIcons = (...icons: string[]) => expect.poll(() => document.gutterIcons()).toEqual(icons);
  const proposeMarkers = async () => {
    await palette.run("Waypoint: Conform Plan");
    await palette.pick("Add markers");
    await expect(document.proposedLines.filter({ hasText: "## [ ] Step 2: Gateway" })).toBeVisible();
  };
  const apply = () => editor.notifications.getByRole("button", { name: "Apply" }).click();

  await test.step("a repository's plan has findings unasked, and other Markdown has none", async () => {
    await palette.open("requirements.md");
    await palette.run("View: Keep Editor");
    await palette.open("limiter.md");
    await palette.run("Problems: Focus on Problems View");
    await expect(problems).toHaveText([/guessed from numbered headings/, /Plan:/]);
    await expectIcons("pending", "pending", "pending");
  });

  await test.step("Lint Plan says what it read, and adds no problem", async () => {
    await palette.run("Waypoint: Lint Plan");
    await expect(editor.notification(/3 steps, guessed from numbered headings.*2 findings/)).toBeVisible();
    await expect(problems).toHaveCount(2);
    await palette.run("Notifications: Clear All Notifications");
  });

  await test.step("a quick fix clears its finding in the unsaved buffer", async () => {
    await document.quickFix("Rate limiter", /Plan:|prefix/);
    await expect(document.line("Rate limiter")).toHaveText("# Rate limiter");
    await expect(problems).toHaveText([/guessed/]);
  });

  await test.step("Conform Plan shows a diff first, and one undo takes it back", async () => {
    await proposeMarkers();
    await apply();
    await expect(problems).toHaveCount(0);
    await expect(document.line("## [ ] Step")).toHaveCount(3);

    await page.keyboard.press("ControlOrMeta+z");
    await expect(document.line("## Step")).toHaveCount(3);
    await expect(document.line("Rate limiter")).toHaveText("# Rate limiter");
    await palette.run("File: Save");
    await expect(document.tab).not.toHaveClass(/dirty/);
  });

  const edited = `# Rate limiter\n\nThe agent added this.${PLAN.slice(PLAN.indexOf("\n"))}`;

  await test.step("it is refused once the agent has changed the plan", async () => {
    await proposeMarkers();
    home.write(PATH, asSavedOnWindows(edited));
    await expect(document.line("The agent added this").first()).toBeVisible();
    await page.locator(".editor-actions").getByRole("button", { name: "Apply These Changes" }).click();
    await expect(editor.notification("nothing was applied")).toBeVisible();
    await expect(document.line("## Step")).toHaveCount(3);
    await palette.run("Notifications: Clear All Notifications");
  });

  const started = edited.replace("Gateway", "Gateway (in progress)");

  await test.step("a CodeLens starts a step, and the file keeps its BOM and line ends", async () => {
    // VS Code drops a request for lenses when the editor loses the focus, and asks again when it is back.
    await document.clickLine("Rate limiter");
    await document.lenses.filter({ hasText: "Start" }).nth(1).click();
    await expectIcons("pending", "active", "pending");
    await expect.poll(onDisk).toBe(asSavedOnWindows(started));
  });

  await test.step("the commands go to the current and the next step, and mark the one at the cursor", async () => {
    await palette.run("Waypoint: Go to Current Step");
    await expect(document.cursorLine).toHaveText("8");
    await palette.run("Waypoint: Go to Next Step");
    await expect(document.cursorLine).toHaveText("10");
    await palette.run("Waypoint: Skip Step");
    await expectIcons("pending", "active", "skipped");
    await expect.poll(onDisk).toContain("Rollout (skipped)");
  });

  await test.step("the size shows from 90% of the limit", async () => {
    await expect(editor.size).toBeHidden();
    home.write(PATH, `${started.replace("Rollout", "Rollout ⛔")}\n`.padEnd(9499, "Words. "));
    await expect(editor.size).toHaveText("9.4k, 94%");
    await expectIcons("pending", "active", "blocked");
  });

  await test.step("the hover explains a step, and the plan's text stays text", async () => {
    await document.pointAt("Token bucket");
    await expect(document.hover).toContainText(/Step 1 of 3.*pending.*no sign of a status/s);
    await expect(document.hover).toContainText("refill [now](https://example.com)");
    await page.screenshot({ path: info.outputPath("editor.png") });
  });

  await test.step("each surface can be turned off", async () => {
    const off = ["gutterIcons", "codeLens", "size"].map((surface) => [`waypoint.editor.${surface}`, false]);
    home.write("shop-api/.vscode/settings.json", JSON.stringify(Object.fromEntries(off)));
    await expectIcons();
    await expect(document.lenses).toHaveCount(0);
    await expect(editor.size).toBeHidden();
  });

  await test.step("New Plan opens a skeleton that counts as a plan, wherever it is saved", async () => {
    await palette.runInMenu("Waypoint", "Plan", "New Plan");
    await expect(document.tab).toHaveAttribute("data-resource-name", /Untitled/);
    await expect.poll(() => document.decoration("WP2")).toMatch(/^pending/);

    await palette.run("File: Save");
    await expect(palette.input).toHaveValue(/\.md$/);
    await palette.input.fill(join(home.workspace, "idea.md"));
    // The dialog ignores Enter while it lists a folder.
    await expect(async () => {
      if (await palette.input.isVisible()) await page.keyboard.press("Enter");
      await expect(document.tab).toHaveAttribute("data-resource-name", "idea.md", { timeout: 1000 });
    }).toPass({ timeout: 20_000 });
    await expect.poll(() => document.decoration("WP2")).toMatch(/^pending/);
  });

  await test.step("the picker lists the repository's plans by title", async () => {
    await palette.runInMenu("Waypoint", "Plan", "Track a Plan…");
    await expect(palette.entries).toHaveText([/Rate limiter.*limiter\.md/, /Search tasks.*tasks\.md/, /Another file/]);
    await palette.pick("Rate limiter");
    await expect(editor.panel.title).toHaveText("Rate limiter");
  });
});

test.describe("where VS Code's watcher sees nothing", () => {
  // The watcher misses new nested folders only most of the time.
  test.use({ settings: { "files.autoSave": "off", "files.watcherExclude": { "**/late/**": true } } });

  test("marks and Conform reach the editor, and can be undone", async ({ editor, home }, info) => {
    const { palette, document, page } = editor;
    const path = "shop-api/late/docs/plans/gateway.md";
    home.write(path, PLAN);
    await palette.open("gateway.md");

    await document.clickLine("Step 2");
    await palette.run("Waypoint: Start Step");
    await expect(document.line("Gateway (in progress)")).toBeVisible();
    await expect(document.cursorLine).toHaveText("6");
    await expect(document.tab).not.toHaveClass(/dirty/);
    await page.screenshot({ path: info.outputPath("marked.png") });
    await page.keyboard.press("ControlOrMeta+z");
    await expect(document.line("Gateway (in progress)")).toBeHidden();
    await palette.run("File: Save");
    await expect.poll(() => readFileSync(join(home.path, path), "utf8")).toBe(PLAN);

    await palette.run("Waypoint: Conform Plan");
    await palette.pick("Add markers");
    await editor.notifications.getByRole("button", { name: "Apply" }).click();
    await expect(document.proposedLines).toHaveCount(0);
    await expect(document.line("## [ ] Step")).toHaveCount(3);
    await page.keyboard.press("ControlOrMeta+z");
    await expect(document.line("## Step")).toHaveCount(3);
  });
});
