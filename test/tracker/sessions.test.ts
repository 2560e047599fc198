import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { chooseConfigDir } from "../../src/agents/claude/configDir";
import { put } from "../support/configDir";
import { planText, scratchHome, statusIn, trackerOn, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const titles = (status) => status.sessions.map(({ title }) => title).sort();

test("the config dir is the first that is set", () => {
  expect(chooseConfigDir("", undefined, " /b ", "/c")).toBe(path.resolve("/b"));
  expect(chooseConfigDir("~/.claude")).toBe(chooseConfigDir());
});

test("a workspace has the sessions of its folders and worktrees, and of no other", () => {
  const home = scratchHome();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: home.workspace,
      stdio: "ignore",
    });
  git("init");
  git("commit", "--allow-empty", "-m", "first");
  git("worktree", "add", "../tree");
  const cwds = {
    root: "shop-api",
    below: "shop-api/src",
    worktree: "tree",
    sibling: "shop-api-v2",
    sameName: "shop.api",
  };
  for (const [name, cwd] of Object.entries(cwds)) home.session({ cwd: path.join(home.home, cwd) }).add(t.prompt(name));
  expect(titles(statusIn(home))).toEqual(["below", "root", "worktree"]);
  expect(titles(statusIn(home, { trusted: false }))).toEqual(["below", "root"]);
  expect(titles(statusIn(home, { folders: null }))).toHaveLength(5);

  git("worktree", "remove", "../tree");
  expect(titles(statusIn(home))).toEqual(["below", "root", "worktree"]);
  git("init", "../tree");
  expect(titles(statusIn(home))).toEqual(["below", "root"]);
});

test("an old session is left out unless it is live or every age is asked for", () => {
  const home = scratchHome();
  const session = home.session().add(t.prompt("old"));
  fs.utimesSync(session.transcript, 1, 1);
  expect([titles(statusIn(home)), titles(statusIn(home, { recentDays: null }))]).toEqual([[], ["old"]]);
  session.live();
  expect(titles(statusIn(home))).toEqual(["old"]);
});

test("a half-written line waits for its end, and a damaged one is skipped and counted", () => {
  const home = scratchHome();
  const [session, window] = [home.session().add(t.prompt("first")), windowOn(home)];
  const line = Buffer.from(session.lines([t.title("naïve ☕")]));
  const cut = line.indexOf("☕") + 1;
  session.addText(line.subarray(0, cut));
  expect(window.status()).toMatchObject({ sessions: [{ title: "first" }], problems: [] });
  session.addText(line.subarray(cut)).addText("{broken\n\n");
  expect(window.status()).toMatchObject({
    sessions: [{ title: "naïve ☕" }],
    problems: ["Skipped 1 damaged line in 1 transcript."],
  });
});

test("a rewritten transcript is read again from its start", () => {
  const home = scratchHome();
  const [session, window] = [home.session().add(t.prompt("first")), windowOn(home)];
  window.status();
  fs.writeFileSync(session.transcript, session.lines([t.prompt("second"), t.reply("Longer than before")]));
  expect(titles(window.status())).toEqual(["second"]);
});

test("a folder that cannot be read is a line that names it, and the rest still works", () => {
  const home = scratchHome();
  home.session().add(t.prompt("Paint the shed"));
  const registry = put(path.join(home.configDir, "sessions"), "a file");
  expect(statusIn(home)).toMatchObject({
    sessions: [{ title: "Paint the shed" }],
    problems: [`Cannot read ${registry}: it is not a folder.`],
  });
});

test("the tracker follows a live session by itself, through a move to a worktree", async () => {
  const home = scratchHome();
  const tracker = trackerOn(home);
  const eventually = (check) => vi.waitFor(() => check(tracker.snapshot), 20_000);
  await tracker.refresh();

  const session = home.session().add(t.prompt("Go"), t.ask("Which?", "A")).waiting("input needed");
  await eventually(({ waits }) => expect(waits).toMatchObject([{ kind: "question" }]));

  const before = session.transcript;
  session.cwd = path.join(home.workspace, ".claude", "worktrees", "wp2");
  fs.mkdirSync(path.dirname(session.transcript));
  fs.renameSync(before, session.transcript);
  const text = planText("Limiter", "  Core");
  session.add({ type: "relocated", relocatedCwd: session.cwd }, t.approval(text, home.plan(text))).live("busy");
  await eventually(({ sessions, plans }) =>
    expect([sessions, plans]).toMatchObject([[{ cwd: session.cwd, state: "working" }], [{ finished: false }]]),
  );

  home.plan(planText("Limiter", "x Core"));
  await eventually(({ plans }) => expect(plans[0].finished).toBe(true));
});

test("a registry file that is caught in mid-write does not pass for an ended session", () => {
  const home = scratchHome();
  const session = home.session().add(t.prompt("Go")).live();
  const { scanner } = windowOn(home);
  scanner.scan();
  const folder = path.join(home.configDir, "sessions");
  for (const name of fs.readdirSync(folder)) fs.truncateSync(path.join(folder, name), 10);
  expect(scanner.registrationOf(session.id)).toMatchObject({ session: session.id });
});

test("a live session's first prompt is seen without a full scan", () => {
  const home = scratchHome();
  const session = home.session().live();
  const { scanner } = windowOn(home);
  scanner.scan();
  session.add(t.prompt("First"));
  expect(scanner.scan(false).sessions).toMatchObject([{ title: "First" }]);
});
