import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { dismissKey } from "../../src/core/progress/choice";
import { planText, scratchHome, statusIn, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const ASK = "Should exports go to object storage, or fail with a 413?";
const PULL = "https://github.com/acme/api/pull/41";
const NOTE = { summary: "The load test fails.", items: [{ kind: "decision", text: "Burst: 50 or 100?" }] };
const BLOCKING = { items: [{ kind: "action", text: "Rotate the key", blocking: true }] };
const kinds = ({ waiting }) => waiting.map(({ kind, certainty }) => `${certainty} ${kind}`);
const slowTool = () => t.call("Bash", { command: "sleep 600" });
const readyToMerge = (pull) => ({
  pull,
  seen: { title: "Limiter", need: { name: "ready to merge", move: "you", details: [] }, at: 2, since: 1, commit: "a" },
  problem: null,
});

function onPlan(home, ...steps) {
  const text = planText("Limiter", ...steps);
  return home.session().add(t.prompt("Go"), t.approval(text, home.plan(text)));
}

function waitingAfter(act) {
  const home = scratchHome();
  act(home.session().add(t.prompt("Go")), home);
  return statusIn(home).waiting;
}

test.each([
  ["a slow tool", (session) => session.add(slowTool()).live("busy")],
  ["a menu that the user opened", (session) => session.add(t.reply("Done.")).waiting("dialog open")],
  ["a killed session", (session) => session.add(slowTool()).waiting("permission prompt", { pid: 2 ** 22 + 1 })],
  [
    "a pid that now belongs to another process",
    (session) => session.add(slowTool()).waiting("permission prompt", { procStart: "1", startedAt: 1 }),
  ],
  ["a registry file with no status", (session) => session.add(t.reply(ASK)).live("idle", { status: undefined })],
  ["a claude -p run that has answered", (session) => session.add(t.reply(ASK)).live("idle", { entrypoint: "sdk-cli" })],
  [
    "a question that timed out",
    (session) => {
      const question = t.ask("Which?", "A");
      session
        .add(question)
        .waiting("input needed")
        .add(t.result(question, "No answer", { afkTimeoutMs: 60_000 }));
    },
  ],
  [
    "a turn abandoned by rewind",
    (session) =>
      session.add(t.handoff(NOTE), t.reply(ASK), t.prompt("Again", { parentUuid: null }), t.reply("Done.")).live(),
  ],
  [
    "the session left behind by approve-and-clear-context",
    (session, home) => {
      session.add(t.present("# Plan", home.planPath()));
      home.session().add(t.continuation("# Plan", session.id)).live("busy");
    },
  ],
  [
    "a turn that only waits on its own background work",
    (session) =>
      session.add(t.reply("Waiting for the two agents to finish.", { pendingBackgroundAgentCount: 2 })).live("busy"),
  ],
  ["text in the middle of a turn", (session) => session.add(t.say(ASK)).live("busy")],
  ["an ended session's last question", (session) => session.add(t.reply(ASK))],
])("not waiting: %s", (_name, act) => expect(waitingAfter(act)).toEqual([]));

test.each([
  ["a dialog that only the registry knows of", (session) => session.waiting("input needed"), "question", "a question"],
  [
    "a stream-json session at a dialog",
    (session) => session.add(slowTool()).waiting("permission prompt", { entrypoint: "sdk-cli" }),
    "permission",
    "sleep 600",
  ],
  [
    "a subagent's permission prompt",
    (session) => session.add(t.reply("Started.")).addToSubagent("a", slowTool()).waiting(),
    "permission",
    "sleep 600",
  ],
  [
    "a question while subagents run",
    (session) => session.add(t.reply(ASK, { pendingBackgroundAgentCount: 1 })).live("busy"),
    "prose",
    ASK,
  ],
  ["a question while a command runs", (session) => session.add(t.reply(ASK)).live("shell"), "prose", ASK],
  ["a usage limit", (session) => session.add(t.apiError("Limit reached · resets 3pm")).live(), "error", "resets 3pm"],
  [
    "a usage limit of an old version",
    (session) => session.add(t.apiError("Claude AI usage limit reached|1798218000")).live(),
    "error",
    "resets Fri, 25 Dec 2026 17:00:00 GMT",
  ],
  ["an expired login", (session) => session.add(t.apiError("Please run /login")).live(), "error", "/login"],
])("waiting: %s", (_name, act, kind, text) => {
  expect(waitingAfter(act)).toMatchObject([{ kind, text: expect.stringContaining(text) }]);
});

test.runIf(process.platform === "linux")("a dialog in another container is not confirmed", () => {
  const waiting = waitingAfter((session) => session.waiting("input needed", { pidDomain: "linux:other:pid:[1]" }));
  expect(waiting).toMatchObject([{ kind: "question", certainty: "guessed" }]);
});

test("the queue has the most pressing kind first, the oldest first within each, and counts no guess", () => {
  const home = scratchHome();
  home.session().add(t.prompt("a"), t.reply(ASK)).live();
  home.session().add(t.prompt("b"), t.pullLink(PULL));
  onPlan(home, "! Rollout");
  home.session().add(t.prompt("c"), t.handoff(NOTE));
  home.session().add(t.prompt("d"), t.handoff(BLOCKING));
  home.session().add(t.prompt("e"), t.apiError("Overloaded")).live();
  home.session().add(t.prompt("f"), slowTool()).waiting();
  home.session().add(t.prompt("g"), t.ask("Which?", "A")).waiting("input needed");
  const window = windowOn(home, {}, readyToMerge);
  const { waiting } = window.status();
  expect(waiting.map(({ kind }) => kind).join(" ")).toBe("permission question error handoff handoff step pull prose");
  expect(waiting[3].text).toContain("Rotate the key");
  expect(window.statusLine().needsYou).toBe(7);
});

test.each([
  [{ items: [{ kind: "action", text: "Merge it", pr: "#41" }] }, ["declared handoff"]],
  [{ summary: "WP1 needs your merge." }, ["declared handoff"]],
  [BLOCKING, ["declared handoff"]],
  [{ summary: "Unrelated: the docs have a typo." }, ["declared handoff", "declared step"]],
])("a note, a blocked step, its pull request and an ask are one row if they are one incident (%#)", (note, rows) => {
  const home = scratchHome();
  onPlan(home, `! Rollout\n- PR: ${PULL}`).add(t.handoff(note), t.reply(ASK)).live();
  expect(kinds(windowOn(home, {}, readyToMerge).status())).toEqual(rows);
});

test("a blocked step keeps its age while the plan is edited, and is a new incident when blocked again", () => {
  const home = scratchHome();
  onPlan(home, "! Rollout");
  const keyAfter = (...steps) => {
    home.plan(planText("Limiter", ...steps));
    return windowOn(home).snapshot().waits[0]?.key;
  };
  const first = keyAfter("! Rollout");
  expect(keyAfter("! Rollout", "  Docs")).toBe(first);
  expect(keyAfter("~ Rollout")).toBeUndefined();
  expect(keyAfter("! Rollout")).not.toBe(first);
});

test("other folders' live sessions join the queue on request, and never take the panel", () => {
  const home = scratchHome();
  home.session().add(t.prompt("here")).live();
  home
    .session({ cwd: path.join(home.home, "blog") })
    .add(t.prompt("there"), slowTool())
    .waiting();
  expect(windowOn(home).panel().waits).toEqual([]);
  expect(windowOn(home, { elsewhere: true }).panel()).toMatchObject({
    headline: { title: "here" },
    waits: [],
    elsewhere: { label: "1 other needs you", hint: "Show “there”" },
  });
});

test("the panel has its own session's card, and one line that leads through the other sessions that wait", () => {
  const home = scratchHome();
  const ids = ["a", "b", "c"].map((title) => home.session().add(t.prompt(title), slowTool()).waiting().id);
  const window = windowOn(home);
  const visited = [ids[0]];
  for (const _ of ids) {
    const { waits, elsewhere } = window.panel({ selected: visited.at(-1) });
    expect(waits).toMatchObject([{ owner: null, visit: { session: visited.at(-1) } }]);
    expect(elsewhere.label).toBe("2 others need you");
    visited.push(elsewhere.intent.session);
  }
  expect(visited.slice(1).sort()).toEqual(ids.toSorted());
});

test("a wait that has outlived its session is one of the others, with a card only once it is selected", () => {
  const home = scratchHome();
  const gone = home.session().add(t.prompt("Go"), t.handoff(NOTE));
  statusIn(home);
  fs.rmSync(gone.transcript);
  const asking = home.session().add(t.prompt("Next"), slowTool()).waiting();
  const window = windowOn(home);
  const { waits, elsewhere, needsYou } = window.panel();
  expect([waits.length, elsewhere.label, needsYou]).toEqual([1, "1 other needs you", 2]);
  expect(window.panel({ selected: elsewhere.intent.key })).toMatchObject({
    waits: [{ key: elsewhere.intent.key, actions: [{ label: "Dismiss" }] }],
    empty: null,
    elsewhere: { label: "1 other needs you", intent: { session: asking.id } },
  });
  expect(window.statusLine({ selected: elsewhere.intent.key }).details).not.toContain(
    "No Claude Code session here yet",
  );
});

describe("a note", () => {
  test.each([
    ["the agent clears it", () => t.handoff({ clear: true }), []],
    ["the agent replaces it", () => t.handoff({ summary: "New" }), ["New"]],
    ["the user prompts", () => t.prompt("50"), []],
    ["a task notification arrives", t.taskNotification, [expect.stringContaining("Burst")]],
  ])("after %s", (_name, entry, texts) => {
    const home = scratchHome();
    const session = home.session().add(t.prompt("Go"), t.handoff(NOTE)).live();
    statusIn(home);
    session.add(entry()).exit();
    statusIn(home);
    fs.rmSync(session.transcript);
    expect(statusIn(home).waiting.map(({ text }) => text)).toEqual(texts);
  });

  test("outlives its session and transcript, until the plan's next session clears it", () => {
    const home = scratchHome();
    const first = onPlan(home, "~ Rollout").add(t.handoff(NOTE));
    const labels = ({ actions }) => actions.map(({ label }) => label);
    expect(labels(windowOn(home).panel().waits[0])).toEqual(["Resume", "Dismiss"]);
    fs.rmSync(first.transcript);
    const next = home
      .session()
      .add(t.prompt(`Go on with ${home.planPath()}`))
      .live();
    expect(windowOn(home).panel().waits).toMatchObject([
      { source: "from an earlier session", lines: [{ actions: [{ intent: { kind: "paste", session: next.id } }] }] },
    ]);
    next.add(t.handoff({ clear: true }));
    expect(statusIn(home).waiting).toEqual([]);
  });

  test("is dismissed in every window, and can be brought back", () => {
    const home = scratchHome();
    home.session().add(t.prompt("Go"), t.handoff(NOTE), t.reply(ASK)).live();
    const [one, other] = [windowOn(home), windowOn(home)];
    const [{ key }] = one.snapshot().waits;
    one.scanner.writes.choose({ kind: "dismiss", key, at: 1 });
    expect(other.snapshot()).toMatchObject({ waits: [], dismissed: [{ key }] });
    other.scanner.writes.undoChoice(dismissKey(key));
    expect(kinds(one.status())).toEqual(["declared handoff"]);
  });
});

test("a pull request's card gives its age while polls fail", () => {
  const home = scratchHome();
  onPlan(home, "~ Core").add(t.pullLink("https://github.com/acme/api/pull/7"));
  const offline = (pull) => ({ ...readyToMerge(pull), problem: { cause: "offline", message: "" } });
  const staleWith = (polled) =>
    windowOn(home, {}, polled)
      .panel()
      .waits.map(({ stale }) => stale);
  expect([staleWith(readyToMerge), staleWith(offline)]).toEqual([[undefined], [{ since: 2, cause: "offline" }]]);
});
