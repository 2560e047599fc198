import { expect, test, vi } from "vitest";
import { registerCompanion } from "../../src/extension/companion/install";
import { FirstOffers } from "../../src/extension/firstOffers";
import { registerDock } from "../../src/extension/panel/dock";
import { scratchHome } from "../support/scan";

const editor = vi.hoisted(() => ({ messages: [], configDir: "" }));

vi.mock("vscode", () => ({
  Disposable: { from: () => ({}) },
  commands: { registerCommand: () => ({}) },
  window: {
    showInformationMessage: async (message) => void editor.messages.push(message),
    showErrorMessage: (message) => editor.messages.push(message),
  },
}));
vi.mock("../../src/extension/settings", () => ({
  configDir: () => editor.configDir,
  currentScope: () => ({ configDirs: [editor.configDir] }),
  isAnsweringOn: () => false,
  onScopeChange: () => ({}),
  onSettingsChange: () => ({}),
}));

test("a start shows one offer at most, and each offer comes once", () => {
  editor.configDir = scratchHome().configDir;
  const stored = new Map();
  const state = { get: (key, fallback) => stored.get(key) ?? fallback, update: (key, value) => stored.set(key, value) };
  const start = () => {
    const listeners = [];
    const selection = {
      focus: { session: { registration: { version: null } }, plan: { stage: "approved", steps: [] } },
      onDidChange: (listener) => listeners.push(listener),
    };
    const offers = new FirstOffers(state);
    registerDock(selection, offers);
    registerCompanion("no bundle", selection, state, offers);
    for (const listener of [...listeners, ...listeners]) listener();
    return editor.messages.splice(0);
  };
  expect(start()).toEqual([expect.stringContaining("beside the terminal")]);
  expect(start()).toEqual([expect.stringContaining("can only guess")]);
  expect(start()).toEqual([]);
});
