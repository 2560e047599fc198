import { createRequire } from "node:module";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test, vi } from "vitest";
import { readEntry } from "../../../src/agents/claude/transcript/entries";
import { askIn } from "../../../src/core/language/ask";
import { findSteps } from "../../../src/core/plan/findSteps";
import { WorkerScanService } from "../../../src/tracker/scan/workerScanService";
import { put, scopeOf } from "../../support/configDir";
import { planText, scratchHome, statusIn } from "../../support/scan";
import * as t from "../../support/transcript";

vi.mock("node:worker_threads", { spy: true });
vi.mock("../../../src/core/plan/findSteps", { spy: true });
vi.mock("../../../src/core/language/ask", { spy: true });
vi.mock("../../../src/agents/claude/transcript/entries", { spy: true });

test.each(["throw new Error('bug')", "process.exit(1)"])("a worker restarts after %s", async (crash) => {
  const home = scratchHome();
  const script = put(
    path.join(home.home, "worker.cjs"),
    `const { parentPort, threadId } = require("node:worker_threads");
    const { createBirpc } = require(${JSON.stringify(createRequire(import.meta.url).resolve("birpc"))});
    let includedPlan = null;
    const refresh = () => host.onScan({ threadId, includedPlan, plans: [], sessions: [] });
    const service = { refresh, write: () => new Promise(() => setImmediate(() => { ${crash}; })), show: ({ plan }) => { includedPlan = plan; return refresh(); } };
    const host = createBirpc(service, { post: (data) => parentPort.postMessage(data), on: (fn) => parentPort.on("message", fn) });`,
  );
  const [onScan, onFailure] = [vi.fn(), vi.fn()];
  const scanService = new WorkerScanService(script, scopeOf(home), { onScan, onFailure });
  onTestFinished(() => scanService.dispose());
  await scanService.show({ plan: "pinned", session: null });
  const [{ threadId }] = onScan.mock.lastCall;

  await expect(scanService.write("choose", {})).rejects.toThrow("being restarted");
  expect(onFailure).toHaveBeenCalledOnce();
  await expect.poll(() => onScan.mock.lastCall[0].threadId, { timeout: 20_000 }).not.toBe(threadId);
  expect(onScan.mock.lastCall[0].includedPlan).toBe("pinned");
});

test.each([
  ["transcript", readEntry, "../../../src/agents/claude/transcript/entries", "readEntry"],
  ["ending", askIn, "../../../src/core/language/ask", "askIn"],
  ["plan", findSteps, "../../../src/core/plan/findSteps", "findSteps"],
])("a bug that one session's %s sets off leaves the others in the panel", async (_, reader, module, name) => {
  const real = (await vi.importActual(module))[name];
  reader.mockImplementation((...args) => {
    if (JSON.stringify(args).includes("Poison")) throw new Error("bug");
    return real(...args);
  });
  onTestFinished(() => reader.mockRestore());
  const home = scratchHome();
  for (const title of ["Poison", "Healthy"]) {
    const text = planText(title, `~ One for ${name}`);
    home
      .session()
      .add(t.prompt(title), t.approval(text, home.plan(text, title)), t.reply(title))
      .live();
  }
  const { plans, sessions, problems } = statusIn(home);
  for (const shown of [plans, sessions]) expect(shown.map(({ title }) => title)).toContain("Healthy");
  expect(problems).toEqual([expect.stringContaining("bug")]);
});

test("a scan service that is disposed of fails its open calls, and starts no further thread", async () => {
  const home = scratchHome();
  const script = put(path.join(home.home, "worker.cjs"), "setInterval(() => {}, 1000);");
  Worker.mockClear();
  const scanService = new WorkerScanService(script, scopeOf(home), {});
  const open = scanService.refresh();
  scanService.dispose();
  for (const call of [open, scanService.refresh()]) await expect(call).rejects.toThrow("changed meanwhile");
  expect(Worker).toHaveBeenCalledOnce();
});
