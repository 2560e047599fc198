// Teams, the agent view, containers, and turns that no person starts.
import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { DAY, HOUR } from "../../src/core/base/time";
import { planText, scratchHome, statusIn, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const ASK = "Should the log be kept in SQLite or in flat files?";
const PULL = "https://github.com/acme/kiln/pull/73";
const NOTE = { items: [{ kind: "decision", text: "Migrate tonight?" }] };
const waits = ({ waiting }) => waiting.map(({ kind, text }) => `${kind}: ${text}`);
const told = (content, fields = {}) => ({ type: "user", message: { role: "user", content }, ...fields });
const blocks = (...texts) => texts.map((text) => ({ type: "text", text }));
const opened = (file) => `<ide_opened_file>The user opened the file ${file} in the IDE.</ide_opened_file>`;
const fromTeammate = told('Another Claude session sent a message:\n<teammate-message teammate_id="glazer">Done');

const NOT_THE_USER = [
  ["a task notification", [t.taskNotification()]],
  [
    "a schedule",
    [
      { type: "system", subtype: "scheduled_task_fire" },
      told("Check the build", { isMeta: true, turnOrigin: "scheduled" }),
    ],
  ],
  ["a teammate's message", [fromTeammate]],
  ["an older teammate's message", [told('<teammate-message teammate_id="glazer">Done</teammate-message>')]],
  ["a hook's feedback", [told("Stop hook feedback: run the tests", { isMeta: true })]],
];

describe.each(NOT_THE_USER)("%s", (_, entries) => {
  test("leaves an ask open, during its turn and after it, until the user speaks", () => {
    const home = scratchHome();
    const window = windowOn(home);
    const session = home.session().add(t.prompt("Add a log"), t.reply(ASK), entries, t.bash("ls")).live("busy");
    expect(waits(window.status())).toEqual([`prose: ${ASK}`]);
    session.add(t.reply("The build is green.")).live();
    expect(waits(window.status())).toEqual([`prose: ${ASK}`]);
    session.add(t.prompt("SQLite"), t.reply("Done."), entries, t.reply("The build is green."));
    expect(waits(window.status())).toEqual([]);
  });

  test("leaves a note open", () => {
    const home = scratchHome();
    home.session().add(t.prompt("Go"), t.handoff(NOTE), t.reply("Over to you."), entries, t.reply("Noted.")).live();
    expect(waits(statusIn(home))).toEqual([expect.stringMatching(/^handoff: .*Migrate tonight/)]);
  });
});

describe("the user's words", () => {
  const command = "<command-message>fix</command-message>\n<command-name>/fix</command-name>\n<command-args>";
  test.each([
    [`${command}KLN-204 drift</command-args>`, "/fix KLN-204 drift"],
    [blocks(opened("/x/a.ts"), "Why so slow?"), "Why so slow?"],
    [`<ide_selection>const a = 1;</ide_selection>\n${opened("/x/a.ts")} Why so slow?`, "Why so slow?"],
  ])("in %j are the title", (content, title) => {
    const home = scratchHome();
    home.session().add(t.prompt(content), t.reply("Done."));
    expect(statusIn(home).sessions[0].title).toBe(title);
  });

  test.each([
    [(plan) => blocks(opened(plan), "Why so slow?"), false],
    [(plan) => blocks(opened("/x/a.ts"), `Carry on with ${plan}`), true],
    [(plan) => `${command}${plan}</command-args>`, true],
  ])("alone join a plan: %#", (content, joins) => {
    const home = scratchHome();
    const text = planText("Log", "~ Store");
    const plan = home.plan(text);
    home.session().add(t.prompt("Plan"), t.approval(text, plan));
    const { id } = home.session().add(t.prompt(content(plan)), t.reply("Done."));
    expect(statusIn(home).plans[0].sessions.includes(id)).toBe(joins);
  });
});

describe("background work", () => {
  const outlasting = { type: "system", subtype: "turn_duration", pendingBackgroundAgentCount: 1 };

  test("hides no error", () => {
    const home = scratchHome();
    home.session().add(t.prompt("Go"), t.apiError("Credit balance is too low"), outlasting).live("busy");
    expect(waits(statusIn(home))).toEqual(["error: Credit balance is too low"]);
  });

  test("hides no ask", () => {
    const home = scratchHome();
    const ask = "Do you want me to migrate the old rows?";
    home
      .session()
      .add(t.prompt("Go"), t.reply(ask, { pendingBackgroundAgentCount: 1 }))
      .live("busy");
    expect(waits(statusIn(home))).toEqual([`prose: ${ask}`]);
  });
});

test("an error from before `claude --continue` does not come back", () => {
  const home = scratchHome();
  const session = home.session().add(t.prompt("Go"), t.apiError("Overloaded"));
  session.live("idle", { startedAt: Date.now() + 1000 });
  expect(waits(statusIn(home))).toEqual([]);
});

test("a blocked step, or a note of an earlier turn, hides no later question", () => {
  const home = scratchHome();
  const text = planText("Log", "! Keys", "~ Store");
  const session = home.session().add(t.prompt("Go"), t.approval(text, home.plan(text)), t.reply("Blocked."));
  session.add(t.prompt("Do the rest"), t.reply(ASK)).live();
  expect(statusIn(home).waiting.map(({ kind }) => kind)).toEqual(["step", "prose"]);
  session.add(t.prompt("SQLite"), t.handoff(NOTE), t.reply("Over to you."), t.taskNotification(), t.reply(ASK));
  expect(waits(statusIn(home))).toContain(`prose: ${ASK}`);
});

describe("a teammate in a pane", () => {
  function team(...entries) {
    const home = scratchHome();
    const spawned = { name: "glazer", team_name: "session-1", is_splitpane: true };
    const lead = home.session().add(t.prompt("Split it"), t.tool("Agent", { name: "glazer" }, "Spawned.", spawned));
    const window = windowOn(home);
    lead.live("busy");
    window.status();
    home
      .session({ teamName: "session-1", agentName: "glazer" })
      .add({ type: "agent-setting" }, told('<teammate-message teammate_id="team-lead">Go'), entries);
    return { lead, window };
  }

  test("is part of its lead, with its dialog and its pull request", () => {
    const { lead, window } = team(t.bash("gh pr create --fill", PULL), t.call("Bash", { command: "make tables" }));
    lead.waiting();
    const status = window.status();
    expect(status.sessions).toMatchObject([{ id: lead.id, pulls: [PULL] }]);
    expect(waits(status)).toEqual(["permission: Allow Bash: make tables"]);
  });

  test("asks its lead and not the user, and does not hide its lead's ask by keeping it busy", () => {
    const { lead, window } = team(t.reply("Should the tables use Celsius?"));
    lead.add(fromTeammate, t.reply("The glazer has finished.")[0]);
    expect(waits(window.status())).toEqual([]);
    lead.add(t.prompt("Add a log"), t.reply(ASK)[0]);
    expect(waits(window.status())).toEqual([`prose: ${ASK}`]);
  });
});

test("the agent view leaves one session, which keeps its title and its ask until the job's user answers", () => {
  const home = scratchHome();
  const window = windowOn(home);
  const id = randomUUID();
  const jobId = id.slice(0, 8);
  const before = [t.prompt("Add a log"), t.reply(ASK)];
  home.session().add(before, { type: "continued-in", continuedInSessionId: id }).live("busy", { parkedJobId: jobId });
  home.session().live("idle", { kind: "bg", spare: true, jobId: "0a0a0a0a" });
  const job = home.session({ id }).live("idle", { kind: "bg", jobId });
  expect(window.status().sessions).toMatchObject([{ id, title: "Add a log" }]);
  expect(waits(window.status())).toEqual([`prose: ${ASK}`]);
  job.add(before, t.prompt("SQLite"), t.reply("Done."));
  expect(window.status()).toMatchObject({ sessions: [{ id, state: "idle" }], waiting: [] });
});

test.each([
  ["mcp__github__create_pull_request", { id: "31", url: PULL }, [PULL]],
  ["mcp__work__create_pull_request", { body: "After https://github.com/acme/kiln/pull/1", html_url: PULL }, [PULL]],
  [
    "mcp__gitlab__create_merge_request",
    { author: { web_url: "https://gitlab.com/dev" }, web_url: "https://gitlab.com/acme/kiln/-/merge_requests/19" },
    ["https://gitlab.com/acme/kiln/-/merge_requests/19"],
  ],
  ["mcp__github__list_pull_requests", [{ html_url: PULL }], []],
  ["mcp__github__create_issue", { url: "https://github.com/acme/kiln/issues/74" }, []],
])("the result of %s gives the session its pull requests", (name, result, pulls) => {
  const home = scratchHome();
  const content = blocks(JSON.stringify(result, null, 2));
  home.session().add(t.prompt("Go"), t.tool(name, { title: "Log" }, content, content));
  expect(statusIn(home).sessions[0].pulls).toEqual(pulls);
});

test.each([
  [60 * DAY, 60 * DAY, "ended"],
  [60 * DAY, HOUR, "working"],
  [2 * HOUR, 2 * HOUR, "working"],
])("a record of another container that is %d ms old, beside a transcript of %d ms, is %s", (record, entry, state) => {
  const home = scratchHome();
  const statusUpdatedAt = Date.now() - record;
  home
    .session({ timestamp: new Date(Date.now() - entry).toISOString() })
    .add(t.prompt("Deploy"))
    .live("busy", { pidDomain: "linux:other:pid:[1]", startedAt: statusUpdatedAt, statusUpdatedAt });
  expect(statusIn(home).sessions[0].state).toBe(state);
});
