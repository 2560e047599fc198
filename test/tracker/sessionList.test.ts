import { join } from "node:path";
import { fromMarkdown } from "mdast-util-from-markdown";
import { describe, expect, test } from "vitest";
import { DAY } from "../../src/core/base/time";
import { sessionGroups } from "../../src/core/view/sessions/groups";
import { hoverOf } from "../../src/core/view/sessions/hover";
import { sessionKey } from "../../src/core/view/sessions/marks";
import { treeOf } from "../../src/core/view/sessions/tree";
import { settledTime } from "../../src/store/tidy";
import { tick } from "../support/configDir";
import { planText, scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

function setUp(polled?) {
  const home = scratchHome();
  const window = windowOn(home, {}, polled);
  const mark = (kind, session?, fields = {}) =>
    window.scanner.writes.mark([{ kind, at: tick(), ...(session && { session: session.id }), ...fields }]);
  const tree = (selected = null, times = {}) =>
    treeOf(sessionGroups(window.snapshot(), selected), { times, selected: selected?.session ?? null }, Date.now());
  const titles = (selected?) =>
    Object.fromEntries(tree(selected).map(({ name, rows }) => [name, rows.map(({ row }) => row.label)]));
  const row = (label) =>
    tree()
      .flatMap(({ rows }) => rows)
      .find(({ row }) => row.label === label).row;
  const start = (title, ...entries) => home.session().add(t.prompt("Do the next thing"), t.title(title), ...entries);
  const read = (session) =>
    mark("read", session, { turnEndedAt: window.snapshot().sessions.find(({ id }) => id === session.id).turnEndedAt });
  return { home, window, mark, tree, titles, row, start, read };
}

const failingTests = () => {
  const run = t.call("Bash", { command: "npm test" });
  return [run, t.failure(run, "Exit code 1\nTests: 2 failed, 3 passed, 5 total")];
};

describe("groups", () => {
  test("the oldest wait comes first, and a guess is drawn as one", () => {
    const { mark, start, titles, row } = setUp();
    start("Before the install", t.reply("Done."));
    mark("installed");
    start("Guess", t.reply("Should I also update the docs?")).live();
    start("Question", t.ask("Which size?", "50", "100")).waiting("input needed");
    start("Finished", t.reply("Done.")).live();
    start("Busy", t.say("Looking.")).live("busy");
    expect(titles()).toEqual({
      needsYou: ["Guess", "Question"],
      unread: ["Finished"],
      working: ["Busy"],
      idle: ["Before the install"],
    });
    expect(row("Guess")).toMatchObject({ description: "probably waiting · now", icon: { tone: "muted" } });
    expect(row("Question")).toMatchObject({ description: "question · now", icon: { tone: "attention" } });
  });

  test("rows stay as they are while agents write", () => {
    const { start, tree } = setUp();
    const sessions = ["One", "Two", "Three"].map((title) => start(title).live("busy"));
    const rows = () => tree().flatMap((group) => group.rows.map(({ row }) => row));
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
    expect(group.rows.map(({ row }) => row.label)).toEqual(["Idle", ...[8, 7, 6, 5, 4].map((n) => `Ended ${n}`)]);
    expect(tree({ session: oldest.id, group: "idle" })[0].more).toBe(3);
    expect(tree(null, { idle: 1 })[0].more).toBe(0);
  });

  test("open pull requests are listed with their need and session", () => {
    const needs = { 1: ["merged", "none"], 2: ["ci failed", "agent"], 3: ["ready to merge", "you"] };
    const { start, titles, row } = setUp((pull) => {
      const [name, move] = needs[pull.number];
      const seen = { title: "Change", need: { name, move, details: [] }, at: 1, since: 1, commit: "a", parent: null };
      return { pull, seen, problem: null };
    });
    for (const number of [1, 2, 3])
      start(`Session ${number}`, t.bash("gh pr create --fill", `https://github.com/acme/shop/pull/${number}`));
    expect(titles()).toMatchObject({ pulls: ["#3 Change", "#2 Change"] });
    expect(row("#2 Change").description).toBe("CI failed · Session 2");
  });
});

test("a row's fact is the wait, else the verdict, else the step, else the branch", () => {
  const { home, start, row } = setUp();
  const session = start("Work").live("busy");
  const fact = () => row("Work").description;
  expect(fact()).toBe("main");
  session.add(t.tool("TodoWrite", { todos: ["completed", "pending"].map((status) => ({ content: status, status })) }));
  expect(fact()).toBe("1/2");
  session.add(t.edit(join(home.workspace, "a.ts")), failingTests());
  expect(fact()).toBe("1/2");
  session.add(t.reply("Done.")).live("idle");
  expect(fact()).toBe("Tests fail · now");
  session.add(t.bash("npm test", "Tests: 5 passed, 5 total"), t.reply("Done."));
  expect(fact()).toBe("Tests pass · now");
  session.add(failingTests(), t.call("Bash", { command: "touch a" })).waiting();
  expect(fact()).toBe("permission · now");
});

test("a file that two live sessions changed is pointed out on both rows", () => {
  const { home, start, row } = setUp();
  for (const title of ["One", "Two"]) start(title, t.edit(join(home.workspace, "a.ts"))).live("busy");
  for (const title of ["One", "Two"])
    expect(row(title)).toMatchObject({ description: "shares a.ts · main", icon: { tone: "attention" } });
});

test("a row counts a plan's steps", () => {
  const { home, start, row } = setUp();
  const text = planText("Rate limiter", "x Core", "~ Rollout", "  Docs");
  start("Work", t.approval(text, home.plan(text))).live("busy");
  expect(row("Rate limiter").description).toBe("1/3");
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

test("foreign text stays text in a hover", () => {
  const { home, window } = setUp();
  const markup = "[a](command:x) ![b](http://x/y.png) <img src=x> `c` <http://x>";
  home.session({ gitBranch: `\`${markup}` }).add(t.prompt(markup), t.reply(`# ${markup}`));
  const snapshot = window.snapshot();
  const hover = hoverOf(sessionGroups(snapshot)[0].entries[0], snapshot, markup, Date.now());
  const types = (node) => [node.type, ...(node.children ?? []).flatMap(types)];
  expect(new Set(types(fromMarkdown(hover)))).toEqual(new Set(["root", "paragraph", "strong", "text", "inlineCode"]));
});
