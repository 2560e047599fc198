import { expect, test } from "./harness/fixtures";
import { bash, call, Hold, say } from "./harness/script";

test("names the dialog on screen when a subagent's queues behind it", async ({ editor, model }, info) => {
  const { page, panel } = editor;
  const [second, end] = [new Hold(), new Hold()];
  model.on("Clean up", [
    call("Agent", { description: "Side job", prompt: "Do the side job", run_in_background: true }),
    bash("Remove the build", "rm -rf dist-main"),
    end,
    say("The build is gone."),
    say("The side job is done."),
  ]);
  model.on("Do the side job", [second, bash("Mark it", "touch SIDE"), say("Marked.")]);

  await editor.openPanel();
  const terminal = await editor.newTerminal();
  await terminal.startClaude("default");
  await terminal.enter("Clean up");
  const card = panel.waiting.getByRole("article");
  await expect(card).toContainText("rm -rf dist-main");

  second.release();
  await expect(terminal.screen).toContainText("1 of 2");
  await expect(card).toContainText("1 more dialog behind it");
  await expect(card).toContainText("rm -rf dist-main");
  await expect(card).not.toContainText("touch SIDE");
  await page.screenshot({ path: info.outputPath("queued.png") });

  await terminal.choose("Yes");
  await expect(terminal.screen).toContainText("touch SIDE");
  await expect(card).toContainText("touch SIDE");
  await expect(card).toContainText("from a subagent");
  await expect(card).not.toContainText("behind it");

  await terminal.choose("Yes");
  await expect(panel.waiting).toBeHidden();
  end.release();
});
