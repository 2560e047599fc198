import { expect, test, vi } from "vitest";
import { focusOf } from "../../src/core/view/focus";
import { queriesFor } from "../../src/core/view/panel/spans";
import { registerCopyReceipt } from "../../src/extension/receipt/commands";
import { planText, scratchHome, trackerOn } from "../support/scan";
import * as t from "../support/transcript";

const editor = vi.hoisted(() => ({ commands: {}, copied: "" }));
vi.mock("vscode", () => ({
  window: { setStatusBarMessage() {}, showErrorMessage: (message) => expect.fail(message) },
  commands: { registerCommand: (name, handler) => Object.assign(editor.commands, { [name]: handler }) },
  env: { clipboard: { writeText: (copied) => Object.assign(editor, { copied }) } },
  Disposable: { from() {} },
}));

test("while a plan is a draft, Copy Receipt gives the session's work, as the panel does", async () => {
  const home = scratchHome();
  const text = planText("Limiter", "  Build");
  const presenting = t.call("ExitPlanMode", { plan: text, planFilePath: home.plan(text, "Limiter") });
  home
    .session()
    .add(t.prompt("Run the tests"), t.bash("npm test", "Tests: 3 passed, 3 total"), t.reply("They pass."))
    .add(t.prompt("Plan a limiter"), presenting)
    .waiting();
  const tracker = trackerOn(home);
  await tracker.refresh();
  const { snapshot, scanService: reader } = tracker;
  const focus = focusOf(snapshot, { pinned: null, inTerminal: null });
  expect(focus.plan.stage).toBe("draft");
  registerCopyReceipt({ snapshot, focus, reader, queries: queriesFor(focus, "turn", () => 0) });
  await editor.commands["waypoint.copyReceipt"]();
  expect(editor.copied).toContain("npm test");
});
