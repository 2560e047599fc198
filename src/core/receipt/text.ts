// A receipt in words, for a terminal or for a pull request's description.

import { asCode, asMarkdown } from "../base/escape";
import { baseName, isAbsolute, withoutAbsolutePaths } from "../base/paths";
import { oneLine, plural } from "../base/text";
import { type LineCount, totalOf } from "../session/edit";
import { type Receipt, type ReceiptFile, SOURCE_NOTES, standingFindings } from "./receipt";
import { latestRuns } from "./runs";
import { type JudgedRun, verdictOf } from "./verdict";

/** A forge takes some 65,000 characters in a description. */
const FILES_IN_MARKDOWN = 100;

interface Style {
  title(text: string): string;
  heading(text: string): string;
  text(text: string): string;
  code(text: string): string;
  bullet: string;
  /** Between a heading and its list. */
  gap: string;
  mostFiles: number;
}

const PLAIN: Style = {
  title: (text) => text,
  heading: (text) => text,
  text: oneLine,
  code: oneLine,
  bullet: "  ",
  gap: "\n",
  mostFiles: Number.POSITIVE_INFINITY,
};

const MARKDOWN: Omit<Style, "text" | "code"> = {
  title: (text) => `### ${text}`,
  heading: (text) => `**${text}**`,
  bullet: "- ",
  gap: "\n\n",
  mostFiles: FILES_IN_MARKDOWN,
};

const counts = ({ added, removed }: LineCount): string => `+${added} −${removed}`;

function checkLine({ command, outcome, failures, editsSince, failedBefore }: JudgedRun, { code }: Style): string {
  const result = outcome === "failed" && failures ? `${failures} failed` : outcome;
  return `${code(command)}: ${result}${failedBefore ? ", also before the work" : ""}${editsSince > 0 ? `, stale (${plural(editsSince, "edit")} since)` : ""}`;
}

function fileLine(file: ReceiptFile, { code, text }: Style): string {
  const notes = [
    file.status !== "modified" && file.status,
    SOURCE_NOTES[file.source],
    file.isComparedWithGit && "compared with git",
  ].filter(Boolean);
  const parts = [
    code(file.name),
    file.added + file.removed > 0 && counts(file),
    notes.length > 0 && `(${notes.join(", ")})`,
    file.doubt && `· ${text(file.doubt)}`,
  ];
  return parts.filter(Boolean).join(" ");
}

function render(receipt: Receipt, dismissed: readonly string[], style: Style): string {
  const { title, files, checks, commits, changedAfterCommit, unseen } = receipt;
  const verdict = verdictOf(receipt.verdictFacts, dismissed);
  const { text, mostFiles } = style;
  const section = (heading: string, lines: readonly string[]): string[] =>
    lines.length === 0
      ? []
      : [style.heading(heading) + style.gap + lines.map((line) => style.bullet + line).join("\n")];
  const checkLines = latestRuns(checks).map((run) => checkLine(run, style));
  const blocks = [
    ...(verdict ? [`${style.heading(`${verdict.title}.`)} ${text(verdict.reason)}`] : []),
    style.title(text(title)),
    ...section("Checks", checkLines),
    ...(files.length === 0 ? ["No change to a file was seen."] : []),
    ...section(`Changes: ${plural(files.length, "file")}, ${counts(totalOf(files))}`, [
      ...files.slice(0, mostFiles).map((file) => fileLine(file, style)),
      ...(files.length > mostFiles ? [`and ${files.length - mostFiles} more`] : []),
    ]),
    ...section("Commits", [
      ...commits.map(({ sha, subject, push }) => `${sha ?? ""} ${text(subject)} (${push})`.trim()),
      ...(changedAfterCommit.length > 0 ? [`${plural(changedAfterCommit.length, "file")} changed after the last`] : []),
    ]),
    ...section(
      "Worth a look",
      standingFindings(receipt, dismissed).map(({ message }) => text(message)),
    ),
    ...section("Not seen", unseen.map(text)),
  ];
  return blocks.join("\n\n");
}

export const receiptText = (receipt: Receipt, dismissed: readonly string[]): string =>
  render(receipt, dismissed, PLAIN);

/** For a pull request, whose readers have no business with the user's prompt or machine. */
export function receiptMarkdown(receipt: Receipt, dismissed: readonly string[]): string {
  const { root, heading } = receipt;
  const style: Style = {
    ...MARKDOWN,
    text: (text) => asMarkdown(withoutAbsolutePaths(text, root)),
    code: (text) => asCode(withoutAbsolutePaths(text, root)),
  };
  const files = receipt.files.map((file) =>
    isAbsolute(file.name) ? { ...file, name: `…/${baseName(file.name)}` } : file,
  );
  return render({ ...receipt, title: heading, files }, dismissed, style);
}
