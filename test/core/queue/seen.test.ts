import { expect, test } from "vitest";
import { answeredBetween, readInTerminal, seenSession } from "../../../src/core/queue/seen";

const attention = ({ typedAt = 0, startedAt = 0, activatedAt = 0, turnedTo = "a", ...acts }) => ({
  windowFocused: true,
  inActiveTerminal: { id: "a", typedAt, turnEndedAt: 5, registration: { startedAt } },
  activation: { at: activatedAt, session: turnedTo },
  answeredAt: 0,
  editorUsedAt: 0,
  ...acts,
});

test.each([
  ["it was activated, however long ago", { activatedAt: 1 }],
  ["it was activated after an editor was used", { typedAt: 1, editorUsedAt: 2, activatedAt: 3 }],
  ["it was prompted after an editor was used", { activatedAt: 1, editorUsedAt: 2, typedAt: 3 }],
  ["its dialog was answered after an editor was used", { activatedAt: 1, editorUsedAt: 2, answeredAt: 3 }],
])("the active terminal is seen when %s", (_, acts) => expect(seenSession(attention(acts))).toBe("a"));

test.each([
  ["an editor was used last, however long ago", { activatedAt: 1, typedAt: 2, answeredAt: 2, editorUsedAt: 3 }],
  ["no act is known", {}],
  ["the window has no focus", { activatedAt: 1, windowFocused: false }],
  ["the active terminal has no session", { activatedAt: 1, inActiveTerminal: undefined }],
])("nothing is seen when %s", (_, acts) => expect(seenSession(attention(acts))).toBeNull());

test.each([
  ["turning to its terminal", { activatedAt: 6 }],
  ["prompting it", { typedAt: 6 }],
  ["resuming it", { startedAt: 6 }],
])("a turn is read by %s after its end, and after the window opened", (_, acts) => {
  expect(readInTerminal(attention(acts), 0)).toBe("a");
  expect(readInTerminal(attention(acts), 7)).toBeNull();
});

test.each([
  ["acts before its end", { activatedAt: 4, typedAt: 4, startedAt: 4 }],
  ["an answer that was noticed late", { answeredAt: 6 }],
  ["a terminal that VS Code restored", { activatedAt: 6, turnedTo: null }],
  ["a window with no focus", { activatedAt: 6, windowFocused: false }],
])("a turn is not read by %s", (_, acts) => expect(readInTerminal(attention(acts), 0)).toBeNull());

const session = (kind, key = "one", registration = {}) => ({ id: "a", stop: kind && { kind, key }, registration });

test.each([
  ["a dialog closes", session("permission"), session(null), ["a"]],
  ["the next dialog follows", session("question"), session("question", "two"), ["a"]],
  ["a dialog stays", session("approval"), session("approval"), []],
  ["the process ends", session("permission"), session(null, "", null), []],
  ["an error clears", session("error"), session(null), []],
])("what was answered when %s", (_, before, after, answered) =>
  expect(answeredBetween([before], [after])).toEqual(answered),
);
