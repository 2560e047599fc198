import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { syncSettings } from "../../../src/store/options";
import { mistakeIn } from "../../../src/system/configDirMistake";
import { LocalScanService } from "../../../src/tracker/scan/localScanService";
import { Tracker } from "../../../src/tracker/tracker";
import { waypoint } from "../../support/cli";
import { put, scopeOf } from "../../support/configDir";
import { scratchHome } from "../../support/scan";
import * as t from "../../support/transcript";

function usedHome() {
  const home = scratchHome();
  home.session().add(t.prompt("Plan it"));
  put(path.join(home.home, ".claude.json"), "{}");
  put(path.join(home.home, "projects", "shop", "README.md"), "");
  return home;
}

describe.each([
  ["the home folder", ".", "should be"],
  ["its projects folder", ".claude/projects", "should be"],
  ["a file", ".claude.json", "is not a folder"],
])("with %s as the config dir", (_, relative, cause) => {
  function setUp() {
    const home = usedHome();
    const list = () => fs.readdirSync(home.home, { recursive: true }).sort();
    const before = list();
    return { home, wrong: path.join(home.home, relative), expectNoWrite: () => expect(list()).toEqual(before) };
  }

  test("a window has one problem, and writes nothing", async () => {
    const { home, wrong, expectNoWrite } = setUp();
    const scope = { ...scopeOf(home), configDirs: [wrong] };
    const tracker = new Tracker({
      openScanService: (listener) => new LocalScanService({ scope, now: Date.now, mode: "watch" }, listener),
      forges: null,
      now: Date.now,
    });
    await tracker.scanService.refresh();
    await tracker.scanService.write("mark", [{ kind: "installed", at: 1 }]).catch(() => {});
    await tracker.scanService.refresh();
    const { problems } = tracker.snapshot;
    tracker.dispose();
    expect(problems).toEqual([{ code: "wrong-config-dir", message: expect.stringContaining(cause) }]);
    expect(() => syncSettings(wrong, {}, { sizeLimit: 5 })).toThrow(cause);
    expectNoWrite();
  });

  test.each(["status", "status --watch", "doctor --offline", "companion install"])(
    "waypoint %s says the one cause",
    async (command) => {
      const { home, wrong, expectNoWrite } = setUp();
      const args = command.split(" ");
      const runs = [
        waypoint(home, [...args, "--config-dir", wrong]),
        waypoint(home, args, { CLAUDE_CONFIG_DIR: wrong }),
      ];
      for (const { code, stdout, stderr } of await Promise.all(runs))
        expect([code, stdout, stderr.trim().split("\n")]).toEqual([2, "", [expect.stringContaining(cause)]]);
      expectNoWrite();
    },
  );
});

test("a project's folder leads to the config dir around it", () => {
  const { configDir } = usedHome();
  const [project] = fs.readdirSync(path.join(configDir, "projects"));
  expect(mistakeIn(path.join(configDir, "projects", project))).toContain(`should be ${configDir},`);
});

test("a new config dir is no mistake, nor is any that Claude Code has used", () => {
  const { home, configDir } = usedHome();
  const fresh = [path.join(configDir, "work"), path.join(home, "projects", "claude")];
  for (const folder of fresh) fs.mkdirSync(folder);
  expect([configDir, ...fresh].map(mistakeIn)).toEqual([null, null, null]);
  fs.mkdirSync(path.join(home, "projects", "-home-dev-shop"));
  expect(mistakeIn(home)).toBeNull();
});
