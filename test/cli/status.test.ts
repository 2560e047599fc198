import path from "node:path";
import { expect, test } from "vitest";
import { openStore } from "../../src/store/store";
import { fail } from "../../src/system/errors";
import { carrying, UNMARKED } from "../support/carrying";
import { waypoint } from "../support/cli";
import { planText, scratchHome } from "../support/scan";
import * as t from "../support/transcript";

function blockedHome() {
  const home = scratchHome();
  const text = planText("Limiter \x1b[31m", "x Core\n- PR: https://github.com/acme/shop-api/pull/41", "! Rollout");
  home
    .session()
    .live()
    .add(t.prompt("Plan"), t.approval(text, home.plan(text)));
  home.session({ cwd: path.join(home.home, "other") }).add(t.prompt("Elsewhere"));
  return home;
}

test("status covers the current folder, and --all every folder", async () => {
  const home = blockedHome();
  const json = async (...args) => JSON.parse((await waypoint(home, ["status", "--json", "--offline", ...args])).stdout);
  expect(await json()).toMatchObject({
    version: 1,
    sessions: [{}],
    plans: [{ pulls: [{ need: null }] }],
    waiting: [{ kind: "step" }],
  });
  expect((await json("--all")).sessions).toHaveLength(2);
  expect((await json("--workspace", "../other")).sessions).toMatchObject([{ title: "Elsewhere" }]);
});

test("status shows a manual item that was ticked in a window", async () => {
  const { home, window } = carrying(`${UNMARKED}\n- Flood it\n`);
  const { item } = window.panel().verification.rows[1].tick.toggle;
  openStore(home.configDir).reviewed.put(item.key, item, fail);
  const status = async (...args) => (await waypoint(home, ["status", "--offline", ...args])).stdout;
  expect(JSON.parse(await status("--json")).plans[0].verification).toMatchObject([
    { kind: "command", text: "npm test", state: "never run" },
    { kind: "manual", text: "Flood it", state: "ticked" },
  ]);
  expect(await status()).toMatch(/VERIFICATION +1 of 2/);
});

test("status for people fits 48 columns, and passes on no escape sequence", async () => {
  const { stdout } = await waypoint(blockedHome(), ["status", "--offline"], { COLUMNS: "48" });
  for (const part of ["Limiter", "WP2 · 1 of 2 done", "#41", "blocked on you"]) expect(stdout).toContain(part);
  expect(stdout).not.toContain("\x1b");
  expect(Math.max(...stdout.split("\n").map((line) => line.length))).toBeLessThanOrEqual(48);
});

test.each([
  [[], "no command"],
  [["stats"], 'unknown command "stats"'],
  [["status", "--bogus"], "'--bogus'\nUsage:\n  waypoint status [--json"],
  [["why", "gone.ts:3"], "gone.ts: there is no such file"],
  [["status", "--all", "--workspace", "."], "not both"],
  [["status", "--config-dir", "missing"], "is not a folder"],
  [["status", "--host", "git.example.com=svn"], 'must be "github" or "gitlab"'],
])("%j is a usage error", async (args, message) => {
  expect(await waypoint(scratchHome(), args)).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});
