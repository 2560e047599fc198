import { expect, test } from "vitest";
import { seenSession } from "../../../src/core/queue/seen";

const seen = ({ typedAt = 0, ...acts }) =>
  seenSession({
    windowFocused: true,
    inActiveTerminal: { id: "a", typedAt },
    terminalActivatedAt: 0,
    editorUsedAt: 0,
    ...acts,
  });

test.each([
  ["it was activated, however long ago", { terminalActivatedAt: 1 }],
  ["it was activated after an editor was used", { typedAt: 1, editorUsedAt: 2, terminalActivatedAt: 3 }],
  ["it was prompted after an editor was used", { terminalActivatedAt: 1, editorUsedAt: 2, typedAt: 3 }],
])("the active terminal is seen when %s", (_, acts) => expect(seen(acts)).toBe("a"));

test.each([
  ["an editor was used last, however long ago", { terminalActivatedAt: 1, typedAt: 2, editorUsedAt: 3 }],
  ["no act is known", {}],
  ["the window has no focus", { terminalActivatedAt: 1, windowFocused: false }],
  ["the active terminal has no session", { terminalActivatedAt: 1, inActiveTerminal: undefined }],
])("nothing is seen when %s", (_, acts) => expect(seen(acts)).toBeNull());
