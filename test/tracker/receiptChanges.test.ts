import { join } from "node:path";
import { expect, test } from "vitest";
import { Receipts } from "../../src/tracker/scan/receipts";
import { Scanner } from "../../src/tracker/scan/scanner";
import { put, scopeOf } from "../support/configDir";
import { recordedHunks } from "../support/edits";
import { scratchHome } from "../support/scan";
import { bash, prompt, tool } from "../support/transcript";

function setUp() {
  const home = scratchHome();
  const session = home.session().add(prompt("Fix it"));
  const scanner = new Scanner(scopeOf(home), Date.now);
  const receipts = new Receipts(scanner);
  const query = { subject: { kind: "session", id: session.id }, span: { kind: "all" } };
  const diffs = () => receipts.diffs(query, null, scanner.scan()).map(({ file, diff }) => ({ ...file, diff }));
  return { home, session, diffs, path: join(home.workspace, "a.go") };
}

const [BEFORE, AFTER] = ["a\n\tb\n", "a\n\tc\n"];
const editWithoutText = (file_path) =>
  tool("Edit", { file_path, old_string: "b", new_string: "c" }, "Updated", {
    oldString: "b",
    newString: "c",
    structuredPatch: recordedHunks(BEFORE, AFTER),
  });

const backup = { backupFileName: "00b930ade92c8175@v1", version: 1 };

test.each([
  { type: "file-history-delta", trackingPath: "a.go", backup },
  { type: "file-history-snapshot", snapshot: { trackedFileBackups: { "a.go": backup } } },
])("a text that the transcript lacks comes from today's file, or from the backup in a $type", (listing) => {
  const { home, session, diffs, path } = setUp();
  const whole = [{ diff: { kind: "whole", before: BEFORE, after: AFTER } }];
  session.add(editWithoutText(path));
  expect(diffs()).toMatchObject([{ known: "hunks", added: 1, removed: 1 }]);
  put(path, AFTER);
  expect(diffs()).toMatchObject(whole);
  put(path, "rewritten\n");
  expect(diffs()).toMatchObject([{ known: "hunks" }]);
  session.add(listing);
  put(join(home.configDir, "file-history", session.id, backup.backupFileName), BEFORE);
  expect(diffs()).toMatchObject(whole);
});

test("a subagent's results have no structured part, so its calls are replayed", () => {
  const { session, diffs, path: file_path } = setUp();
  const edits = [
    { old_string: "a", new_string: "x\ny" },
    { old_string: "b", new_string: "c" },
  ];
  session.addToSubagent(
    "one",
    tool("Write", { file_path, content: BEFORE }, `File created successfully at: ${file_path}`, null),
    tool("MultiEdit", { file_path, edits }, "Applied 2 edits", null),
  );
  expect(diffs()).toMatchObject([{ status: "added", added: 3, diff: { before: null, after: "x\ny\n\tc\n" } }]);
});

test("a notebook's edit shows its whole file", () => {
  const { session, diffs, path: notebook_path } = setUp();
  const texts = { original_file: BEFORE, updated_file: AFTER };
  session.add(tool("NotebookEdit", { notebook_path, new_source: "c" }, "Updated cell", texts));
  expect(diffs()).toMatchObject([{ added: 1, removed: 1, diff: { before: BEFORE, after: AFTER } }]);
});

test("what commands remove and move is listed, but not their temporary files", () => {
  const { session, diffs } = setUp();
  session.add(bash("git mv a.go b.go && rm c.go /elsewhere/log.txt"));
  expect(diffs()).toMatchObject([
    { name: "b.go", status: "renamed", renamedFrom: "a.go" },
    { name: "c.go", status: "deleted" },
  ]);
});
