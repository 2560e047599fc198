import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { isVisible, startAlertHistory, stillWaiting, updateAlertHistory } from "../../src/core/queue/alerts";
import { nextDestination } from "../../src/core/queue/nextWaiting";
import { alertOf } from "../../src/core/view/panel/waitCards";
import { claimIncidents } from "../../src/store/incidents";
import { planText, scratchHome, windowOn } from "../support/scan";
import { approval, ask, attachment, handoff, prompt, pullLink, reply } from "../support/transcript";

/** A window that began to look at `since`. Each call of `news` scans again. */
function watching(home, { kinds = {}, since = 0, polled = (_pull) => undefined } = {}) {
  const { snapshot, scanner } = windowOn(home, {}, polled);
  let history = startAlertHistory(snapshot(), kinds, since);
  const waits = () => {
    const kept = updateAlertHistory(history, snapshot());
    history = kept.history;
    return kept.news;
  };
  return { snapshot, scanner, waits, news: () => waits().map(({ kind }) => kind) };
}

const asking = (home, name = "Pick a size") =>
  home
    .session()
    .add(prompt(name), ask("Which size?", "50", "100"))
    .waiting("input needed");
const NOTE = { summary: "WP1 needs a key.", items: [{ kind: "action", text: "Add the key", blocking: true }] };

function blocked(home) {
  const text = planText("Limits", "! Rollout");
  return home
    .session()
    .add(prompt("Go"), approval(text, home.plan(text)))
    .live();
}

describe("news", () => {
  test("is a new wait, once, and never one from start-up", () => {
    const home = scratchHome();
    asking(home);
    const window = watching(home);
    expect(window.news()).toEqual([]);
    asking(home);
    expect([window.news(), window.news()]).toEqual([["question"], []]);
  });

  test("is not an old wait that comes into view later", () => {
    const home = scratchHome();
    const window = watching(home, { since: Date.now() + 60_000 });
    asking(home);
    expect(window.news()).toEqual([]);
    expect(window.snapshot().waits).toHaveLength(1);
  });

  test("is not a kind that is turned off", () => {
    const home = scratchHome();
    const window = watching(home, { kinds: { question: false } });
    asking(home);
    home.session().add(prompt("Go"), handoff(NOTE));
    expect(window.news()).toEqual(["handoff"]);
  });

  test("is not a guess", () => {
    const home = scratchHome();
    const window = watching(home);
    home.session().add(prompt("Go"), reply("Which database should I use?")).live();
    expect(window.news()).toEqual([]);
    expect(window.snapshot().waits).toMatchObject([{ kind: "prose" }]);
  });

  test("is not the note that follows its blocked step", () => {
    const home = scratchHome();
    const window = watching(home);
    const session = blocked(home);
    const burst = window.waits();
    expect(burst).toMatchObject([{ kind: "step" }]);
    session.add(handoff(NOTE));
    expect(window.news()).toEqual([]);
    expect(stillWaiting(burst, window.snapshot())).toMatchObject([{ kind: "handoff" }]);
  });

  test("is a pull request whose need changes or is new, but not one that waited before the window opened", () => {
    const home = scratchHome();
    const link = (number) => pullLink(`https://github.com/acme/shop/pull/${number}`);
    const session = home.session().add(prompt("Go"), link(1), link(2));
    const seen = (name, at, since) => ({ title: "Fix", need: { name, move: "you", details: [] }, at, since });
    const states = { 2: seen("needs a reviewer", 50, 50) };
    const polled = (pull) => ({ pull, problem: null, seen: states[pull.number] ?? null });
    const window = watching(home, { polled, since: 100 });
    expect(window.news()).toEqual([]);
    session.add(link(3));
    states[1] = seen("needs a reviewer", 110, 60);
    states[2] = seen("ready to merge", 110, 70);
    states[3] = seen("ready to merge", 110, 80);
    expect(window.news(), "a first poll, a poll after a stored one, and one found late").toEqual([]);
    states[1] = seen("ready to merge", 120, 60);
    expect(window.news()).toEqual(["pull"]);
    session.add(link(4));
    states[4] = seen("ready to merge", 130, 125);
    const [found, ...others] = window.waits();
    expect([found.kind, others]).toEqual(["pull", []]);
    expect(isVisible(found, session.id)).toBe(false);
  });
});

test("a burst becomes one notification, of what still waits", () => {
  const home = scratchHome();
  const window = watching(home);
  const [first, second] = ["Limits", "Billing"].map((name) => asking(home, name));
  const burst = window.waits();
  const alert = () => alertOf(stillWaiting(burst, window.snapshot()) as never, window.snapshot());
  expect(burst.map((wait) => isVisible(wait, first.id))).toEqual([true, false]);
  expect(alert().text).toBe("2 things wait on you: Limits · Billing");
  first.live("busy");
  expect(alert()).toEqual({
    text: "Billing: Which size? (50 / 100)",
    action: { label: "Go to session", intent: { kind: "goToSession", session: second.id } },
  });
  second.exit();
  expect(stillWaiting(burst, window.snapshot())).toEqual([]);
});

test("an incident is claimed once, by any of its keys, until the claim is a week old", () => {
  const { configDir } = scratchHome();
  const now = Date.now();
  expect(claimIncidents(configDir, [["step a/b"], ["dialog"]], now)).toEqual([true, true]);
  expect(claimIncidents(configDir, [["note", "step a/b"], ["dialog"], ["error"]], now)).toEqual([false, false, true]);
  claimIncidents(configDir, [], now + 8 * 86_400_000);
  expect(fs.readdirSync(path.join(configDir, "waypoint", "claims"))).toEqual([]);
});

test("Go to Next Waiting visits each session once, then the rows, and wraps", () => {
  const home = scratchHome();
  const { snapshot } = windowOn(home);
  expect(nextDestination(snapshot(), undefined)).toBeUndefined();
  const first = home.session().add(prompt("Go"), handoff(NOTE), ask("Which?", "a")).waiting("input needed");
  const second = asking(home);
  home.session().add(prompt("Go"), handoff(NOTE));
  let last = nextDestination(snapshot(), undefined);
  const round = [last];
  for (let i = 0; i < 3; i++) {
    last = nextDestination(snapshot(), last);
    round.push(last);
  }
  expect(round).toMatchObject([{ id: first.id }, { id: second.id }, { kind: "row" }, { id: first.id }]);
});

test("only a prompt that was typed in the terminal counts as using it, from when it was typed", () => {
  const home = scratchHome();
  const typed = new Date(Date.now() - 60_000);
  const queued = attachment("queued_command", { prompt: "Also add tests", origin: { kind: "human" } });
  home
    .session()
    .add(
      prompt("Go"),
      { ...queued, timestamp: typed.toISOString() },
      prompt("Yes", { origin: { kind: "plugin", name: "waypoint", asUser: true } }),
    );
  expect(windowOn(home).snapshot().sessions).toMatchObject([{ typedAt: typed.getTime() }]);
});
