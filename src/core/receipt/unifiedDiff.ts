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

const note = (name: string, text: string): string => `# ${quoted(name)}: ${text}\n`;

function fileDiffText({ file, diff }: ReceiptDiff, oldName: string): string {
  const { name, status } = file;
  const [from, to] = [`a/${oldName.replace(/^\//, "")}`, `b/${name.replace(/^\//, "")}`];
  const header = `diff --git ${quoted(from)} ${quoted(to)}\n`;
  const rename = oldName === name ? "" : `rename from ${quoted(oldName)}\nrename to ${quoted(name)}\n`;
  if (diff.kind === "nothing") return note(name, diff.reason) + (rename && header + rename);
  const hunks = diff.kind === "hunks" ? diff.hunks : hunksBetween(diff.before ?? "", diff.after ?? "");
  const names = `--- ${label(status === "added" ? null : from)}\n+++ ${label(status === "deleted" ? null : to)}\n`;
  return [
    diff.kind === "hunks" ? note(name, "The whole text is not known, so each edit is shown by itself.") : "",
    header,
    status === "added" ? "new file mode 100644\n" : "",
    status === "deleted" ? "deleted file mode 100644\n" : "",
    rename,
    hunks.length === 0 ? "" : names + hunksText(hunks),
  ].join("");
}

const SETTINGS = /^\.|^credentials$|\.(?:env|ini|cfg|conf|properties|toml|ya?ml|tfvars)$/i;

/** Code assigns names and placeholders to `token` all the time, so there a value has to look the part. */
function holdsSecret(name: string, patch: string): boolean {
  const looksReal = SETTINGS.test(baseName(name)) ? /\S{6}/ : /^(?=.*\d)(?=.*[a-z]).{12}/is;
  return secretsIn(patch.replace(/^[ +-]/gm, "")).some((secret) => looksReal.test(secret));
}

export interface Patch {
  text: string;
  leftOut: { name: string; reason: "outside" | "secret" }[];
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

/** In git's format. `git apply` takes it wherever the whole texts are known, and skips the notes that start with `#`. */
export function unifiedDiff(diffs: readonly ReceiptDiff[], { includeSecrets = false } = {}): Patch {
  const leftOut: Patch["leftOut"] = [];
  const folders = new Set(diffs.flatMap(foldersOf));
  const movedFolders = diffs.filter((one) => mayBeMovedFolder(one, folders)).map(({ file }) => file);
  const texts = diffs.map((one) => {
    const { name } = one.file;
    const oldName = oldNameOf(one.file, movedFolders);
    const leaveOut = (reason: "outside" | "secret"): string => {
      leftOut.push({ name, reason });
      return "";
    };
    if (isAbsolute(name) || isAbsolute(oldName)) return leaveOut("outside");
    // Git renames only files.
    if (movedFolders.includes(one.file)) return note(name, `A command moved it from ${quoted(oldName)}.`);
    const text = fileDiffText(one, oldName);
    return !includeSecrets && holdsSecret(name, text) ? leaveOut("secret") : text;
  });
  return { text: texts.join(""), leftOut };
}
