import { expect, test, vi } from "vitest";
import { SessionNavigator } from "../../src/extension/sessions/navigator";
import { scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const editor = vi.hoisted(() => ({ acts: [], hasExtension: true, folder: "" }));

vi.mock("vscode", () => ({
  Disposable: { from: () => ({}) },
  FileType: { Directory: 2 },
  Uri: { parse: (link) => link, file: (path) => path },
  env: { uriScheme: "vscode" },
  extensions: { getExtension: () => editor.hasExtension },
  commands: { registerCommand: () => ({}), executeCommand: (_, link) => editor.acts.push(link) },
  // The user takes the first button.
  window: { showInformationMessage: async (message, button) => editor.acts.push(message) && button },
  workspace: {
    isTrusted: true,
    fs: { stat: async () => ({ type: 2 }) },
    get workspaceFolders() {
      return [{ uri: { fsPath: editor.folder } }];
    },
  },
}));

const [TAB, TERMINAL, MISSING] = [
  /^vscode:\/\/anthropic.claude-code\/open\?session=/,
  /^claude --resume/,
  /not installed/,
];

test.each([
  ["the chat panel", ["cli", "claude-vscode"], {}, [TAB]],
  ["the chat panel and then a terminal", ["claude-vscode", "cli"], {}, [TERMINAL]],
  ["another folder's chat panel", ["claude-vscode"], { folder: "/elsewhere" }, [TERMINAL]],
  ["a chat panel that is not installed", ["claude-vscode"], { hasExtension: false }, [MISSING, TERMINAL]],
])("Resume finds the place for a session from %s", async (_, entrypoints, state, expected) => {
  const home = scratchHome();
  const session = home.session();
  for (const entrypoint of entrypoints) session.add({ ...t.prompt("Go on"), entrypoint });
  const snapshot = windowOn(home).snapshot();
  Object.assign(editor, { acts: [], hasExtension: true, folder: snapshot.sessions[0].cwd, ...state });
  const terminals = { open: (command) => editor.acts.push(command) };
  await new SessionNavigator({ snapshot, terminals, reader: { registrationOf: async () => null } }).resume(session.id);
  await expect.poll(() => editor.acts).toEqual(expected.map((act) => expect.stringMatching(act)));
});
