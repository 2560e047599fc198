import type { ReceiptDiff } from "../receipt/receipt";
import type { Hunk } from "./edit";
import { hunksBetween, isPlaced } from "./hunks";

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

function fileDiffText({ file, diff }: ReceiptDiff): string {
  const { name, status } = file;
  const oldName = file.renamedFrom ?? name;
  const [from, to] = [`a/${oldName.replace(/^\//, "")}`, `b/${name.replace(/^\//, "")}`];
  const header = `diff --git ${quoted(from)} ${quoted(to)}\n`;
  const rename = oldName === name ? "" : `rename from ${quoted(oldName)}\nrename to ${quoted(name)}\n`;
  if (diff.kind === "nothing") return `# ${quoted(name)}: ${diff.reason}\n${rename && header + rename}`;
  const hunks = diff.kind === "hunks" ? diff.hunks : hunksBetween(diff.before ?? "", diff.after ?? "");
  const names = `--- ${label(status === "added" ? null : from)}\n+++ ${label(status === "deleted" ? null : to)}\n`;
  return [
    diff.kind === "hunks" ? `# ${quoted(name)}: The whole text is not known, so each edit is shown by itself.\n` : "",
    header,
    status === "added" ? "new file mode 100644\n" : "",
    status === "deleted" ? "deleted file mode 100644\n" : "",
    rename,
    hunks.length === 0 ? "" : names + hunksText(hunks),
  ].join("");
}

/** In git's format. `git apply` takes it wherever the whole texts are known, and skips the notes that start with `#`. */
export const unifiedDiff = (diffs: readonly ReceiptDiff[]): string => diffs.map(fileDiffText).join("");
