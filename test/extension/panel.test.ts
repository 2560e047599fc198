import { expect, onTestFinished, test, vi } from "vitest";
import { MINUTE } from "../../src/core/base/time";
import { focusOf } from "../../src/core/view/focus";
import { Panel } from "../../src/extension/panel/panel";
import { scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

vi.mock("../../src/extension/page", () => ({ loadPage() {} }));
vi.mock("vscode", () => {
  const on = () => ({ dispose() {} });
  return {
    window: { registerWebviewViewProvider: on },
    commands: { registerCommand: on },
    workspace: {
      createFileSystemWatcher: () => ({ ...on(), onDidCreate: on, onDidChange: on, onDidDelete: on }),
      onDidChangeConfiguration: on,
      getConfiguration: () => ({ get: () => "auto" }),
    },
    Disposable: { from: (...all) => ({ dispose: () => all.map((one) => one.dispose()) }) },
  };
});

test("the panel counts down to a wake-up, though no snapshot comes, until it is disposed", () => {
  const home = scratchHome();
  home.session().add(t.prompt("Go")).live("busy");
  const snapshot = windowOn(home).snapshot();
  const { session } = focusOf(snapshot, { pinned: null, inTerminal: null });
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const now = { ...session.now, wakeUp: { at: Date.now() + 30 * MINUTE, reason: "" } };
  const panel = new Panel({
    snapshot,
    focus: { plan: null, session: { ...session, now }, pinned: false },
    queries: null,
    attention: { setPanelVisible() {} },
    forms: { state: { availability: "off" } },
  });

  const webview = { postMessage: vi.fn(), onDidReceiveMessage: vi.fn() };
  panel.resolveWebviewView({ webview, visible: true, onDidChangeVisibility() {}, onDidDispose() {} });
  webview.onDidReceiveMessage.mock.lastCall[0]({ kind: "ready" });
  const shown = () => webview.postMessage.mock.lastCall[0].now.text;
  expect(shown()).toBe("Wakes in 30m");
  vi.advanceTimersByTime(10 * MINUTE);
  expect(shown()).toBe("Wakes in 20m");
  panel.dispose();
  expect(vi.getTimerCount()).toBe(0);
});
