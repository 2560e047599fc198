import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { installCompanion } from "../../../src/agents/claude/companionInstall";
import { claimIncidents } from "../../../src/store/incidents";
import { syncSettings } from "../../../src/store/options";
import { SharedPollCache } from "../../../src/store/sharedPollCache";
import { waypoint } from "../../support/cli";
import { put } from "../../support/configDir";
import { planText, scratchHome, windowOn } from "../../support/scan";
import * as t from "../../support/transcript";

/** A home with a plan in its real config dir, and the path of one that is not there. */
function mistyped() {
  const home = scratchHome();
  const text = planText("Limiter", "~ Core");
  home.session().add(t.prompt("Plan it"), t.approval(text, home.plan(text, "limiter")));
  return { home, missing: path.join(home.home, ".cluade") };
}

test.each([
  ["saving settings", (missing) => syncSettings(missing, {}, { sizeLimit: 5 })],
  ["claiming a notification", (missing) => claimIncidents(missing, [["key"]], 0)],
  [
    "installing the companion",
    (missing, home) => {
      put(path.join(home.workspace, "companion", ".claude-plugin", "plugin.json"), '{"version":"1.0.0"}');
      installCompanion(missing, home.workspace);
    },
  ],
])("%s says that the config dir is missing, and does not create it", (_, write) => {
  const { home, missing } = mistyped();
  expect(() => write(missing, home)).toThrow(`the config dir ${missing} does not exist`);
  expect(fs.existsSync(missing)).toBe(false);
});

test("another config dir's plan shows, though it cannot be kept", () => {
  const { home, missing } = mistyped();
  const { plans, problems } = windowOn(home, { configDirs: [missing, home.configDir] }).snapshot();
  expect(plans.map(({ title }) => title)).toEqual(["Limiter"]);
  expect(problems[0].message).toContain(`the config dir ${missing} does not exist`);
  expect(fs.existsSync(missing)).toBe(false);
});

test("polling goes on without the shared cache", async () => {
  const { missing } = mistyped();
  const cache = new SharedPollCache(missing);
  let hasPolled = false;
  await cache.alone("host", new AbortController().signal, async () => {
    await cache.write("host", {});
    hasPolled = true;
  });
  expect([hasPolled, fs.existsSync(missing)]).toEqual([true, false]);
});

test.each(["status", "doctor --offline", "gate replay", "companion status", "companion remove"])(
  "waypoint %s does not create it",
  async (command) => {
    const { home, missing } = mistyped();
    const { code } = await waypoint(home, command.split(" "), { CLAUDE_CONFIG_DIR: missing });
    expect([code, fs.existsSync(missing)]).toEqual([0, false]);
  },
);
