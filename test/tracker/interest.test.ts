import { expect, test } from "vitest";
import { focusOf, InterestTracker } from "../../src/core/view/focus";
import { tick } from "../support/configDir";
import { planText, scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

/** Two live sessions, of which the second was prompted last. */
function twoSessions() {
  const home = scratchHome();
  const startedAt = Date.now() + 60_000;
  const first = home.session().live("idle", { startedAt }).add(t.prompt("first"));
  const second = home.session().live().add(t.prompt("second"));
  const [window, tracker] = [windowOn(home), new InterestTracker()];
  const state = { pinned: null };
  const focus = (inActiveTerminal = null) => {
    const snapshot = window.snapshot();
    const interest = tracker.next(snapshot.sessions, state.pinned, inActiveTerminal?.id ?? null, tick());
    state.pinned = interest.pinned;
    return focusOf(snapshot, interest);
  };
  const clearFirst = () => {
    first.exit();
    return home.session().live("idle", { startedAt });
  };
  return { home, first, second, tracker, state, focus, clearFirst, shown: (active?) => focus(active).session.id };
}

test("a pin follows its session through /clear, with the plan", () => {
  const { home, first, second, state, focus, clearFirst } = twoSessions();
  const text = planText("Limiter", "~ Core");
  first.add(t.approval(text, home.plan(text)));
  state.pinned = { kind: "session", id: first.id };
  focus(second);
  const { id } = clearFirst();
  expect(focus(second)).toMatchObject({ session: { id }, plan: { title: "Limiter" }, pinned: true });
  expect(state.pinned).toEqual({ kind: "session", id });
});

test("a pin stays on a session that exits", () => {
  const { home, first, state, shown } = twoSessions();
  state.pinned = { kind: "session", id: first.id };
  shown();
  first.exit();
  home.session().live();
  expect(shown()).toBe(first.id);
});

test("a plain shell changes nothing, until another session is prompted", () => {
  const { first, second, shown } = twoSessions();
  expect(shown(first)).toBe(first.id);
  expect(shown(null)).toBe(first.id);
  second.add(t.prompt("more"));
  expect(shown(null)).toBe(second.id);
});

test("the last terminal's session gives way when it ends", () => {
  const { first, second, shown } = twoSessions();
  shown(first);
  first.exit();
  expect(shown(null)).toBe(second.id);
});

test("a selected session shows over the terminal's and the pin, until the user prompts another", () => {
  const { home, first, second, tracker, state, focus, shown } = twoSessions();
  state.pinned = { kind: "session", id: second.id };
  tracker.select(first.id, tick());
  first.add(t.prompt("more"));
  second.add(t.bash("make"));
  home.session().live("busy", { entrypoint: "sdk-cli" }).add(t.prompt("A script's"));
  expect(focus(second)).toMatchObject({ session: { id: first.id }, pinned: false });
  second.add(t.prompt("more"));
  expect(focus(second)).toMatchObject({ session: { id: second.id }, pinned: true });
  tracker.select(first.id, tick());
  tracker.deselect();
  expect(shown(second)).toBe(second.id);
});

test("a selected session gives way when the user resumes or answers another", () => {
  const { first, second, tracker, shown } = twoSessions();
  tracker.select(first.id, tick());
  tracker.noteAnswers([first.id]);
  expect(shown(second)).toBe(first.id);
  tracker.noteAnswers([second.id]);
  expect(shown(second)).toBe(second.id);

  second.exit();
  tracker.select(first.id, tick());
  expect(shown(null)).toBe(first.id);
  second.live("idle", { startedAt: Date.now() + 60_000 });
  expect(shown(second)).toBe(second.id);
});

test("a prompt in the chat panel outweighs the active terminal, until the user turns to that again", () => {
  const { home, first, shown } = twoSessions();
  const chat = home.session().live("busy", { entrypoint: "claude-vscode" }).add(t.prompt("In the chat panel"));
  expect(shown(first)).toBe(chat.id);
  const interest = { pinned: null, inTerminal: first.id, terminalUsedAt: tick() };
  expect(focusOf(windowOn(home).snapshot(), interest).session.id).toBe(first.id);
  first.add(t.prompt("more"));
  expect(shown(first)).toBe(first.id);
});

test("a new session does not show another live session's plan", () => {
  const { home, first, focus } = twoSessions();
  const text = planText("Limiter", "~ Core");
  first.add(t.approval(text, home.plan(text)));
  const fresh = home.session().live();
  expect(focus(fresh)).toMatchObject({ session: { id: fresh.id }, plan: null });
});
