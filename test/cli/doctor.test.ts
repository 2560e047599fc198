import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { version } from "../../package.json";
import { companionFolder, installCompanion } from "../../src/agents/claude/companionInstall";
import { checkConfigDir } from "../../src/agents/claude/configDirCheck";
import { checkAccess } from "../../src/forges/access";
import { serve } from "../../src/system/sockets";
import { checkCompanion } from "../../src/tracker/doctor/companionLines";
import { runDoctor } from "../../src/tracker/doctor/doctor";
import { LocalScanService } from "../../src/tracker/scan/localScanService";
import { Tracker } from "../../src/tracker/tracker";
import { waypoint } from "../support/cli";
import { put, scopeOf } from "../support/configDir";
import { startGitHub, startGitLab } from "../support/forges";
import { holding } from "../support/forges/following";
import { planText, scratchHome } from "../support/scan";
import * as t from "../support/transcript";

test("it says where it looked and what it did not understand, and repeats no conversation", async () => {
  const home = scratchHome();
  const text = planText("Secret plan", "~ Secret step");
  const session = home.session().add(t.prompt("Secret prompt"), t.approval(text, home.plan(text, "secret")));
  session
    .add({ type: "hologram" }, { type: "Secret words" }, { type: "user", msg: "Secret" })
    .addText("Secret\n")
    .live();
  const missing = path.join(home.home, "missing");
  const { code, stdout } = await waypoint(home, [
    "doctor",
    "--offline",
    "--config-dir",
    home.configDir,
    "--config-dir",
    missing,
  ]);
  expect(code).toBe(0);
  for (const part of [
    `Config dir ${path.join("~", ".claude")}`,
    "1 session in scope, 1 live",
    "Claude Code versions: 2.1.358",
    "! Entries not understood: 3 of 6 (50.0%): ?, hologram, user\n      Claude Code's format may have changed",
    "1 damaged",
    "! Cannot be read: it does not exist",
    "The companion is not installed",
  ])
    expect(stdout).toContain(part);
  expect(stdout).not.toMatch(/secret/i);
  expect(stdout).not.toContain(home.home);
});

test.each([
  ["{ gate", "it is not valid JSON"],
  ['{ "sizeLimit": "big" }', "sizeLimit must be a number"],
])("it names an options file that says %s", async (text, cause) => {
  const home = scratchHome();
  const file = path.join(".claude", "waypoint", "options.json");
  put(path.join(home.home, file), text);
  const { stdout } = await waypoint(home, ["doctor", "--offline"]);
  expect(stdout).toContain(`! ${path.join("~", file)} is ignored: ${cause}.\n      Fix the file`);
});

test.skipIf(process.platform === "win32")(
  "with answering off, it flags a socket that passes for a window's",
  async () => {
    const home = scratchHome();
    const server = await serve(home.configDir, (_, exchange) => exchange.respond({ kind: "pong", sessions: [] }));
    onTestFinished(server.close);
    const { stdout } = await waypoint(home, ["doctor", "--offline"]);
    expect(stdout).toContain(`! A stray socket listens at ~/.claude/waypoint/sockets/${path.basename(server.path)}`);
  },
);

test("it flags a companion of the wrong kind, and one whose files differ", () => {
  const { configDir, workspace: dist } = scratchHome();
  for (const kind of ["companion", "companion-answering"]) {
    put(path.join(dist, kind, ".claude-plugin", "plugin.json"), JSON.stringify({ version }));
    put(path.join(dist, kind, "register.js"), kind);
  }
  const line = (setting?) => checkCompanion(checkConfigDir(configDir, []), dist, setting).lines[0];
  installCompanion(configDir, dist, true);
  expect(line()).toEqual([expect.stringContaining("with answering"), false]);
  expect(line(false)).toEqual([expect.stringContaining("though that is off here"), expect.any(String)]);
  installCompanion(configDir, dist, false);
  expect(line(false)).toEqual([expect.stringContaining("without answering"), false]);
  put(path.join(companionFolder(configDir), "register.js"), "companion-answering");
  expect(line(false)).toEqual([expect.stringContaining("its files differ"), expect.stringContaining("replaces them")]);
});

async function forges() {
  const both = await Promise.all([startGitHub(), startGitLab()]);
  onTestFinished(() => Promise.all(both.map((forge) => forge.close())));
  return both;
}

function reportOn(hosts, tokens, now = Date.now) {
  const scope = scopeOf(scratchHome());
  const tracker = new Tracker({
    openScanService: (listener) => new LocalScanService({ scope, now: Date.now, mode: "once" }, listener),
    forges: { hosts: () => ({ hosts, problems: [] }), tokens, interval: () => ({}) },
    now,
  });
  return runDoctor(tracker, "").finally(() => tracker.dispose());
}

test("it gives each host's sign-in and rate limit, each rejected source, and no token", async () => {
  const [github, gitlab] = await forges();
  const report = await reportOn([github.host, gitlab.host], holding("stale-token", github.token));
  expect(report).toMatch(/! .* rejected the token from store 1\..*\n +Waypoint uses the next one/);
  expect(report).toContain("signed in with the token from store 2; 4990 of 5000 left");
  expect(report).toMatch(/! .* rejected the token from store 1 and store 2.*\n.*glab auth login/);
  for (const absent of ["stale-token", github.token, "lacks"]) expect(report).not.toContain(absent);
});

test.each([
  [
    { body: { resources: { graphql: { limit: 5000, remaining: 40, reset: 600 } } } },
    /! .*; 40 of 5000 left, renewed in 10m\n +Wait for the limit/,
  ],
  [{ status: 429, headers: { "retry-after": "300" }, body: {} }, /! .* Polling resumes in 5m\./],
  [{ headers: { "x-oauth-scopes": "gist, public_repo" }, body: {} }, /! The token lacks the repo scope.*\n.*Sign In/],
])("it warns of %j", async (reply, warning) => {
  const [github] = await forges();
  github.intercept(() => reply);
  expect(await reportOn([github.host], holding(github.token), () => 0)).toMatch(warning);
});

test("GitLab's limit is read from its headers, and without a token nothing is sent", async () => {
  const [, gitlab] = await forges();
  expect((await checkAccess(gitlab.host, holding(), Date.now)).answer.problem.cause).toBe("signed-out");
  expect(gitlab.requests).toEqual([]);
  Object.assign(gitlab.headers, { "ratelimit-limit": "2000", "ratelimit-remaining": "1999", "ratelimit-reset": "60" });
  const { answer } = await checkAccess(gitlab.host, holding(gitlab.token), Date.now);
  expect(answer.limit).toEqual({ limit: 2000, remaining: 1999, reset: 60 });
});

test("it shortens the home folder, and no folder whose name only starts like it", async () => {
  const home = scratchHome();
  const { stdout } = await waypoint(home, ["doctor", "--offline", "--workspace", `${home.home}x`]);
  expect(stdout).toContain(`Folders: ${home.home}x`);
});
