import { baseName, isAbsolute } from "../base/paths";
import { secretsIn } from "../base/secrets";
import { hunksBetween, isPlaced } from "../changes/hunks";
import type { Hunk } from "../session/edit";
import type { ReceiptDiff, ReceiptFile } from "./receipt";

/** An empty range is named by the line before it. */
const range = (start: number, lines: number): string => `${lines === 0 ? Math.max(0, start - 1) : start},${lines}`;

const headerOf = (hunk: Hunk): string =>
  isPlaced(hunk)
    ? `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`
    : "@@ line unknown @@";

export const hunksText = (hunks: readonly Hunk[]): string =>
  hunks.map((hunk) => `${[headerOf(hunk), ...hunk.lines].join("\n")}\n`).join("");

const NEEDS_QUOTES = /[^ !#-[\]-~\u0080-\uffff]/g;
const octal = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;

function quoted(name: string): string {
  const escaped = name.replace(NEEDS_QUOTES, octal);
  return escaped === name ? name : `"${escaped}"`;
}

/** A tab tells git where a name with spaces ends. */
const label = (name: string | null): string =>
  name === null ? "/dev/null" : quoted(name) + (name.includes(" ") ? "\t" : "");

const countOf = ({ lines }: Hunk, sign: string): number =>
  lines.filter(([first]) => first === " " || first === sign).length;

/** Each edit numbers its hunks by its own version of the file, so together they seldom make one patch. */
function isOnePatch(hunks: readonly Hunk[]): boolean {
  let [end, shift] = [1, 0];
  return hunks.every((hunk) => {
    const { oldStart, oldLines, newStart, newLines, lines } = hunk;
    const follows = oldStart >= end && newStart === oldStart + shift;
    [end, shift] = [oldStart + oldLines, shift + newLines - oldLines];
    const isWhole = countOf(hunk, "-") === oldLines && countOf(hunk, "+") === newLines;
    return follows && isWhole && lines.some((line) => /^[+-]/.test(line));
  });
}

/** The hunks of a file, or why it has none that git would take. */
function hunksOf({ file: { status }, diff }: ReceiptDiff): Hunk[] | string {
  if (diff.kind === "nothing") return diff.reason;
  if (diff.kind === "whole") return hunksBetween(diff.before ?? "", diff.after ?? "");
  return status !== "added" && status !== "deleted" && isOnePatch(diff.hunks)
    ? diff.hunks
    : "Its whole text is not known, and its edits do not make one patch.";
}

/** Empty where nothing is left to say, since git refuses a header alone. */
function fileDiffText({ name, status }: ReceiptFile, oldName: string, hunks: readonly Hunk[]): string {
  const [from, to] = [`a/${oldName}`, `b/${name}`];
  const names = `--- ${label(status === "added" ? null : from)}\n+++ ${label(status === "deleted" ? null : to)}\n`;
  const body = [
    status === "added" ? "new file mode 100644\n" : "",
    status === "deleted" ? "deleted file mode 100644\n" : "",
    oldName === name ? "" : `rename from ${quoted(oldName)}\nrename to ${quoted(name)}\n`,
    hunks.length === 0 ? "" : names + hunksText(hunks),
  ].join("");
  return body && `diff --git ${quoted(from)} ${quoted(to)}\n${body}`;
}

const IN_GIT_FOLDER = /(?:^|\/)\.git\//i;
const SETTINGS = /^\.|^credentials$|\.(?:env|ini|cfg|conf|properties|toml|ya?ml|tfvars)$/i;

/** Code assigns names and placeholders to `token` all the time, so there a value has to look the part. */
function holdsSecret(name: string, patch: string): boolean {
  const looksReal = SETTINGS.test(baseName(name)) ? /\S{6}/ : /^(?=.*\d)(?=.*[a-z]).{12}/is;
  return secretsIn(patch.replace(/^[ +-]/gm, "")).some((secret) => looksReal.test(secret));
}

export interface Patch {
  text: string;
  /** A line for each change that the text leaves out. */
  notes: string[];
}

/** A move does not tell a file from a folder or a pattern, so the name decides, or a changed file inside it. */
const mayBeMovedFolder = ({ file: { name, renamedFrom }, diff }: ReceiptDiff, folders: ReadonlySet<string>): boolean =>
  Boolean(renamedFrom) &&
  diff.kind === "nothing" &&
  (!/[^/]\.[a-z\d]+$/.test(name) || name.includes("*") || folders.has(name));

const foldersOf = ({ file: { name } }: ReceiptDiff): string[] =>
  [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));

/** A file that was edited after its folder had moved was in the old folder to begin with. */
function oldNameOf(
  { name, status, renamedFrom, changedAt }: ReceiptFile,
  movedFolders: readonly ReceiptFile[],
): string {
  const folder = movedFolders.find((one) => name.startsWith(`${one.name}/`) && one.changedAt < changedAt);
  return renamedFrom ?? (folder && status === "modified" ? folder.renamedFrom + name.slice(folder.name.length) : name);
}

/** A patch that git reads. What cannot be part of one is told in the notes. */
export function unifiedDiff(diffs: readonly ReceiptDiff[], { includeSecrets = false } = {}): Patch {
  const notes: string[] = [];
  const patched = new Set<string>();
  const folders = new Set(diffs.flatMap(foldersOf));
  const movedFolders = diffs.filter((one) => mayBeMovedFolder(one, folders)).map(({ file }) => file);
  const texts = diffs.map((one) => {
    const { file } = one;
    const { name } = file;
    const oldName = oldNameOf(file, movedFolders);
    const leaveOut = (reason: string, what = quoted(name)): string => {
      notes.push(`${what} is left out: ${reason}`);
      return "";
    };
    if ([name, oldName].some((path) => isAbsolute(path) || IN_GIT_FOLDER.test(path)))
      return leaveOut("the change reaches outside the repository");
    // Git renames only files.
    if (movedFolders.includes(file)) return leaveOut(`a command moved it from ${quoted(oldName)}`);
    if (patched.has(name)) return leaveOut("the patch has this file already", `Another worktree's ${quoted(name)}`);
    const hunks = hunksOf(one);
    if (typeof hunks === "string" && oldName === name) return leaveOut(hunks);
    if (typeof hunks === "string") leaveOut(hunks, `Any change inside ${quoted(name)}`);
    const text = fileDiffText(file, oldName, typeof hunks === "string" ? [] : hunks);
    if (!includeSecrets && holdsSecret(name, text))
      return leaveOut("its patch holds a secret. --include-secrets prints it");
    if (file.status !== "deleted") patched.add(name);
    return text;
  });
  return { text: texts.join(""), notes };
}
