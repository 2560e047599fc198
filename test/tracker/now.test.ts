// What a live session is doing now, and the waits that the registry alone does not tell.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { isUnderstood } from "../../src/agents/claude/transcript/entries";
import { MINUTE } from "../../src/core/base/time";
import { snapshotOf } from "../../src/core/queue/snapshot";
import { nowWords, stallOf } from "../../src/core/view/now";
import { sessionHeadline } from "../../src/core/view/panel/headline";
import { entriesIn } from "../../src/core/view/sessions/groups";
import { sessionsJson } from "../../src/core/view/sessions/json";
import { statusLine } from "../../src/core/view/statusLine";
import { Scanner } from "../../src/tracker/scan/scanner";
import { put, scopeOf } from "../support/configDir";
import { scratchHome, statusIn, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const NO_FOCUS = { plan: null, session: null, pinned: false };
/** A session that was just prompted, under a clock that the test moves. */
function started() {
  const home = scratchHome();
  let ahead = 0;
  const clock = () => Date.now() + ahead;
  const scanner = new Scanner(scopeOf(home), clock);
  const summary = () => scanner.scan().sessions[0];
  return {
    home,
    session: home.session().add(t.prompt("Go")),
    summary,
    snapshot: () => snapshotOf(scanner.scan(), () => undefined, []),
    words: () => nowWords(summary(), clock()),
    pass(minutes) {
      ahead += minutes * MINUTE;
    },
  };
}

const running = (command) => t.call("Bash", { command });
const inMinutes = (minutes) => new Date(Date.now() + minutes * MINUTE).toISOString();
const wakeUpIn = (minutes) =>
  t.tool("ScheduleWakeup", { reason: "CI takes a while" }, "", { scheduledFor: Date.now() + minutes * MINUTE });
const waitingIn = (home) => statusIn(home).waiting.map(({ certainty, text }) => `${certainty}: ${text}`);

describe("a working session", () => {
  test.each([
    ["Working", []],
    ["Running bun verify", [running("cd api && bun verify 2>&1 | tail -5")]],
    ["Running psql -c ALTER USER me PASSWORD ***", [running(`psql -c "ALTER USER me PASSWORD 'hunter2'"`)]],
    ["Editing limits.ts", [t.call("Edit", { file_path: "/shop/src/limits.ts" })]],
    ["Reading limits.ts", [t.call("Read", { file_path: "/shop/src/limits.ts" })]],
    ["Using WebFetch", [t.call("WebFetch", {})]],
    ["Using release", [t.call("mcp__deploy__release", {})]],
    ["2 subagents", [t.call("Agent", {}, "one"), t.call("Agent", {}, "one")]],
  ])("reads %s", (text, entries) => {
    const { session, words } = started();
    session.add(entries).live("busy");
    expect(words().text).toBe(text);
  });

  test("masks a secret in its command", () => {
    const { session, words } = started();
    session.add(running(`deploy --token ghp_${"a1B2".repeat(9)}`)).live("busy");
    expect(words().text).toMatch(/^Running deploy --token \S*\*\*\*$/);
  });

  test("counts the background subagents that have not ended", () => {
    const { session, words } = started();
    session.add(t.reply("Started.", { pendingBackgroundAgentCount: 2 })).live("busy");
    session.addToSubagent("a", t.prompt("Look"), running("ls")).addToSubagent("b", t.prompt("Look"), t.reply("Seen."));
    expect(words().text).toBe("1 subagent");
  });

  test("counts a subagent from its launch until its notification", () => {
    const { session, words } = started();
    const launch = (agentId) => t.tool("Agent", {}, "", { isAsync: true, status: "async_launched", agentId });
    session.add(launch("a1"), launch("a2"), running("ls")).live("busy");
    expect(words()).toMatchObject({ text: "Running ls", subagents: "2 subagents" });
    const prompt = "<task-notification><task-id>a1</task-id><status>completed</status></task-notification>";
    session.add(t.attachment("queued_command", { prompt }));
    expect(words().subagents).toBe("1 subagent");
  });

  test("names the command that outlasts its turn, and is not silent however long that runs", () => {
    const { session, words, pass } = started();
    const input = { command: "npm run dev", run_in_background: true };
    session.add(t.tool("Bash", input, "", { backgroundTaskId: "b1" }), t.reply("It is up.")).live("shell");
    pass(60);
    expect(words().text).toBe("In the background npm run dev");
  });

  test("gives the tokens of its last reply, or those that a compaction left", () => {
    const { home, session, words } = started();
    const said = t.say("Looking.");
    said.message.usage = { input_tokens: 200, cache_read_input_tokens: 160_000, cache_creation_input_tokens: 6000 };
    session.add(said).live("busy");
    expect(words().tokens).toBe("166k tokens");
    session.add({ type: "system", subtype: "compact_boundary", compactMetadata: { postTokens: 12_000 } });
    expect(statusIn(home).sessions[0].now).toMatchObject({ contextTokens: 12_000, silent: false });
    session.add({ type: "system", subtype: "compact_boundary", compactMetadata: { postTokens: 1 } });
    expect(words().tokens).toBe("1 token");
  });

  test("gives a share of the window that the companion recorded in this process", () => {
    const { session, words } = started();
    const row = (window) => ({ type: "system", pluginRow: { name: "waypoint.context", data: { window } } });
    const said = t.say("Looking.");
    said.message.usage = { input_tokens: 166_000 };
    session.add(row(1_000_000), said).live("busy", { startedAt: 1 });
    expect(words().tokens).toBe("166k tokens (17%)");
    session.add(row(200_000), row("large"), row(-1));
    expect(words().tokens).toBe("166k tokens (83%)");
    session.live("busy", { startedAt: Date.now() + MINUTE });
    expect(words().tokens).toBe("166k tokens");
  });

  test("turns silent as time passes, with no change to a file", () => {
    const { session, snapshot, words, pass } = started();
    session.add(running("bun verify")).live("busy");
    pass(9);
    expect(statusLine(snapshot(), NO_FOCUS).text).toBe("1 working");
    pass(2);
    expect(words()).toMatchObject({ text: "Silent in bun verify", tone: "attention", isCode: true });
    expect(statusLine(snapshot(), NO_FOCUS).text).toBe("1 working (1 silent)");
    expect(sessionHeadline(snapshot().sessions[0], false).caption).toBe("Session silent");
    expect(sessionsJson(snapshot()).groups[0].entries).toMatchObject([{ fact: "silent", now: { silent: true } }]);
  });

  test("is not silent while a subagent writes", () => {
    const { session, words, pass } = started();
    session.add(t.call("Agent", {})).live("busy");
    session.addToSubagent("a", { ...running("ls"), timestamp: inMinutes(25) });
    pass(30);
    expect(words().text).toBe("1 subagent");
    pass(6);
    expect(words().text).toBe("Silent");
  });

  test.skipIf(process.platform !== "linux")("says when its process is suspended", async () => {
    const { session, words } = started();
    const child = spawn("sleep", ["60"]);
    onTestFinished(() => void child.kill("SIGKILL"));
    session.live("busy", { pid: child.pid });
    child.kill("SIGSTOP");
    await expect.poll(() => words().text).toBe("Suspended");
    child.kill("SIGCONT");
    await expect.poll(() => words().text).toBe("Working");
  });
});

test.each(["idle", "waiting"])("a session that is %s is never silent", (status) => {
  const { session, summary, pass } = started();
  session.live(status);
  pass(60);
  expect(stallOf(summary())).toBeNull();
});

test("a scheduled wake-up is neither idle nor silent, until its time has passed", () => {
  const { session, summary, words, pass } = started();
  session.add(wakeUpIn(30), t.reply("I will look again.")).live();
  pass(15);
  expect(words().text).toBe("Wakes in 15m · CI takes a while");
  expect(summary().state).toBe("working");
  pass(16);
  expect(summary().state).toBe("idle");
});

test("a blocked background job needs the user until it goes on", () => {
  const { home, session, snapshot } = started();
  const job = { kind: "bg", jobId: "403fa3b1" };
  const state = (fields) => put(path.join(home.configDir, "jobs", job.jobId, "state.json"), JSON.stringify(fields));
  session.add(t.reply("Stopped.")).live("idle", job);
  state({ state: "done" });
  expect(waitingIn(home)).toEqual([]);
  state({ state: "blocked", needs: "the staging password" });
  expect(waitingIn(home)).toEqual(["declared: the staging password"]);
  expect(entriesIn("needsYou", snapshot())).toHaveLength(1);
  session.add(t.prompt("It is in the vault")).live("busy", job);
  expect(waitingIn(home)).toEqual([]);
});

test("the line by which a job asks is an ask in any session", () => {
  const { home, session } = started();
  session.add(t.reply("needs input: the staging password")).live();
  expect(waitingIn(home)).toEqual(["guessed: needs input: the staging password"]);
});

test("a notice that holds up a call needs the user, and a menu over a running call does not", () => {
  const { home, session, summary } = started();
  const call = running("npm test");
  session.add(call).waiting("dialog open");
  expect(waitingIn(home)).toEqual(["confirmed: A notice has stopped the turn."]);
  expect(summary()).toMatchObject({ state: "waiting", hasTurnEnded: false });
  session.add({ type: "call-started", toolUseId: call.message.content[0].id });
  expect(waitingIn(home)).toEqual([]);
});

test("a first call that was written before its prompt still names its dialog, and gets its result", () => {
  const home = scratchHome();
  const session = home.session();
  const [call, result] = t.tool("Bash", { command: "npm test" }, "Tests: 3 passed, 3 total");
  const window = windowOn(home);
  session.add(call).waiting("permission prompt");
  const waiting = () => window.status().waiting.map(({ text }) => text);
  const before = waiting();
  expect(before).toEqual([expect.stringContaining("npm test")]);
  session.add({ ...t.prompt("Run the limiter tests"), timestamp: inMinutes(-1) });
  expect(waiting()).toEqual(before);
  session.add(result, t.reply("They pass.")).live();
  expect(window.snapshot().sessions).toMatchObject([{ title: "Run the limiter tests", editsSincePass: 0 }]);
});

test("an MCP server's form names its tool", () => {
  const { home, session } = started();
  session.add(t.call("mcp__deploy__release", {})).waiting("input needed");
  expect(waitingIn(home)).toEqual(["confirmed: mcp__deploy__release asks for input."]);
});

test("a goal titles its session, and answers an earlier ask", () => {
  const home = scratchHome();
  const goal = (condition) => t.attachment("goal_status", { met: false, sentinel: true, condition });
  const session = home.session().add(goal("Add a log"), t.reply("Should it be SQLite or flat files?")).live();
  expect(statusIn(home)).toMatchObject({ sessions: [{ title: "Add a log" }], waiting: [{ kind: "prose" }] });
  session.add(goal("Use SQLite"), t.reply("Done."));
  expect(waitingIn(home)).toEqual([]);
});

test("a session in a project folder with a chosen name is found by its own folder", () => {
  const home = scratchHome();
  const [here, elsewhere] = [home.session(), home.session({ cwd: home.home })];
  for (const one of [here, elsewhere])
    put(path.join(home.configDir, "projects", "chosen", `${one.id}.jsonl`), one.lines([t.prompt("Go")]));
  expect(statusIn(home).sessions.map(({ id }) => id)).toEqual([here.id]);
});

test("an archived session is not listed until a later prompt", () => {
  const { home, session } = started();
  const window = windowOn(home);
  expect(window.status().sessions).toHaveLength(1);
  put(path.join(session.transcript.replace(/\.jsonl$/, ""), "archived.json"), '{"archived":true}');
  expect(window.status().sessions).toHaveLength(0);
  session.add(t.prompt("Go on"));
  expect(window.status().sessions).toHaveLength(1);
});

test.each([
  [true, false],
  [false, true],
])("an edit with staged: %s counts as made: %s", (staged, hasEdited) => {
  const { home, session, summary } = started();
  const file_path = path.join(home.workspace, "limits.ts");
  fs.writeFileSync(file_path, "a");
  session.add(t.tool("Edit", { file_path, old_string: "a", new_string: "b" }, "", { staged }));
  expect(summary().hasEdited).toBe(hasEdited);
});

test("the entry that /color writes is understood", () => {
  expect(isUnderstood({ type: "agent-color" })).toBe(true);
});
