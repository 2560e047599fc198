import { signal } from "@preact/signals-core";
import { expect, onTestFinished, test, vi } from "vitest";
import { SessionNavigator } from "../../src/extension/sessions/navigator";

vi.mock("vscode", async () => {
  const vscode = (await import("../support/vscode")).createVscode({});
  return {
    ...vscode,
    FileType: { Directory: 2 },
    Uri: { file: (path) => path },
    workspace: { ...vscode.workspace, isTrusted: true, fs: { stat: async () => ({ type: 2 }) } },
  };
});

const id = "0caf22ae-41d5-4ef7-b9c6-3130a9a864dd";

function setUp() {
  const registration = signal(null);
  const terminals = { open: vi.fn(() => ({})), show: vi.fn(), isBusy: vi.fn(() => true) };
  const navigator = new SessionNavigator({
    terminals,
    reader: { registrationOf: async () => registration.value },
    get snapshot() {
      return { sessions: [{ id, cwd: "/shop", configDir: "/config", registration: registration.value }] };
    },
  });
  onTestFinished(() => navigator.dispose());
  return { registration, terminals, resume: () => navigator.resume(id) };
}

test("a second Resume shows the terminal that is still starting", async () => {
  const { terminals, resume } = setUp();
  await resume();
  await resume();
  expect(terminals.open).toHaveBeenCalledTimes(1);
  expect(terminals.show).toHaveBeenCalledTimes(1);
});

test("Resume works again as soon as the session has run and ended", async () => {
  const { registration, terminals, resume } = setUp();
  await resume();
  registration.value = { pid: 1 };
  registration.value = null;
  await resume();
  expect(terminals.open).toHaveBeenCalledTimes(2);
});

test("Resume works again as soon as its command has failed", async () => {
  const { terminals, resume } = setUp();
  await resume();
  terminals.isBusy.mockReturnValue(false);
  await resume();
  expect(terminals.open).toHaveBeenCalledTimes(2);
});

test("a live session that the list does not hold is gone to, and not said to have ended", async () => {
  const terminals = { open: vi.fn(), terminalOf: () => undefined };
  const registration = { verified: true, driver: "background", job: "0caf22ae", cwd: "/billing" };
  const reader = { registrationOf: async () => registration };
  const navigator = new SessionNavigator({ terminals, reader, snapshot: { sessions: [] } });
  onTestFinished(() => navigator.dispose());
  await navigator.resume(id, { cwd: "/billing", configDir: "/config" });
  expect(terminals.open).toHaveBeenCalledWith(expect.stringContaining("attach"), expect.anything());
});
