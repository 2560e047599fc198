import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DAY } from "../../src/core/base/time";
import { sessionsJson } from "../../src/core/view/sessions/json";
import { listView } from "../../src/core/view/sessions/listView";
import { sessionKey } from "../../src/core/view/sessions/marks";
import { stateText } from "../../src/core/view/sessions/stateWords";
import { settledTime } from "../../src/store/tidy";
import { tick } from "../support/configDir";
import { planText, scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

function setUp(polled?) {
  const home = scratchHome();
  const window = windowOn(home, {}, polled);
  const mark = (kind, session?, fields = {}) =>
    window.scanner.writes.mark([{ kind, at: tick(), ...(session && { session: session.id }), ...fields }]);
  const tree = (selected = null, times = {}, now = Date.now()) => listView(window.snapshot(), selected, now, times);
  const titles = (selected?) =>
    Object.fromEntries(tree(selected).map(({ name, rows }) => [name, rows.map(({ title }) => title)]));
  const row = (title, now?) =>
    tree(null, {}, now)
      .flatMap(({ rows }) => rows)
      .find((one) => one.title === title);
  const start = (title, ...entries) => home.session().add(t.prompt("Do the next thing"), t.title(title), ...entries);
  const read = (session) =>
    mark("read", session, { turnEndedAt: window.snapshot().sessions.find(({ id }) => id === session.id).turnEndedAt });
  return { home, window, mark, tree, titles, row, start, read };
}

const failingTests = () => {
  const run = t.call("Bash", { command: "npm test" });
  return [run, t.failure(run, "Exit code 1\nTests: 2 failed, 3 passed, 5 total")];
};

const opening = (number) => t.bash("gh pr create --fill", `https://github.com/acme/shop/pull/${number}`);

const [READY, FAILED] = [
  ["ready to merge", "you"],
  ["ci failed", "agent"],
];
/** The needs of pull requests 1, 2 and so on. */
const polledAs =
  (...needs) =>
  (pull) => {
    const [name, move] = needs[pull.number - 1];
    const seen = { title: "Change", need: { name, move, details: [] }, at: 1, since: 1, commit: "a", parent: null };
    return { pull, seen, problem: null };
  };

describe("groups", () => {
  test("a guess has a group of its own, read or not, and is not counted", () => {
    const { mark, start, titles, row, read, window } = setUp();
    start("Before the install", t.reply("Done."));
    mark("installed");
    const guess = start("Guess", t.reply("Should I also update the docs?")).live();
    start("Question", t.ask("Which size?", "50", "100")).waiting("input needed");
    start("Finished", t.reply("Done.")).live();
    start("Busy", t.say("Looking.")).live("busy");
    expect(titles()).toEqual({
      needsYou: ["Question"],
      mayNeedYou: ["Guess"],
      unread: ["Finished"],
      working: ["Busy"],
      idle: ["Before the install"],
    });
    read(guess);
    expect(titles({ session: guess.id, group: "idle" }).mayNeedYou).toEqual(["Guess"]);
    expect(window.statusLine().needsYou).toBe(1);
    expect(sessionsJson(window.snapshot()).groups[0]).toMatchObject({
      name: "needsYou",
      entries: [{ wait: { certainty: "confirmed" } }, { wait: { certainty: "guessed" } }],
    });
    expect(row("Guess")).toMatchObject({
      state: { lead: "Asks", tone: null, detail: expect.stringMatching(/^“.+\?”$/) },
    });
    expect(row("Question")).toMatchObject({
      state: { lead: "Question", detail: "Which size?" },
      icon: { tone: "attention" },
    });
  });

  test("rows stay as they are while agents write", () => {
    const { start, tree } = setUp();
    const sessions = ["One", "Two", "Three"].map((title) => start(title).live("busy"));
    const rows = () => tree().flatMap((group) => group.rows.map(({ hover: _, ...row }) => row));
    const before = rows();
    for (const session of [...sessions, ...sessions.toReversed()]) {
      session.add(t.say("Still looking."));
      expect(rows()).toEqual(before);
    }
  });

  test("old sessions fold, but no live or selected one", () => {
    const { start, tree } = setUp();
    start("Idle", t.reply("Done.")).live();
    const [oldest] = Array.from({ length: 9 }, (_, index) => start(`Ended ${index}`, t.reply("Done.")));
    const [group] = tree();
    expect(group).toMatchObject({ count: 10, more: 4 });
    expect(group.rows.map(({ title }) => title)).toEqual(["Idle", ...[8, 7, 6, 5, 4].map((n) => `Ended ${n}`)]);
    expect(tree({ session: oldest.id, group: "idle" })[0].more).toBe(3);
    expect(tree(null, { idle: 1 })[0].more).toBe(0);
  });

  test("a pull request is on its session's row, and needs the user only when the move is theirs", () => {
    const { start, titles, row, window } = setUp(polledAs(["merged", "none"], FAILED, READY));
    for (const number of [1, 2, 3]) start(`Session ${number}`, opening(number));
    expect(titles()).toEqual({ needsYou: ["Session 3"], idle: ["Session 2", "Session 1"] });
    expect(row("Session 1").pulls).toEqual([]);
    expect(row("Session 2")).toMatchObject({
      state: { lead: "#2 CI failed", tone: "bad" },
      pulls: [{ tone: "bad" }],
      otherPull: null,
    });
    expect(row("Session 3").state.lead).toBe("#3 ready to merge");
    expect(JSON.stringify(row("Session 2", Date.now() + 3 * DAY))).not.toContain('"bad"');
    expect(sessionsJson(window.snapshot()).groups.at(-1)).toMatchObject({ name: "pulls", entries: [{}, {}] });
  });

  test("a pull request that fails is never hidden behind ready ones, or behind a question", () => {
    const { start, row } = setUp(polledAs(READY, READY, ["behind", "agent"], FAILED));
    const opened = [1, 2, 3, 4].map(opening);
    const session = start("Work", ...opened).live();
    expect(row("Work")).toMatchObject({
      state: { lead: "#1 ready to merge" },
      otherPull: { short: "#4", icon: "error" },
    });
    expect(row("Work").pulls.map(({ text }) => text)).toEqual(["#1 ready", "#4 CI failed", "#2 ready", "#3 behind"]);
    session.add(t.ask("Which size?", "50")).waiting("input needed");
    expect(row("Work")).toMatchObject({ state: { lead: "Question" }, otherPull: { text: "#4 CI failed" } });
  });

  test("the row that waits for a pull request opens that one, though an earlier session made it", () => {
    const { home, start, row } = setUp(polledAs(READY, ["ci running", "none"]));
    const text = planText("Limiter", "  Build", "  Ship");
    const path = home.plan(text, "Limiter");
    start("First", t.approval(text, path), opening(1));
    start("Second", t.approval(text, path), opening(2)).live();
    expect(row("Second").state.lead).toBe("#1 ready to merge");
    expect(row("Second").pulls.map(({ short }) => short)).toEqual(["#1", "#2"]);
  });

  test("the line for the others reaches every row, though two of them share a plan's cards", () => {
    const { home, start, window } = setUp(polledAs(READY, READY, READY, READY));
    const text = planText("Limiter", "  Build", "  Ship");
    const path = home.plan(text, "Limiter");
    const ids = [1, 2, 3, 4].map(
      (number) => start(`Session ${number}`, ...(number % 2 ? [t.approval(text, path)] : []), opening(number)).id,
    );
    const visited = [ids[0]];
    while (visited.length < 4) visited.push(window.panel({ selected: visited.at(-1) }).elsewhere.intent.session);
    expect(visited).toEqual(ids);
  });

  test("unsent comments are counted on the row of the session that would get them, which never folds", () => {
    const { start, row, window } = setUp();
    const [oldest] = Array.from({ length: 9 }, (_, index) => start(`Ended ${index}`, t.reply("Done.")));
    expect(row("Ended 0")).toBeUndefined();
    const comment = { session: oldest.id, subject: { kind: "session", id: oldest.id } };
    const [{ rows }] = listView({ ...window.snapshot(), comments: [comment, comment] }, null, Date.now());
    expect(rows.filter(({ comments }) => comments)).toMatchObject([
      { title: "Ended 0", comments: { text: "2 unsent comments", short: "2" } },
    ]);
  });

  test("a session with two waits counts once, in the list and in the status bar", () => {
    const { start, tree, window } = setUp();
    start("Work", t.handoff({ summary: "Rotate the key" }), t.ask("Which size?", "50")).waiting("input needed");
    expect(window.snapshot().waits).toHaveLength(2);
    expect([tree()[0].count, window.statusLine().needsYou]).toEqual([1, 1]);
  });
});

test("a row says what the session waits for, else what it does, else what its turn left", () => {
  const { home, start, row } = setUp();
  const session = start("Work").live("busy");
  const state = () => stateText(row("Work").state);
  expect(state()).toBe("Working");
  session.add(t.edit(join(home.workspace, "a.ts")), failingTests(), t.reply("Done.")).live("idle");
  expect(state()).toBe("Tests fail · 1 file");
  expect(row("Work").icon.tone).toBe("bad");
  expect(JSON.stringify(row("Work", Date.now() + 3 * DAY))).not.toContain('"bad"');
  session.add(t.bash("npm test", "Tests: 5 passed, 5 total"), t.reply("Done."));
  expect(state()).toBe("Tests pass · 1 file");
  session.add(t.call("Bash", { command: "git push" })).waiting();
  expect(row("Work").state).toEqual({ lead: "Allow", tone: "attention", detail: "git push", isCode: true });
});

test("a file that two live sessions changed is pointed out on both rows", () => {
  const { home, start, row } = setUp();
  for (const title of ["One", "Two"]) start(title, t.edit(join(home.workspace, "a.ts"))).live("busy");
  for (const title of ["One", "Two"])
    expect(row(title)).toMatchObject({
      hover: expect.stringContaining("also changed a.ts"),
      icon: { tone: "attention" },
    });
});

test("a row has a plan's steps", () => {
  const { home, start, row } = setUp();
  const text = planText("Rate limiter", "x Core", "~ Rollout", "  Docs");
  start("Work", t.approval(text, home.plan(text))).live("busy");
  expect(row("Rate limiter").segments.map(({ status }) => status)).toEqual(["done", "active", "pending"]);
});

test("a worktree's row names its repository", () => {
  const { home, row } = setUp();
  home.session({ cwd: join(home.workspace, ".claude/worktrees/upload") }).add(t.prompt("Go"), t.title("Work"));
  expect(row("Work").place).toBe("shop-api");
});

describe("marks", () => {
  test("a turn is unread until it is read, in every window, and so is the next", () => {
    const { home, mark, start, read, titles } = setUp();
    const other = windowOn(home).scanner;
    mark("installed");
    const session = start("Work", t.reply("Done.")).live();
    // A later window changes nothing.
    mark("installed");
    expect(other.scan().sessions[0].unread).toBe(true);
    read(session);
    expect(other.scan(false).sessions[0].unread).toBe(false);
    expect(titles()).toEqual({ idle: ["Work"] });
    expect(titles({ session: session.id, group: "unread" })).toEqual({ unread: ["Work"] });
    session.add(t.prompt("More"), t.reply("Done again.")).exit();
    expect(titles()).toEqual({ unread: ["Work"] });
    read(session);
    mark("unread", session);
    expect(titles()).toEqual({ unread: ["Work"] });
  });

  test("a turn that the user interrupted is not unread", () => {
    const { mark, start, titles } = setUp();
    mark("installed");
    start("Work", t.say("Looking."), t.interrupt()).live();
    expect(titles()).toEqual({ idle: ["Work"] });
  });

  test("a name is the title on every surface, until it is taken back", () => {
    const { window, mark, start } = setUp();
    const session = start("Work");
    mark("name", session, { name: "Mine" });
    expect(window.status().sessions[0].title).toBe("Mine");
    window.scanner.writes.unmark(sessionKey("name", session.id));
    expect(window.status().sessions[0].title).toBe("Work");
  });

  test("a name survives clearing the context, until the new session has its own", () => {
    const { home, window, mark, start } = setUp();
    const first = start("Work");
    mark("name", first, { name: "Mine" });
    const second = home.session().add(t.continuation("# Limiter", first.id));
    const third = home.session().add(t.continuation("# Rollout", second.id));
    const named = () => window.snapshot().sessions.find(({ id }) => id === third.id);
    expect(named()).toMatchObject({ name: "Mine", title: "Mine" });
    mark("name", third, { name: "" });
    expect(named()).toMatchObject({ name: null, title: "Rollout" });
  });

  test("a hidden session shows while it waits, and is back with its next prompt", () => {
    const { mark, start, titles } = setUp();
    const session = start("Work").live("busy");
    mark("hidden", session);
    expect(titles()).toEqual({});
    session.add(t.call("Bash", { command: "touch a" })).waiting();
    expect(titles()).toEqual({ needsYou: ["Work"] });
    session.add(t.interrupt(), t.prompt("Go on")).live("busy");
    expect(titles()).toEqual({ working: ["Work"] });
  });

  test("only old read marks are tidied away", () => {
    const { window, mark, start } = setUp();
    const session = start("Work");
    const at = Date.now() - 100 * DAY;
    mark("read", session, { turnEndedAt: at, at });
    mark("name", session, { name: "Mine", at });
    // Records expire by a reading of the clock that is a week old.
    settledTime(window.scanner.records.store, Date.now() - 8 * DAY);
    window.scanner.tidy();
    expect(window.scanner.records.store.sessions.read(expect.fail).map(({ kind }) => kind)).toEqual(["name"]);
  });
});
