import { expect, onTestFinished, test, vi } from "vitest";
import { contributes } from "../../package.json";
import { Answers } from "../../src/extension/model/answers";
import { socketsIn } from "../../src/system/sockets";
import { scratchHome } from "../support/scan";

const editor = vi.hoisted(() => ({ scope: null, enabled: false, onChange: null }));

vi.mock("vscode", () => ({
  Disposable: { from: () => ({ dispose() {} }) },
}));
vi.mock("../../src/extension/settings", () => ({
  currentScope: () => editor.scope,
  isAnsweringOn: () => editor.enabled === true,
  onSettingsChange: (_, onChange) => Object.assign(editor, { onChange }),
  onScopeChange() {},
}));

test("the setting is off by default, and a workspace cannot set it", () => {
  expect(contributes.configuration.properties["waypoint.answers.enabled"]).toMatchObject({
    default: false,
    scope: "machine",
  });
});

test.skipIf(process.platform === "win32")("a window listens only while it is on and trusted", async () => {
  const { configDir } = scratchHome();
  editor.scope = { configDirs: [configDir], trusted: true };
  const answers = new Answers({ snapshot: { sessions: [] } }, () => {});
  onTestFinished(() => answers.dispose());
  for (const [enabled, scope, availability, sockets] of [
    [true, {}, "on", 1],
    [false, {}, "off", 0],
    [true, { trusted: false }, "untrusted", 0],
    ["false", {}, "off", 0],
    [true, { configDirs: [`${configDir}/${"x".repeat(80)}`] }, "unavailable", 0],
    [true, {}, "on", 1],
  ]) {
    Object.assign(editor, { enabled, scope: { configDirs: [configDir], trusted: true, ...scope } }).onChange();
    await expect.poll(() => [answers.state.availability, socketsIn(configDir).length]).toEqual([availability, sockets]);
  }
  answers.dispose();
  expect(socketsIn(configDir)).toEqual([]);
});
