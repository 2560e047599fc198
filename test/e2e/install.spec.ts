import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./harness/fixtures";
import { textOf } from "./harness/messages-api";
import { run } from "./harness/run";
import { call, Hold, presentPlan, say, writePlan } from "./harness/script";

const PLAN = "# Rate limiter\n\n## Step 1: Token bucket\n\n## Step 2: Middleware\n";

test.use({ settings: { "waypoint.companion.gate.oversize": true } });

test("offers, installs, uses and removes the companion", async ({ editor, model, home }, info) => {
  const { palette, panel } = editor;
  const inConfigDir = (path: string) => join(home.path, ".claude", path);
  const sent = () =>
    model.requests.flatMap(({ messages }) => messages.map(({ content }) => textOf(content))).join("\n");
  model.on("Plan a limiter", [writePlan(PLAN), presentPlan(), say("Starting.")]);
  model.on("Carry on", [
    call("mcp__waypoint__handoff", { summary: "The bucket is done.", items: [{ kind: "action", text: "Add a key" }] }),
    say("Over to you."),
  ]);
  model.on("Do not review it yourself", [
    call("Agent", { subagent_type: "waypoint:plan-reviewer", description: "Review", prompt: "Compare the limiter" }),
    new Hold(),
  ]);
  model.on("Compare the limiter", [new Hold()]);

  await test.step("a first start offers only the dock", async () => {
    await (await editor.newTerminal()).startClaude("default");
    await expect(editor.notification(/beside the terminal/)).toBeVisible();
    // A reload saves the editor's state, and a restart does not.
    await editor.reload();
    await editor.restart();
  });

  await editor.openPanel();
  const terminal = await editor.newTerminal();

  await test.step("an approved plan without markers brings the offer", async () => {
    await terminal.startClaude("plan");
    await terminal.enter("Plan a limiter");
    await terminal.choose("Yes, manually");
    await expect(
      editor.notification("can only guess").getByRole("button", { name: "Install Companion" }),
    ).toBeVisible();
    await expect(terminal.screen).toContainText("Starting.");
  });

  await test.step("a setting has reached the options file", async () => {
    expect(JSON.parse(readFileSync(inConfigDir("waypoint/options.json"), "utf8")).gate).toEqual({ oversize: true });
  });

  await test.step("a session from before the install is told to restart for the review", async () => {
    await palette.run("Notifications: Clear All Notifications");
    await palette.run("Waypoint: Install Companion");
    await expect(editor.notification("Installed companion")).toBeVisible();
    await palette.runInMenu("Waypoint", "Plan", "Review Against Plan");
    await expect(editor.notification("Restart it")).toBeVisible();
    await editor.page.screenshot({ path: info.outputPath("restart.png") });
    await expect(terminal.screen).not.toContainText("/waypoint:review");
    await palette.run("Notifications: Clear All Notifications");
    await terminal.enter("/exit");
    await expect(terminal.screen).toContainText("Resume this session");
  });

  await test.step("once restarted, a handoff reaches the panel with no permission prompt", async () => {
    await terminal.startClaude("default", "--continue");
    await terminal.enter("Carry on");
    await expect(terminal.screen).toContainText("Over to you.");
    await expect(panel.waiting).toContainText("Add a key");
  });

  await test.step("the review is pasted and not sent, and reaches its agent once the user sends it", async () => {
    await palette.runInMenu("Waypoint", "Plan", "Review Against Plan");
    await expect(terminal.screen).toContainText("/waypoint:review");
    await editor.page.screenshot({ path: info.outputPath("review.png") });
    expect(sent()).not.toContain("Do not review it yourself");
    await editor.page.keyboard.press("Enter");
    await expect.poll(sent).toMatch(/JSON string\): "\S+\/plans\/[\w-]+\.md"/);
    await expect
      .poll(() =>
        textOf(
          model.requests.find(({ messages }) => textOf(messages[0].content).includes("Compare the"))?.system ?? "",
        ),
      )
      .toContain("Never assume `main`");
  });

  await test.step("removing leaves nothing", async () => {
    const stored = () => readdirSync(inConfigDir("plugins/store"));
    expect(stored()).toHaveLength(1);
    await palette.runInMenu("Waypoint", "Remove Companion");
    await expect(editor.notification("Removed the companion")).toBeVisible();
    expect(existsSync(inConfigDir("skills/waypoint"))).toBe(false);
    expect(stored()).toEqual([]);
  });
});

// VS Code logs the error only for an extension under development, so an installed one cannot show it.
test("the extension does not look for the global navigator", () => {
  expect(readFileSync(join(run.dist, "extension.js"), "utf8").match(/typeof navigator/g)).toBeNull();
});

test.describe("with the home folder as the config dir", () => {
  test.use({ settings: { "waypoint.configDir": "~", "waypoint.companion.gate.oversize": true } });

  test("the panel says the one cause, and nothing is written", async ({ editor, home }, info) => {
    await editor.status.click();
    await expect(editor.panel.body).toContainText(/the config dir should be \S+\/\.claude, not/);
    await expect(editor.notifications).toHaveCount(0);
    await editor.page.screenshot({ path: info.outputPath("home.png") });
    await editor.palette.run("Waypoint: Install Companion");
    await expect(editor.notification("the config dir should be")).toBeVisible();
    expect(["waypoint", "skills"].filter((name) => existsSync(join(home.path, name)))).toEqual([]);
  });
});

test.describe("with a mistyped config dir", () => {
  test.use({ settings: { "waypoint.configDir": "~/.cluade", "waypoint.companion.gate.oversize": true } });

  test("nothing creates it, and the panel leads to its setting", async ({ editor, home }, info) => {
    const { palette, panel, page } = editor;
    const configDir = join(home.path, ".cluade");
    await editor.status.click();
    await expect(panel.body).toContainText("config dir does not exist");
    await expect(editor.notifications).toHaveCount(0);
    await palette.run("Waypoint: Install Companion");
    await expect(editor.notification("does not exist")).toBeVisible();

    await panel.frame.getByRole("button", { name: "Set the config dir" }).click();
    await expect(page.getByRole("textbox", { name: "waypoint.configDir", exact: true })).toHaveValue("~/.cluade");
    await page.screenshot({ path: info.outputPath("setting.png") });
    expect(existsSync(configDir)).toBe(false);

    mkdirSync(configDir);
    await palette.run("Waypoint: Refresh");
    await expect.poll(() => existsSync(join(configDir, "waypoint/options.json")), "the settings follow").toBe(true);
  });
});
