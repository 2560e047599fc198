import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { LocalScanService } from "../../../src/tracker/scan/localScanService";
import { put, ScratchSession, scopeOf } from "../../support/configDir";
import { scratchHome, statusIn, windowOn } from "../../support/scan";
import * as t from "../../support/transcript";

const watching = vi.hoisted(() => ({ failure: null }));

vi.mock("chokidar", async (original) => {
  const { watch } = await original();
  const { EventEmitter } = await import("node:events");
  function failing() {
    const watcher = Object.assign(new EventEmitter(), { close: async () => {} });
    setImmediate(() => watcher.emit("error", watching.failure));
    return watcher;
  }
  return { watch: (...args) => (watching.failure ? failing() : watch(...args)) };
});
vi.mock("node:child_process", { spy: true });

const titles = ({ sessions }) => sessions.map(({ title }) => title).sort();

async function watch(home, scope = {}) {
  const seen = { sessions: [], problems: [] };
  const listener = { onScan: (scan) => Object.assign(seen, scan), onFailure: expect.fail };
  const scanService = new LocalScanService({ scope: scopeOf(home, scope), now: Date.now, mode: "watch" }, listener);
  onTestFinished(() => scanService.dispose());
  await scanService.refresh();
  return seen;
}

test.each([
  ["names that collide after encoding", "/work/shop-api", "/work/shop.api", "/work/shop-api"],
  ["spaces and other scripts", "/work/мой магазин 店", "/work/наш магазин 屋", "/work/мой магазин 店"],
  ["a drive letter in either case", "C:\\Work\\Shop", "D:\\Work\\Shop", "c:\\work\\shop"],
  ["a UNC path", "\\\\nas\\code\\shop", "\\\\nas\\code-shop", "\\\\NAS\\code\\shop\\"],
])("%s", (_, cwd, other, workspace) => {
  const home = scratchHome();
  home.session({ cwd }).add(t.prompt("Ours"));
  home.session({ cwd: other }).add(t.prompt("Theirs"));
  expect(titles(statusIn(home, { folders: [workspace] }))).toEqual(["Ours"]);
});

test("a workspace and a config dir behind symbolic links", () => {
  const home = scratchHome();
  home.session().add(t.prompt("Ours"));
  const link = (target) => {
    fs.symlinkSync(target, `${target}-link`, "junction");
    return [`${target}-link`];
  };
  expect(titles(statusIn(home, { folders: link(home.workspace), configDirs: link(home.configDir) }))).toEqual(["Ours"]);
});

test("each root of a workspace counts, and nested roots count once", () => {
  const home = scratchHome();
  for (const name of ["api", "api/docs", "web", "other"])
    home.session({ cwd: path.join(home.home, name) }).add(t.prompt(name));
  const folders = ["api", "api/docs", "web"].map((name) => path.join(home.home, name));
  expect(titles(statusIn(home, { folders }))).toEqual(["api", "api/docs", "web"]);
});

test("of several config dirs, one that cannot be read is named and the others are read", () => {
  const home = scratchHome();
  const [broken, second] = [path.join(home.home, "broken"), path.join(home.home, "second")];
  fs.symlinkSync(broken, broken, "junction");
  home.session().add(t.prompt("First"));
  new ScratchSession(second, home.workspace).add(t.prompt("Second")).waiting();
  const snapshot = windowOn(home, { configDirs: [home.configDir, broken, second] }).snapshot();
  expect(snapshot.sessions).toMatchObject([
    { title: "Second", configDir: second, state: "waiting" },
    { title: "First" },
  ]);
  expect(snapshot.problems.map(({ message }) => message).join()).toContain(`Cannot read ${broken}`);
});

test("a config dir that appears later is found, and Waypoint does not make it", async () => {
  const home = scratchHome();
  fs.rmSync(home.configDir, { recursive: true });
  const seen = await watch(home);
  expect(fs.existsSync(home.configDir)).toBe(false);
  home.session().add(t.prompt("Late")).live();
  await expect.poll(() => titles(seen), { timeout: 20_000 }).toEqual(["Late"]);
});

test("when watchers run out, Waypoint says so and polls", async () => {
  watching.failure = Object.assign(new Error("inotify"), { code: "ENOSPC" });
  onTestFinished(() => void Object.assign(watching, { failure: null }));
  const home = scratchHome();
  const session = home.session().add(t.prompt("Go")).live();
  const seen = await watch(home);
  await expect
    .poll(() => seen.problems.map(({ message }) => message).join(), { timeout: 20_000 })
    .toMatch(/no watchers left.*polls/);
  session.add(t.title("Polled"));
  await expect.poll(() => titles(seen), { timeout: 20_000 }).toEqual(["Polled"]);
});

test("the paths that are watched do not grow with history", () => {
  const home = scratchHome();
  home.session().add(t.prompt("Go")).live();
  const { scanner } = windowOn(home);
  const [few, many] = [10, 40].map((count) => {
    for (let index = 0; index < count; index++) {
      const text = `# Plan ${count} ${index}`;
      home.session().add(t.approval(text, home.plan(text, text.slice(2))));
    }
    scanner.scan();
    return scanner.inHand.pathsToWatch().size;
  });
  expect(many).toBe(few);
});

test("in an untrusted workspace no git runs, and the panel says what is off", () => {
  const home = scratchHome();
  put(path.join(home.workspace, ".git", "config"), "");
  home.session({ gitBranch: "feature" }).add(t.prompt("Go"), t.bash("gh pr merge 7"));
  const programs = (trusted) => {
    execFileSync.mockClear();
    const { problems } = windowOn(home, { trusted }).panel();
    return [[...new Set(execFileSync.mock.calls.map(([program]) => program))], problems];
  };
  expect(programs(false)).toEqual([[], [expect.stringMatching(/not trusted.*Worktrees/)]]);
  expect(programs(true)).toEqual([["git"], []]);
});
