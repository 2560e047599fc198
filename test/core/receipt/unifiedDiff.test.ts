import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { hunksBetween, unplacedHunks } from "../../../src/core/changes/hunks";
import { hunksText, unifiedDiff } from "../../../src/core/receipt/unifiedDiff";

const whole = (name, status, before, after, renamedFrom = null) => ({
  file: { name, status, renamedFrom },
  diff: { kind: "whole", before, after },
});

test("git applies it", () => {
  const long = Array.from({ length: 40 }, (_, n) => `${n}\n`).join("");
  const diffs = [
    whole("new.ts", "added", null, "a\nb\n"),
    whole("empty.ts", "added", null, ""),
    whole("gone.ts", "deleted", "a\n", null),
    whole("emptied.ts", "modified", "a\n", ""),
    whole("moved to.ts", "renamed", "a\nb\n", "a\nc\n", "moved from.ts"),
    whole("same.ts", "renamed", "a\n", "a\n", "was.ts"),
    whole("crlf.ts", "modified", "a\r\nb\r\n", "a\r\nc\r\n"),
    whole("no end.ts", "modified", "a\nb", "a\nb\nc"),
    whole("thé.ts", "modified", long, long.replace("2\n", "x\ny\n").replace("30\n", "")),
    ...(process.platform === "win32" ? [] : [whole('a "b"\n.ts', "modified", "a\n", "b\n")]),
  ];
  const folder = mkdtempSync(join(tmpdir(), "waypoint-diff-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const { file, diff } of diffs)
    if (diff.before !== null) writeFileSync(join(folder, file.renamedFrom ?? file.name), diff.before);
  const unknown = { file: { name: "x.png", status: "deleted" }, diff: { kind: "nothing", reason: "It is binary." } };
  const input = unifiedDiff([diffs[0], unknown, ...diffs.slice(1)]).text;
  execFileSync("git", ["-c", "core.autocrlf=false", "apply"], { cwd: folder, input, stdio: "pipe" });
  const found = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  const expected = diffs.filter(({ diff }) => diff.after !== null).map(({ file, diff }) => [file.name, diff.after]);
  expect(Object.fromEntries(found)).toEqual(Object.fromEntries(expected));
});

test("a hunk whose place is not known gets no line numbers", () => {
  expect(hunksText(unplacedHunks("a", "b"))).toBe("@@ line unknown @@\n-a\n+b\n");
});

const moved = (renamedFrom, name) => ({
  file: { name, status: "renamed", renamedFrom, changedAt: 1 },
  diff: { kind: "nothing", reason: "A command moved it." },
});

test("git applies an edit in a moved folder, and leaves out what is outside the repository", () => {
  const folder = mkdtempSync(join(tmpdir(), "waypoint-diff-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "p"));
  writeFileSync(join(folder, "p/a.py"), "a\n");
  const { file, diff } = whole("q.d/a.py", "modified", "a\n", "z\n");
  const outside = whole("/scratch/x.py", "added", null, "x\n");
  const input = unifiedDiff([moved("p", "q.d"), { file: { ...file, changedAt: 2 }, diff }, outside]).text;
  execFileSync("git", ["-c", "core.autocrlf=false", "apply"], { cwd: folder, input, stdio: "pipe" });
  expect(readdirSync(folder)).toEqual(["q.d"]);
  expect(readFileSync(join(folder, "q.d/a.py"), "utf8")).toBe("z\n");
  expect(input).not.toContain("+x\n");
});

test("of moves with no text, only that of a file is a rename", () => {
  expect(unifiedDiff([moved("a.png", "b.png")]).text).toContain("rename from a.png\nrename to b.png\n");
  expect(unifiedDiff([moved("p", "q")])).toEqual({ text: "", notes: ["q is left out: a command moved it from p"] });
  expect(unifiedDiff([moved("*.ts", "lib/*.ts")]).text).toBe("");
});

test("git applies the patch whatever is known of each file, and the notes name the rest", () => {
  const piece = fc.constantFrom("a\n", "b\n", "c\r\n", "\n", "-- x\n", "d");
  const text = fc.array(piece, { maxLength: 20 }).map((pieces) => pieces.join(""));
  const change = fc.record({
    status: fc.constantFrom("added", "modified", "deleted", "renamed"),
    known: fc.constantFrom("whole", "hunks", "two edits", "unplaced", "nothing"),
    texts: fc.tuple(text, text, text),
  });
  const property = fc.property(fc.array(change, { minLength: 1, maxLength: 8 }), (changes) => {
    const folder = mkdtempSync(join(tmpdir(), "waypoint-diff-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const diffs = changes.map(({ status, known, texts: [first, between, last] }, index) => {
      const [name, renamedFrom] = [`file ${index}.ts`, status === "renamed" ? `old ${index}.ts` : null];
      const [before, after] = [status === "added" ? null : first, status === "deleted" ? null : last];
      if (before !== null) writeFileSync(join(folder, renamedFrom ?? name), before);
      const hunks = {
        hunks: hunksBetween(first, last),
        "two edits": [...hunksBetween(first, between), ...hunksBetween(between, last)],
        unplaced: unplacedHunks(first, last),
      }[known];
      const diff = hunks ? { kind: "hunks", hunks } : { kind: known, before, after, reason: "It is binary." };
      return { file: { name, status, renamedFrom }, diff, after };
    });
    const { text: input, notes } = unifiedDiff(diffs);
    execFileSync("git", ["-c", "core.autocrlf=false", "apply", "--allow-empty"], { cwd: folder, input, stdio: "pipe" });
    for (const { file, diff, after } of diffs) {
      const path = join(folder, file.name);
      if (notes.some((note) => note.includes(file.name))) expect(diff.kind).not.toBe("whole");
      else expect(existsSync(path) ? readFileSync(path, "utf8") : null).toBe(after);
    }
  });
  fc.assert(property, { numRuns: 60 });
});
