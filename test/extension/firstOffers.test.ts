import { expect, test, vi } from "vitest";
import { FirstOffers } from "../../src/extension/commands";
import { registerCompanion } from "../../src/extension/companion/companion";
import { registerDock } from "../../src/extension/panel/commands";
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
    const model = {
      focus: {
        session: { registration: { driver: "terminal", version: null } },
        plan: { stage: "approved", steps: [] },
      },
    };
    const offers = new FirstOffers(state);
    registerDock(model, offers);
    registerCompanion(model, "no bundle", state, offers);
    return editor.messages.splice(0);
  };
  expect(start()).toEqual([expect.stringContaining("beside the terminal")]);
  expect(start()).toEqual([expect.stringContaining("can only guess")]);
  expect(start()).toEqual([]);
});
