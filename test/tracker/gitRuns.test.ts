import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { LocalScanService } from "../../src/tracker/scan/localScanService";
import { put, scopeOf } from "../support/configDir";
import { gitRunsIn } from "../support/gitRuns";
import { scratchHome } from "../support/scan";
import { bash, prompt, reply } from "../support/transcript";

/** A live session that has run a command in the repository `folder`, and a window on the folder `shop-api`. */
function setUp(folder, scope = {}) {
  const home = scratchHome();
  const cwd = join(home.home, folder);
  const path = put(join(cwd, "a.ts"), "export {};\n");
  execFileSync("git", ["init", "--quiet"], { cwd });
  const session = home.session({ cwd }).add(prompt("Generate it"), bash("./generate"), reply("Done.")).live();
  const trace = join(home.home, "trace");
  vi.stubEnv("GIT_TRACE2", trace);
  const onScan = vi.fn();
  const service = new LocalScanService(
    { scope: scopeOf(home, scope), now: Date.now, mode: "watch" },
    { onScan, onFailure: expect.unreachable },
  );
  onTestFinished(() => {
    service.dispose();
    vi.unstubAllEnvs();
  });
  return {
    session,
    service,
    listed: () => onScan.mock.lastCall[0].sessions.map(({ id }) => id),
    runs: () => gitRunsIn(trace),
    save: () => service.hint([{ path, isSavedByUser: true }]),
    receipt: () => service.receipt({ subject: { kind: "session", id: session.id }, span: { kind: "all" } }),
  };
}

test("an idle session runs no git until a command ends or a file changes", async () => {
  const { session, service, runs, save, receipt } = setUp("shop-api");
  const looks = () => runs().filter((line) => line.includes(" status ")).length;
  await service.refresh();
  await receipt();
  expect(looks()).toBe(1);

  const before = runs();
  for (let scan = 0; scan < 5; scan++) await service.refresh();
  await receipt();
  expect(runs()).toEqual(before);

  session.add(bash("./generate"));
  await service.refresh();
  expect(looks()).toBe(2);
  await save();
  expect(looks()).toBe(3);
});

test.each([
  ["in an untrusted workspace", "shop-api", { trusted: false }],
  ["for a live session of another folder", "billing", { elsewhere: true }],
])("no git runs %s", async (_, folder, scope) => {
  const { session, service, listed, runs, save, receipt } = setUp(folder, scope);
  await service.refresh();
  expect(listed()).toEqual([session.id]);
  await save();
  await receipt();
  expect(runs()).toEqual([]);
});
