import { expect, test, vi } from "vitest";
import { registerLog } from "../../src/extension/troubleshooting/log";

const editor = vi.hoisted(() => ({ scrolled: null }));
vi.mock("vscode", () => ({
  window: {
    onDidChangeActiveTerminal() {},
    onDidChangeActiveTextEditor() {},
    onDidChangeTextEditorVisibleRanges: (scrolled) => Object.assign(editor, { scrolled }),
  },
  commands: { registerCommand() {} },
  Disposable: { from() {} },
}));

test("the log does not tell of its own scrolling, which would scroll it again", () => {
  const trace = vi.fn();
  registerLog({ subscribe() {} }, { trace });
  const scroll = (scheme, line) =>
    editor.scrolled({ textEditor: { document: { uri: { scheme } } }, visibleRanges: [{ start: { line } }] });
  scroll("file", 4);
  scroll("output", 9);
  expect(trace.mock.calls).toEqual([["An editor is scrolled to line 5."]]);
});
