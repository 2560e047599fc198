import { type Fields, fields, isFields, list, text } from "../../../core/base/fields";
import { unplacedHunks } from "../../../core/changes/hunks";
import type { EditText, Hunk, Replacement } from "../../../core/session/edit";
import { NO_TEXT } from "../../../core/session/edit";
import type { FileText, RecordedChange } from "../../../core/session/events";

/** From the structured part of a Read's result, or of an attached file. The plain part has line numbers, and may be cut. */
export function readFileText(details: Fields): FileText | undefined {
  const { content, startLine, numLines, totalLines } = fields(details.file);
  // A file that has not changed since its last Read is not shown again.
  if (typeof content !== "string") return "file" in details ? { text: "", line: 1, isWhole: false } : undefined;
  const line = typeof startLine === "number" && startLine > 1 ? startLine : 1;
  return { text: content, line, isWhole: line === 1 && numLines === totalLines };
}

const stringOrNull = (value: unknown): string | null => (typeof value === "string" ? value : null);
const count = (value: unknown): number => (typeof value === "number" ? value : 0);

const hunk = ({ oldStart, oldLines, newStart, newLines, lines }: Fields): Hunk => ({
  oldStart: count(oldStart),
  oldLines: count(oldLines),
  newStart: count(newStart),
  newLines: count(newLines),
  lines: Array.isArray(lines) ? lines.filter((line) => typeof line === "string") : [],
});

export const readReplacement = (edit: Fields): Replacement => ({
  from: stringOrNull(edit.old_string) ?? "",
  to: stringOrNull(edit.new_string) ?? "",
  all: edit.replace_all === true,
});

// What a call asks for, which is all there is when its result has no structured part.
export const writeInput = ({ content }: Fields): EditText => ({ ...NO_TEXT, after: stringOrNull(content) });

export const editInput = (edits: Fields[]): EditText => ({
  ...NO_TEXT,
  created: edits[0]?.old_string === "",
  replacements: edits.map(readReplacement),
});

export const cellInput = ({ new_source, edit_mode }: Fields): EditText => ({
  ...NO_TEXT,
  hunks: edit_mode === "delete" ? [] : unplacedHunks("", stringOrNull(new_source) ?? ""),
});

/** From the result of an Edit, a MultiEdit, a Write or a NotebookEdit. */
export function readEdit(details: Fields, output: string): EditText {
  const [from, to] = [stringOrNull(details.oldString), stringOrNull(details.newString)];
  const after = stringOrNull(details.content ?? details.updated_file);
  const hunks = list(details.structuredPatch).map(hunk);
  const before = stringOrNull(details.originalFile ?? details.originalFileContents ?? details.original_file);
  return {
    created: details.type === "create" || output.startsWith("File created successfully"),
    // A Write with no hunks wrote what was there.
    before: before ?? (details.type === "update" && hunks.length === 0 ? after : null),
    after,
    replacements: from === null || to === null ? [] : [{ from, to, all: details.replaceAll === true }],
    hunks,
  };
}

/** From `bashEditDiff`, which has hunks for the first few files and names for many more. */
export function readChanges({ bashEditDiff: diff }: Fields): RecordedChange[] | undefined {
  if (!isFields(diff)) return undefined;
  const namesIn = (names: unknown): string[] => (Array.isArray(names) ? names.flatMap((name) => text(name) ?? []) : []);
  const [created, deleted] = [namesIn(diff.createdFiles), namesIn(diff.deletedFiles)];
  const files = new Map(
    list(diff.files).flatMap((file) => (text(file.filePath) ? [[String(file.filePath), file] as const] : [])),
  );
  return [...new Set([...files.keys(), ...namesIn(diff.changedFiles), ...created, ...deleted])].map((path) => {
    const file = files.get(path) ?? {};
    const isCreated = file.created === true || created.includes(path);
    return {
      path,
      isDeleted: file.deleted === true || deleted.includes(path),
      text: { ...NO_TEXT, created: isCreated, hunks: list(file.hunks).map(hunk) },
    };
  });
}
