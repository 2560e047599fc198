import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "./harness/fixtures";
import { installCompanion } from "./harness/headless";
import { ask, bash, call, presentPlan, say, writePlan } from "./harness/script";
import { Tmux } from "./harness/tmux";

const PLAN = "# Rate limiter\n\n### [ ] WP1: Token bucket\n";
const NOTE = { summary: "The bucket is built.", items: [{ kind: "decision", text: "Which region first?" }] };
const ASK = "Should I roll it out now, or wait for Monday?";

/** The sockets that listen in a folder of Waypoint's under this home, as the kernel lists them. */
const listening = (home) =>
  readFileSync("/proc/net/unix", "utf8")
    .split("\n")
    .filter((line) => line.includes(join(home.path, ".claude/waypoint")));

const test = base.extend<{ startTmux: (prompt: string) => Promise<Tmux> }>({
  startTmux: async ({ home, model: _ }, use) => {
    let tmux: Tmux | undefined;
    await use(async (prompt) => {
      tmux = new Tmux(home);
      await tmux.startClaude("default", prompt);
      return tmux;
    });
    await tmux?.stop();
  },
});

async function answerEachKind({ editor, home, model }, terminal, approval: "ask before edits" | "accept edits") {
  const { panel, page } = editor;
  const card = panel.waiting.getByRole("article");
  const file = (name: string) => join(home.workspace, name);
  const heard = (text: string) => expect.poll(() => JSON.stringify(model.requests.at(-1).messages)).toContain(text);
  const picture = (name: string) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  model.on("Plan the limiter", [
    ask("Burst", "Which default burst size?", { 50: "matches today's throttle", 100: "room for batch clients" }),
    writePlan(PLAN),
    presentPlan(),
    writePlan(`${PLAN}\n### [ ] WP2: Rollout\n`),
    presentPlan(),
    call("Write", { file_path: file("limit.ts"), content: "export const burst = 100;\n" }),
    bash("Migrate", "git tag migrated"),
    bash("Release", "git tag released"),
    say(ASK),
  ]);
  model.on("Wait for Monday", [call("mcp__waypoint__handoff", NOTE), say("I left a note.")]);
  model.on("About “Which region first?”: Europe", [say("Europe it is.")]);
  await terminal.enter("Plan the limiter");

  await test.step("a question", async () => {
    await panel.press(card.getByRole("radio", { name: "100 room for batch clients" }));
    await picture("question");
    await panel.press("Answer");
    await heard('burst size?\\"=\\"100');
  });

  await test.step("a plan is sent back, and then approved", async () => {
    await panel.press("Request changes…");
    await page.keyboard.insertText("Add a rollout step");
    await panel.press("Request changes");
    await heard("Add a rollout step");
    await expect(card).toContainText("You asked: “Add a rollout step”");
    await expect(card).toContainText("WP2: Rollout");
    await picture("plan");
    await panel.press(`Approve, ${approval}`);
  });

  await test.step("one call is allowed, and the next denied", async () => {
    if (approval === "ask before edits") {
      await expect(card.getByRole("insertion")).toHaveText("+export const burst = 100;");
      await picture("edit");
      await panel.press("Allow once");
    }
    await expect(card).toContainText("git tag migrated");
    expect(existsSync(file("limit.ts"))).toBe(true);
    await panel.press("Allow once");
    await expect(card).toContainText("git tag released");
    await panel.press("Deny…");
    await page.keyboard.insertText("Not on a Friday");
    await panel.press("Deny");
    await heard("Not on a Friday");
    expect(["migrated", "released"].map((tag) => existsSync(file(`.git/refs/tags/${tag}`)))).toEqual([true, false]);
  });

  await test.step("an ask in prose, and a note's item", async () => {
    await expect(card).toContainText(ASK);
    await card.getByRole("textbox").fill("Wait for Monday");
    await panel.press("Send");
    await panel.press("Reply");
    await page.keyboard.insertText("Europe");
    await picture("reply");
    await panel.press("Send");
    await expect(terminal.screen).toContainText("Europe it is.");
    await expect(panel.frame.getByRole("article")).toHaveCount(0);
  });
}

test.describe("on the oldest Claude Code", () => {
  test.use({ release: "oldest", settings: { "waypoint.answers.enabled": true } });

  test("each kind is answered from the panel", async ({ editor, home, model }) => {
    installCompanion(home, { answering: true });
    await editor.openPanel();
    const terminal = await editor.newTerminal();
    await terminal.startClaude("plan");
    await answerEachKind({ editor, home, model }, terminal, "accept edits");
  });
});

test("once its offer is taken, the panel answers each kind, reaches tmux, and can be killed", async ({
  editor,
  home,
  model,
  startTmux,
}) => {
  const { panel, page } = editor;
  const card = panel.waiting.getByRole("article");
  installCompanion(home, { answering: true });
  await editor.openPanel();
  const terminal = await editor.newTerminal();
  await terminal.startClaude("plan");

  await test.step("nothing listens while it is off", async () => {
    model.on("Ask first", [ask("Store", "Which store?", { Redis: "shared", Memory: "simple" }), say("Noted.")]);
    await terminal.enter("Ask first");
    await expect(card).toContainText("Answer here next time?");
    await expect(card.getByRole("radio")).toHaveCount(0);
    await page.screenshot({ path: test.info().outputPath("offer.png") });
    expect(listening(home)).toEqual([]);
    await panel.press("Turn on");
    await expect.poll(() => listening(home)).not.toEqual([]);
    await terminal.choose("Redis");
    await expect(terminal.screen).toContainText("Noted.");
  });

  await answerEachKind({ editor, home, model }, terminal, "ask before edits");

  model.on("Look at the tags", [say("Should I tag this commit, or the one before?")]);
  model.on("This commit", [bash("Tag", "git tag from-tmux"), say("It is tagged.")]);
  const tmux = await startTmux("Look at the tags");

  await test.step("a session in tmux is reached", async () => {
    await editor.sessions.setExpanded(true);
    await editor.sessions.select("Look at the tags");
    await editor.sessions.collapse();
    await card.getByRole("textbox").fill("This commit");
    await panel.press("Send");
    await expect(card.getByRole("button", { name: "Allow once" })).toBeVisible();
  });

  await test.step("a window that is killed in mid-wait leaves the dialog to the terminal", async () => {
    await editor.kill();
    await expect.poll(() => listening(home)).toEqual([]);
    await tmux.missesWindow();
    expect(existsSync(join(home.workspace, ".git/refs/tags/from-tmux"))).toBe(false);
    await tmux.shows("Do you want to proceed?");
    await tmux.choose(1);
    await tmux.shows("It is tagged.");
    expect(tmux.screen).not.toMatch(/error|failed/i);
  });
});
