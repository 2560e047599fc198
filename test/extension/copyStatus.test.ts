import { expect, test, vi } from "vitest";
import { focusOf } from "../../src/core/view/focus";
import { registerReports } from "../../src/extension/plans/reports";
import { planText, scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const editor = vi.hoisted(() => ({
  commands: {},
  copied: "",
  window: {
    setStatusBarMessage() {},
    showInformationMessage: vi.fn(),
    showErrorMessage: (message) => expect.fail(message),
  },
}));
vi.mock("vscode", () => ({
  window: editor.window,
  commands: { registerCommand: (name, handler) => Object.assign(editor.commands, { [name]: handler }) },
  env: { clipboard: { writeText: (copied) => Object.assign(editor, { copied }) } },
  workspace: { textDocuments: [], registerTextDocumentContentProvider() {} },
  Disposable: { from() {} },
  EventEmitter: class {},
}));

test("Copy Status takes the plan that it is given, else the one in the editor, else the panel's", async () => {
  const home = scratchHome();
  for (const title of ["Limiter", "Search"]) {
    const text = planText(title, `  Build ${title}`);
    home.session().add(t.prompt("Plan"), t.approval(text, home.plan(text, title)));
  }
  const snapshot = windowOn(home).snapshot();
  const [shown, other] = ["Limiter", "Search"].map((title) => snapshot.plans.find((plan) => plan.title === title));
  const focus = focusOf(snapshot, { pinned: { kind: "plan", id: shown.id }, inTerminal: null });
  const model = { snapshot, focus, snapshotWith: async () => snapshot };
  registerReports(model);
  async function copied(uri, id?) {
    editor.window.activeTextEditor = uri && { document: { uri } };
    editor.copied = "";
    await editor.commands["waypoint.copyStatus"](id);
    return editor.copied.split("\n")[0];
  }

  expect(await copied({ scheme: "file", fsPath: other.path })).toBe("### Search");
  expect(await copied({ scheme: "file", fsPath: other.path }, shown.id)).toBe("### Limiter");
  expect(await copied({ scheme: "waypoint-plan", query: other.id })).toBe("### Search");
  expect(await copied({ scheme: "file", fsPath: "/shop/README.md" })).toBe("### Limiter");
  expect(await copied(undefined)).toBe("### Limiter");

  // A plan that is too old for the scans is read when it is asked for.
  model.snapshot = { ...snapshot, plans: [shown] };
  expect(await copied({ scheme: "waypoint-plan", query: other.id })).toBe("### Search");
  await editor.commands["waypoint.copyPanelStatus"]();
  expect(editor.copied).toMatch(/^### Limiter\n/);
  expect(await copied({ scheme: "waypoint-plan", query: "forgotten" })).toBe("");
  expect(editor.window.showInformationMessage).toHaveBeenCalledWith("That plan is no longer known.");
});
