import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ChatPanel } from "./harness/chatPanel";
import { test as base, expect } from "./harness/fixtures";
import { installCompanion } from "./harness/headless";
import { ask, bash, call, presentPlan, say, writePlan } from "./harness/script";

const NOTE = { summary: "The bucket is built.", items: [{ kind: "decision", text: "Which region first?" }] };
const ASK = "Should I roll it out now, or wait for Monday?";

/** Stands in for Anthropic's extension, and writes down each link that it is sent. */
const MANIFEST = {
  publisher: "anthropic",
  name: "claude-code",
  version: "1.0.0",
  engines: { vscode: "^1.99.0" },
  main: "main.js",
  activationEvents: ["onUri"],
};
const MAIN = `exports.activate = () => require("vscode").window.registerUriHandler({
  handleUri: ({ path, query }) => require("fs").appendFileSync(process.env.HOME + "/links", path + "?" + query + "\\n"),
});`;

const test = base.extend<{ chat: ChatPanel }>({
  home: async ({ home }, use) => {
    const folder = ".editor/extensions/anthropic.claude-code-1.0.0";
    home.write(`${folder}/package.json`, JSON.stringify(MANIFEST));
    home.write(`${folder}/main.js`, MAIN);
    home.write("links", "");
    await use(home);
  },
  chat: async ({ home, model: _ }, use) => {
    installCompanion(home, { answering: true });
    const chat = new ChatPanel();
    await chat.start(home);
    await use(chat);
    chat.end();
  },
});

test.use({
  permissions: ["clipboard-read", "clipboard-write"],
  settings: {
    "waypoint.answers.enabled": true,
    "extensions.confirmedUriHandlerExtensionIds": ["anthropic.claude-code"],
  },
});

test("a session of the chat panel is followed, answered, opened and resumed", async ({ editor, home, model, chat }) => {
  const { page, panel } = editor;
  const card = panel.waiting.getByRole("article");
  const links = () => readFileSync(join(home.path, "links"), "utf8");
  model.on("Plan the limiter", [
    ask("Burst", "Which burst size?", { 50: "as today", 100: "for batch clients" }),
    writePlan("# Rate limiter\n\n### [ ] WP1: Token bucket\n"),
    presentPlan(),
    bash("Migrate", "git tag migrated"),
    say(ASK),
  ]);
  await editor.openPanel();

  await test.step("each kind of dialog is answered, and taken back from the chat panel", async () => {
    const turn = chat.prompt("Plan the limiter");
    await panel.press(card.getByRole("radio", { name: "100 for batch clients" }));
    await panel.press("Answer");
    await panel.press("Approve, ask before edits");
    await expect(card).toContainText("git tag migrated");
    await panel.press("Allow once");
    expect(await turn).toBe(ASK);
    expect(existsSync(join(home.workspace, ".git/refs/tags/migrated"))).toBe(true);
    expect(chat.withdrawn).toEqual(["AskUserQuestion", "ExitPlanMode", "Bash"]);
  });

  await test.step("an ask has no reply box, since the inbox is not polled", async () => {
    await expect(card).toContainText(ASK);
    await expect(card.getByRole("textbox")).toHaveCount(0);
  });

  const link = `/open?session=${chat.id}\n`;
  await test.step("Go to session opens its tab", async () => {
    await card.getByRole("button", { name: "Go to session" }).click();
    await expect.poll(links).toBe(link);
  });

  await test.step("the panel leaves a terminal's session for a prompt in the chat", async () => {
    model.on("Say hello", [say("Hello.")]);
    const terminal = await editor.newTerminal();
    await terminal.startClaude("default");
    await terminal.enter("Say hello");
    await expect(panel.title).toContainText("Say hello");
    model.on("Wait", [call("mcp__waypoint__handoff", NOTE), say("I left a note.")]);
    await chat.prompt("Wait");
    await expect(card).toContainText("Which region first?");
  });

  await test.step("Reply copies its text, says so and opens the tab", async () => {
    await card.getByRole("button", { name: "Reply" }).click();
    await expect(editor.notification("Copied. Paste it into that session's chat")).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("Which region first?");
    await expect.poll(links).toBe(link.repeat(2));
    await page.screenshot({ path: test.info().outputPath("copied.png") });
  });

  await test.step("Resume opens its tab", async () => {
    chat.end();
    await card.getByRole("button", { name: "Resume", exact: true }).click();
    await expect.poll(links).toBe(link.repeat(3));
  });
});
