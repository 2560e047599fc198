import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { recipientOf } from "../../../../src/core/queue/snapshot";
import { anchorAt, commentsOn, findAnchor, linesOf, reviewMessage } from "../../../../src/core/receipt/review/comment";
import { fileLineOf, sideText } from "../../../../src/core/receipt/review/diffSides";
import { spanFilter } from "../../../../src/core/receipt/span";
import { fileDiffTitle, multiDiffTitle, outputText } from "../../../../src/core/view/reviewEditors";

describe("an anchor", () => {
  test("finds the nearest run of the same lines in any other text", () => {
    const lines = fc.array(fc.constantFrom("a", "b", "", "}", "é"), { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(lines, lines, fc.nat(), fc.nat(), (first, second, from, length) => {
        const start = from % first.length;
        const count = 1 + (length % Math.min(3, first.length - start));
        const wanted = first.slice(start, start + count).join("|");
        const starts = [...second.keys()]
          .filter((at) => at + count <= second.length && second.slice(at, at + count).join("|") === wanted)
          .sort((a, b) => Math.abs(a - start) - Math.abs(b - start));
        const anchor = anchorAt(first, start, count);
        expect(findAnchor(first, anchor)).toBe(start);
        expect(findAnchor(second, anchor)).toBe(starts[0] ?? null);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test("holds through CRLF and a BOM", () => {
    expect(findAnchor(linesOf("\ufeffa\r\nb\r\n"), anchorAt(linesOf("x\na\nb\n"), 1, 2))).toBe(0);
  });
});

describe("the message", () => {
  const lines = Array.from({ length: 40 }, (_, index) => `line ${index + 1}`);
  const on = (name, line, count, text, isOld = false) => ({
    lines,
    comment: { name, line, text, isOld, at: 0, anchor: anchorAt(lines, line - 1, count) },
  });

  test("has each file, line and quote, in order", () => {
    expect(
      reviewMessage([on("b.ts", 1, 1, "Why?", true), on("a.ts", 10, 2, "Two\nlines\n"), on("a.ts", 9, 1, "One")]),
    ).toBe(`Please address these review comments:

a.ts:9
> line 9
One

a.ts:10-11
> line 10
> line 11
Two
lines

b.ts:1 (before the change)
> line 1
Why?`);
  });

  test("cuts a long quote", () => {
    expect(reviewMessage([on("a.ts", 1, 30, "Split")])).toContain("> line 20\n(and 10 more lines)\nSplit");
  });

  test.each([null, ["other code"]])("quotes nothing where the document is %j", (now) => {
    const message = reviewMessage([{ ...on("a.ts", 1, 1, "Why?"), lines: now }]);
    expect(message).toContain("a.ts:1\n(The code that this was written on can no longer be quoted.)\nWhy?");
  });
});

describe("a comment's session", () => {
  const comment = { subject: { kind: "session", id: "first" }, session: "first" };
  const plan = { id: "plan", sessions: ["first", "second"] };
  const snapshot = (...live) => ({
    plans: [plan],
    sessions: ["first", "second", "other"].map((id) => ({
      id,
      plan: id === "other" ? null : "plan",
      registration: live.includes(id) ? {} : null,
    })),
  });

  test("is its author, else the one that carries the plan on, and never another", () => {
    expect(recipientOf(comment, snapshot("first", "second"))).toBe("first");
    expect(recipientOf(comment, snapshot("second", "other"))).toBe("second");
    expect(recipientOf(comment, snapshot("other"))).toBe("first");
  });

  test("shows it, as does its plan", () => {
    expect(commentsOn([comment], { plan: null, session: { id: "first" } })).toEqual([comment]);
    expect(commentsOn([comment], { plan, session: { id: "second" } })).toEqual([comment]);
    expect(commentsOn([comment], { plan: null, session: { id: "other" } })).toEqual([]);
  });
});

describe("a diff of hunks", () => {
  const diff = {
    kind: "hunks",
    hunks: [
      { oldStart: 10, oldLines: 2, newStart: 10, newLines: 3, lines: [" a\r", "-b", "+c", "+d"] },
      { oldStart: 50, oldLines: 1, newStart: 51, newLines: 1, lines: ["-e", "\\ No newline at end of file", "+f"] },
    ],
  };
  const file = { source: "edit", path: "/shop/src/a.ts" };

  test("shows only what is known", () => {
    expect(sideText(diff, "before")).toBe("@@ -10,2 +10,3 @@\na\nb\n@@ -50,1 +51,1 @@\ne\n");
    expect(sideText(diff, "after")).toBe("@@ -10,2 +10,3 @@\na\nc\nd\n@@ -50,1 +51,1 @@\nf\n");
  });

  test("gives a comment the line of the file", () => {
    expect([1, 3, 5, 6].map((index) => fileLineOf(diff, "after", index))).toEqual([10, 12, 51, 51]);
    expect(fileLineOf(diff, "before", 4)).toBe(50);
  });

  test("says so in its title", () => {
    expect(fileDiffTitle({ file, diff }, "last turn")).toBe("a.ts (hunks only, last turn)");
    expect(multiDiffTitle("Fix it", "last turn", [{ file, diff }], 3)).toBe(
      "Fix it: last turn, hunks only for 1 file, 2 files not shown",
    );
  });
});

test("the last turn as of a time stays the same after more work", () => {
  const work = ["prompt", "edit", "prompt", "edit", "edit", "prompt", "edit"].map((kind, at) => ({ kind, at }));
  const inSpan = work.filter(spanFilter({ kind: "turn", number: null, until: 3 }, work, {}));
  expect(inSpan.map(({ at }) => at)).toEqual([2, 3]);
});

test("output has no control sequences, and a progress bar its last state", () => {
  const output = "\x1b[31mFAIL\x1b[0m a\r\n10%\r100%\r\x1b[K\n\x1b]8;;https://example.com\x07link\x1b]8;;\x07\x07";
  expect(outputText({ script: "npm test", output })).toBe("$ npm test\n\nFAIL a\n100%\nlink");
});

test("a comment is sent with the place that its lines have now", () => {
  const lines = ["a", "b"];
  const comment = { name: "a.ts", line: 2, anchor: anchorAt(lines, 1, 1), isOld: false, text: "Why?" };
  expect(reviewMessage([{ comment, lines: null, current: ["x", "y", ...lines] }])).toContain("a.ts:4\n> b\nWhy?");
  expect(reviewMessage([{ comment, lines, current: ["a", "c"] }])).toContain("a.ts:2 (changed since)\n> b\nWhy?");
});

test("a title says how a change is known", () => {
  const file = { path: "/a.ts", source: "command", isComparedWithGit: true, doubt: "Someone else may have." };
  expect(fileDiffTitle({ file, diff: { kind: "whole" } }, "turn 2")).toBe(
    "a.ts (by a command, compared with git, maybe not the agent's, turn 2)",
  );
});
