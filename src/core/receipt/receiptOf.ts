import { isScratch, withoutWorktree } from "../base/fileKinds";
import { memoizeRecent } from "../base/memoize";
import { isWindowsPath, isWithin, relativeTo } from "../base/paths";
import { clip, oneLine, plural } from "../base/text";
import { type FileChange, fileChangesIn, type OtherTexts } from "../changes/changedFiles";
import { totalOf } from "../session/edit";
import type { SessionWork } from "../session/work";
import { type SimpleCommand, simpleCommandsIn } from "../shell";
import { commitsIn } from "./commits";
import { receiptFindings } from "./findings/receiptFindings";
import type { Receipt, ReceiptDiff, ReceiptFile, ReceiptQuery } from "./receipt";
import { checkRunsIn } from "./runs";
import { type StepsServed, spanFilter, turnStartsIn, workKey } from "./span";
import { judgedRuns, verdictFactsOf } from "./verdict";

// What a receipt cannot show, said plainly.

/** Programs that are run to change files, scripts given inline, and git's ways of changing the checkout. */
const CHANGES_FILES = new RegExp(
  [
    String.raw`^(?:cp|tee|patch|touch|Set-Content|Add-Content|Out-File|Copy-Item)\b`,
    String.raw`^(?:sed|perl)\b.* -\w*i`,
    String.raw`^(?:python3?|node|ruby|bash|sh) (?:-[ce]? ?$|\S+\.(?:py|[cm]?js|rb|sh)\b)|^python3?$`,
    "^git (?:apply|restore|stash|merge|rebase|reset --hard|checkout --)",
    String.raw`(?:^| )(?:--(?:fix|write)|gofmt -w|generate|codegen)(?: |$)|^(?!.* --check).*\b(?:fmt|format)(?: |$)`,
  ].join("|"),
  "i",
);
const VARIABLE_OR_LOG = /^\$|\.log$/;
const COMMANDS_CACHED = 4000;

const isChanging = memoizeRecent((line) => CHANGES_FILES.test(line), COMMANDS_CACHED);
const mayChangeFiles = ({ words, writesTo }: SimpleCommand): boolean =>
  writesTo.some((path) => !isScratch(path) && !VARIABLE_OR_LOG.test(path)) || isChanging(words.join(" "));

function unseenCommands(work: readonly SessionWork[]): string[] {
  // A commit that git has borne out shows what the commands before it changed.
  const commands = work
    .slice(work.findLastIndex((one) => one.kind === "commit" && one.pushed !== undefined) + 1)
    .filter((one) => one.kind === "command")
    .filter(({ isSeen }) => !isSeen)
    .flatMap(({ text, shell }) => simpleCommandsIn(text, shell).find(mayChangeFiles) ?? []);
  const latest = commands.at(-1);
  if (latest === undefined) return [];
  const name = clip(oneLine(latest.words.slice(0, 3).join(" ")), 40);
  const who = commands.length === 1 ? `“${name}”` : `“${name}” and ${plural(commands.length - 1, "other command")}`;
  return [`${who} may have changed files, which Waypoint cannot see.`];
}

function unseenIn(work: readonly SessionWork[], subagentsMissing: number): string[] {
  const isLost = work.some((one) => one.kind === "edit" && one.source === undefined && !one.blobs);
  return [
    ...unseenCommands(work),
    ...(subagentsMissing > 0
      ? [`Waypoint cannot see the work of ${plural(subagentsMissing, "subagent")} with no transcript.`]
      : []),
    ...(isLost ? ["A transcript is gone, so only its paths, counts and outcomes are left."] : []),
  ];
}

/** All the work of a session or a plan, with its texts as far as the transcripts still exist. */
export interface WorkRecord extends Pick<Receipt, "title" | "heading" | "root"> {
  /** The roots of the repository's worktrees, in any of which a subagent may have worked. */
  worktrees: readonly string[];
  /** In order of time. */
  work: readonly SessionWork[];
  served: StepsServed;
  subagentsMissing: number;
}

function nameOf({ root, worktrees }: WorkRecord, path: string): string {
  const [innermost] = [root, ...worktrees].filter((one) => isWithin(path, one)).sort((a, b) => b.length - a.length);
  if (innermost === undefined) return path;
  const name = withoutWorktree(relativeTo(innermost, path));
  return isWindowsPath(path) ? name.replaceAll("\\", "/") : name;
}

const named = (record: WorkRecord, { file }: FileChange): ReceiptFile => ({
  ...file,
  name: nameOf(record, file.path),
  renamedFrom: file.renamedFrom && nameOf(record, file.renamedFrom),
});

/** What a command removes outside the project is mostly its own temporary files. */
const isListed = (root: string, { file }: FileChange): boolean =>
  file.status !== "deleted" || file.known !== "nothing" || isWithin(file.path, root);

/** A turn's change stands even if a later turn starts the file afresh, as it does on another branch. */
function changesWhere(
  holds: (work: SessionWork) => boolean,
  span: ReceiptQuery["span"],
  { root, work }: WorkRecord,
  others: OtherTexts,
): FileChange[] {
  const lasting = fileChangesIn(work, holds, others);
  const paths = new Set(lasting.map(({ file }) => file.path));
  const ofTurn = span.kind === "turn" ? fileChangesIn(work.filter(holds), () => true, others) : [];
  return [...ofTurn.filter(({ file }) => !paths.has(file.path)), ...lasting].filter((change) => isListed(root, change));
}

export function receiptOf(query: ReceiptQuery, record: WorkRecord, others: OtherTexts): Receipt {
  const { title, heading, root, work, served, subagentsMissing } = record;
  const isInSpan = spanFilter(query.span, work, served);
  const filesWhere = (holds: (one: SessionWork) => boolean): ReceiptFile[] =>
    changesWhere(holds, query.span, record, others).map((change) => named(record, change));
  const files = filesWhere(isInSpan);
  const lineOf = (one: SessionWork): number | null => served[workKey(one)] ?? null;
  const inSpan = work.filter(isInSpan);
  const lines = new Set(inSpan.map(lineOf));
  const steps = [...lines].flatMap((line) => {
    const own = lines.size === 1 ? files : filesWhere((one) => isInSpan(one) && lineOf(one) === line);
    return own.length === 0 ? [] : { line, files: own, ...totalOf(own) };
  });
  const scripts = new Map(inSpan.flatMap((one) => (one.kind === "command" ? [[one.call, one.text] as const] : [])));
  const commits = commitsIn(work, isInSpan);
  const committedAt = work.findLast(({ kind }) => kind === "commit")?.at ?? 0;
  const runs = judgedRuns(checkRunsIn(work), work);
  const findings = receiptFindings({ subject: query.subject, root, work, runs, others });
  const allFiles = inSpan.length === work.length ? files : filesWhere(() => true);
  return {
    query,
    title,
    heading,
    root,
    turns: Math.max(1, turnStartsIn(work).length),
    files,
    steps,
    checks: runs.flatMap((run) => {
      const script = scripts.get(run.call);
      return run.source === "command" && script !== undefined ? { ...run, script } : [];
    }),
    commits,
    changedAfterCommit:
      commits.length === 0 ? [] : files.filter(({ changedAt }) => changedAt > committedAt).map(({ name }) => name),
    findings,
    verdictFacts: verdictFactsOf(allFiles, runs, findings),
    unseen: unseenIn(inSpan, subagentsMissing),
  };
}

/** Gives the diffs of one file, or of all files when there is no path. */
export function diffsOf(
  { span }: ReceiptQuery,
  path: string | null,
  record: WorkRecord,
  others: OtherTexts,
): ReceiptDiff[] {
  const { work, served } = record;
  return changesWhere(spanFilter(span, work, served), span, record, others)
    .filter(({ file }) => path === null || file.path === path)
    .map((change) => ({ file: named(record, change), diff: change.diff() }));
}
