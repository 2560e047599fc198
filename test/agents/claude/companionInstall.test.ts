import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  companionFolder,
  companionIn,
  installationIn,
  installCompanion,
  isBundledCopy,
  removeCompanion,
  updateCompanion,
} from "../../../src/agents/claude/companionInstall";
import { put } from "../../support/configDir";
import { scratchHome } from "../../support/scan";

vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, renameSync: vi.fn(real.renameSync) };
});

function setUp() {
  const { home, configDir } = scratchHome();
  const bundle = (version) => {
    for (const kind of ["companion", "companion-answering"]) {
      const plugin = path.join(home, version, kind);
      put(path.join(plugin, ".claude-plugin", "plugin.json"), JSON.stringify({ name: "waypoint", version }));
      put(path.join(plugin, `${version}.js`), kind);
    }
    return path.join(home, version);
  };
  const folder = companionFolder(configDir);
  return { configDir, folder, bundle, scripts: () => fs.readdirSync(folder).filter((name) => name.endsWith(".js")) };
}

test("installs and removes one folder, and touches nothing else", () => {
  const { configDir, bundle, scripts } = setUp();
  installCompanion(configDir, bundle("1.0.0"));
  expect(installationIn(configDir)).toMatchObject({ state: "installed", version: "1.0.0" });
  expect(scripts()).toEqual(["1.0.0.js"]);
  expect(removeCompanion(configDir)).toContain("Removed");
  expect(fs.readdirSync(configDir, { recursive: true })).toEqual(["skills"]);
  expect(removeCompanion(configDir)).toBe("The companion is not installed.");
});

test("removing deletes what the companion stored, also later, and nothing of another plugin's", () => {
  const { configDir, bundle } = setUp();
  const store = path.join(configDir, "plugins", "store");
  const write = (name, key) => put(path.join(store, name), JSON.stringify({ [key]: {} }));
  const own = "waypoint_skills-dir-0123456789ab.json";
  const others = ["waypoint_inline-0123456789ab.json", "waypoints_skills-dir-0123456789ab.json"];
  installCompanion(configDir, bundle("1.0.0"));
  for (const name of [own, ...others]) write(name, "note /plan.md");
  removeCompanion(configDir);
  expect(fs.readdirSync(store).sort()).toEqual(others);

  write(own, "session 1");
  expect(removeCompanion(configDir)).toBe("The companion is not installed. Removed what it had stored.");
  expect(fs.readdirSync(store).sort()).toEqual(others);

  write(own, "routes");
  expect(removeCompanion(configDir)).toBe("The companion is not installed.");
  expect(fs.readdirSync(store)).toContain(own);
});

test("a process from before the first install needs a restart, and an update asks for none", () => {
  const { configDir, folder, bundle } = setUp();
  const standing = () => [0, 999, 1001].map((startedAt) => companionIn(configDir, { startedAt }));
  onTestFinished(() => void vi.useRealTimers());
  expect(standing()).toEqual(["absent", "absent", "absent"]);
  vi.setSystemTime(1000);
  installCompanion(configDir, bundle("1.0.0"));
  vi.setSystemTime(2000);
  updateCompanion(configDir, bundle("2.0.0"), false);
  expect(standing()).toEqual(["loaded", "needs-restart", "loaded"]);

  put(path.join(folder, ".installed-by-waypoint.json"), '{"version":"1.0.0"}');
  updateCompanion(configDir, bundle("2.0.0"), false);
  expect(standing(), "the time of the install is unknown").toEqual(["loaded", "loaded", "loaded"]);
});

test("an update replaces the whole copy, and never installs or downgrades", () => {
  const { configDir, bundle, scripts } = setUp();
  updateCompanion(configDir, bundle("0.9.0"), false);
  expect(installationIn(configDir).state).toBe("absent");
  installCompanion(configDir, bundle("0.9.0"));
  updateCompanion(configDir, bundle("0.10.0"), false);
  updateCompanion(configDir, bundle("0.9.0"), false);
  expect(installCompanion(configDir, bundle("0.9.0"))).toContain("0.10.0 is installed and stays");
  expect(scripts()).toEqual(["0.10.0.js"]);
});

test("the opt-in decides which plugin is installed, whatever the versions", () => {
  const { configDir, folder, bundle, scripts } = setUp();
  const kind = () => fs.readFileSync(path.join(folder, scripts()[0]), "utf8");
  installCompanion(configDir, bundle("1.0.0"));
  expect(kind()).toBe("companion");
  updateCompanion(configDir, bundle("1.0.0"), true);
  expect(kind()).toBe("companion-answering");
  installCompanion(configDir, bundle("2.0.0"));
  expect(kind(), "the command line keeps the kind").toBe("companion-answering");
  updateCompanion(configDir, bundle("1.0.0"), false);
  expect(kind()).toBe("companion");
});

test.each([
  ["an editor's update", (configDir, dist) => updateCompanion(configDir, dist, false)],
  ["the command line", (configDir, dist) => installCompanion(configDir, dist)],
])("%s takes answering out of a release that always had it", (_, update) => {
  const { configDir, folder, bundle } = setUp();
  fs.cpSync(path.join(bundle("0.2.0"), "companion-answering"), folder, { recursive: true });
  put(path.join(folder, ".installed-by-waypoint.json"), '{"version":"0.2.0","since":1}');
  update(configDir, bundle("0.3.0"));
  expect(fs.readFileSync(path.join(folder, "0.3.0.js"), "utf8")).toBe("companion");
});

test.each(["1.0.0.js", "added.js"])("an update undoes a change to %s, and leaves a true copy alone", (name) => {
  const { configDir, folder, bundle } = setUp();
  const dist = bundle("1.0.0");
  installCompanion(configDir, dist);
  put(path.join(folder, name), "changed");
  expect(isBundledCopy(configDir, dist, false)).toBe(false);
  updateCompanion(configDir, dist, false);
  expect(isBundledCopy(configDir, dist, false)).toBe(true);
  const { ino } = fs.statSync(folder);
  updateCompanion(configDir, dist, false);
  expect(fs.statSync(folder).ino).toBe(ino);
});

test("a failed swap puts the old copy back", async () => {
  const { configDir, folder, bundle, scripts } = setUp();
  installCompanion(configDir, bundle("1.0.0"));
  const { renameSync } = await import("node:fs");
  renameSync.mockImplementationOnce(fs.renameSync).mockImplementationOnce(() => {
    throw Object.assign(new Error(), { code: "EBUSY" });
  });
  expect(() => updateCompanion(configDir, bundle("2.0.0"), false)).toThrow("another program has locked it");
  expect(scripts()).toEqual(["1.0.0.js"]);
  expect(fs.readdirSync(path.dirname(folder))).toEqual(["waypoint"]);
});

test.each([
  ["another plugin of the same name", (folder, other) => fs.cpSync(other, folder, { recursive: true })],
  ["a file", (folder) => put(folder, "mine")],
  ["a link", (folder, other) => fs.symlinkSync(other, folder, "junction")],
])("%s is left alone", (_, make) => {
  const { configDir, folder, bundle } = setUp();
  fs.mkdirSync(path.dirname(folder));
  make(folder, path.join(bundle("0.1.0"), "companion"));
  const { ino } = fs.lstatSync(folder);
  updateCompanion(configDir, bundle("1.0.0"), false);
  expect(() => installCompanion(configDir, bundle("1.0.0"))).toThrow("was not installed by Waypoint");
  expect(() => removeCompanion(configDir)).toThrow("was not installed by Waypoint");
  expect(fs.lstatSync(folder).ino).toBe(ino);
});
