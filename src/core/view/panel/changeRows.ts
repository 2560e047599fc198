import { abbreviateHome, baseName } from "../../base/paths";
import { oneLine, plural, shortSha } from "../../base/text";
import type { TrackedStep } from "../../progress/tracked";
import type { Commit, Receipt, ReceiptFile, ReceiptQuery } from "../../receipt/receipt";
import { SOURCE_NOTES } from "../../receipt/receipt";
import { type Reviewed, reviewableFile } from "../../receipt/review/reviewed";
import { totalOf } from "../../session/edit";
import { icon } from "../icons";
import type { SpanName } from "../intent";
import type { ChangesView, CommitRow, FileRow, Icon, StepRow } from "../viewModel";
import { stepToReview, tickOf } from "./reviewRows";
import { type PanelReceipts, SPAN_LABELS } from "./spans";

/** More rows would slow each paint. The multi-file diff has all files. */
const MOST_FILES = 100;
const MOST_COMMITS = 20;
const COMPARED_WITH_GIT = "The diff starts from git's text, so it may hold what was uncommitted before the work.";

const FILE_ICONS: Record<ReceiptFile["status"], Icon> = {
  added: icon("diff-added", "good", "added"),
  modified: icon("diff-modified", "attention", "modified"),
  deleted: icon("diff-removed", "bad", "removed"),
  renamed: icon("diff-renamed", "busy", "moved"),
};

/** Each text names its span, since a closed section hides the chooser, and other spans may hold changes. */
const UNCHANGED: Record<SpanName, string> = {
  turn: "None in the last turn",
  since: "None since you last looked",
  session: "None in this session",
  plan: "None since the plan began",
};

function noteOf({ status, renamedFrom: from, known, source, doubt }: ReceiptFile): string {
  const notes = [
    doubt && "maybe not the agent's",
    status === "deleted" && "removed",
    from && `moved from ${oneLine(from)}`,
    status !== "deleted" && !from && !doubt && SOURCE_NOTES[source],
    known === "hunks" && "hunks only",
    known === "nothing" && status !== "deleted" && !from && "no diff",
  ];
  return notes.filter(Boolean).join(" · ");
}

function fileRow(file: ReceiptFile, query: ReceiptQuery, home: string, reviewed: Reviewed): FileRow {
  const { path, status, known, added, removed } = file;
  const shown = abbreviateHome(file.name, home);
  const name = baseName(shown);
  return {
    path,
    icon: FILE_ICONS[status],
    name: oneLine(name),
    folder: oneLine(shown.slice(0, -name.length - 1)),
    note: noteOf(file),
    hint: [path, file.doubt, file.isComparedWithGit && COMPARED_WITH_GIT].filter(Boolean).join("\n"),
    lines: added + removed === 0 && known !== "whole" ? null : { added, removed },
    open: { kind: "openDiff", query, path },
    tick: tickOf(reviewableFile(file), reviewed),
  };
}

const commitRow = ({ sha, subject, push }: Commit): CommitRow => ({
  sha: shortSha(sha ?? ""),
  subject: oneLine(subject),
  push,
});

export const showsWork = (receipt: Receipt | null): boolean =>
  receipt !== null && receipt.files.length + receipt.commits.length + receipt.unseen.length > 0;

/** Null while there is no change to show in any span. */
export function changesView(
  { queries, whole, inSpan, problem }: PanelReceipts,
  home: string,
  reviewed: Reviewed,
): ChangesView | null {
  const { span, offered, inSpan: query } = queries;
  // The chooser stays for a span that the user chose, so that they can choose again.
  if (!showsWork(whole) && !showsWork(inSpan) && span === offered.at(-1)) return null;
  const { files = [], commits = [], changedAfterCommit = [], unseen = [] } = inSpan ?? {};
  const none = inSpan ? UNCHANGED[span] : problem === null ? "Reading…" : "Could not be read";
  return {
    span,
    spans: offered.map((name) => ({ name, label: SPAN_LABELS[name] })),
    summary: files.length === 0 ? none : plural(files.length, "file"),
    lines: files.length === 0 ? null : totalOf(files),
    review: files.length === 0 ? null : { label: "review", intent: { kind: "openDiff", query, path: null } },
    files: files.slice(0, MOST_FILES).map((file) => fileRow(file, query, home, reviewed)),
    moreFiles: Math.max(0, files.length - MOST_FILES),
    commits: commits.slice(-MOST_COMMITS).map(commitRow),
    earlierCommits: Math.max(0, commits.length - MOST_COMMITS),
    afterCommit:
      changedAfterCommit.length === 0
        ? null
        : {
            text: `${plural(changedAfterCommit.length, "file")} changed after it`,
            names: changedAfterCommit.slice(0, MOST_FILES).map(oneLine),
          },
    unseen: unseen.map(oneLine),
  };
}

/** Gives a step's own lines. The receipt is that of the whole plan. */
export function stepChanges(step: TrackedStep, receipt: Receipt | null, reviewed: Reviewed): StepRow["changes"] {
  const { line } = step;
  const lines = receipt?.steps.find((one) => one.line === line);
  const item = stepToReview(step, receipt);
  if (!receipt || !lines || !item) return null;
  const query: ReceiptQuery = { subject: receipt.query.subject, span: { kind: "step", line } };
  return {
    added: lines.added,
    removed: lines.removed,
    open: { kind: "openDiff", query, path: null },
    tick: tickOf(item, reviewed),
  };
}
