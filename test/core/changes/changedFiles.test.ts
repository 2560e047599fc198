import { applyPatch } from "diff";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { fileChangesIn } from "../../../src/core/changes/changedFiles";
import { unifiedDiff } from "../../../src/core/receipt/unifiedDiff";
import { edited, moved, NO_OTHERS, written } from "../../support/edits";

const P = "/r/a.ts";
const numbered = (count, indent = "") => Array.from({ length: count }, (_, n) => `${indent}line ${n};\n`).join("");
const TEXT = numbered(30, "\t");

const changes = (work, span = work, others = {}) =>
  fileChangesIn(work, (one) => span.includes(one), { ...NO_OTHERS, ...others }).map(({ file, diff }) => ({
    ...file,
    diff: diff(),
  }));
const rows = (work) => changes(work).map((f) => `${f.status} ${f.path} ${f.renamedFrom} +${f.added} -${f.removed}`);

describe("any run of edits", () => {
  const piece = fc.constantFrom("a", "b", "\n", "\n", "\t", "  ", "$&", "é", "}\n");
  const text = fc.array(piece, { maxLength: 60, size: "max" }).map((pieces) => pieces.join(""));
  const step = fc.record({
    at: fc.nat(),
    length: fc.integer({ min: 1, max: 12 }),
    to: fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join("")),
    writes: fc.nat(5).map((n) => n === 0),
    has: fc.constantFrom("text", "hunks", "hunks", "input"),
  });

  function run(first, steps) {
    const [texts, work] = [[first], []];
    for (const { at, length, to, writes, has } of steps) {
      const before = texts.at(-1);
      const from = before.substr(at % (before.length || 1), length);
      const edit = from && edited(P, before, from, to, has, before.split(from).length > 2);
      if (!edit || edit.after === before) continue;
      work.push(writes ? written(P, before, edit.after, has) : edit.work);
      texts.push(edit.after);
    }
    return { texts, work };
  }

  test.each(["a backup", "today's file", "nothing else"])("gives the last text from the first, with %s", (help) => {
    let rebuilt = 0;
    const property = fc.property(text, fc.array(step, { maxLength: 8 }), fc.nat(), fc.nat(), (first, steps, a, b) => {
      const { texts, work } = run(first, steps);
      const [start, end] = [a % texts.length, b % texts.length].sort();
      const others = {
        backups: () => (help === "a backup" ? [first] : []),
        current: () => (help === "today's file" ? texts.at(-1) : null),
      };
      const [change] = changes(work, work.slice(start, end), others);
      if (change === undefined) expect(texts[end]).toBe(texts[start]);
      else if (help === "a backup") expect(change.known).toBe("whole");
      if (change?.known !== "whole") return;
      rebuilt++;
      expect(change.diff).toEqual({ kind: "whole", before: texts[start], after: texts[end] });
      const patch = unifiedDiff([{ file: { ...change, name: "a.ts" }, diff: change.diff }]).text;
      expect(applyPatch(texts[start], patch)).toBe(texts[end]);
    });
    fc.assert(property, { numRuns: 500 });
    expect(rebuilt).toBeGreaterThan(50);
  });
});

describe("a file that is too large for its text to be recorded", () => {
  const one = edited(P, TEXT, "line 3;", "three;", "hunks");
  const two = edited(P, one.after, "\tline 20;\n", "", "hunks");
  const work = [one.work, two.work];
  const whole = { kind: "whole", before: TEXT, after: two.after };

  test("is rebuilt with its tabs from a backup, or from today's file", () => {
    expect(changes(work, work, { backups: () => ["other\n", TEXT] })[0].diff).toEqual(whole);
    expect(changes(work, work, { current: () => two.after })[0].diff).toEqual(whole);
  });

  test("shows hunks when neither agrees with them", () => {
    const others = { backups: () => [`moved\n${TEXT}`], current: () => `moved\n${two.after}` };
    expect(changes(work, work, others)).toMatchObject([{ known: "hunks", added: 1, removed: 2 }]);
  });

  test("gets the disk's CRLF, with the same counts", () => {
    const crlf = (text) => text.replaceAll("\n", "\r\n");
    expect(changes(work, work, { current: () => crlf(two.after) })).toMatchObject([
      { added: 1, removed: 2, diff: { before: crlf(TEXT), after: crlf(two.after) } },
    ]);
  });
});

describe("another's change between two edits", () => {
  const one = edited(P, TEXT, "line 3;", "three;");
  const other = edited(P, one.after, "line 5;", "five;\nmore;");
  const two = edited(P, other.after, "line 7;", "seven;");
  const own = { added: 2, removed: 2, diff: { before: TEXT, after: one.after.replace("line 7;", "seven;") } };

  test("is left out, whether a step made it or nothing recorded it", () => {
    expect(changes([one.work, other.work, two.work], [one.work, two.work])).toMatchObject([own]);
    expect(changes([one.work, two.work])).toMatchObject([own]);
  });

  test("leaves hunks when the edit builds on it", () => {
    const [change] = changes([one.work, edited(P, other.after, "five;", "5;").work]);
    const changed = change.diff.hunks.flatMap(({ lines }) => lines.filter((line) => line[0] !== " "));
    expect(changed).toEqual(["-\tline 3;", "+\tthree;", "-\tfive;", "+\t5;"]);
  });
});

test("an edit keeps mixed line ends, and a Write brings its own", () => {
  const others = { backups: () => ["a\r\nb\nc\r\nd\r\n"] };
  const diffOf = (work) => changes([work], [work], others)[0].diff;
  const before = "a\r\nb\nc\r\nd\r\n";
  expect(diffOf(edited(P, "a\nb\nc\nd\n", "c", "C").work)).toMatchObject({ before, after: "a\r\nb\nC\r\nd\r\n" });
  expect(diffOf(written(P, "a\nb\nc\nd\n", "a\n"))).toMatchObject({ before, after: "a\n" });
});

test("a file that was edited and removed gets its backup's CRLF", () => {
  const work = [edited(P, "a\nb\n", "a", "z").work, moved(P)];
  expect(changes(work, work, { backups: () => ["a\r\nb\r\n"] })[0].diff).toEqual({
    kind: "whole",
    before: "a\r\nb\r\n",
    after: null,
  });
});

test("what comes to nothing is not listed", () => {
  const one = edited(P, TEXT, "line 3;", "three;");
  expect(rows([one.work, edited(P, one.after, "three;", "line 3;").work])).toEqual([]);
  expect(rows([written(P, null, "a\n"), moved(P)])).toEqual([]);
  expect(rows([moved(P, "/r/b.ts"), moved("/r/b.ts", P)])).toEqual([]);
  expect(rows([moved("/r/node_modules")])).toEqual([]);
});

test("a file is followed through moves and removals", () => {
  const { work } = edited(P, TEXT, "line 3;", "three;");
  expect(rows([work, moved(P, "/r/b.ts")])).toEqual([`renamed /r/b.ts ${P} +1 -1`]);
  expect(rows([work, moved(P, "/r/b.ts"), moved("/r/b.ts")])).toEqual([`deleted ${P} null +0 -30`]);
  expect(rows([work, moved("/r/*.ts")])).toContain(`deleted ${P} null +0 -30`);
  expect(rows([work, moved("/r", "/s")])).toEqual([`renamed /s/a.ts ${P} +1 -1`, "renamed /s /r +0 -0"]);
  expect(rows([written(P, null, "a\n"), moved(P, "/r/b.ts")])).toEqual(["added /r/b.ts null +1 -0"]);
  expect(rows([moved(P), written(P, null, "a\n")])).toEqual([`modified ${P} null +1 -0`]);
  expect(changes([moved(P)])).toMatchObject([{ status: "deleted", known: "nothing" }]);
});

test("binary, huge and wholly reordered files get a row", () => {
  expect(changes([written(P, null, "a\0b")])[0].diff.reason).toBe("It is a binary file.");
  expect(changes([written(P, null, numbered(300_000))])).toMatchObject([{ known: "nothing", added: 300_000 }]);
  const reversed = `${numbered(20_000).trim().split("\n").reverse().join("\n")}\n`;
  const work = written(P, numbered(20_000), reversed, "input");
  work.source.before = numbered(20_000);
  expect(changes([work])).toMatchObject([{ known: "whole", added: 20_000, removed: 20_000 }]);
});

test("5,000 files are listed without reading the disk", () => {
  const work = Array.from({ length: 5000 }, (_, n) => written(`/r/${n}.ts`, null, "a\n"));
  const others = { current: vi.fn(), backups: vi.fn() };
  expect(fileChangesIn(work, () => true, others)).toHaveLength(5000);
  expect([...others.current.mock.calls, ...others.backups.mock.calls]).toEqual([]);
});

test("a stored record keeps each file's counts, with no text", () => {
  const stored = Array.from({ length: 9000 }, (_, n) => ({
    ...edited(`/r/${n % 1800}.ts`, "a\n", "a", "b\nc").work,
    source: undefined,
  }));
  expect(rows(stored)).toEqual(Array.from({ length: 1800 }, (_, n) => `modified /r/${n}.ts null +10 -5`));
});

test("a removed file keeps the CRLF that git has for it", () => {
  const source = { created: false, before: "a\r\nb\r\n", after: null, replacements: [], hunks: [] };
  const blobs = { before: "1", after: null };
  const removal = { kind: "edit", session: "s", at: 1, path: P, deleted: true, by: "command", blobs, source };
  expect(changes([removal])[0].diff).toEqual({ kind: "whole", before: source.before, after: null });
});
