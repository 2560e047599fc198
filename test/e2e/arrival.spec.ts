import { expect, test } from "./harness/fixtures";
import { installCompanion } from "./harness/headless";
import { Listener } from "./harness/listener";
import { bash, call, Hold, presentPlan, say, writePlan } from "./harness/script";
import { Tmux } from "./harness/tmux";

test.describe("in the editor", () => {
  test.use({ settings: { "waypoint.answers.enabled": true } });

  test("a reply that Esc drops from a busy session is given back", async ({ editor, home, model }) => {
    const { panel, page } = editor;
    const kept = panel.frame.getByRole("region", { name: "Not sent yet" });
    const note = { summary: "The bucket is built.", items: [{ kind: "decision", text: "Which region first?" }] };
    model.on("Build it", [call("mcp__waypoint__handoff", note), say("I left a note.")]);
    model.on("Work on", [bash("Look", "ls"), new Hold()]);
    model.on("Never mind", [say("Stopped.")]);
    model.on("Europe", [say("Europe it is.")]);
    installCompanion(home, { answering: true });
    await editor.openPanel();
    const terminal = await editor.newTerminal();
    await terminal.startClaude("default");
    await terminal.enter("Build it");
    await expect(panel.waiting.getByRole("button", { name: "Reply" })).toBeVisible();
    await expect(async () => {
      await panel.press("Reply");
      await expect(kept).toBeVisible({ timeout: 1000 });
    }).toPass();
    await kept.getByRole("textbox").fill("Europe");
    await terminal.enter("Work on");
    await expect.poll(() => JSON.stringify(model.requests.at(-1).messages)).toContain("README.md");

    await panel.press("Send");
    await expect(terminal.screen).toContainText("Europe");
    await expect(kept).toContainText("It is kept here until");
    // The editor takes an Esc for itself while a notification shows.
    await expect(async () => {
      await terminal.press("Escape");
      await expect(terminal.screen).toContainText("Interrupted", { timeout: 3000 });
    }).toPass();
    await expect(kept).toContainText("The session stopped without taking this");
    await expect(kept.getByRole("textbox")).toHaveValue("Europe");
    await page.screenshot({ path: test.info().outputPath("given-back.png") });
    expect(JSON.stringify(model.requests)).not.toContain("Europe");

    await terminal.enter("Never mind");
    await expect(terminal.screen).toContainText("Stopped.");
    await panel.press("Send");
    await expect(terminal.screen).toContainText("Europe it is.");
    await expect(kept).toHaveCount(0);
  });
});

for (const release of ["current", "oldest"] as const) {
  test.describe(`on the ${release} Claude Code`, () => {
    test.use({ release });

    test("a reply tells the model of a switch of mode", async ({ home, model }) => {
      const told = () => JSON.stringify(model.requests.at(-1).messages);
      model.on("Say hello", [say("Hello.")]);
      model.on("Plan it", [call("EnterPlanMode"), writePlan("# Limiter\n"), presentPlan(), say("I will wait.")]);
      model.on("Just do it", [say("Doing it.")]);
      installCompanion(home, { answering: true });
      const [terminal, window] = [new Tmux(home), new Listener(home)];
      const switchTo = (mode: RegExp) =>
        expect(async () => {
          terminal.press("BTab");
          await expect.poll(() => terminal.screen, { timeout: 2000 }).toMatch(mode);
        }).toPass();
      try {
        await terminal.startClaude("default");
        expect(await window.send("Say hello")).toEqual({ arrived: true });
        await terminal.shows("Hello.");
        expect(told()).not.toContain("has switched");

        await switchTo(/plan mode on/);
        await window.send("Plan it");
        const dialog = await window.dialog("# Limiter");
        expect(told()).toContain("switched this session to plan mode");
        expect(await window.answer(dialog, { kind: "feedback", text: "Wait" })).toEqual({ arrived: true });
        await terminal.shows("I will wait.");

        await switchTo(/accept edits on/);
        await window.send("Just do it");
        await terminal.shows("Doing it.");
        expect(told()).toContain("switched this session out of plan mode");
      } finally {
        terminal.stop();
        await window.kill();
      }
    });
  });
}
