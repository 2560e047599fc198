import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkAccess } from "../../src/forges/access";
import { runDoctor } from "../../src/tracker/doctor/doctor";
import { LocalScanService } from "../../src/tracker/scan/localScanService";
import { Tracker } from "../../src/tracker/tracker";
import { waypoint } from "../support/cli";
import { startGitHub, startGitLab } from "../support/forges";
import { planText, scopeOf, scratchHome } from "../support/scan";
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
    "Not installed",
  ])
    expect(stdout).toContain(part);
  expect(stdout).not.toMatch(/secret/i);
  expect(stdout).not.toContain(home.home);
});

async function forges() {
  const both = await Promise.all([startGitHub(), startGitLab()]);
  onTestFinished(() => Promise.all(both.map((forge) => forge.close())));
  return both;
}

test("it gives each host's sign-in and rate limit, and no token", async () => {
  const [github, gitlab] = await forges();
  const graphql = { limit: 5000, remaining: 40, reset: 600 };
  github.intercept(({ path: asked }) =>
    asked.endsWith("/rate_limit") ? { body: { resources: { graphql } } } : undefined,
  );
  const scope = scopeOf(scratchHome());
  const tracker = new Tracker({
    openScanService: (listener) => new LocalScanService({ scope, now: Date.now, mode: "once" }, listener),
    forges: {
      hosts: () => ({ hosts: [github.host, gitlab.host], problems: [] }),
      token: async () => github.token,
      interval: () => ({}),
    },
    now: () => 0,
  });
  const report = await runDoctor(tracker).finally(() => tracker.dispose());
  expect(report).toMatch(/! .*: signed in; 40 of 5000 left, renewed in 10m\n +Wait for the limit/);
  expect(report).toMatch(/! .* rejected the token.*\n.*glab auth login/);
  expect(report).not.toContain(github.token);
});

test("GitLab's limit is read from its headers, and without a token nothing is sent", async () => {
  const [, gitlab] = await forges();
  expect(await checkAccess(gitlab.host, async () => null, Date.now)).toMatchObject({
    problem: { cause: "signed-out" },
  });
  expect(gitlab.requests).toEqual([]);
  Object.assign(gitlab.headers, { "ratelimit-limit": "2000", "ratelimit-remaining": "1999", "ratelimit-reset": "60" });
  const { limit } = await checkAccess(gitlab.host, async () => gitlab.token, Date.now);
  expect(limit).toEqual({ limit: 2000, remaining: 1999, reset: 60 });
});

test("it shortens the home folder, and no folder whose name only starts like it", async () => {
  const home = scratchHome();
  const { stdout } = await waypoint(home, ["doctor", "--offline", "--workspace", `${home.home}x`]);
  expect(stdout).toContain(`Folders: ${home.home}x`);
});
